//! The way back out of the groups that have been entered.

use eframe::egui::{self, RichText, Ui};

use crate::editor::session::Session;
use crate::editor::{theme, widgets};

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
            if scope.first_preset().is_some() {
                let help = "Copies the preset into this graph, where it no longer follows its file.";
                if ui.button("Embed to edit").on_hover_text(help).clicked() {
                    session.embed_scope();
                }
                ui.add(egui::Label::new(RichText::new("A preset, read only").color(theme::WARNING)).truncate());
            }
        });
    });
}
