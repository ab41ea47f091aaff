//! One node.

use eframe::egui::{self, Color32, RichText, Sense, Stroke, Ui, vec2};
use senrin_core::{Input, PortType, Value};

use super::{in_columns, name_field, note_field, port_label, set_outside, values};
use crate::document::{Definition, Resolved, Source};
use crate::editor::commands::Command;
use crate::editor::engine::Status;
use crate::editor::session::ports::{Port, bind};
use crate::editor::session::{Item, Request, Session, describe};
use crate::editor::{presets, theme, widgets, wording};
use crate::eval::CacheReport;
use crate::{Binding, Edit, Node, Place};

pub fn show(ui: &mut Ui, session: &mut Session, name: &str, status: &Status, caches: &[CacheReport]) {
    let resolved = session.snapshot();
    let (Some(node), Some(checked)) = (resolved.graph.node(name), resolved.node(name)) else { return };
    let definition = checked.definition.as_ref();
    ui.horizontal(|ui| {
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
            if ui
                .selectable_label(node.bypassed, "Bypass")
                .on_hover_text("Passes the input straight through.")
                .clicked()
            {
                session.edit([Edit::SetBypassed { node: name.to_owned(), bypassed: !node.bypassed }]);
            }
            if definition.is_some() {
                ui.menu_button("Variations", |ui| variations(ui, session, node));
            }
            if checked.inner().is_some() && ui.button(Command::Enter.label()).clicked() {
                session.requests.push(Request::Run(Command::Enter));
            }
        });
    });
    definition.map(|definition| widgets::say(ui, theme::DIM, definition.help()));
    messages(ui, session, name, status);
    ui.scope(|ui| crate::editor::caches::state_row(ui, session, name, caches));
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
    in_columns(ui, &narrow, |ui, input, source| row(ui, session, &resolved, name, input, source));
    kept_values(ui, node, inputs);
    ui.add_space(6.0);
    if let Some((gesture, note)) = note_field(ui, &node.note) {
        session.edit_during(gesture, [Edit::SetNote { node: name.to_owned(), note }]);
    }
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
    let viewed = session.viewed.clone().filter(|(node, _)| node == from);
    if session.edit([Edit::RenameNode { from: from.to_owned(), to: to.clone() }]) {
        session.viewed = viewed.map(|(_, output)| (to.clone(), output)).or(session.viewed.take());
        session.selection.extend(was_selected.then_some(Item::Node(to)));
    }
}

fn messages(ui: &mut Ui, session: &mut Session, name: &str, status: &Status) {
    let problems: Vec<_> = session.node_problems().filter(|(node, _)| *node == name).map(|(_, p)| p.clone()).collect();
    let full_name = session.scope().full_name(name);
    // In a scope of their own, so that a message that comes or goes does not take the keyboard from a field below.
    ui.scope(|ui| {
        for problem in &problems {
            ui.horizontal_wrapped(|ui| match &problem.place {
                Place::Port { node, port } if *node == full_name => {
                    widgets::say(ui, theme::ERROR, &format!("Port `{port}`: {}", problem.cause));
                    if ui.small_button("Reset").clicked() {
                        session.edit([bind(name, port, None)]);
                    }
                }
                Place::Node(node) if *node == full_name => {
                    drop(widgets::say(ui, theme::ERROR, &wording::sentence(&problem.cause)))
                }
                _ => drop(widgets::say(ui, theme::ERROR, &describe(problem))),
            });
        }
        let errors = status.error.iter().filter(|_| problems.is_empty()).map(|error| (theme::ERROR, error));
        for (color, message) in errors.chain(status.warnings.iter().map(|warning| (theme::WARNING, warning))) {
            widgets::say(ui, color, &wording::sentence(message));
        }
    });
}

