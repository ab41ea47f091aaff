//! Adds liquid edits and their controls to the graph.

use eframe::egui::{Rect, vec2};
use senrin_core::{Keeping, NodeRole, PortRole, PortType, Value};

use super::ports::{Ports, input_of_type, output_for, output_of_type};
use super::{LiquidEdit, all, declaration, liquid_output};
use crate::document::{Preset, unused_name};
use crate::editor::session::Session;
use crate::editor::session::ports::{Port, bind, input_for, rewiring};
use crate::{Binding, Document, Edit, Graph, Library, Literal, Node, NodeKind};

/// The built-in preset that is a liquid edit.
fn edit_preset(library: &Library) -> Option<(&str, Ports)> {
    library.presets().find_map(|name| {
        let preset = Document::new(library.graph(&Preset::built_in_name(name))?.ok()?, library.clone());
        Some((name, Ports::of(preset.inputs(), preset.outputs())?))
    })
}

/// The node that gives a liquid, and its output: the nearest behind the node on show, or else any.
fn source(session: &Session) -> Option<(&Node, String)> {
    let graph = session.graph();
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
        .find_map(|node| Some((node, liquid_output(session, node)?)))
}

/// A node that stands in the first free place over `corner`, in no frame.
fn new_node(graph: &Graph, name: &str, kind: NodeKind, [x, y]: [f32; 2]) -> Node {
    let size = |kind: &NodeKind| vec2(170.0, if matches!(kind, NodeKind::Node(_)) { 100.0 } else { 380.0 });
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

/// The input and the output by which a liquid passes through a cache, or through an edit with a keyframe before `key`.
fn way_through(session: &Session, node: &Node, edits: &[LiquidEdit], key: i32) -> Option<(String, String)> {
    if let Some(cache) = declaration(session, node).filter(|declared| declared.keeping == Keeping::InputFrames) {
        return Some((cache.inputs.first()?.name.clone(), cache.outputs.first()?.name.clone()));
    }
    let earlier = edits.iter().find(|edit| edit.name == node.name && edit.key < key)?;
    Some((earlier.ports.particles.clone(), earlier.ports.resumed.clone()?))
}

/// The ports that an edit shares with the node that meshes the liquid, where that has set them.
fn surface_settings(session: &Session) -> Vec<(String, Binding)> {
    let of_node = |node: &Node| {
        let settings =
            declaration(session, node)?.inputs.iter().filter(|own| own.role == Some(PortRole::SurfaceSetting));
        let set = settings.filter_map(|own| Some((own.name.clone(), node.binding(&own.name)?.clone())));
        Some(Vec::from_iter(set.filter(|(_, binding)| !matches!(binding, Binding::Wire { .. }))))
    };
    session.graph().nodes().filter_map(of_node).find(|settings| !settings.is_empty()).unwrap_or_default()
}

/// Puts an edit for the current frame after the liquid, its cache and its earlier edits. Whatever read those reads the edit.
pub fn insert(session: &mut Session) -> Option<LiquidEdit> {
    let (graph, key, edits) = (session.graph(), session.frame, all(session));
    let (preset, ports) = edit_preset(session.document().library())?;
    let Some((liquid, output)) = source(session) else {
        session.complain("There is no liquid in this graph to edit. Simulate one, or read its particles from files.");
        return None;
    };
    let (mut last, mut wire, mut passed) = (liquid, Binding::wire(&liquid.name, &output), Vec::new());
    while let Some((next, output)) = graph.nodes().find_map(|node| {
        let (input, output) = way_through(session, node, &edits, key)?;
        (node.binding(&input) == Some(&wire) && !passed.contains(&&node.name)).then_some((node, output))
    }) {
        passed.push(&next.name);
        (last, wire) = (next, Binding::wire(&next.name, &output));
    }
    let [x, y] = last.position.unwrap_or_default();
    let mut node =
        new_node(graph, "edit", NodeKind::Preset(preset.into()), [x + 200.0, y]).with(&ports.particles, wire.clone());
    let tank =
        declaration(session, liquid).and_then(|own| liquid.binding(&input_of_type(&own.inputs, PortType::Tank)?));
    if let Some((port, tank)) = ports.tank.as_ref().zip(tank) {
        node = node.with(port, tank.clone());
    }
    let earlier = edits.iter().rfind(|edit| passed.contains(&&edit.name));
    let bodies = match earlier {
        Some(earlier) => earlier.ports.resumed_bodies.as_ref().map(|output| Binding::wire(&earlier.name, output)),
        None => declaration(session, liquid)
            .and_then(|own| output_for(&own.outputs, PortRole::Bodies))
            .map(|output| Binding::wire(&liquid.name, &output)),
    };
    if let Some((port, bodies)) = ports.bodies.as_ref().zip(bodies.clone()) {
        node = node.with(port, bodies);
    }
    node = node.with(&ports.keyframe, Binding::Value(Literal::Number(key.into())));
    node = surface_settings(session).into_iter().fold(node, |node, (port, binding)| node.with(&port, binding));
    // Only the last edit is guided, so that those before it stay quick.
    let guiding = earlier.and_then(|earlier| {
        let own = earlier.ports.guiding.as_ref()?;
        Some((bind(&earlier.name, own, None), ports.guiding.as_ref()?, session.binding(&earlier.name, own)?))
    });
    if let Some((_, port, binding)) = &guiding {
        node = node.with(port, Binding::clone(binding));
    }
    let unguided = guiding.map(|guiding| guiding.0);
    let name = node.name.clone();
    // Each wire that read the liquid so far, with the new edit's output that takes its place.
    let mut replaced = vec![(Some(wire), ports.resumed), (bodies, ports.resumed_bodies)];
    if let Some(earlier) = earlier {
        let from_earlier = |output: &Option<String>| Some(Binding::wire(&earlier.name, output.as_ref()?));
        replaced.push((from_earlier(&earlier.ports.guided), ports.guided));
        replaced.push((from_earlier(&earlier.ports.guided_tank), ports.guided_tank));
    }
    let moved = |from: &Binding| {
        let (_, output) = replaced.iter().find(|(old, _)| old.as_ref() == Some(from))?;
        Some(Binding::wire(&name, output.as_ref()?))
    };
    let changes =
        Vec::from_iter([Edit::AddNodes(vec![node])].into_iter().chain(rewiring(graph, moved)).chain(unguided));
    session.edit(changes).then(|| all(session).into_iter().find(|edit| edit.name == name))?
}

/// A control that is about to be added.
pub struct NewControl {
    pub name: String,
    /// The port that follows the pointer, if it has one.
    pub handle: Option<Port>,
    /// They add it, and join it to the others.
    pub changes: Vec<Edit>,
}

impl LiquidEdit {
    /// The changes that make the surface on show the one that is rendered.
    pub fn matching_surface(&self, session: &Session) -> Vec<Edit> {
        let inputs = session.scope().resolved().node(&self.name).and_then(|node| Some(&node.inner()?.inputs));
        let differs = |(port, binding): &(String, Binding)| {
            inputs.is_some_and(|all| all.iter().any(|own| own.name == *port))
                && session.binding(&self.name, port) != Some(binding)
        };
        surface_settings(session)
            .into_iter()
            .filter(differs)
            .map(|(port, own)| bind(&self.name, &port, Some(own)))
            .collect()
    }

    /// A control of this role, named after `noun`. An edit's first control sets its keyframe.
    pub fn adding(
        &self,
        session: &Session,
        role: NodeRole,
        noun: &str,
        values: &[(PortRole, Value)],
    ) -> Option<NewControl> {
        let (graph, declared) =
            (session.graph(), session.document().library().node_types().find(|own| own.role == Some(role))?);
        let (input, output) = (
            input_of_type(&declared.inputs, PortType::Controls)?,
            output_of_type(&declared.outputs, PortType::Controls)?,
        );
        let [x, y] = graph.node(&self.name).and_then(|node| node.position).unwrap_or_default();
        let node = new_node(graph, noun, NodeKind::Node(declared.name.into()), [x - 200.0, y]);
        let others = session.binding(&self.name, &self.ports.controls).map(|others| (input, others.clone()));
        let values = values.iter().filter_map(|(role, value)| {
            Some((input_for(&declared.inputs, *role)?, Binding::Value(Literal::from_value(value)?)))
        });
        let node = others.into_iter().chain(values).fold(node, |node, (port, binding)| node.with(&port, binding));
        let name = node.name.clone();
        let mut changes = vec![
            Edit::AddNodes(vec![node]),
            bind(&self.name, &self.ports.controls, Some(Binding::wire(&name, &output))),
        ];
        changes.extend(
            session
                .setting(&Port::of(&self.name, &self.ports.keyframe), &session.frame.into())
                .filter(|_| self.key != session.frame),
        );
        let follows = [PortRole::Moved, PortRole::StrokePoints];
        let handle =
            follows.into_iter().find_map(|role| input_for(&declared.inputs, role)).map(|port| Port::of(&name, &port));
        Some(NewControl { name, handle, changes })
    }
}
