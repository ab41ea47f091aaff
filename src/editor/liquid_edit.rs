//! Finds the liquid edits on the canvas, and adds edits and controls to the graph.

use eframe::egui::{Rect, vec2};
use senrin_core::{PortType, Value};

use super::engine::EditOptions;
use super::ports::{Port, bind, value_of};
use super::session::Session;
use crate::document::unused_name;
use crate::{Binding, Edit, Graph, GraphOutput, Literal, Node, NodeKind};

const PRESET: &str = "liquid_edit";
const USUAL_WINDOW: i32 = 50;
const CONTROLS: &str = "controls";
const PARTICLES: &str = "particles";
pub const SURFACE: &str = "surface";
pub const CLASSIFIED: &str = "classified";
/// Values of `class`.
pub const FREE_SURFACE: i32 = 2;
pub const SPRAY: i32 = 3;
/// The kinds of node that give a liquid, each with its output.
const SOURCES: [(&str, &str); 2] = [("liquid", PARTICLES), ("read_particles", "geometry")];

/// A `liquid_edit`, or a group or preset that was made from one.
#[derive(Clone, Debug, PartialEq)]
pub struct LiquidEdit {
    pub name: String,
    pub key: i32,
    pub window: i32,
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
            value_of(resolved, source, input, session.frame)?.get().ok()
        };
        Some(LiquidEdit { name: node.name.clone(), key: number("key")?, window: number("window")? })
    }));
    edits.sort_by_key(|edit| edit.key);
    edits
}

/// The edit that has this output on show.
pub fn showing(session: &Session, output: &str) -> Option<LiquidEdit> {
    let (node, _) = session.shown().filter(|(_, shown)| shown == output)?;
    all(session).into_iter().find(|edit| edit.name == node)
}

/// The node that gives a liquid, and its output: the nearest behind the node on show, or else any.
pub fn source(session: &Session) -> Option<(&Node, &'static str)> {
    let graph = session.graph();
    let as_source = |node: &Node| SOURCES.iter().find(|(kind, _)| is_kind(node, kind)).map(|(_, output)| *output);
    graph.nodes().find_map(as_source)?;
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
    let window = earlier.map(|earlier| ("window", (key - earlier.key).min(USUAL_WINDOW)));
    let numbers = [("key", key)].into_iter().chain(window);
    let node =
        numbers.fold(node, |node, (port, number)| node.with(port, Binding::Value(Literal::Number(number.into()))));
    let name = node.name.clone();
    let moved = |from: &Binding| {
        let output = ["guided", "fine_tank"]
            .into_iter()
            .find(|output| earlier.is_some_and(|earlier| *from == Binding::wire(&earlier.name, output)));
        output.or((*from == wire).then_some(PARTICLES)).map(|output| Binding::wire(&name, output))
    };
    let ports = graph.nodes().flat_map(|node| node.ports.iter().map(move |(port, binding)| (node, port, binding)));
    let readers = ports.filter_map(|(node, port, binding)| Some(bind(&node.name, port, Some(moved(binding)?))));
    let outputs = graph.outputs.iter().filter_map(|(name, output)| {
        Some(Edit::SetOutput {
            name: name.clone(),
            output: GraphOutput { from: moved(&output.from)?, ..output.clone() },
        })
    });
    let changes = Vec::from_iter([Edit::AddNodes(vec![node])].into_iter().chain(readers).chain(outputs));
    session.edit(changes).then(|| all(session).into_iter().find(|edit| edit.name == name))?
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

    /// The name of a new control, and the changes that join it to the others. The first sets the keyframe.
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
            session.setting(&Port::of(&self.name, "key"), &session.frame.into()).filter(|_| self.key != session.frame),
        );
        (name, changes)
    }
}
