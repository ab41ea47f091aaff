//! Keyframes, on the ports of nodes and on the inputs of the graph alike.

use std::sync::Arc;

use indexmap::IndexSet;
use senrin_core::{Input, Interpolation, Value};

use super::Session;
use super::ports::Port;
use crate::document::{Source, Track};
use crate::{Binding, Edit, Key, Literal};

/// A port that has keys.
#[derive(Clone)]
pub struct Channel {
    pub port: Port,
    pub input: Input,
    /// In order, as the track's are.
    pub keys: Vec<Key>,
    pub track: Arc<Track>,
}

fn in_order(mut keys: Vec<Key>) -> Vec<Key> {
    keys.sort_by(|a, b| (a.frame + 0.0).total_cmp(&(b.frame + 0.0)));
    keys
}

impl Session {
    /// Its own, or those of the input that it reads.
    pub fn keys_of(&self, port: &Port) -> Option<&[Key]> {
        match self.holder(port) {
            Port::OfGraph(name) => self.graph().inputs.get(&name)?.keys(),
            Port::OfNode { node, port } if let Some(Binding::Keys(keys)) = self.binding(&node, &port) => Some(keys),
            Port::OfNode { .. } => None,
        }
    }

    /// A port that loses its last key keeps that key's value.
    pub fn keying(&self, port: &Port, keys: Vec<Key>) -> Option<Edit> {
        let held = || Some(Binding::Value(self.keys_of(port)?.first()?.value.clone()));
        self.holding(port, if keys.is_empty() { held()? } else { Binding::Keys(in_order(keys)) })
    }

    /// Those of the selected nodes, and the inputs that they read. With none selected, all.
    pub fn keyed_ports(&self) -> IndexSet<Port> {
        let (graph, is_all) = (self.graph(), self.selected_nodes().next().is_none());
        let inputs = graph.inputs.iter().filter(|(_, input)| is_all && input.keys().is_some());
        let nodes: Vec<_> = match is_all {
            true => graph.nodes().collect(),
            false => self.selected_nodes().filter_map(|name| graph.node(name)).collect(),
        };
        let ports = nodes.into_iter().flat_map(|node| {
            node.bindings().filter_map(move |(port, binding)| match binding {
                Binding::Keys(_) => Some(Port::of(&node.name, port)),
                Binding::Input(name) => graph.inputs.get(name)?.keys().map(|_| Port::OfGraph(name.clone())),
                _ => None,
            })
        });
        inputs.map(|(name, _)| Port::OfGraph(name.clone())).chain(ports).collect()
    }

    /// `None` unless the port itself has keys, and they are sound.
    pub fn channel(&self, port: &Port) -> Option<Channel> {
        let resolved = self.scope().resolved();
        let (input, track) = match port {
            Port::OfGraph(name) => {
                let index = resolved.graph.inputs.get_index_of(name)?;
                (&resolved.inputs[index], resolved.input_tracks[index].as_ref()?)
            }
            Port::OfNode { node, port } => {
                let node = resolved.node(node)?;
                let mut inputs = node.definition.as_ref()?.inputs().iter().zip(&node.sources);
                let (input, Source::Keys(track)) = inputs.find(|(input, _)| input.name == *port)? else { return None };
                (input, track)
            }
        };
        let keys = in_order(self.keys_of(port)?.into());
        Some(Channel { port: port.clone(), input: input.clone(), keys, track: track.clone() })
    }

    pub fn is_on_key(&self, port: &Port) -> bool {
        self.keys_of(port).is_some_and(|keys| keys.iter().any(|key| key.frame == f64::from(self.frame)))
    }

    /// Adds a key at the current frame, or takes away the one that is there, on all of the selection.
    pub fn toggle_key(&mut self, port: &Port, value: &Value) {
        let removes = self.is_on_key(port);
        let toggled = |(port, value): (Port, Value)| {
            let mut keys = Vec::from(self.keys_of(&port).unwrap_or_default());
            match removes {
                true => keys.retain(|key| key.frame != f64::from(self.frame)),
                false => keys = self.with_key(keys, self.literal(&value)?),
            }
            self.keying(&port, keys)
        };
        let others = self.like_ports(port).into_iter().map(|(port, _, value)| (port, value));
        let edits = Vec::from_iter(others.chain([(port.clone(), value.clone())]).filter_map(toggled));
        self.edit(edits);
    }

    pub(super) fn with_key(&self, mut keys: Vec<Key>, value: Literal) -> Vec<Key> {
        let frame = f64::from(self.frame);
        match keys.iter_mut().find(|key| key.frame == frame) {
            Some(key) => key.value = value,
            None => keys.push(Key::new(frame, value, Interpolation::Smooth)),
        }
        in_order(keys)
    }
}
