//! Adds liquid edits and their controls to the graph.

use eframe::egui::{Rect, vec2};
use senrin_core::Value;

use super::{CONTROLS, LiquidEdit, PARTICLES, SOURCES, all, is_kind};
use crate::document::unused_name;
use crate::editor::ports::{Port, bind, rewiring};
use crate::editor::session::Session;
use crate::{Binding, Edit, Graph, Literal, Node, NodeKind};

const PRESET: &str = "liquid_edit";

/// The node that gives a liquid, and its output: the nearest behind the node on show, or else any.
fn source(session: &Session) -> Option<(&Node, &'static str)> {
    let graph = session.graph();
    let as_source = |node: &Node| SOURCES.iter().find(|(kind, _)| is_kind(node, kind)).map(|(_, output)| *output);
    let mut behind =
        indexmap::IndexSet::<&str>::from_iter(session.shown().and_then(|(node, _)| Some(&*graph.node(&node)?.name)));
    for next in 0.. {
        let Some(name) = behind.get_index(next).copied() else { break };
        let bindings = graph.node(name).into_iter().flat_map(|node| node.ports.iter().map(|(_, binding)| binding));
        behind.extend(
            bindings.filter_map(|binding| if let Binding::Wire { node, .. } = binding { Some(&**node) } else { None }),
        );
    }
    behind
        .into_iter()
        .filter_map(|name| graph.node(name))
        .chain(graph.nodes())
        .find_map(|node| Some((node, as_source(node)?)))
}

/// A node that stands in the first free place over `corner`, in no frame.
fn new_node(graph: &Graph, name: &str, kind: NodeKind, [x, y]: [f32; 2]) -> Node {
    let size = |kind: &NodeKind| vec2(170.0, if matches!(kind, NodeKind::Node(_)) { 100.0 } else { 240.0 });
    let nodes = graph.nodes().filter_map(|node| Some(Rect::from_min_size(node.position?.into(), size(&node.kind))));
    let taken = Vec::from_iter(
        nodes.chain(graph.annotations.iter().map(|own| Rect::from_min_size(own.position.into(), own.size.into()))),
    );
    let is_free = |corner: &[f32; 2]| {
        !taken.iter().any(|other| other.intersects(Rect::from_min_size(corner.into(), size(&kind))))
    };
    let position = (0..1000).map(|step| [x, y - 20.0 * step as f32]).find(is_free);
    Node { position, ..Node::new(&unused_name(name, |name| graph.node(name).is_some()), kind) }
}

/// Puts an edit for the current frame after the liquid, its cache and its earlier edits. Whatever read those reads the edit.
pub fn insert(session: &mut Session) -> Option<LiquidEdit> {
    let (graph, key, edits) = (session.graph(), session.frame, all(session));
    let Some((liquid, output)) = source(session) else {
        session.complain("There is no `liquid` or `read_particles` in this graph to edit.");
        return None;
    };
    let (mut last, mut wire, mut passed) = (liquid, Binding::wire(&liquid.name, output), Vec::new());
    while let Some((next, output)) = graph.nodes().find_map(|node| {
        let is_earlier = edits.iter().any(|edit| edit.name == node.name && edit.key < key);
        let port = is_kind(node, "sim_cache").then_some("geometry").or(is_earlier.then_some(PARTICLES))?;
        (node.binding(port) == Some(&wire) && node.name != last.name).then_some((node, port))
    }) {
        passed.push(&next.name);
        (last, wire) = (next, Binding::wire(&next.name, output));
    }
    let [x, y] = last.position.unwrap_or_default();
    let mut node =
        new_node(graph, "edit", NodeKind::Preset(PRESET.into()), [x + 200.0, y]).with(PARTICLES, wire.clone());
    if let Some(tank) = liquid.binding("tank") {
        node = node.with("tank", tank.clone());
    }
    let earlier = edits.iter().rfind(|edit| passed.contains(&&edit.name));
    // Reaching back past an earlier keyframe would spoil its shape.
    let window = earlier.map(|earlier| ("window", (key - earlier.key).min(earlier.usual_window)));
    let numbers = [("keyframe", key)].into_iter().chain(window);
    let node =
        numbers.fold(node, |node, (port, number)| node.with(port, Binding::Value(Literal::Number(number.into()))));
    let name = node.name.clone();
    let moved = |from: &Binding| {
        let output = ["guided", "fine_tank"]
            .into_iter()
            .find(|output| earlier.is_some_and(|earlier| *from == Binding::wire(&earlier.name, output)));
        output.or((*from == wire).then_some(PARTICLES)).map(|output| Binding::wire(&name, output))
    };
    let changes = Vec::from_iter([Edit::AddNodes(vec![node])].into_iter().chain(rewiring(graph, moved)));
    session.edit(changes).then(|| all(session).into_iter().find(|edit| edit.name == name))?
}

impl LiquidEdit {
    /// The name of a new control, and the changes that join it to the others. An edit's first control sets its keyframe.
    pub fn adding(&self, session: &Session, noun: &str, ports: &[(&str, Value)]) -> (String, Vec<Edit>) {
        let graph = session.graph();
        let [x, y] = graph.node(&self.name).and_then(|node| node.position).unwrap_or_default();
        let node = new_node(graph, noun, NodeKind::Node(format!("{noun}_control")), [x - 200.0, y]);
        let others = session.binding(&self.name, CONTROLS).map(|others| (CONTROLS, others.clone()));
        let values =
            ports.iter().filter_map(|(port, value)| Some((*port, Binding::Value(Literal::from_value(value)?))));
        let node = others.into_iter().chain(values).fold(node, |node, (port, binding)| node.with(port, binding));
        let name = node.name.clone();
        let mut changes =
            vec![Edit::AddNodes(vec![node]), bind(&self.name, CONTROLS, Some(Binding::wire(&name, CONTROLS)))];
        changes.extend(
            session
                .setting(&Port::of(&self.name, "keyframe"), &session.frame.into())
                .filter(|_| self.key != session.frame),
        );
        (name, changes)
    }
}
