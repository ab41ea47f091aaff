//! The graph's inputs and outputs.

use eframe::egui::{self, Ui, vec2};
use senrin_core::{Input, PortType};

use super::{
    LABEL_WIDTH, in_sections, input_menu, name_field, note_field, port_buttons, port_label, set_outside, values,
};
use crate::document::Resolved;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::{theme, widgets};
use crate::{Binding, Edit, GraphInput, ZoneKind};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let resolved = session.snapshot();
    if let Some((gesture, note)) = note_field(ui, &resolved.graph.note) {
        session.edit_during(gesture, [Edit::SetGraphNote(note)]);
    }
    ui.add_space(4.0);
    if resolved.inputs.is_empty() {
        ui.weak("Select a node to change it. A port that you expose with its chain link appears here.");
    }
    let rows: Vec<(&Input, ())> = resolved.inputs.iter().map(|input| (input, ())).collect();
    in_sections(ui, Some(&resolved.graph), &rows, |ui, input, ()| input_row(ui, session, input));

    input_menu::show(ui, session);

    ui.add_space(8.0);
    ui.label("Outputs").on_hover_text(match session.scope().outer_node() {
        Some(_) => "The pins on the right of the group's node.",
        None => "What Export and the command line write. The first is the one on show.",
    });
    if resolved.outputs.is_empty() {
        ui.weak("None yet, so the node on show stands in. Select a node and press O.");
    }
    for (index, (name, output)) in resolved.graph.outputs.iter().enumerate() {
        ui.horizontal(|ui| {
            if let Some(to) = name_field(ui, name, egui::TextStyle::Body, LABEL_WIDTH, false) {
                session.edit([Edit::RenameOutput { from: name.clone(), to }]);
            }
            if ui.add_enabled_ui(index > 0, |ui| widgets::icon_button(ui, "⏶", theme::DIM, "Put first")).inner.clicked()
            {
                session.edit([Edit::PutOutputFirst(name.clone())]);
            }
            if widgets::icon_button(ui, "×", theme::DIM, "Remove output").clicked() {
                session.edit([Edit::RemoveOutput(name.clone())]);
            }
            if let Binding::Wire { node, output } = &output.from {
                ui.colored_label(theme::type_color(resolved.outputs[index].port_type), format!("{node} › {output}"));
            }
            feedback(ui, session, &resolved, index);
            ui.add(egui::Label::new(widgets::prose(&output.help, theme::TEXT_SIZE, theme::DIM)).truncate());
        });
    }
}

/// In a zone, says that an output goes on to an input, or offers to make it do so.
fn feedback(ui: &mut Ui, session: &mut Session, resolved: &Resolved, index: usize) {
    let (Some(zone), output) = (resolved.graph.zone(), &resolved.outputs[index]) else { return };
    if zone.kind.input_fed_by(&output.name, &resolved.inputs).is_some() {
        ui.colored_label(theme::VIEWED, "feeds back").on_hover_text("It goes on to the input of the same name.");
    } else if zone.kind == ZoneKind::ForEach && output.port_type == PortType::Geometry {
        ui.colored_label(theme::VIEWED, "joined").on_hover_text("What each piece gives is merged.");
    } else if ui
        .small_button("Feed back")
        .on_hover_text("Adds an input of the same name, which gets this output's last value.")
        .clicked()
    {
        session.edit([Edit::SetInput { name: output.name.clone(), input: GraphInput::new(output.port_type) }]);
    }
}

fn input_row(ui: &mut Ui, session: &mut Session, input: &Input) {
    let readers = session.graph().readers_of_input(&input.name);
    let is_setting = session.graph().zone().is_some_and(|zone| zone.kind.has_setting(&input.name));
    let label = port_label(ui, input, !readers.is_empty());
    let width = ui.available_width() - 2.0 * theme::ROW_HEIGHT - 4.0;
    let port = Port::OfGraph(input.name.clone());
    let value = port_buttons::shown_value(session, &port).unwrap_or(input.default.clone());
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 3.0;
        let is_passed_on =
            session.graph().outputs.values().any(|output| output.from == Binding::Input(input.name.clone()));
        if readers.is_empty() && !is_passed_on && !is_setting {
            ui.colored_label(theme::WARNING, "No port reads this input.");
        } else if !set_outside(ui, session, &input.name) {
            values::edit(ui, session, &port, input, &value, label.id);
        }
    });
    let is_set_outside = session.scope().outer_node().is_some_and(|node| node.binding(&input.name).is_some());
    port_buttons::key(ui, session, &port, input, Some(&value).filter(|_| !is_set_outside));
    let more = widgets::icon_button(ui, "…", theme::DIM, &format!("More for {}", input.name));
    if more.clicked() || label.secondary_clicked() {
        input_menu::open(ui, &input.name, if more.clicked() { more.rect } else { label.rect });
    }
}
