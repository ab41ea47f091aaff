//! Collapses nodes into a group.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use petgraph::algo::kosaraju_scc;
use senrin_core::{Input, PortType, Value};

use super::edit::{find, remove_nodes};
use super::{
    Binding, Edit, Graph, GraphInput, GraphOutput, Literal, Node, NodeKind, Place, Problem, Resolved, unused_name,
};

impl Resolved {
    /// Each wire that crosses the edge of the selection becomes an input or an output. `annotations` go in too.
    pub(crate) fn grouping(&self, nodes: &[&str], annotations: &[usize], name: &str) -> Result<Edit, Problem> {
        let graph = &self.graph;
        nodes.iter().try_for_each(|node| find(graph, node).map(drop))?;
        let inside: HashSet<&str> = nodes.iter().copied().collect();
        let mut members: Vec<Node> = graph.nodes().filter(|node| inside.contains(&*node.name)).cloned().collect();
        let positions = members.iter().filter_map(|node| node.position);
        // A member's own place is sure to be free.
        let position = positions.min_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));

        let mut inner = Graph { outputs: self.outputs_of(&inside), ..Graph::default() };
        let mut group = Node { position, ..Node::new(name, NodeKind::Group(Arc::default())) };
        for (outside, readers) in entering(&members, &inside) {
            let declared = |(member, port): &(usize, String)| self.port(&members[*member].name, port);
            let wanted = if let Binding::Input(name) = &outside { name } else { &readers[0].1 };
            let input = unused_name(wanted, |name| inner.inputs.contains_key(name));
            inner.inputs.insert(input.clone(), self.input_for(&outside, readers.iter().filter_map(declared).collect()));
            readers.into_iter().for_each(|(member, port)| members[member].ports[&port] = Binding::Input(input.clone()));
            group.ports.insert(input, outside);
        }
        inner.insert(members);

        let mut outer = graph.clone();
        let (taken, left): (Vec<_>, Vec<_>) =
            (0..).zip(graph.annotations.clone()).partition(|(index, _)| annotations.contains(index));
        [inner.annotations, outer.annotations] = [taken, left].map(|all| all.into_iter().map(|pair| pair.1).collect());
        let leaving = inner.outputs.clone();
        group.kind = NodeKind::Group(Arc::new(inner));
        Edit::AddNodes(vec![group]).apply(&mut outer)?;
        for node in nodes {
            outer.redirect(node, |output| {
                let (own, _) = leaving.iter().find(|(_, own)| own.from == Binding::wire(node, output))?;
                Some(Binding::wire(name, own))
            });
        }
        remove_nodes(&mut outer, &Vec::from_iter(nodes.iter().map(|node| node.to_string())))?;

        let cycle = kosaraju_scc(&outer.wiring).into_iter().find(|cycle| cycle.contains(&outer.names[name]));
        if let Some(&between) = cycle.iter().flatten().find(|&&index| index != outer.names[name]) {
            let cause = format!("`{}` lies between the selected nodes, so select it too", outer.wiring[between].name);
            return Err(Problem::new(Place::Graph, cause));
        }
        Ok(Edit::SetContents(Box::new(outer)))
    }

    fn port(&self, node: &str, port: &str) -> Option<&Input> {
        self.node(node)?.definition.as_ref()?.inputs().iter().find(|input| input.name == port)
    }

    /// What is read from outside. If nothing is, the ends of the chains inside.
    fn outputs_of(&self, inside: &HashSet<&str>) -> IndexMap<String, GraphOutput> {
        let graph = &self.graph;
        let outer_ports =
            graph.nodes().filter(|node| !inside.contains(&*node.name)).flat_map(|node| node.ports.values());
        let read = graph.outputs.values().map(|output| &output.from).chain(outer_ports);
        let mut wires: Vec<(&str, &str)> = (read.filter_map(|binding| match binding {
            Binding::Wire { node, output } if inside.contains(&**node) => Some((&**node, &**output)),
            _ => None,
        }))
        .collect();
        if wires.is_empty() {
            let is_end = |name: &str| inside.contains(name) && graph.readers(graph.names[name]).is_empty();
            let ends = self.nodes.iter().filter(|node| is_end(&node.name));
            wires.extend(ends.filter_map(|node| Some((&*node.name, &*node.outputs.first()?.name))));
        }
        let mut outputs: IndexMap<String, GraphOutput> = IndexMap::new();
        for (node, port) in indexmap::IndexSet::<_>::from_iter(wires) {
            let help = self.find_output(&format!("{node}.{port}")).map(|found| found.0.help.clone());
            let output = GraphOutput { from: Binding::wire(node, port), help: help.unwrap_or_default() };
            outputs.insert(unused_name(port, |name| outputs.contains_key(name)), output);
        }
        outputs
    }

    /// It has the type that comes in and no limits, so that it changes nothing on the way to the `readers`.
    fn input_for(&self, outside: &Binding, readers: Vec<&Input>) -> GraphInput {
        let given = match outside {
            Binding::Input(name) if let Some(input) = self.graph.inputs.get(name) => return input.clone(),
            Binding::Wire { node, output } => self.find_output(&format!("{node}.{output}")).ok(),
            _ => None,
        };
        let given = given.map(|(output, _)| output.port_type).filter(|given| *given != PortType::Any);
        let Some(first) = readers.first() else { return GraphInput::new(given.unwrap_or(PortType::Any)) };
        let port_type = given.unwrap_or(first.port_type);
        let mut own = Input::new("", port_type, "");
        own.options.clone_from(&first.options);
        let limits = readers.iter().filter_map(|reader| Some(Value::Float(reader.min?.ceil() as f32)));
        let candidates = readers.iter().map(|reader| reader.default.clone()).chain([port_type.blank()]).chain(limits);
        let default = (candidates.filter_map(|value| own.admit(value).ok()))
            .find(|value| readers.iter().all(|reader| reader.admit(value.clone()).is_ok()));
        let Input { unit, slider, help, .. } = Input::clone(first);
        let options = if port_type == PortType::Choice { own.options } else { Vec::new() };
        let default = default.and_then(|value| Literal::from_value(&value));
        GraphInput { default, unit, slider, options, help, ..GraphInput::new(port_type) }
    }
}

/// Each wire or graph input that comes in, with the members and ports that read it.
fn entering(members: &[Node], inside: &HashSet<&str>) -> Vec<(Binding, Vec<(usize, String)>)> {
    let mut entering: IndexMap<String, (Binding, Vec<(usize, String)>)> = IndexMap::new();
    for (member, node) in members.iter().enumerate() {
        for (port, binding) in &node.ports {
            let is_outer_wire = matches!(binding, Binding::Wire { node, .. } if !inside.contains(&**node));
            if is_outer_wire || matches!(binding, Binding::Input(_)) {
                let entry = entering.entry(binding.to_string()).or_insert_with(|| (binding.clone(), Vec::new()));
                entry.1.push((member, port.clone()));
            }
        }
    }
    entering.into_values().collect()
}
