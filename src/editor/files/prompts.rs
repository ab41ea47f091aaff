//! The questions that stand between the artist and lost work.

use eframe::egui;

use super::{Destination, Files, Purpose, name_of};
use crate::editor::session::Session;
use crate::editor::widgets;

impl Files {
    /// Returns whether the artist gave up what would be lost.
    pub(super) fn may_leave(&mut self, ctx: &egui::Context, session: &mut Session, stops_export: bool) -> bool {
        let (mut gives_up, mut stays) = (false, false);
        let is_unsaved = session.is_unsaved();
        let title = if is_unsaved { format!("Save changes to {}?", session.name()) } else { "Stop the export?".into() };
        stays |= widgets::dialog(ctx, &title, 400.0, |ui| {
            if is_unsaved {
                ui.weak("Changes that are not saved will be lost.");
            }
            if let presets @ [_, ..] = &session.changed_presets()[..] {
                ui.weak(format!("Saving writes {} too, which other graphs may use.", presets.join(", ")));
            }
            if stops_export {
                ui.weak("An export is still running.");
            }
            widgets::button_row(ui, |ui| {
                if is_unsaved && widgets::main_button(ui, "Save").clicked() {
                    self.save(ctx, session);
                }
                stays = ui.button("Cancel").clicked();
                gives_up = ui.button(if is_unsaved { "Don't save" } else { "Stop and quit" }).clicked();
            });
        });
        self.destination.take_if(|_| stays);
        gives_up
    }

    pub(super) fn ask_to_overwrite(&mut self, ctx: &egui::Context, session: &mut Session) {
        let (mut replaces, mut copies, mut stays) = (false, false, false);
        stays |= widgets::dialog(ctx, &format!("{} has changed on disk", session.name()), 420.0, |ui| {
            ui.weak("Something else wrote to it after it was opened here. Replacing it loses those changes.");
            widgets::button_row(ui, |ui| {
                copies = widgets::main_button(ui, "Save as…").clicked();
                stays = ui.button("Cancel").clicked();
                replaces = ui.button("Replace").clicked();
            });
        });
        self.is_asking_to_overwrite = !(replaces || copies || stays);
        self.destination.take_if(|_| stays);
        if copies {
            self.pick(ctx, Purpose::SaveAs, session);
        } else if let Some(path) = session.path.clone().filter(|_| replaces) {
            self.write(path, session);
        }
    }

    pub(super) fn offer_recovery(&mut self, ctx: &egui::Context) {
        let Some(orphan) = self.orphans.last() else { return };
        let (mut recovers, mut discards, mut waits) = (false, false, false);
        waits |= widgets::dialog(ctx, "Recover unsaved work?", 420.0, |ui| {
            let (name, age) = (name_of(orphan.original.as_deref()), indicatif::HumanDuration(orphan.age));
            ui.weak(format!("Senrin stopped with unsaved changes to {name}, made {age} ago."));
            widgets::button_row(ui, |ui| {
                recovers = widgets::main_button(ui, "Recover").clicked();
                waits = ui.button("Not now").clicked();
                discards = ui.button("Discard").clicked();
            });
        });
        if recovers {
            self.destination = self.orphans.pop().map(Destination::Recovered);
            // The others are offered by the next window.
            self.orphans.clear();
        } else if let Some(orphan) = self.orphans.pop_if(|_| discards || waits).filter(|_| discards) {
            orphan.discard();
        }
    }
}
