//! Reading and changing what a port holds, whether that is a value, keyframes or an input of the graph.

use std::path::PathBuf;

use eframe::egui::Id;
use senrin_core::glam::Vec3;
use senrin_core::{Input, PortRole, PortType, Value};

use super::Session;
use crate::document::unused_name;
use crate::{Binding, Edit, Graph, GraphInput, GraphOutput, Literal};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Port {
    OfNode { node: String, port: String },
    OfGraph(String),
}

impl Port {
    pub fn of(node: &str, port: &str) -> Self {
        Self::OfNode { node: node.to_owned(), port: port.to_owned() }
    }
}

pub fn bind(node: &str, port: &str, binding: Option<Binding>) -> Edit {
    Edit::Bind { node: node.to_owned(), port: port.to_owned(), binding }
}

/// The name of the input that has this role.
pub fn input_for(inputs: &[Input], role: PortRole) -> Option<String> {
    inputs.iter().find(|input| input.role == Some(role)).map(|input| input.name.clone())
}

/// Gives each port and output the binding that `change` has for its own.
pub fn rewiring(graph: &Graph, change: impl Fn(&Binding) -> Option<Binding>) -> Vec<Edit> {
    let ports = graph.nodes().flat_map(|node| node.ports.iter().map(move |port| (node, port)));
    let ports = ports.filter_map(|(node, (port, old))| Some(bind(&node.name, port, Some(change(old)?))));
    let outputs = graph.outputs.iter().filter_map(|(name, old)| {
        Some(Edit::SetOutput { name: name.clone(), output: GraphOutput { from: change(&old.from)?, ..old.clone() } })
    });
    ports.chain(outputs).collect()
}

impl Session {
    pub fn binding(&self, node: &str, port: &str) -> Option<&Binding> {
        self.graph().node(node)?.binding(port)
    }

    /// What the group's node gives the input that a port reads. Such a port cannot be changed from here.
    pub fn outer_binding(&self, node: &str, port: &str) -> Option<&Binding> {
        let Some(Binding::Input(name)) = self.binding(node, port) else { return None };
        self.scope().outer_node()?.binding(name)
    }

    /// A keyed port gets a key at the current frame, and one that reads a graph input sets that input.
    pub fn setting(&self, port: &Port, value: &Value) -> Option<Edit> {
        let literal = self.literal(value)?;
        let binding = match self.keys_of(port) {
            Some(keys) => Binding::Keys(self.with_key(keys.into(), literal)),
            None => Binding::Value(literal),
        };
        self.holding(port, binding)
    }

    /// The port itself, or the input of the graph that it reads.
    pub fn holder(&self, port: &Port) -> Port {
        match port {
            Port::OfNode { node, port } if let Some(Binding::Input(name)) = self.binding(node, port) => {
                Port::OfGraph(name.clone())
            }
            _ => port.clone(),
        }
    }

    /// Gives a value or keys to the port's holder.
    pub fn holding(&self, port: &Port, binding: Binding) -> Option<Edit> {
        let name = match self.holder(port) {
            Port::OfNode { node, port } => return Some(bind(&node, &port, Some(binding))),
            Port::OfGraph(name) => name,
        };
        let old = self.graph().inputs.get(&name)?.clone();
        let input = match binding {
            Binding::Value(value) => GraphInput { default: Some(value), ..old },
            Binding::Keys(keys) => GraphInput { default: None, keys, ..old },
            _ => return None,
        };
        Some(Edit::SetInput { name, input })
    }

    /// The file that a port names.
    pub fn file_on(&self, port: &Port) -> Option<PathBuf> {
        let literal = match port {
            Port::OfGraph(name) => self.graph().inputs.get(name)?.default.as_ref()?,
            Port::OfNode { node, port } => match self.binding(node, port)? {
                Binding::Input(name) => return self.file_on(&Port::OfGraph(name.clone())),
                Binding::Value(literal) => literal,
                _ => return None,
            },
        };
        let Literal::File(path) = literal else { return None };
        path.file_name().map(|_| self.graph().folder().join(path))
    }

