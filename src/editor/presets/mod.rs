//! Groups, presets and variations.

mod browser;
mod saving;
mod thumbnails;

pub use browser::Browser;
pub use saving::Saving;

use super::commands::Command;
use super::session::ports::bind;
use super::session::{Item, Listed, Request, Session, describe};
use crate::document::unused_name;
use crate::{Binding, Edit, Node, Problem};

/// Groups, ungroups, enters, leaves or embeds.
pub fn run(command: Command, session: &mut Session) {
    let (before, active) = (session.snapshot(), session.active_node().map(str::to_owned));
    let edit = match (command, &active) {
        (Command::Leave, _) => return session.leave_to(session.scope().path().len().saturating_sub(1)),
        (Command::Group, _) if session.selected_nodes().next().is_some() => {
            grouping(session, &unused_name("group", |name| before.graph.node(name).is_some()))
        }
        (_, None) => return session.complain("Select a node first."),
        (Command::Enter, Some(node)) => return session.enter(node),
        (Command::Embed, Some(node)) => before.embedding(node),
        (_, Some(node)) => before.ungrouping(node),
    };
    match edit.map(|edit| session.edit([edit])) {
        Err(problem) => session.complain(describe(&problem)),
        Ok(false) => {}
        Ok(true) if command == Command::Embed => {
            session.inform(format!("`{}` is now a group, which no other file can change", active.unwrap_or_default()));
        }
        Ok(true) => {
            let new = session.graph().nodes().filter(|node| before.graph.node(&node.name).is_none());
            session.select_only(new.map(|node| Item::Node(node.name.clone())).collect::<Vec<_>>());
            session.requests.extend((command == Command::Ungroup).then_some(Request::Run(Command::FrameAll)));
        }
    }
}

/// The edit that collapses the selection.
fn grouping(session: &Session, name: &str) -> Result<Edit, Problem> {
    let nodes: Vec<&str> = session.selected_nodes().map(String::as_str).collect();
    let index_of = |item: &Item| if let Item::Annotation(index) = item { Some(*index) } else { None };
    session.snapshot().grouping(&nodes, &Vec::from_iter(session.selection.iter().filter_map(index_of)), name)
}

/// Gives a node the values of a variation. Its wires stay, and so do its links to the graph's inputs.
pub fn apply_variation(session: &mut Session, node: &Node, variation: &Listed) {
    let varied = variation.node_for(session.graph());
    let is_free = |port: &&String| !matches!(node.binding(port), Some(Binding::Wire { .. } | Binding::Input(_)));
    let ports = node.ports.keys().chain(varied.ports.keys()).filter(is_free);
    session.edit(ports.map(|port| bind(&node.name, port, varied.binding(port).cloned())));
}
