//! Makes a repeat, simulation or for-each group of some nodes, with its state wired and ready to run.

use std::sync::Arc;

use senrin_core::PortType;

use super::{
    Binding, Document, Edit, Graph, GraphInput, GraphOutput, Node, NodeKind, Problem, Resolved, Zone, ZoneKind,
    unused_name,
};

/// How far beside the nodes inside the two ends stand, in the canvas's units.
const GAP: f32 = 220.0;

impl Document {
    /// As [`Self::group`], but the group feeds itself. What comes out goes on to what came in, where the types agree.
    /// With no nodes, it passes on a geometry.
    pub fn make_zone(&mut self, kind: ZoneKind, nodes: &[&str], name: &str) -> Result<(), Problem> {
        self.apply([self.resolved.zoning(kind, nodes, name, None)?])
    }
}

impl Resolved {
    /// `position` is for a group of no nodes.
    pub(crate) fn zoning(
        &self,
        kind: ZoneKind,
        nodes: &[&str],
        name: &str,
        position: Option<[f32; 2]>,
    ) -> Result<Edit, Problem> {
        let mut outer = self.graph.clone();
        self.grouping(nodes, &[], name)?.apply(&mut outer)?;
        let group = outer.node_mut(outer.names[name]);
        group.position = group.position.or(position);
        let NodeKind::Group(inner) = &group.kind else { unreachable!("grouping makes a group") };
        let mut inner = Graph::clone(inner);
        let renamed = self.feed_back(&mut inner)?;
        inner.set_zone(Some(Zone::new(kind)));
        group.kind = NodeKind::Group(Arc::new(inner));
        outer
            .redirect(name, |output| renamed.iter().find(|own| own.0 == output).map(|own| Binding::wire(name, &own.1)));
        Ok(Edit::SetContents(Box::new(outer)))
    }

    /// Pairs the first geometry that comes out with the first that comes in, and so on for the other types.
    /// Returns the outputs' old and new names.
    fn feed_back(&self, inner: &mut Graph) -> Result<Vec<(String, String)>, Problem> {
        let type_of = |output: &GraphOutput| match &output.from {
            Binding::Wire { node, output } => Some(self.find_output(&format!("{node}.{output}")).ok()?.0.port_type),
            _ => None,
        };
        let gives_geometry = inner.outputs.values().any(|output| type_of(output) == Some(PortType::Geometry));
        if (gives_geometry || inner.outputs.is_empty()) && !self.takes_geometry_first(inner) {
            self.add_geometry_input(inner)?;
        }
        let mut free = Vec::from_iter(inner.inputs.iter().map(|(name, input)| (name.clone(), input.port_type)));
        let (mut outputs, mut renamed) = (indexmap::IndexMap::new(), Vec::new());
        let mut has_state = false;
        for (name, output) in std::mem::take(&mut inner.outputs) {
            let fits = |own: &(String, PortType)| {
                type_of(&output).is_some_and(|given| {
                    given == own.1 || (given.is_numeric() && own.1.is_numeric() && own.1.accepts(given))
                })
            };
            // Only the first output is the state. A second of the same type is more likely a by-product.
            let input = free.iter().position(fits).filter(|_| !std::mem::replace(&mut has_state, true));
            let is_taken = |name: &str| inner.inputs.contains_key(name) || outputs.contains_key(name);
            let new_name = input.map_or_else(|| unused_name(&name, is_taken), |index| free.remove(index).0);
            outputs.insert(new_name.clone(), output);
            renamed.push((name, new_name));
        }
        inner.outputs = outputs;
        let state = inner.outputs.keys().find(|name| inner.inputs.contains_key(*name)).or(inner
            .inputs
            .keys()
            .next()
            .filter(|_| inner.outputs.is_empty()));
        if let Some(state) = state.cloned() {
            add_ends(inner, &state)?;
        }
        Ok(renamed)
    }

    /// The first port for geometry on the first of the nodes, which is where a chain starts.
    fn first_geometry_port(&self, inner: &Graph) -> Option<(&str, &str)> {
        self.nodes.iter().filter(|node| inner.node(&node.name).is_some()).find_map(|node| {
            let input = node
                .definition
                .as_ref()?
                .inputs()
                .iter()
                .find(|input| input.port_type == PortType::Geometry && !input.is_retired)?;
            Some((&*node.name, &*input.name))
        })
    }

    fn takes_geometry_first(&self, inner: &Graph) -> bool {
        let is_free = self
            .first_geometry_port(inner)
            .is_some_and(|(node, port)| inner.node(node).is_some_and(|node| node.binding(port).is_none()));
        !is_free && inner.inputs.values().any(|input| input.port_type == PortType::Geometry)
    }

    /// A simulation of particles starts from none, so nothing is wired to its state yet.
    fn add_geometry_input(&self, inner: &mut Graph) -> Result<(), Problem> {
        let port = self
            .first_geometry_port(inner)
            .filter(|(node, port)| inner.node(node).is_some_and(|node| node.binding(port).is_none()));
        let name = unused_name(port.map_or("geometry", |(_, port)| port), |name| inner.inputs.contains_key(name));
        inner.inputs.shift_insert(0, name.clone(), GraphInput::new(PortType::Geometry));
        port.map_or(Ok(()), |(node, port)| {
            Edit::Bind { node: node.into(), port: port.into(), binding: Some(Binding::Input(name)) }.apply(inner)
        })
    }
}

/// Gives the state a node at each end, so that it has wires to drop other nodes on.
fn add_ends(inner: &mut Graph, state: &str) -> Result<(), Problem> {
    let mut new_name = inner.namer();
    let (start, end) = (new_name("start"), new_name("end"));
    let places = || inner.nodes().filter_map(|node| node.position);
    let leftmost = places().min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default();
    let rightmost = places().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default();
    let pass = |name: &str, position, from| Node {
        position: Some(position),
        ..Node::new(name, NodeKind::Node("pass".into())).with("value", from)
    };
    let last = inner.outputs.get(state).map_or(Binding::wire(&start, "value"), |output| output.from.clone());
    let nodes = vec![
        pass(&start, [leftmost[0] - GAP, leftmost[1]], Binding::Input(state.to_owned())),
        pass(&end, [rightmost[0] + GAP, rightmost[1]], last),
    ];
    let readers = inner.readers_of_input(state);
    Edit::AddNodes(nodes).apply(inner)?;
    for (node, port) in readers {
        inner.bind(inner.names[&node], &port, Some(Binding::wire(&start, "value")));
    }
    let from = Binding::wire(&end, "value");
    inner.outputs.entry(state.to_owned()).or_insert_with(|| GraphOutput::new(Binding::wire(&end, "value"))).from = from;
    Ok(())
}