    pub fn set(&mut self, port: &Port, value: &Value) {
        self.edit_during(Id::new(port), self.setting(port, value));
    }

    /// The selected nodes, if this is the one that the inspector shows, and else only this.
    pub fn with_selection(&self, node: &str) -> Vec<String> {
        if self.active_node() == Some(node) { self.selected_nodes().cloned().collect() } else { vec![node.to_owned()] }
    }

    /// The same port of the other selected nodes, where it has no wire, with its declaration and its value.
    pub(super) fn like_ports(&self, port: &Port) -> Vec<(Port, &Input, Value)> {
        let Port::OfNode { node, port } = port else { return Vec::new() };
        let like_it = |other: String| {
            let checked = self.scope().resolved().node(&other).filter(|_| other != *node)?;
            let mut inputs = checked.definition.as_ref()?.inputs().iter().zip(&checked.sources);
            let (input, source) = inputs.find(|(input, _)| input.name == *port)?;
            Some((Port::of(&other, port), input, self.scope().value_of(source, input, self.frame)?))
        };
        self.with_selection(node).into_iter().filter_map(like_it).collect()
    }

    /// Sets the same port of the other selected nodes too, where it is of the same type. Of a vector, they take only
    /// the parts that have changed.
    pub fn set_on_selection(&mut self, port: &Port, old: &Value, new: &Value) {
        let alike = |(port, input, own): (Port, &Input, Value)| {
            let value = match (own, old, new) {
                (Value::Vector(own), Value::Vector(old), Value::Vector(new)) => {
                    Vec3::select(old.cmpeq(*new), own, *new).into()
                }
                (own, ..) if own.port_type() == new.port_type() => new.clone(),
                _ => return None,
            };
            self.setting(&port, &input.admit(value).ok()?)
        };
        let edits = Vec::from_iter(self.like_ports(port).into_iter().filter_map(alike).chain(self.setting(port, new)));
        self.edit_during(Id::new(port), edits);
    }

    /// Makes the port read a new input of the graph, which takes its value or keys, its range and its help. The same
    /// port of the other selected nodes reads it too, if it has the same value.
    pub fn expose(&mut self, node: &str, declared: &Input, value: Option<&Value>) {
        let Input { port_type, unit, min, max, slider, options, help, .. } = declared.clone();
        let own = Port::of(node, &declared.name);
        let keys = Vec::from(self.keys_of(&own).unwrap_or_default());
        let default = value.filter(|_| keys.is_empty()).and_then(|value| self.literal(value));
        let port_type = value.filter(|_| port_type == PortType::Numeric).map_or(port_type, Value::port_type);
        let input =
            GraphInput { port_type, default, unit, min, max, slider, options, help, keys, section: String::new() };
        let name = unused_name(&declared.name, |name| self.graph().inputs.contains_key(name));
        let is_alike = |(port, _, other): &(Port, _, Value)| {
            Some(other) == value && self.holder(port) == *port && self.keys_of(port) == self.keys_of(&own)
        };
        let readers = self.like_ports(&own).into_iter().filter(is_alike).map(|like| like.0).chain([own.clone()]);
        let reading = |port| match port {
            Port::OfNode { node, port } => Some(bind(&node, &port, Some(Binding::Input(name.clone())))),
            Port::OfGraph(_) => None,
        };
        let edits = [Edit::SetInput { name: name.clone(), input }].into_iter().chain(readers.filter_map(reading));
        self.edit(Vec::from_iter(edits));
    }

    pub fn literal(&self, value: &Value) -> Option<Literal> {
        match value {
            Value::File(path) => Some(Literal::File(self.graph().relative(path))),
            other => Literal::from_value(other),
        }
    }
}
