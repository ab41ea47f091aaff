//! What the commands do to the selection.

use eframe::egui::{Pos2, Rect, Vec2};
use senrin_core::PortType;

use super::model::{Model, REROUTE, REROUTE_KIND, Wire, is_reroute};
use super::tidy::placing;
use crate::document::{Resolved, unused_name};
use crate::editor::commands::Command;
use crate::editor::session::ports::{bind, rewiring};
use crate::editor::session::{Item, Request, Session, describe, is_visible, with_every_node_placed};
use crate::{Annotation, Binding, Document, Edit, Graph, GraphOutput, Node, NodeKind, Timeline, ZoneKind};

pub fn excerpt(session: &Session) -> Graph {
    let has = |item| session.selection.contains(&item);
    session.graph().excerpt(|node| has(Item::Node(node.to_owned())), |index| has(Item::Annotation(index)))
}

pub fn paste(session: &mut Session, text: &str, place: Pos2) {
    match Graph::parse(text) {
        Ok(graph) => {
            let placed = with_every_node_placed(Document::new(graph, session.document().library().clone()), placing);
            let corner = super::bounds(&Model::new(placed.snapshot()), None).map_or(Pos2::ZERO, |bounds| bounds.min);
            merge(session, placed.graph(), place - corner);
        }
        Err(problem) => session.complain(format!("The clipboard holds no nodes: {problem}")),
    }
}

/// Adds a node under a free name, which must be free already if `wiring` uses it, and selects it.
pub fn add(session: &mut Session, node: Node, place: Pos2, wiring: Vec<Edit>) {
    let name = unused_name(&node.name, |name| session.graph().node(name).is_some());
    let node = Node { name: name.clone(), position: Some(place.round().into()), ..node };
    let gesture = eframe::egui::Id::new(("add", &name));
    if !session.edit_during(gesture, [Edit::AddNodes(vec![node])].into_iter().chain(wiring)) {
        return;
    }
    // A new graph ends before a shell has burst, so it takes the frames of the first preset that has its own.
    let own = session.snapshot().node(&name).and_then(|node| Some(node.inner()?.graph.timeline()));
    if let Some(own) =
        own.filter(|own| session.timeline() == Timeline::default() && own.frames.1 > session.timeline().frames.1)
    {
        session.edit_during(gesture, [Edit::SetTimeline(own)]);
        session.frame = own.frame;
    }
    start_with_the_shot(session, &name, gesture);
    session.select_only([Item::Node(name)]);
}

/// For a new simulation in a shot that starts late, as at 1001.
fn start_with_the_shot(session: &mut Session, name: &str, gesture: eframe::egui::Id) {
    let first = session.timeline().frames.0;
    for early in session.snapshot().early_starts(name, first) {
        session.edit_during(
            gesture,
            [bind(name, &early.port, Some(Binding::Value(crate::Literal::Number(first.into()))))],
        );
    }
}

/// The copy goes just below.
pub fn duplicate(session: &mut Session, model: &Model) {
    if let Some(bounds) = super::bounds(model, Some(session)) {
        merge(session, &excerpt(session), Vec2::new(16.0, bounds.height() + 20.0));
    }
}

fn merge(session: &mut Session, excerpt: &Graph, offset: Vec2) {
    let (nodes, annotations) = (session.graph().nodes().len(), session.graph().annotations.len());
    if session.edit(session.graph().pasting(excerpt, offset.round().into())) {
        let graph = session.graph();
        let new_nodes = graph.nodes().skip(nodes).map(|node| Item::Node(node.name.clone()));
        session.selection = (annotations..graph.annotations.len()).map(Item::Annotation).chain(new_nodes).collect();
    }
}

/// What a chain of geometry or pictures carried into the selection, on its way to `wire`.
fn before_selection<'a>(session: &'a Session, resolved: &'a Resolved, mut wire: &'a Binding) -> Option<&'a Binding> {
    for _ in 0..=session.selection.len() {
        let Binding::Wire { node, output } = wire else { return None };
        if !session.selection.contains(&Item::Node(node.clone())) {
            return Some(wire);
        }
        if let Some(reroute) = resolved.graph.node(node).filter(|node| is_reroute(node)) {
            wire = reroute.bindings().next()?.1;
            continue;
        }
        let checked = resolved.node(node)?;
        let carried = checked.outputs.iter().find(|own| own.name == *output)?.port_type;
        let input = checked.definition.as_ref()?.inputs().iter().find(|input| {
            input.port_type == carried && (!input.is_retired || session.binding(node, &input.name).is_some())
        })?;
        wire = session.binding(node, &input.name).filter(|_| is_visible(carried))?;
    }
    None
}

/// A chain closes up over the nodes that leave it.
pub fn delete(session: &mut Session) {
    let (resolved, graph) = (session.snapshot(), session.graph());
    let rejoined =
        |wire: &'_ Binding| before_selection(session, &resolved, wire).filter(|&source| source != wire).cloned();
    let rejoining = rewiring(graph, rejoined);
    let kept = graph
        .annotations
        .iter()
        .enumerate()
        .filter(|(index, _)| !session.selection.contains(&Item::Annotation(*index)));
    let kept = kept.map(|(_, annotation)| annotation.clone()).collect();
    let removal = [Edit::RemoveNodes(session.selected_nodes().cloned().collect()), Edit::SetAnnotations(kept)];
    // Taking nodes away is never refused, even where closing the gap is.
    if !std::mem::take(&mut session.selection).is_empty() && !session.edit(rejoining.into_iter().chain(removal.clone()))
    {
        session.edit(removal);
    }
}

