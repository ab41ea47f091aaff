//! One node.

use eframe::egui::{self, RichText, Sense, Ui, vec2};
use senrin_core::{Input, PortRole};

use super::port_buttons::{self, menu};
use super::{in_sections, name_field, note_field, port_label, set_outside, values};
use crate::document::{Definition, Resolved, Source};
use crate::editor::commands::Command;
use crate::editor::engine::Probe;
use crate::editor::session::ports::Port;
use crate::editor::session::{Item, Request, Session};
use crate::editor::{presets, theme, widgets};
use crate::eval::CacheReport;
use crate::{Binding, Edit, Node};

pub fn show(ui: &mut Ui, session: &mut Session, name: &str, caches: &[CacheReport], figures: &Probe) {
    let resolved = session.snapshot();
    let (Some(node), Some(checked)) = (resolved.graph.node(name), resolved.node(name)) else { return };
    let definition = checked.definition.as_ref();
    ui.horizontal(|ui| heading(ui, session, node, definition, checked.inner().is_some()));
    definition.map(|definition| widgets::say(ui, theme::DIM, definition.help()));
    ui.scope(|ui| crate::editor::caches::state_row(ui, session, name, caches));
    if let Some(output) = checked.outputs.iter().find(|output| output.role == Some(PortRole::Figure)) {
        let figure = figures.describe(&format!("{}.{}", session.scope().full_name(name), output.name));
        let text = format!("{}: {}", widgets::title_of(&output.name), figure.unwrap_or_default());
        ui.horizontal(|ui| {
            ui.label(text);
            ui.add(egui::Label::new(RichText::new(&output.help).color(theme::DIM)).truncate());
        });
    }
    ui.add_space(4.0);

    let inputs = definition.map_or(&[][..], Definition::inputs);
    let relevant = |(input, _): &(&Input, &Source)| {
        !session.scope().is_ruled_out(input, inputs, &checked.sources)
            && (!input.is_retired || node.binding(&input.name).is_some())
    };
    let rows = inputs.iter().zip(&checked.sources).filter(relevant);
    let (wide, narrow): (Vec<_>, Vec<_>) = rows.partition(|(input, _)| values::is_formula(input));
    for (input, source) in wide {
        ui.horizontal_top(|ui| row(ui, session, &resolved, name, input, source));
    }
    in_sections(ui, checked.inner().map(|inner| &inner.graph), &narrow, |ui, input, source| {
        row(ui, session, &resolved, name, input, source)
    });
    kept_values(ui, node, inputs);
    ui.add_space(6.0);
    if let Some((gesture, note)) = note_field(ui, &node.note) {
        session.edit_during(gesture, [Edit::SetNote { node: name.to_owned(), note }]);
    }
}

/// The node's name and kind, and the buttons that act on it.
fn heading(ui: &mut Ui, session: &mut Session, node: &Node, definition: Option<&Definition>, has_inside: bool) {
    let name = node.name.as_str();
    let (swatch, _) = ui.allocate_exact_size(vec2(5.0, 22.0), Sense::hover());
    ui.painter().rect_filled(swatch, 2, theme::family_color(definition.and_then(Definition::family)));
    let takes_cursor = std::mem::take(&mut session.is_renaming);
    if let Some(to) = name_field(ui, name, egui::TextStyle::Heading, 170.0, takes_cursor) {
        rename(session, name, to);
    }
    (node.kind.name() != name).then(|| ui.weak(node.kind.name()));
    let others = session.selection.len().saturating_sub(1);
    (others > 0).then(|| ui.colored_label(theme::ACCENT, format!("and {others} more selected")));
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if ui.selectable_label(node.bypassed, "Bypass").on_hover_text("Passes the input straight through.").clicked() {
            let bypassing = |own: &String| Edit::SetBypassed { node: own.clone(), bypassed: !node.bypassed };
            session.edit(Vec::from_iter(session.selected_nodes().map(bypassing)));
        }
        if definition.is_some() {
            ui.menu_button("Variations", |ui| variations(ui, session, node));
        }
        if !matches!(node.kind, crate::NodeKind::Node(_)) && definition.is_none() && ui.button("Relink…").clicked() {
            session.requests.push(Request::Run(Command::Replace));
        }
        if has_inside && ui.button(Command::Enter.label()).clicked() {
            session.requests.push(Request::Run(Command::Enter));
        }
    });
}

