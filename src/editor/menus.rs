//! The menu bar, and the sheet of keys.

use eframe::egui::{self, Ui};
use senrin_core::first_sentence;

use super::commands::Command::{self, *};
use super::files::{Destination, Files};
use super::menu_items::menu_items;
use super::session::{Request, Session};
use super::wording::name_of;
use super::{theme, widgets};

const MOUSE: &[(&str, &[(&str, &str)])] = &[
    (
        "Graph",
        &[
            ("Pan", "Middle, right or Alt drag"),
            ("Zoom", "Wheel"),
            ("Select", "Click or box; Shift adds"),
            ("Wire", "Drag from a pin"),
            ("Unwire", "Drag a wire's end away"),
            ("Insert a node", "Drop it on a wire"),
            ("Reroute a wire", "Double-click it"),
            ("Add a node", "Right-click"),
            ("View a node", "Double-click"),
            ("Go inside a group", "Double-click"),
        ],
    ),
    (
        "Viewport",
        &[
            ("Orbit", "Left or middle drag"),
            ("Pan", "Right or Shift drag"),
            ("Zoom", "Wheel"),
            ("Select a node", "Click what it made"),
        ],
    ),
    ("Timeline and Curves", &[("Pan", "Middle or right drag"), ("Zoom", "Wheel")]),
    (
        "Inspector",
        &[("Change a number", "Drag; Shift is finer"), ("Type a number", "Click"), ("More", "Right-click a name")],
    ),
];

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
            ("Help", &[&[Help]]),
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
    ui.menu_button("Examples", |ui| {
        let library = session.document().library();
        for name in library.examples() {
            let button = ui.button(widgets::title_of(name)).on_hover_ui(|ui| {
                ui.label(
                    library.graph(name).and_then(Result::ok).as_ref().map_or("", |graph| first_sentence(&graph.note)),
                );
            });
            if button.clicked() {
                files.go(Destination::BuiltIn(name.to_owned()));
            }
        }
    });
    menu_items(ui, session, &[&[OpenMesh], &[Save, SaveAs, Pack], &[Quit]]);
}

/// Returns whether it stays open.
pub fn help(ctx: &egui::Context) -> bool {
    let row = |ui: &mut Ui, what: &str, how: &str| {
        ui.label(what.trim_end_matches('…'));
        ui.weak(how);
        ui.end_row();
    };
    let keyed: Vec<Command> = Command::ALL.iter().copied().filter(|command| !command.shortcuts().is_empty()).collect();
    let all_keys = |command: Command| {
        command.shortcuts().iter().map(|keys| ctx.format_shortcut(keys)).collect::<Vec<_>>().join(", ")
    };
    let mut is_done = false;
    let is_dismissed = widgets::dialog(ctx, Help.label(), 880.0, |ui| {
        ui.horizontal_top(|ui| {
            for (index, half) in keyed.chunks(keyed.len().div_ceil(2)).enumerate() {
                egui::Grid::new(index).spacing([14.0, 0.0]).show(ui, |ui| {
                    half.iter().for_each(|command| row(ui, command.label(), &all_keys(*command)));
                });
                ui.add_space(24.0);
            }
            egui::Grid::new("mouse").spacing([14.0, 0.0]).show(ui, |ui| {
                for (panel, uses) in MOUSE {
                    ui.colored_label(theme::ACCENT, *panel);
                    ui.end_row();
                    uses.iter().for_each(|(what, how)| row(ui, what, how));
                }
            });
        });
        widgets::button_row(ui, |ui| is_done = ui.button("Close").clicked());
    });
    !(is_done || is_dismissed)
}
