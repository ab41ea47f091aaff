//! Reading and changing what a port holds, whether that is a value, keyframes or an input of the graph.

use std::path::PathBuf;

use eframe::egui::Id;
use senrin_core::{Input, Interpolation, PortRole, PortType, Value};

use super::Session;
use crate::document::unused_name;
use crate::{Binding, Edit, Graph, GraphInput, GraphOutput, Key, Literal};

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
        match port {
            Port::OfGraph(name) => {
                let input = GraphInput { default: Some(literal), ..self.graph().inputs.get(name)?.clone() };
                Some(Edit::SetInput { name: name.clone(), input })
            }
            Port::OfNode { node, port } => match self.binding(node, port) {
                Some(Binding::Input(name)) => self.setting(&Port::OfGraph(name.clone()), value),
                Some(Binding::Keys(keys)) => Some(bind(node, port, Some(self.with_key(keys.clone(), literal)))),
                _ => Some(bind(node, port, Some(Binding::Value(literal)))),
            },
        }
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

    /// Adds a key at the current frame, or takes away the one that is there.
    pub fn toggle_key(&mut self, node: &str, port: &str, value: &Value) {
        let Some(literal) = self.literal(value) else { return };
        let mut keys = if let Some(Binding::Keys(keys)) = self.binding(node, port) { keys.clone() } else { Vec::new() };
        let binding = match keys.iter().position(|key| key.frame == f64::from(self.frame)) {
            None => self.with_key(keys, literal),
            Some(_) if keys.len() == 1 => Binding::Value(literal),
            Some(index) => {
                keys.remove(index);
                Binding::Keys(keys)
            }
        };
        self.edit([bind(node, port, Some(binding))]);
    }

    /// Makes the port read a new input of the graph, which takes its value, range and help.
    pub fn expose(&mut self, node: &str, declared: &Input, value: Option<&Value>) {
        let Input { port_type, unit, min, max, slider, options, help, .. } = declared.clone();
        let default = value.and_then(|value| self.literal(value));
        let port_type = value.filter(|_| port_type == PortType::Numeric).map_or(port_type, Value::port_type);
        let input = GraphInput { port_type, default, unit, min, max, slider, options, help };
        let name = unused_name(&declared.name, |name| self.graph().inputs.contains_key(name));
        let reading = bind(node, &declared.name, Some(Binding::Input(name.clone())));
        self.edit([Edit::SetInput { name, input }, reading]);
    }

    pub fn literal(&self, value: &Value) -> Option<Literal> {
        match value {
            Value::File(path) => Some(Literal::File(self.graph().relative(path))),
            other => Literal::from_value(other),
        }
    }

    fn with_key(&self, mut keys: Vec<Key>, value: Literal) -> Binding {
        let frame = f64::from(self.frame);
        match keys.iter_mut().find(|key| key.frame == frame) {
            Some(key) => key.value = value,
            None => keys.push(Key { frame, value, interpolation: Interpolation::Smooth }),
        }
        keys.sort_by(|a, b| a.frame.total_cmp(&b.frame));
        Binding::Keys(keys)
    }
}