fn variations(ui: &mut Ui, session: &mut Session, node: &Node) {
    let (all, home) = (session.presets(), session.snapshot());
    for listed in
        all.iter().filter(|listed| listed.varies().is_some() && listed.node_for(&home.graph).kind == node.kind)
    {
        if ui.button(&listed.preset.name).on_hover_text(&listed.help).clicked() {
            presets::apply_variation(session, node, listed);
        }
    }
    if ui.button("Save these values…").clicked() {
        session.requests.push(Request::Run(Command::SaveVariation));
    }
}

/// What the node holds for ports that are not there, as when its preset is missing or has changed.
fn kept_values(ui: &mut Ui, node: &Node, declared: &[Input]) {
    let mut kept = node.ports.iter().filter(|(port, _)| declared.iter().all(|input| input.name != **port)).peekable();
    kept.peek().map(|_| ui.weak("These values have no port now. They are kept, and saved with the graph."));
    for (port, binding) in kept {
        ui.add(egui::Label::new(RichText::new(format!("{port}: {binding}")).monospace()).truncate());
    }
}

fn rename(session: &mut Session, from: &str, to: String) {
    let was_selected = session.active_node() == Some(from);
    let cues = crate::editor::cues::following_rename(session, from, &to);
    let viewed = session.viewed.clone().filter(|(node, _)| node == from);
    if session.edit(cues.into_iter().chain([Edit::RenameNode { from: from.to_owned(), to: to.clone() }])) {
        session.viewed = viewed.map(|(_, output)| (to.clone(), output)).or(session.viewed.take());
        session.selection.extend(was_selected.then_some(Item::Node(to)));
    }
}

fn row(ui: &mut Ui, session: &mut Session, resolved: &Resolved, node: &str, input: &Input, source: &Source) {
    let binding = session.binding(node, &input.name).cloned();
    let port = Port::of(node, &input.name);
    let keyed =
        port_buttons::shown_value(session, &port).filter(|_| session.outer_binding(node, &input.name).is_none());
    let value = keyed.clone().or_else(|| session.scope().value_of(source, input, session.frame));
    let label = port_label(ui, input, binding.is_some());
    label.context_menu(|ui| menu(ui, session, node, input, binding.as_ref(), value.as_ref()));

    let width = ui.available_width() - 3.0 * theme::ROW_HEIGHT - 2.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 3.0;
        if let Some(Binding::Wire { node: from, output }) = &binding {
            let text = RichText::new(format!("{from} › {output}")).color(theme::type_color(input.port_type));
            let link = egui::Button::new(text).fill(theme::WELL).truncate();
            if ui.add_sized([width, theme::ROW_HEIGHT], link).on_hover_text("Wired. Click to go there.").clicked() {
                session.select_only([Item::Node(from.clone())]);
            }
            return;
        }
        if matches!(&binding, Some(Binding::Input(name)) if set_outside(ui, session, name)) {
            return;
        }
        let (declared, value) = match source {
            // A graph input has its own type and range.
            Source::Input(index) => {
                (&resolved.inputs[*index], keyed.as_ref().unwrap_or(&resolved.inputs[*index].default))
            }
            _ => (input, value.as_ref().unwrap_or(&input.default)),
        };
        values::edit(ui, session, &port, declared, value, label.id);
    });
    ui.add_space(2.0);
    let is_set_outside = session.outer_binding(node, &input.name).is_some();
    port_buttons::key(ui, session, &port, input, value.as_ref().filter(|_| !is_set_outside));
    port_buttons::link(ui, session, node, input, binding.as_ref(), value.as_ref());
    let more = widgets::icon_button(ui, "…", theme::DIM, &format!("More for {}", input.name));
    egui::Popup::menu(&more).show(|ui| menu(ui, session, node, input, binding.as_ref(), value.as_ref()));
}