fn row(ui: &mut Ui, session: &mut Session, resolved: &Resolved, node: &str, input: &Input, source: &Source) {
    let binding = session.binding(node, &input.name).cloned();
    let value = match (session.scope().value_of(source, input, session.frame), source) {
        (Some(Value::Float(between)), Source::Keys(track)) if !track.values.contains(&between.into()) => {
            widgets::brief(between).parse::<f32>().ok().map(Value::from)
        }
        (value, _) => value,
    };
    let label = port_label(ui, input, binding.is_some());
    label.context_menu(|ui| menu(ui, session, node, input, binding.as_ref(), value.as_ref()));

    let width = ui.available_width() - 2.0 * theme::ROW_HEIGHT - 2.0;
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
            Source::Input(index) => (&resolved.inputs[*index], &resolved.inputs[*index].default),
            _ => (input, value.as_ref().unwrap_or(&input.default)),
        };
        values::edit(ui, session, &Port::of(node, &input.name), declared, value, label.id);
    });
    ui.add_space(2.0);
    match (&binding, &value) {
        (Some(Binding::Input(name)), _) => {
            let tip = format!("Set by the graph's input “{name}”. Unlink it to key it.");
            let button = widgets::icon_button(ui, "", theme::DIM, &tip);
            for side in [-3.0, 3.0] {
                let link = egui::Rect::from_center_size(button.rect.center() + vec2(side, 0.0), vec2(9.0, 6.0));
                ui.painter().rect_stroke(link, 3, (1.0, theme::VIEWED), egui::StrokeKind::Middle);
            }
            egui::Popup::menu(&button).show(|ui| menu(ui, session, node, input, binding.as_ref(), value.as_ref()));
        }
        (_, Some(value)) if can_be_keyed(input, value) => key_button(ui, session, node, input, value),
        _ => ui.add_space(theme::ROW_HEIGHT),
    }
    let more = widgets::icon_button(ui, "…", theme::DIM, &format!("More for {}", input.name));
    egui::Popup::menu(&more).show(|ui| menu(ui, session, node, input, binding.as_ref(), value.as_ref()));
}

fn can_be_keyed(input: &Input, value: &Value) -> bool {
    (value.port_type().is_numeric() && !matches!(value, Value::Field(_))) || input.port_type == PortType::Choice
}

fn key_button(ui: &mut Ui, session: &mut Session, node: &str, input: &Input, value: &Value) {
    let (color, is_on_key) = match session.binding(node, &input.name) {
        Some(Binding::Keys(keys)) => (theme::ACCENT, keys.iter().any(|key| key.frame == f64::from(session.frame))),
        _ => (theme::FAINT, false),
    };
    let button =
        widgets::icon_button(ui, "", color, &format!("{} {}", if is_on_key { "Unkey" } else { "Key" }, input.name));
    let fill = if is_on_key { color } else { Color32::TRANSPARENT };
    ui.painter().add(widgets::diamond(button.rect.center(), 5.0, fill, Stroke::new(1.2, color)));
    if button.clicked() {
        session.is_playing = false;
        session.toggle_key(node, &input.name, value);
    }
}

fn menu(
    ui: &mut Ui,
    session: &mut Session,
    node: &str,
    input: &Input,
    binding: Option<&Binding>,
    value: Option<&Value>,
) {
    let mut entry = |is_enabled, text| ui.add_enabled(is_enabled, egui::Button::new(text)).clicked();
    let is_wired = matches!(binding, Some(Binding::Wire { .. }));
    if entry(binding.is_some(), if is_wired { "Disconnect" } else { "Reset to default" }) {
        session.edit([bind(node, &input.name, None)]);
    }
    let is_linked = matches!(binding, Some(Binding::Input(_)));
    let freeze = if is_linked { "Unlink from the graph's input" } else { "Remove all keys" };
    if entry(is_linked || matches!(binding, Some(Binding::Keys(_))), freeze) {
        let held = value.and_then(|value| session.literal(value));
        let outside = session.outer_binding(node, &input.name);
        let outside = outside.filter(|given| matches!(given, Binding::Value(_) | Binding::Keys(_))).cloned();
        session.edit([bind(node, &input.name, outside.or(held.map(Binding::Value)))]);
    }
    let expose = if session.scope().outer_node().is_some() { "Expose as group input" } else { "Expose as graph input" };
    if entry(matches!(binding, None | Some(Binding::Value(_))), expose) {
        session.expose(node, input, value);
    }
    let resolved = session.snapshot();
    let mut fitting = resolved.inputs.iter().filter(|own| input.port_type.accepts(own.port_type)).peekable();
    ui.add_enabled_ui(fitting.peek().is_some(), |ui| {
        ui.menu_button("Link to an input", |ui| {
            for own in fitting.filter(|own| ui.button(&own.name).clicked()) {
                session.edit([bind(node, &input.name, Some(Binding::Input(own.name.clone())))]);
            }
        });
    });
}
