//! Copying part of a graph, and pasting it into another.

use std::collections::{HashMap, HashSet};

use super::{Annotation, Binding, Edit, Graph, Node};

/// `wanted`, or else `wanted_2`, `wanted_3` and so on.
pub(crate) fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = wanted.rsplit_once('_').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    let (stem, number) = numbered.unwrap_or((wanted, 1));
    let stem: String = stem.chars().take(88).collect();
    let others = (u64::from(number) + 1..).map(|number| format!("{stem}_{number}"));
    std::iter::once(wanted.to_owned()).chain(others).find(|name| !is_taken(name)).unwrap_or_default()
}

impl Graph {
    /// A graph of its own, with the inputs that the nodes read, and with paths that hold in any folder.
    pub(crate) fn excerpt(&self, has_node: impl Fn(&str) -> bool, has_annotation: impl Fn(usize) -> bool) -> Self {
        let nodes: Vec<Node> = self.nodes().filter(|node| has_node(&node.name)).cloned().collect();
        let is_read = |name: &str| {
            nodes.iter().flat_map(|node| node.ports.values()).any(|b| matches!(b, Binding::Input(read) if read == name))
        };
        let inputs = self.inputs.clone().into_iter().filter(|(name, _)| is_read(name)).collect();
        let annotations =
            (0..).zip(&self.annotations).filter(|(index, _)| has_annotation(*index)).map(|(_, a)| a.clone());
        let mut excerpt =
            Self { inputs, annotations: annotations.collect(), origin: self.origin.clone(), ..Self::default() };
        excerpt.insert(nodes);
        excerpt.with_absolute_paths()
    }

    /// Gives names that this graph does not have, and each only once.
    pub(super) fn namer(&self) -> impl FnMut(&str) -> String + use<> {
        let mut taken: HashSet<String> = self.names.keys().cloned().collect();
        move |wanted| {
            let name = unused_name(wanted, |name| taken.contains(name));
            taken.insert(name.clone());
            name
        }
    }

    /// The edits that add another graph's nodes under free names. A wire or an input that comes from outside
    /// them is kept if this graph has one of that name, and the input the same value. Otherwise the wire goes, and the input's value stays.
    pub(crate) fn pasting(&self, other: &Self, offset: [f32; 2]) -> Vec<Edit> {
        let other = self.adopted(&other.with_absolute_paths());
        let own_inputs = self.with_paths(|path| *path = self.relative(&self.folder().join(&path))).inputs;
        let mut new_name = self.namer();
        let names: HashMap<&str, String> = other.nodes().map(|node| (&*node.name, new_name(&node.name))).collect();
        let pasted = |binding: &Binding| match binding {
            Binding::Wire { node, output } => {
                let source = names.get(node.as_str()).or(self.names.contains_key(node).then_some(node));
                source.map(|source| Binding::wire(source, output))
            }
            Binding::Input(name) => match (other.inputs.get(name)?, own_inputs.get(name)) {
                (theirs, Some(ours))
                    if (theirs.port_type, theirs.usual_binding()) == (ours.port_type, ours.usual_binding()) =>
                {
                    Some(binding.clone())
                }
                (theirs, _) => theirs.usual_binding(),
            },
            Binding::Value(_) | Binding::Keys(_) => Some(binding.clone()),
        };
        let moved = |[x, y]: [f32; 2]| [x + offset[0], y + offset[1]];
        let nodes = other.nodes().map(|node| Node {
            name: names[node.name.as_str()].clone(),
            position: node.position.map(moved),
            ports: node.ports.iter().filter_map(|(port, binding)| Some((port.clone(), pasted(binding)?))).collect(),
            ..node.clone()
        });
        let annotations =
            other.annotations.iter().map(|old| Annotation { position: moved(old.position), ..old.clone() });
        vec![
            Edit::AddNodes(nodes.collect()),
            Edit::SetAnnotations(self.annotations.iter().cloned().chain(annotations).collect()),
        ]
    }
}
