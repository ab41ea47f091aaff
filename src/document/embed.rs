//! Between presets and groups: embedding one, and making the file for a new one.

use std::sync::Arc;

use super::edit::find;
use super::{Binding, Edit, Graph, GraphOutput, Node, NodeKind, Place, Problem, Resolved, Shelf, Timeline};

impl Resolved {
    /// A node that is a graph, with that graph.
    pub(super) fn graph_node(&self, name: &str) -> Result<(&Node, &Self), Problem> {
        let (node, checked) = (&*self.graph.wiring[find(&self.graph, name)?], self.node(name));
        let not_a_graph = || Problem::new(Place::Node(name.to_owned()), "it is neither a group nor a preset");
        let fault = || checked.and_then(|checked| checked.fault.as_deref()).cloned().unwrap_or_else(not_a_graph);
        Ok((node, checked.and_then(|checked| checked.inner()).ok_or_else(fault)?))
    }

    /// What is inside one of its nodes, with paths as this graph would write them.
    pub(super) fn contents_of(&self, node: &Node, inner: &Self) -> Graph {
        match &node.kind {
            NodeKind::Group(group) => Graph::clone(group),
            _ => self.graph.adopted(&inner.graph.with_absolute_paths()),
        }
    }

    pub(crate) fn embedding(&self, name: &str) -> Result<Edit, Problem> {
        let whole = self.graph_node(name)?.1.with_presets_embedded(&|_| true)?;
        Ok(Edit::SetKind { node: name.to_owned(), kind: NodeKind::Group(Arc::new(self.graph.adopted(&whole))) })
    }

    /// The graph with absolute paths, and with a group for each graph node that is `wanted`.
    fn with_presets_embedded(&self, wanted: &dyn Fn(&Graph) -> bool) -> Result<Graph, Problem> {
        let mut graph = Graph { drafts: Vec::new(), ..self.graph.with_absolute_paths() };
        for node in self.graph.nodes().filter(|node| !matches!(node.kind, NodeKind::Node(_))) {
            let (_, inner) = self.graph_node(&node.name)?;
            if matches!(node.kind, NodeKind::Group(_)) || wanted(&inner.graph) {
                let embedded = graph.node_mut(self.graph.names[&node.name]);
                (embedded.kind, embedded.version) =
                    (NodeKind::Group(Arc::new(inner.with_presets_embedded(wanted)?)), 1);
            }
        }
        Ok(graph)
    }

    /// A graph node as a preset that needs no other of the user's. The values that it was given become the defaults.
    pub(crate) fn preset_of(&self, name: &str, timeline: Timeline) -> Result<Graph, Problem> {
        let (node, inner) = self.graph_node(name)?;
        let mut preset = inner.with_presets_embedded(&|graph| graph.path().is_some())?;
        for (port, binding) in self.values_of(node).ports {
            if let (Some(input), Binding::Value(value)) = (preset.inputs.get_mut(&port), binding) {
                input.default = Some(value);
            }
        }
        let timeline = if matches!(node.kind, NodeKind::Group(_)) { timeline } else { preset.timeline };
        // Its defaults are new ones, and no node uses it yet.
        Ok(Graph {
            timeline,
            is_variation: false,
            migrations: Vec::new(),
            filing: Default::default(),
            ..preset.belonging_to(None)
        })
    }

    /// The whole graph as such a preset.
    pub(crate) fn as_preset(&self, timeline: Timeline) -> Result<Graph, Problem> {
        Ok(Graph { timeline, ..self.with_presets_embedded(&|graph| graph.path().is_some())?.belonging_to(None) })
    }

    /// One node with the values that it has now, and no wires.
    pub(crate) fn variation_of(&self, name: &str, timeline: Timeline) -> Result<Graph, Problem> {
        let node = self.values_of(&self.graph.wiring[find(&self.graph, name)?]);
        let checked = self.node(name);
        let own_timeline =
            checked.and_then(|checked| checked.inner()).filter(|_| !matches!(node.kind, NodeKind::Group(_)));
        let timeline = own_timeline.map_or(timeline, |inner| inner.graph.timeline);
        let outputs = checked.iter().flat_map(|checked| &checked.outputs);
        let outputs = outputs.map(|output| (output.name.clone(), GraphOutput::new(Binding::wire(name, &output.name))));
        let mut graph = Graph { is_variation: true, timeline, outputs: outputs.collect(), ..Graph::default() };
        graph.insert([Node { position: None, bypassed: false, ..node }]);
        Ok(graph.belonging_to(None))
    }

    /// A node without its wires, with the values of the graph's inputs that it reads, and with absolute paths.
    fn values_of(&self, node: &Node) -> Node {
        let alone = self.graph.excerpt(|name| name == node.name, |_| false);
        let value = |binding: &Binding| match binding {
            Binding::Input(name) => alone.inputs.get(name)?.usual_binding(),
            Binding::Wire { .. } => None,
            Binding::Value(_) | Binding::Keys(_) => Some(binding.clone()),
        };
        let node = alone.node(&node.name).expect("it was chosen above");
        let ports = node.ports.iter().filter_map(|(port, binding)| Some((port.clone(), value(binding)?))).collect();
        Node { ports, ..node.clone() }
    }
}

impl Graph {
    /// The node of a variation, as it must be written in `home`.
    pub(crate) fn variation_in(&self, home: &Self, shelf: &Shelf) -> Option<Node> {
        let mut graph = self.is_variation.then(|| self.with_absolute_paths())?;
        let index = *graph.names.first()?.1;
        // A preset that `home` finds by name is not tied to the path of its file.
        let own_kind = self.wiring[index].kind.clone();
        if let (NodeKind::Preset(name), NodeKind::Graph(file)) = (&own_kind, &graph.wiring[index].kind)
            && shelf.named(name).next().and_then(|found| found.file.as_ref()?.canonicalize().ok())
                == file.canonicalize().ok()
        {
            graph.node_mut(index).kind = own_kind;
        }
        home.adopted(&graph).nodes().next().cloned()
    }

    /// Saves a new preset, whose paths need not lead to the presets beside it.
    pub(crate) fn save_as_preset(&self, file: &std::path::Path) -> Result<(), Problem> {
        self.belonging_to(Some(file)).save(file)
    }
}
