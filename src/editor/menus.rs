//! The menu bar.

use eframe::egui::{self, Ui};

use super::commands::Command::{self, *};
use super::files::{Destination, Files};
use super::menu_items::menu_items;
use super::session::{Request, Session};
use super::theme;
use super::wording::name_of;

pub fn bar(ui: &mut Ui, session: &mut Session, files: &mut Files) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 9.0;
        ui.menu_button("File", |ui| file_menu(ui, session, files));
        let menus: [(&str, &[&[Command]]); 7] = [
            ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste, Duplicate, Delete], &[SelectAll, Find]]),
            (
                "Node",
                &[
                    &[AddNode, AddNote, AddFrame],
                    &[MakeRepeat, MakeSimulation, MakeForEach],
                    &[View, Ghost, MakeOutput, Bypass, Rename],
                    &[Tidy],
                ],
            ),
            (
                "Preset",
                &[&[BrowsePresets], &[Group, Ungroup, Enter, Leave], &[SavePreset, SaveVariation, Embed, Replace]],
            ),
            ("Liquid", &[&[DragTool, StrokeTool, PatchTool, PinTool, ShapeTool, EraseTool]]),
            (
                "View",
                &[
                    &[FrameSelection, FrameAll],
                    &[LookThrough, SetCamera, PickFocus],
                    &[MoveHandles, TurnHandles, ScaleHandles, CurveTool],
                    &[ShowCurves, Maximize, ResetPanels],
                ],
            ),
            ("Render", &[&[Render, Export]]),
            ("Help", &[&[Help, Keys, Examples]]),
        ];
        for (title, groups) in menus {
            ui.menu_button(title, |ui| menu_items(ui, session, groups));
        }
        let title = format!("{}{}", session.name(), if session.is_unsaved() { "  •" } else { "" });
        let font = egui::FontId::proportional(13.5);
        ui.painter().text(ui.max_rect().center(), egui::Align2::CENTER_CENTER, title, font, theme::DIM);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (text, command) in [("Export…", Export), ("Choose a mesh…", OpenMesh)] {
                if ui.button(text).on_hover_text(command.keys(ui.ctx())).clicked() {
                    session.requests.push(Request::Run(command));
                }
            }
        });
    });
}

fn file_menu(ui: &mut Ui, session: &mut Session, files: &mut Files) {
    menu_items(ui, session, &[&[New, Open]]);
    ui.add_enabled_ui(!files.recent.is_empty(), |ui| {
        ui.menu_button("Recent", |ui| {
            for path in files.recent.clone() {
                if ui.button(name_of(Some(&path))).on_hover_text(path.display().to_string()).clicked() {
                    files.go(Destination::File(path));
                }
            }
        });
    });
    menu_items(ui, session, &[&[Examples, OpenMesh], &[Save, SaveAs, Pack], &[Quit]]);
}
