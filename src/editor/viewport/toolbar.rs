//! The viewport's buttons.

use eframe::egui::{self, Ui, vec2};

use super::exposure::Exposure;
use super::{Viewport, ghosts, is_picture};
use crate::editor::commands::Command;
use crate::editor::drawable::SPEED;
use crate::editor::engine::Scene;
use crate::editor::session::{Request, Session};
use crate::editor::{theme, widgets};

impl Viewport {
    /// In the lower left corner of the view.
    pub(super) fn handle_buttons(&mut self, ui: &mut Ui, session: &mut Session) {
        let in_hand = if self.curve_tool.is_some() {
            Command::CurveTool
        } else {
            self.gizmo.mode.unwrap_or(Command::MoveHandles)
        };
        let corner = egui::Rect::from_min_max(
            self.panel.left_top() + vec2(8.0, 0.0),
            self.panel.left_bottom() + vec2(84.0, -34.0),
        );
        let mut column = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(corner)
                .layout(egui::Layout::bottom_up(egui::Align::Center).with_cross_justify(true)),
        );
        let plate = egui::Frame::new().fill(theme::CHROME.gamma_multiply(0.7)).corner_radius(6).inner_margin(4);
        plate.show(&mut column, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding.x = 2.0;
            if let Some(tool) = &mut self.curve_tool {
                ui.toggle_value(&mut tool.is_on_surface, "On mesh")
                    .on_hover_text("Put the points on the surface under the pointer");
            }
            let tools = [
                ("Draw", Command::CurveTool),
                ("Scale", Command::ScaleHandles),
                ("Rotate", Command::TurnHandles),
                ("Move", Command::MoveHandles),
            ];
            for (name, command) in tools {
                let help = format!("{}   {}", command.label(), command.keys(ui.ctx()));
                if ui
                    .selectable_label(command == in_hand && !self.tools.is_chosen(), name)
                    .on_hover_text(help)
                    .clicked()
                {
                    session.requests.push(Request::Run(command));
                }
            }
        });
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, scene: Option<&Scene>) {
        let buttons = [
            ("Camera", Command::LookThrough, self.is_through_camera),
            ("Set from view", Command::SetCamera, false),
            ("Focus", Command::PickFocus, self.is_picking_focus),
        ];
        for (text, command, is_on) in buttons {
            if ui
                .selectable_label(is_on, text)
                .on_hover_text(format!("{}   {}", command.label(), command.keys(ui.ctx())))
                .clicked()
            {
                session.requests.push(Request::Run(command));
            }
        }
        ui.separator();
        if ui.selectable_label(false, "Frame").on_hover_text("Frame the geometry   F").clicked() {
            self.frame(scene);
        }
        ui.add_enabled_ui(!self.is_through_camera, |ui| ui.toggle_value(&mut self.has_grid, "Grid"));
        let snapshot = ui.selectable_label(self.snapshot.is_some(), "Snapshot");
        if snapshot.on_hover_text("Keep this view, and wipe between it and later ones").clicked() {
            self.takes_snapshot = self.snapshot.take().is_none();
        }
        if scene.is_some_and(|scene| is_picture(session, scene)) {
            let help = "Show the real picture whenever nothing moves. Off, there is only the quick view.";
            ui.toggle_value(&mut self.renders, "Rendered").on_hover_text(help);
        } else if scene.is_some_and(Exposure::applies_to) {
            ui.separator();
            self.exposure.controls(ui);
        }
        ui.separator();
        let label = ui.weak("Color");
        let has = |name| scene.is_some_and(|scene| scene.geometry.attribute(name).is_some());
        let speed = (has(senrin_core::names::VELOCITY) && !has(SPEED)).then_some(SPEED);
        let attributes =
            || scene.into_iter().flat_map(|scene| scene.geometry.attributes()).map(|(name, _)| name).chain(speed);
        let chosen = attributes().find(|&name| self.color_by.as_deref() == Some(name));
        let menu = egui::ComboBox::from_id_salt("colour")
            .selected_text(chosen.unwrap_or("Its own"))
            .height(420.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.color_by, None, "Its own");
                attributes()
                    .for_each(|name| drop(ui.selectable_value(&mut self.color_by, Some(name.to_owned()), name)));
            });
        menu.response.labelled_by(label.id);
        self.part_picker.button(ui, session);
        let count = ghosts(session).count();
        if count > 0
            && ui.selectable_label(true, widgets::counted(count, "ghost")).on_hover_text("Click to hide").clicked()
        {
            session.ghosts.clear();
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_elsewhere = session.is_viewing_elsewhere();
            if is_elsewhere && widgets::icon_button(ui, "×", theme::DIM, "Back to the graph's output").clicked() {
                session.viewed = None;
            }
            let shown = session.shown_anywhere().map(|(node, output)| format!("{node} › {output}"));
            shown.map(|shown| ui.add(egui::Label::new(egui::RichText::new(shown).color(theme::VIEWED)).truncate()));
        });
    }
}
