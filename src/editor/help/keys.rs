//! The sheet of keys and of what the mouse does.

use eframe::egui::{self, Ui};

use crate::editor::commands::Command;
use crate::editor::{theme, widgets};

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

/// Returns whether it stays open.
pub fn show(ctx: &egui::Context) -> bool {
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
    let is_dismissed = widgets::dialog(ctx, Command::Keys.label(), 880.0, |ui| {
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
