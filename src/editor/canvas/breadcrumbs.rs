//! The way back out of the groups that have been entered.

use std::path::Path;

use eframe::egui::{self, RichText, Ui};

use crate::document::zone::MOST_ITERATIONS;
use crate::editor::session::Session;
use crate::editor::typing;
use crate::editor::wording::name_of;
use crate::editor::{theme, widgets};
use crate::{Edit, ZoneKind};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let scope = session.scope().clone();
    let Some((here, outer)) = scope.path().split_last() else { return };
    widgets::toolbar(ui, |ui| {
        for (depth, name) in std::iter::once(&session.name()).chain(outer).enumerate() {
            let crumb = egui::Button::new(RichText::new(name).color(theme::VIEWED)).frame_when_inactive(false);
            if ui.add(crumb).clicked() {
                session.leave_to(depth);
            }
            ui.weak("›");
        }
        ui.add_space(4.0);
        ui.label(here);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            scope.preset().inspect(|preset| preset_state(ui, session, preset.path()));
            viewed_iteration(ui, session);
        });
    });
}

/// It is laid out from right to left.
fn preset_state(ui: &mut Ui, session: &mut Session, file: Option<&Path>) {
    let (text, color) = match file {
        None => ("A built-in preset, read only".to_owned(), theme::WARNING),
        Some(file) if session.document().graph().draft_of(file).is_some() => {
            let help = "Writes the preset's file, which other graphs follow too. Saving the graph does that as well.";
            if widgets::main_button(ui, "Save preset").on_hover_text(help).clicked() {
                let names = session.changed_presets().join(", ");
                match session.save_presets() {
                    Ok(()) => session.inform(format!("Saved {names}")),
                    Err(problem) => session.complain(format!("Not saved: {problem}")),
                }
            }
            (format!("{} is changed", name_of(Some(file))), theme::WARNING)
        }
        Some(file) => (format!("Changes go to {}, and to every instance", name_of(Some(file))), theme::DIM),
    };
    let help = "Copies the preset into this graph, where it no longer follows its file.";
    if ui.button(if file.is_some() { "Embed" } else { "Embed to edit" }).on_hover_text(help).clicked() {
        session.embed_scope();
    }
    ui.add(egui::Label::new(RichText::new(text).color(color)).truncate());
}

/// Chooses the iteration at which the nodes here are shown. It is laid out from right to left.
fn viewed_iteration(ui: &mut Ui, session: &mut Session) {
    let Some(mut zone) = session.graph().zone() else { return };
    let noun = match zone.kind {
        ZoneKind::Simulation => return drop(ui.weak("Nodes here are shown at the current frame")),
        ZoneKind::ForEach => "piece",
        ZoneKind::Repeat => "iteration",
    };
    let (before, mut is_last, mut number) = (zone, zone.viewed.is_none(), zone.viewed.unwrap_or(0));
    ui.checkbox(&mut is_last, "Last");
    let field = ui.add(typing::number(ui.ctx(), &mut number).speed(0.1).range(0..=MOST_ITERATIONS as u32));
    let help =
        "Send a node here to the viewport to see it at this one, counting from 0. The group's result does not change.";
    let field = field.labelled_by(ui.weak(format!("Show {noun}")).on_hover_text(help).id);
    zone.viewed = (field.changed() || !is_last).then_some(number);
    if zone != before {
        session.edit_during(field.id, [Edit::SetZone(Some(zone))]);
    }
}
