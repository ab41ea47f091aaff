//! Makes instances of one preset into those of another, or finds them their file again.

use std::path::Path;

use eframe::egui::{self, Id};

use super::Listed;
use crate::editor::session::ports::rewiring;
use crate::editor::session::{Request, Session};
use crate::editor::{theme, widgets};
use crate::{Binding, Edit, NodeKind};

pub struct Replacing {
    selected: Vec<String>,
    /// With the other nodes here that are of the same presets.
    all: Vec<String>,
    takes_all: bool,
    query: String,
}

impl Replacing {
    pub fn new(session: &mut Session) -> Option<Self> {
        let resolved = session.snapshot();
        let nodes = session.selected_nodes().filter_map(|name| resolved.graph.node(name));
        let nodes = Vec::from_iter(nodes.filter(|node| !matches!(node.kind, NodeKind::Node(_))));
        if nodes.is_empty() {
            session.complain("Select an instance of a preset, or a group, first.");
            return None;
        }
        let is_alike =
            |kind: &NodeKind| !matches!(kind, NodeKind::Group(_)) && nodes.iter().any(|own| own.kind == *kind);
        let selected = Vec::from_iter(nodes.iter().map(|node| node.name.clone()));
        let all = resolved.graph.nodes().filter(|node| selected.contains(&node.name) || is_alike(&node.kind));
        let takes_all = selected.iter().all(|name| is_missing(session, name));
        Some(Self { all: all.map(|node| node.name.clone()).collect(), selected, takes_all, query: String::new() })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let (presets, mut chosen, mut browses, mut cancels) = (session.presets(), None, false, false);
        cancels |= widgets::dialog(ctx, "Replace with a preset", 420.0, |ui| {
            let field = egui::TextEdit::singleline(&mut self.query).hint_text("Search presets");
            let field = ui.add(field.desired_width(f32::INFINITY));
            if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
                field.request_focus();
            }
            let query = self.query.trim().to_lowercase();
            let is_offered = |own: &Listed| {
                own.problem.is_none() && own.varies().is_none() && own.preset.name.to_lowercase().contains(&query)
            };
            let mut found = Vec::from_iter(presets.iter().filter(|own| is_offered(own)));
            found.sort_by_key(|own| own.preset.name.to_lowercase() != query);
            chosen = found
                .first()
                .filter(|_| widgets::is_entered(ui) && !query.is_empty())
                .map(|own| own.preset.name.clone());
            egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(260.0).max_height(260.0).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for listed in found {
                        let row = egui::Button::selectable(false, &listed.preset.name)
                            .right_text(egui::RichText::new(listed.folder()).color(theme::DIM));
                        if ui
                            .add_sized([ui.available_width(), theme::ROW_HEIGHT], row)
                            .on_hover_text(&listed.help)
                            .clicked()
                        {
                            chosen = Some(listed.preset.name.clone());
                        }
                    }
                },
            );
            if self.all.len() > self.selected.len() {
                ui.checkbox(&mut self.takes_all, format!("All {} instances here", self.all.len()));
            }
            ui.weak("Values and wires are kept.");
            widgets::button_row(ui, |ui| {
                cancels = ui.button("Cancel").clicked();
                browses = ui.button("From a file…").clicked();
            });
        });
        let nodes = if self.takes_all { &self.all } else { &self.selected };
        session.requests.extend(browses.then(|| Request::ChoosePresetFile(nodes.clone())));
        chosen.as_ref().inspect(|name| replace(session, nodes, &NodeKind::Preset(name.to_string())));
        chosen.is_none() && !browses && !cancels
    }
}

fn is_missing(session: &Session, node: &str) -> bool {
    session.scope().resolved().node(node).is_some_and(|node| node.definition.is_none())
}

pub fn relink(session: &mut Session, nodes: &[String], file: &Path) {
    let is_it = |own: &Path| own.canonicalize().ok() == file.canonicalize().ok();
    let presets = session.presets();
    let listed = presets.iter().find(|own| own.preset.file.as_deref().is_some_and(is_it));
    let kind =
        listed.map_or(NodeKind::Graph(session.graph().relative(file)), |own| NodeKind::Preset(own.preset.name.clone()));
    replace(session, nodes, &kind);
}

fn replace(session: &mut Session, nodes: &[String], kind: &NodeKind) {
    let (before, gesture) = (session.snapshot(), Id::new(("replace", session.revision())));
    let change = |node: &String| match is_missing(session, node) {
        true => Edit::Relink { node: node.clone(), kind: kind.clone() },
        false => Edit::SetKind { node: node.clone(), kind: kind.clone() },
    };
    if !session.edit_during(gesture, Vec::from_iter(nodes.iter().map(change))) {
        return;
    }
    // A wire from an output that is gone takes the first of the same type.
    let after = session.snapshot();
    let moved = |binding: &Binding| {
        let Binding::Wire { node, output } = binding else { return None };
        let now = &after
            .node(node)
            .filter(|own| nodes.contains(node) && own.outputs.iter().all(|own| own.name != *output))?
            .outputs;
        let old = before.node(node)?.outputs.iter().find(|own| own.name == *output)?;
        Some(Binding::wire(node, &now.iter().find(|own| own.port_type == old.port_type)?.name))
    };
    session.edit_during(gesture, rewiring(&after.graph, moved));
}
