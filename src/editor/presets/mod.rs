//! Groups, presets and variations.

mod browser;
mod details;
mod library_files;
mod replacing;
mod saving;
mod thumbnails;

pub use browser::Browser;
use eframe::egui::Id;
pub use replacing::{Replacing, relink};
pub use saving::Saving;

use super::commands::Command;
use super::session::ports::bind;
use super::session::{Item, Listed, Request, Session, describe};
use super::wording::sentence;
use crate::document::{Resolved, check_name, unused_name};
use crate::{Binding, Edit, Node, NodeKind, Problem};

/// Groups, ungroups, enters, leaves or embeds.
pub fn run(command: Command, session: &mut Session) {
    let (before, active) = (session.snapshot(), session.active_node().map(str::to_owned));
    let mut nodes = Vec::from_iter(session.selected_nodes().cloned());
    let is_graph = |name: &String| before.graph.node(name).is_some_and(|node| !matches!(node.kind, NodeKind::Node(_)));
    let edited = match (command, &active) {
        (Command::Leave, _) => return session.leave_to(session.scope().path().len().saturating_sub(1)),
        (Command::Enter, Some(node)) => return session.enter(node),
        (Command::Enter, None) => return session.complain("Select a node first."),
        _ if nodes.is_empty() => return session.complain("Select a node first."),
        (Command::Group, _) => {
            let name = unused_name("group", |name| before.graph.node(name).is_some());
            grouping(session, &name).map(|edit| session.edit([edit]))
        }
        _ => {
            if nodes.iter().any(is_graph) {
                nodes.retain(is_graph);
            }
            let edit_of = if command == Command::Embed { Resolved::embedding } else { Resolved::ungrouping };
            // Each is made from what the last left, and all are one step of undo.
            let gesture = Id::new((command.label(), session.revision()));
            nodes.iter().try_fold(true, |is_done, node| {
                Ok(is_done && session.edit_during(gesture, [edit_of(&session.snapshot(), node)?]))
            })
        }
    };
    match edited {
        Err(problem) => session.complain(describe(&problem)),
        Ok(false) => {}
        Ok(true) if command == Command::Embed => {
            let are = if nodes.len() == 1 { "is now a group" } else { "are now groups" };
            session.inform(format!("`{}` {are}, which no other file can change", nodes.join("`, `")));
        }
        Ok(true) => {
            let new = session.graph().nodes().filter(|node| before.graph.node(&node.name).is_none());
            session.select_only(new.map(|node| Item::Node(node.name.clone())).collect::<Vec<_>>());
            session.requests.extend((command == Command::Ungroup).then_some(Request::Run(Command::FrameAll)));
        }
    }
}

/// Why a preset cannot be called this.
fn fault_in_name(name: &str) -> Option<String> {
    let in_file = || name.chars().find(|letter| r#"\:*?"<>|"#.contains(*letter));
    let in_graph = check_name(name).err().map(|error| format!("{}.", sentence(&error.to_string())));
    in_graph.or_else(|| Some(format!("Not every system allows {} in a file's name.", in_file()?)))
}

/// The edit that collapses the selection.
fn grouping(session: &Session, name: &str) -> Result<Edit, Problem> {
    let nodes: Vec<&str> = session.selected_nodes().map(String::as_str).collect();
    let index_of = |item: &Item| if let Item::Annotation(index) = item { Some(*index) } else { None };
    session.snapshot().grouping(&nodes, &Vec::from_iter(session.selection.iter().filter_map(index_of)), name)
}

/// Gives a node, and the selected ones of its kind, the values of a variation. Their wires stay, and so do their links
/// to the graph's inputs.
pub fn apply_variation(session: &mut Session, node: &Node, variation: &Listed) {
    let (varied, home, selected) =
        (variation.node_for(session.graph()), session.snapshot(), session.with_selection(&node.name));
    let mut edits = Vec::new();
    for node in selected.iter().filter_map(|name| home.graph.node(name)).filter(|own| own.kind == node.kind) {
        let is_free = |port: &&String| !matches!(node.binding(port), Some(Binding::Wire { .. } | Binding::Input(_)));
        let ports = node.ports.keys().chain(varied.ports.keys()).filter(is_free);
        edits.extend(ports.map(|port| bind(&node.name, port, varied.binding(port).cloned())));
    }
    session.edit(edits);
}
