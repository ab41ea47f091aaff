//! Finds the liquid edits on the canvas.

mod adding;

pub use adding::insert;
use senrin_core::PortType;

use super::engine::EditOptions;
use super::session::Session;
use crate::{Binding, Node, NodeKind};

const CONTROLS: &str = "controls";
const PARTICLES: &str = "particles";
pub const SURFACE: &str = "surface";
pub const CLASSIFIED: &str = "classified";
/// The kinds of node that give a liquid, each with its output.
const SOURCES: [(&str, &str); 2] = [("liquid", PARTICLES), ("read_particles", "geometry")];

/// A `liquid_edit`, or a group or preset that was made from one.
#[derive(Clone, Debug, PartialEq)]
pub struct LiquidEdit {
    pub name: String,
    pub key: i32,
    pub window: i32,
    usual_window: i32,
}

fn is_kind(node: &Node, kind: &str) -> bool {
    matches!(&node.kind, NodeKind::Node(own) if own == kind)
}

/// In order of keyframe.
pub fn all(session: &Session) -> Vec<LiquidEdit> {
    let resolved = session.scope().resolved();
    let mut edits = Vec::from_iter(resolved.nodes.iter().filter(|node| !node.bypassed).filter_map(|node| {
        let inputs = &node.inner()?.inputs;
        inputs.iter().find(|input| input.name == CONTROLS && input.port_type == PortType::Controls)?;
        node.outputs.iter().find(|output| output.name == SURFACE)?;
        let number = |port: &str| {
            let (input, source) = inputs.iter().zip(&node.sources).find(|(input, _)| input.name == port)?;
            session.scope().value_of(source, input, session.frame)?.get().ok()
        };
        let usual_window = inputs.iter().find(|input| input.name == "window")?.default.get().ok()?;
        Some(LiquidEdit { name: node.name.clone(), key: number("keyframe")?, window: number("window")?, usual_window })
    }));
    edits.sort_by_key(|edit| edit.key);
    edits
}

/// The edit that has this output on show.
pub fn showing(session: &Session, output: &str) -> Option<LiquidEdit> {
    let (node, _) = session.shown().filter(|(_, shown)| shown == output)?;
    all(session).into_iter().find(|edit| edit.name == node)
}

pub fn has_source(session: &Session) -> bool {
    session.graph().nodes().any(|node| SOURCES.iter().any(|(kind, _)| is_kind(node, kind)))
}

impl LiquidEdit {
    pub fn view(&self, session: &mut Session, output: &str) {
        let index =
            session.snapshot().node(&self.name).and_then(|node| node.outputs.iter().position(|own| own.name == output));
        session.viewed = index.map(|index| (self.name.clone(), index));
    }

    pub fn has_controls(&self, session: &Session) -> bool {
        session.binding(&self.name, CONTROLS).is_some()
    }

    pub fn scene_options(&self, session: &Session) -> EditOptions {
        let named = |node: &str, output: &str| format!("{}.{output}", session.scope().full_name(node));
        let tank = match session.binding(&self.name, "tank") {
            Some(Binding::Wire { node, output }) => Some(named(node, output)),
            _ => None,
        };
        EditOptions { tank, targets: (session.frame == self.key).then(|| named(&self.name, "targets")) }
    }
}
