//! Finds the liquid edits on the canvas.

mod adding;
mod ports;
mod spans;
mod strokes;

pub use adding::insert;
use ports::Ports;
use senrin_core::{NodeType, PortRole};
pub use spans::Spans;
pub use strokes::{DrawnStroke, text_of};

use super::engine::EditOptions;
use super::session::Session;
use crate::{Binding, Node, NodeKind};

/// A group or a preset that reshapes a liquid at one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct LiquidEdit {
    pub name: String,
    pub ports: Ports,
    pub key: i32,
    /// 0 if the edit finds its own.
    pub window: i32,
}

fn declaration<'a>(session: &'a Session, node: &Node) -> Option<&'a NodeType> {
    let NodeKind::Node(kind) = &node.kind else { return None };
    session.document().library().node_type(kind).map(|declared| &**declared)
}

/// The output of a node that gives a liquid.
fn liquid_output(session: &Session, node: &Node) -> Option<String> {
    ports::output_for(&declaration(session, node)?.outputs, PortRole::Liquid)
}

/// In order of keyframe.
pub fn all(session: &Session) -> Vec<LiquidEdit> {
    let resolved = session.scope().resolved();
    let mut edits = Vec::from_iter(resolved.nodes.iter().filter(|node| !node.bypassed).filter_map(|node| {
        let inputs = &node.inner()?.inputs;
        let ports = Ports::of(inputs, &node.outputs)?;
        let number = |port: &str| {
            let (input, source) = inputs.iter().zip(&node.sources).find(|(input, _)| input.name == port)?;
            session.scope().value_of(source, input, session.frame)?.get().ok()
        };
        let (key, window) = (number(&ports.keyframe)?, number(&ports.window)?);
        Some(LiquidEdit { name: node.name.clone(), ports, key, window })
    }));
    edits.sort_by_key(|edit| edit.key);
    edits
}

/// The edit whose surface is on show.
pub fn showing_surface(session: &Session) -> Option<LiquidEdit> {
    let (node, output) = session.shown()?;
    all(session).into_iter().find(|edit| edit.name == node && edit.ports.surface == output)
}

/// The edit whose classified particles are on show.
pub fn showing_classes(session: &Session) -> Option<LiquidEdit> {
    let (node, output) = session.shown()?;
    all(session).into_iter().find(|edit| edit.name == node && edit.ports.classified.as_ref() == Some(&output))
}

pub fn has_source(session: &Session) -> bool {
    session.graph().nodes().any(|node| liquid_output(session, node).is_some())
}

impl LiquidEdit {
    pub fn view(&self, session: &mut Session, output: &str) {
        let index =
            session.snapshot().node(&self.name).and_then(|node| node.outputs.iter().position(|own| own.name == output));
        session.viewed = index.map(|index| (self.name.clone(), index));
    }

    pub fn view_surface(&self, session: &mut Session) {
        self.view(session, &self.ports.surface);
    }

    pub fn has_controls(&self, session: &Session) -> bool {
        session.binding(&self.name, &self.ports.controls).is_some()
    }

    pub fn scene_options(&self, session: &Session) -> EditOptions {
        let named = |node: &str, output: &str| format!("{}.{output}", session.scope().full_name(node));
        let tank = match self.ports.tank.as_ref().and_then(|port| session.binding(&self.name, port)) {
            Some(Binding::Wire { node, output }) => Some(named(node, output)),
            _ => None,
        };
        let [targets, strokes] = [&self.ports.targets, &self.ports.strokes].map(|output| {
            output.as_ref().filter(|_| session.frame == self.key).map(|output| named(&self.name, output))
        });
        EditOptions { tank, targets, strokes }
    }
}
