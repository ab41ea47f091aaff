//! Commands as the entries of a menu.

use eframe::egui::{self, Ui};

use super::commands::Command;
use super::session::{Request, Session};
use crate::NodeKind;

/// Menu entries, with a line between groups.
pub fn menu_items(ui: &mut Ui, session: &mut Session, groups: &[&[Command]]) {
    ui.set_min_width(210.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            let button = egui::Button::new(command.label()).shortcut_text(command.keys(ui.ctx()));
            if ui.add_enabled(is_possible(command, session), button).clicked() {
                session.requests.push(Request::Run(command));
            }
        }
    }
}

fn is_possible(command: Command, session: &Session) -> bool {
    let kind = session.active_node().and_then(|name| session.graph().node(name)).map(|node| &node.kind);
    match command {
        Command::Undo => session.document().can_undo(),
        Command::Redo => session.document().can_redo(),
        Command::Cut | Command::Copy | Command::Duplicate | Command::Delete | Command::Rename => {
            !session.selection.is_empty()
        }
        Command::View | Command::MakeOutput | Command::Bypass | Command::SaveVariation => kind.is_some(),
        Command::Group | Command::Ghost => session.selected_nodes().next().is_some(),
        Command::Ungroup | Command::Enter | Command::Replace => {
            kind.is_some_and(|kind| !matches!(kind, NodeKind::Node(_)))
        }
        Command::Embed => matches!(kind, Some(NodeKind::Preset(_) | NodeKind::Graph(_))),
        Command::Leave => !session.scope().path().is_empty(),
        _ => true,
    }
}
