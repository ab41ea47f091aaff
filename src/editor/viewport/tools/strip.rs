//! The buttons that choose a tool.

use eframe::egui::{self, Align2, Ui, vec2};

use super::{Tools, new_edit};
use crate::editor::commands::Command;
use crate::editor::liquid_edit;
use crate::editor::session::Session;
use crate::editor::{theme, widgets};

/// Each tool's name, and how it is used.
const TOOLS: [(Command, &str, &str); 6] = [
    (Command::DragTool, "Drag", "Pull the surface up, down or aside."),
    (
        Command::StrokeTool,
        "Stroke",
        "Draw the outline of a wave, from the surface back to the surface. Drag its handles, or draw over it.",
    ),
    (Command::PatchTool, "Patch", "Press on the surface, and lift a level square of it."),
    (Command::PinTool, "Pin", "Click the surface to hold it still there."),
    (Command::ShapeTool, "Shape", "Draw a closed outline over the liquid, which gathers into it."),
    (Command::EraseTool, "Erase", "Brush over a blob or a splash to remove it. [ and ] size the brush."),
];

impl Tools {
    /// The tools down the left of the view, and what to do with the chosen one.
    pub fn strip(&mut self, ui: &mut Ui, session: &mut Session, panel: egui::Rect) {
        if !liquid_edit::has_source(session) && liquid_edit::all(session).is_empty() {
            return;
        }
        let plate = egui::Frame::new().fill(theme::CHROME.gamma_multiply(0.85)).corner_radius(6).inner_margin(4);
        let mut column =
            ui.new_child(egui::UiBuilder::new().max_rect(panel.shrink(8.0).with_max_x(panel.left() + 76.0)));
        plate.show(&mut column, |ui| {
            ui.vertical_centered_justified(|ui| {
                for (tool, name, help) in TOOLS {
                    if ui
                        .selectable_label(self.chosen == Some(tool), name)
                        .on_hover_text(format!("{help}   {}", tool.keys(ui.ctx())))
                        .clicked()
                    {
                        self.toggle(tool, session);
                    }
                }
                let classified = liquid_edit::showing_classes(session);
                if let Some(edit) = classified.clone().or(liquid_edit::showing_surface(session))
                    && let Some(classes) = &edit.ports.classified
                {
                    ui.separator();
                    if ui
                        .selectable_label(classified.is_some(), "Classes")
                        .on_hover_text("Shows the particles, coloured by class.")
                        .clicked()
                    {
                        edit.view(session, if classified.is_some() { &edit.ports.surface } else { classes });
                    }
                }
            })
        });
        let (Some(edit), Some((.., help))) =
            (liquid_edit::showing_surface(session), TOOLS.iter().find(|tool| Some(tool.0) == self.chosen))
        else {
            return;
        };
        if self.target(session).is_some() {
            return widgets::caption(
                &ui.painter().with_clip_rect(panel.shrink2(vec2(90.0, 0.0))),
                panel.center_bottom() - vec2(0.0, 34.0),
                Align2::CENTER_BOTTOM,
                &format!("{help} The middle button or Alt orbits."),
                theme::DIM,
            );
        }
        let mut row = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(egui::Rect::from_min_size(panel.center_bottom() - vec2(200.0, 66.0), vec2(420.0, 32.0))),
        );
        plate.show(&mut row, |ui| {
            ui.horizontal(|ui| {
                ui.weak(format!(" This edit is made at frame {}.", edit.key));
                if ui.button("Go there").clicked() {
                    (session.frame, session.is_playing) = (edit.key, false);
                }
                let here = liquid_edit::all(session).into_iter().rfind(|other| other.key == session.frame);
                if ui.button(if here.is_some() { "Use the edit here" } else { "New edit here" }).clicked() {
                    session.is_playing = false;
                    here.or_else(|| new_edit(session)).inspect(|edit| edit.view_surface(session));
                }
            })
        });
    }
}