/// Of the selected nodes. With none, an empty one goes at `place`.
pub fn make_zone(session: &mut Session, kind: ZoneKind, place: Pos2) {
    let name = unused_name(kind.name(), |name| session.graph().node(name).is_some());
    let nodes = Vec::from_iter(session.selected_nodes().map(String::as_str));
    match session.snapshot().zoning(kind, &nodes, &name, Some(place.round().into())) {
        Ok(edit) => {
            let gesture = eframe::egui::Id::new(("add", &name));
            if session.edit_during(gesture, [edit]) {
                start_with_the_shot(session, &name, gesture);
                session
                    .inform(format!("Double-click `{name}` to go inside, and put its nodes between `start` and `end`"));
                session.select_only([Item::Node(name)]);
            }
        }
        Err(problem) => session.complain(describe(&problem)),
    }
}

pub fn bypass(session: &mut Session) {
    let nodes = session.selected_nodes().filter_map(|name| session.graph().node(name));
    let nodes = Vec::from_iter(nodes.filter(|node| !is_reroute(node)));
    let bypassed = nodes.iter().any(|node| !node.bypassed);
    session.edit(Vec::from_iter(nodes.into_iter().map(|node| Edit::SetBypassed { node: node.name.clone(), bypassed })));
}

pub fn reroute(session: &mut Session, model: &Model, wire: Wire, place: Pos2) {
    let ((source, output), (reader, port)) = (model.names(wire.from), model.names(wire.to));
    let name = unused_name("reroute", |name| session.graph().node(name).is_some());
    let node = Node { bypassed: true, ..Node::new(&name, NodeKind::Node(REROUTE_KIND.into())) };
    let wiring = vec![bind(reader, port, Some(Binding::wire(&name, "value")))];
    add(session, node.with("value", Binding::wire(source, output)), place - 0.5 * REROUTE, wiring);
}

/// Shows the selected nodes faintly beside what is on show, or stops that.
pub fn toggle_ghosts(session: &mut Session) {
    let resolved = session.snapshot();
    let drawn = |name: &String| {
        let outputs = &resolved.node(name)?.outputs;
        let output = outputs
            .iter()
            .find(|own| matches!(own.port_type, PortType::Geometry | PortType::Scene | PortType::Tank))?;
        Some(format!("{}.{}", session.scope().full_name(name), output.name))
    };
    let outputs = Vec::from_iter(session.selected_nodes().filter_map(drawn));
    if outputs.is_empty() {
        session.complain("Select a node that gives geometry, a scene or a tank.");
    } else if outputs.iter().all(|output| session.ghosts.contains(output)) {
        session.ghosts.retain(|output| !outputs.contains(output));
    } else {
        session.ghosts.extend(outputs);
    }
}

pub fn annotate(session: &mut Session, is_frame: bool, rect: Rect) {
    let text = if is_frame { "Frame" } else { "Note" }.to_owned();
    let mut annotations = session.graph().annotations.clone();
    let index = annotations.len();
    annotations.push(Annotation { is_frame, text, position: rect.min.into(), size: rect.size().into() });
    if session.edit([Edit::SetAnnotations(annotations)]) {
        session.select_only([Item::Annotation(index)]);
        session.requests.push(Request::Run(Command::Rename));
    }
}

/// Asking again moves on to the node's next output.
pub fn view(session: &mut Session, node: &str) {
    let count = session.snapshot().node(node).map_or(0, |node| node.outputs.len()).max(1);
    let next =
        session.viewed.as_ref().filter(|(viewed, _)| viewed == node).map_or(0, |(_, output)| (output + 1) % count);
    session.viewed = Some((node.to_owned(), next));
}

/// Taking the flag off a node returns to the graph's output.
pub fn toggle_view(session: &mut Session, node: &str) {
    let was_viewed = session.viewed.take().is_some_and(|(viewed, _)| viewed == node);
    session.viewed = (!was_viewed).then(|| (node.to_owned(), 0));
}

pub fn make_output(session: &mut Session) {
    let resolved = session.snapshot();
    let Some(node) = session.active_node().and_then(|name| resolved.node(name)) else { return };
    let viewed = session.viewed.as_ref().filter(|(viewed, _)| *viewed == node.name).map_or(0, |(_, output)| *output);
    let Some(output) = node.outputs.get(viewed) else { return };
    let (from, outputs) = (Binding::wire(&node.name, &output.name), &resolved.graph.outputs);
    let known = outputs.iter().find(|(_, output)| output.from == from).map(|(name, _)| name.clone());
    let name = known.clone().unwrap_or_else(|| unused_name(&output.name, |name| outputs.contains_key(name)));
    let new = known.is_none().then(|| Edit::SetOutput { name: name.clone(), output: GraphOutput::new(from) });
    if session.edit(new.into_iter().chain([Edit::PutOutputFirst(name.clone())])) {
        session.viewed = None;
        session.inform(format!("`{name}` is now the graph's first output"));
    }
}
