//! What the commands do to the selection.

use eframe::egui::{Pos2, Rect, Vec2};

use super::model::Model;
use super::tidy::with_every_node_placed;
use crate::document::unused_name;
use crate::editor::commands::Command;
use crate::editor::session::{Item, Request, Session};
use crate::{Annotation, Binding, Document, Edit, Graph, GraphOutput};

const DUPLICATE_OFFSET: Vec2 = Vec2::new(36.0, 36.0);

pub fn excerpt(session: &Session) -> Graph {
    let has = |item| session.selection.contains(&item);
    session.graph().excerpt(|node| has(Item::Node(node.to_owned())), |index| has(Item::Annotation(index)))
}

pub fn paste(session: &mut Session, text: &str, place: Pos2) {
    match Graph::parse(text) {
        Ok(graph) => {
            let placed = with_every_node_placed(Document::new(graph, session.document().library().clone()));
            let corner = super::bounds(&Model::new(&placed), None).map_or(Pos2::ZERO, |bounds| bounds.min);
            merge(session, placed.graph(), place - corner);
        }
        Err(problem) => session.complain(format!("The clipboard holds no nodes: {problem}")),
    }
}

pub fn duplicate(session: &mut Session) {
    merge(session, &excerpt(session), DUPLICATE_OFFSET);
}

fn merge(session: &mut Session, excerpt: &Graph, offset: Vec2) {
    let (nodes, annotations) = (session.graph().nodes().len(), session.graph().annotations.len());
    if session.edit(session.graph().pasting(excerpt, offset.round().into())) {
        let graph = session.graph();
        let new_nodes = graph.nodes().skip(nodes).map(|node| Item::Node(node.name.clone()));
        session.selection = (annotations..graph.annotations.len()).map(Item::Annotation).chain(new_nodes).collect();
    }
}

pub fn delete(session: &mut Session) {
    let nodes = session.selected_nodes().cloned().collect();
    let annotations = session.graph().annotations.iter().enumerate();
    let kept = annotations.filter(|(index, _)| !session.selection.contains(&Item::Annotation(*index)));
    let kept = kept.map(|(_, annotation)| annotation.clone()).collect();
    if !std::mem::take(&mut session.selection).is_empty() {
        session.edit([Edit::RemoveNodes(nodes), Edit::SetAnnotations(kept)]);
    }
}

pub fn bypass(session: &mut Session) {
    let bypassed = session.selected_nodes().filter_map(|name| session.graph().node(name)).any(|node| !node.bypassed);
    session.edit(
        session.selected_nodes().map(|node| Edit::SetBypassed { node: node.clone(), bypassed }).collect::<Vec<_>>(),
    );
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
    node.outputs.get(viewed).inspect(|output| add_output(session, &node.name, &output.name));
}

/// So that `senrin run` writes what the window shows.
pub fn ensure_an_output(session: &mut Session) {
    if let Some((node, output)) = session.shown().filter(|_| session.graph().outputs.is_empty()) {
        add_output(session, &node, &output);
    }
}

fn add_output(session: &mut Session, node: &str, output: &str) {
    let (from, outputs) = (Binding::wire(node, output), &session.graph().outputs);
    if let Some((name, _)) = outputs.iter().find(|(_, output)| output.from == from) {
        return session.inform(format!("This is the graph's output `{name}` already"));
    }
    let name = unused_name(output, |name| outputs.contains_key(name));
    if session.edit([Edit::SetOutput { name: name.clone(), output: GraphOutput::new(from) }]) {
        session.inform(format!("Added the output `{name}`"));
    }
}
