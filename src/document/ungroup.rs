//! Puts the nodes of a group or a preset in its place.

use std::collections::HashMap;

use senrin_core::PortType;

use super::edit::remove_nodes;
use super::{Annotation, Binding, Edit, Literal, Node, NodeKind, Place, Problem, Resolved, Source};

/// The room that the nodes after the group give up to it, in the canvas's units.
const CARD_WIDTH: f32 = 192.0;

impl Resolved {
    pub(crate) fn ungrouping(&self, name: &str) -> Result<Edit, Problem> {
        let (group, resolved) = self.graph_node(name)?;
        let refuse = |cause: String| Err(Problem::new(Place::Node(name.to_owned()), cause));
        if resolved.graph.zone.is_some() {
            return refuse("it runs many times, which its nodes would not".to_owned());
        }
        if group.bypassed {
            return refuse("it is bypassed, which its nodes would not be".to_owned());
        }
        if let Some(port) = group.ports.keys().find(|port| !resolved.graph.inputs.contains_key(*port)) {
            return refuse(format!(
                "the value of `{port}` would be lost, since no input has that name; reset it first"
            ));
        }
        let inner = self.contents_of(group, resolved);
        let mut new_name = self.graph.namer();
        let names: HashMap<&str, String> = inner.nodes().map(|node| (&*node.name, new_name(&node.name))).collect();

        let [x, y] = group.position.unwrap_or_default();
        let (mut nodes, mut given) = (Vec::new(), HashMap::new());
        for (index, (port, input)) in inner.inputs.iter().enumerate() {
            let Some(mut binding) = group.binding(port).cloned().or(input.usual_binding()) else {
                continue;
            };
            if let Some(formula) = conversion(input.port_type, self.type_of(&binding), resolved.types_reading(index)) {
                let position = group.position.map(|_| [x, y - 140.0 * (nodes.len() + 1) as f32]);
                let node = Node { position, ..Node::new(&new_name(port), NodeKind::Node("expression".into())) };
                let node = node.with("formula", Binding::Value(Literal::Text(formula.into())));
                let converted = Binding::wire(&node.name, "value");
                nodes.push(node.with("a", std::mem::replace(&mut binding, converted)));
            }
            given.insert(port, binding);
        }
        let outside = |binding: &Binding| match binding {
            Binding::Wire { node, output } => names.get(&**node).map(|node| Binding::wire(node, output)),
            Binding::Input(name) => given.get(name).cloned(),
            Binding::Value(_) | Binding::Keys(_) => Some(binding.clone()),
        };

        let places = || inner.nodes().filter_map(|node| node.position);
        let corner = places().reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default();
        let moved = |at: [f32; 2]| [at[0] - corner[0] + x, at[1] - corner[1] + y];
        nodes.extend(inner.nodes().map(|node| Node {
            name: names[&*node.name].clone(),
            position: Some(moved(node.position.unwrap_or(corner))),
            ports: node.ports.iter().filter_map(|(port, binding)| Some((port.clone(), outside(binding)?))).collect(),
            ..node.clone()
        }));
        let mut outer = self.graph.clone();
        let far = places().map(moved).fold([x, y], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        make_room(&mut outer, [x, y], far);
        let annotations =
            inner.annotations.iter().map(|old| Annotation { position: moved(old.position), ..old.clone() });
        outer.annotations.extend(annotations);
        outer.insert(nodes);
        outer.redirect(name, |output| outside(&inner.outputs.get(output)?.from));
        remove_nodes(&mut outer, &[name.to_owned()])?;
        Ok(Edit::SetContents(Box::new(outer)))
    }

    /// `None` for a value or keyframes, which take the type of their port.
    fn type_of(&self, binding: &Binding) -> Option<PortType> {
        match binding {
            Binding::Wire { node, output } => Some(self.find_output(&format!("{node}.{output}")).ok()?.0.port_type),
            Binding::Input(name) => Some(self.graph.inputs.get(name)?.port_type),
            Binding::Value(_) | Binding::Keys(_) => None,
        }
    }

    /// The types of the ports that read an input. An output that passes it on counts as `None`.
    fn types_reading(&self, input: usize) -> Vec<Option<PortType>> {
        let reads = |source: &Source| matches!(source, Source::Input(index) if *index == input);
        let ports =
            self.nodes.iter().flat_map(|node| node.definition.iter().flat_map(|d| d.inputs()).zip(&node.sources));
        let of_ports = ports.filter(|(_, source)| reads(source)).map(|(port, _)| Some(port.port_type));
        of_ports.chain(self.output_sources.iter().filter(|source| reads(source)).map(|_| None)).collect()
    }
}

/// The formula that does what an input of type `own` did to what it was `given`, if its `readers` would not.
fn conversion(own: PortType, given: Option<PortType>, readers: Vec<Option<PortType>>) -> Option<&'static str> {
    use PortType::{Any, Bool, Color, Float, Int, Numeric, Vector};
    let reads_alike = |reader: &Option<PortType>| match (own, given, *reader) {
        _ if given == Some(own) || *reader == Some(own) => true,
        (Float | Numeric, None, Some(Numeric | Any | Vector | Color)) | (Int, None, Some(Float)) => true,
        (Numeric, Some(_), _) | (Vector, None, Some(Color)) | (Color, None, Some(Vector)) => true,
        _ => false,
    };
    match own {
        _ if readers.iter().all(reads_alike) => None,
        Bool => Some("a != 0"),
        Int => Some("int(a)"),
        Float => Some("a * 1"),
        Vector => Some("a * vec(1, 1, 1)"),
        Color => Some("a * rgb(1, 1, 1)"),
        Numeric => Some("a"),
        _ => None,
    }
}

/// Moves what lies to the right of the group if the nodes that come out would reach it, and what lies under it.
fn make_room(graph: &mut super::Graph, [group_x, group_y]: [f32; 2], [rightmost, lowest]: [f32; 2]) {
    let after =
        graph.nodes().filter_map(|node| node.position).map(|at| at[0]).filter(|&x| x > group_x + 0.5 * CARD_WIDTH);
    let shift = after.reduce(f32::min).map_or(0.0, |nearest| (rightmost + CARD_WIDTH - nearest).max(0.0));
    let push = |at: &mut [f32; 2]| match at[0] - group_x {
        right if right > 0.5 * CARD_WIDTH => at[0] += shift,
        right if right > -CARD_WIDTH && at[1] > group_y => at[1] += lowest - group_y,
        _ => {}
    };
    for index in graph.names.values().copied().collect::<Vec<_>>() {
        graph.node_mut(index).position.iter_mut().for_each(push);
    }
    graph.annotations.iter_mut().for_each(|annotation| push(&mut annotation.position));
}
