//! The controls round the lane.

use eframe::egui::{self, Id, RichText, Ui};
use senrin_core::Dispatch;
use senrin_firework::SALTS;
use senrin_firework::cue_sheet::{Cue, SETTINGS};

use super::changes::written;
use super::{CueTrack, nodes};
use crate::editor::engine::Results;
use crate::editor::session::{Request, Session, ShowFile};
use crate::editor::{theme, typing, widgets};

/// A column that is a number: its name, what is shown before and after it, its limits, and how fast a drag changes it.
struct Number(&'static str, &'static str, &'static str, [f64; 2], f64, fn(&Cue) -> f64);

const NUMBERS: [Number; 5] = [
    Number("time", "Burst ", " s", [-1e5, 1e5], 0.01, |cue| cue.time),
    Number("x", "X ", " m", [-1e6, 1e6], 2.0, |cue| cue.place.x.into()),
    Number("angle", "Angle ", "°", [-90.0, 90.0], 0.3, |cue| cue.angle.into()),
    Number("height", "Height: ", "", [0.0, 1e5], 1.0, |cue| cue.settings[1].into()),
    Number("number", "Size: ", "", [0.0, 40.0], 0.03, |cue| cue.settings[0].into()),
];

/// The graph's own, and then the presets.
fn shells(session: &mut Session) -> Vec<String> {
    let presets = session.presets();
    let listed = presets.iter().filter(|listed| nodes::is_shell(listed)).map(|listed| listed.preset.name.clone());
    nodes::own_shells(session).into_iter().chain(listed).collect()
}

fn pick_shell(ui: &mut Ui, session: &mut Session) -> Option<String> {
    let list = egui::ScrollArea::vertical().max_height(420.0);
    list.show(ui, |ui| shells(session).into_iter().filter(|name| ui.button(name).clicked()).last()).inner
}

impl CueTrack {
    pub(super) fn music_controls(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            if ui.button("Music…").on_hover_text("WAV, FLAC, MP3 or Ogg. Or drop one on the window.").clicked() {
                session.requests.push(Request::ShowFile(ShowFile::Music));
            }
            ui.toggle_value(&mut self.speaker.is_muted, "Mute");
        });
        ui.horizontal(|ui| {
            let hint = "Marks a beat now, in place of those that were found. B over the timeline does too.";
            // A beat is when the button goes down.
            if ui.button("Tap").on_hover_text(hint).contains_pointer()
                && ui.input(|input| input.pointer.primary_pressed())
            {
                self.tap(session);
            }
            if !nodes::tapped(session).is_empty() && ui.button("Clear taps").clicked() {
                session.edit(nodes::tapping(session, ""));
            }
        });
        let mut snaps = !self.is_unsnapped;
        ui.checkbox(&mut snaps, "Snap to beats").on_hover_text("Hold Ctrl to drag freely.");
        self.is_unsnapped = !snaps;
    }

    pub(super) fn cue_controls(&mut self, ui: &mut Ui, session: &mut Session, results: &Results) {
        ui.horizontal(|ui| {
            ui.menu_button("Add a cue", |ui| {
                if ui.button("A logo or a model…").clicked() {
                    session.requests.push(Request::ShowFile(ShowFile::Shape));
                }
                ui.separator();
                pick_shell(ui, session).inspect(|name| self.add_now(session, name, None));
            });
            ui.menu_button("CSV", |ui| {
                for (label, file) in
                    [("Add cues from a file…", ShowFile::CuesIn), ("Save the cues as…", ShowFile::CuesOut)]
                {
                    session.requests.extend(ui.button(label).clicked().then_some(Request::ShowFile(file)));
                }
            });
        });
        let of_node = |node: &crate::Node| results.activity.of(&session.scope().full_name(&node.name)).warnings;
        let is_of_show = |node: &&crate::Node| nodes::is_of_show(node);
        let warnings = Vec::from_iter(session.graph().nodes().filter(is_of_show).flat_map(of_node));
        if let Some(first) = warnings.first() {
            let mut text = widgets::prose(first, 11.5, theme::WARNING);
            (text.wrap.max_rows, text.wrap.max_width) = (4, ui.available_width());
            ui.label(text).on_hover_text(warnings.join("\n"));
        }
    }

    pub(super) fn selection_controls(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.set_height(theme::ROW_HEIGHT);
        let chosen = self.chosen();
        let Some((row, first)) = chosen.first() else {
            let hint = "Click or box cues to change them. Drag across for the time and up or down along the shore. Alt-drag copies.";
            ui.add(egui::Label::new(RichText::new(hint).small().color(theme::FAINT)).truncate());
            return;
        };
        let color = match chosen.iter().all(|own| own.1.color == first.color) {
            true => self.cues.sheet.cell(&self.cues.sheet.rows[*row], "color").to_owned(),
            false => "several".to_owned(),
        };
        ui.weak(widgets::counted(chosen.len(), "cue"));
        let shell = if chosen.iter().all(|own| own.1.shell == first.shell) { &first.shell } else { "Several shells" };
        if let Some(Some(name)) = ui.menu_button(shell, |ui| pick_shell(ui, session)).inner {
            self.change(session, None, |_, _| vec![("shell", Dispatch::key(&name))]);
        }
        NUMBERS.iter().for_each(|number| self.number(ui, session, number, first));
        ui.menu_button(format!("Color: {}", if color.is_empty() { "its own" } else { &color }), |ui| {
            let salts = SALTS.iter().map(|(salt, (name, color))| {
                (*name, format!("{name} ({})", salt.replace('_', ", ")), widgets::on_screen(color.0))
            });
            for (cell, label, tint) in [("", "its own".to_owned(), theme::TEXT)].into_iter().chain(salts) {
                if ui.button(RichText::new(label).color(tint.lerp_to_gamma(theme::TEXT, 0.3))).clicked() {
                    self.change(session, None, |_, _| vec![("color", cell.into())]);
                }
            }
        });
        if chosen.len() > 1 {
            ui.menu_button("Spread", |ui| {
                for (label, direction) in
                    [("Along the shore, left to right", 1.0), ("Along the shore, right to left", -1.0)]
                {
                    ui.button(label).clicked().then(|| self.spread(session, direction));
                }
                ui.add_enabled(!self.music.beats.is_empty(), egui::Button::new("One on each beat"))
                    .clicked()
                    .then(|| self.put_on_beats(session));
            });
        }
        ui.button("Delete cues").clicked().then(|| self.delete(session));
    }

    /// It shows the earliest cue's. A time or a place moves the others by as much, and anything else is given to them all.
    fn number(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        &Number(column, prefix, suffix, [least, most], speed, read): &Number,
        first: &Cue,
    ) {
        let (mut value, is_setting) = (read(first), SETTINGS.iter().any(|own| own.0 == column));
        let shown = move |value: f64, _| if is_setting && value == 0.0 { "its own".into() } else { written(value) };
        let field = typing::number(ui.ctx(), &mut value).range(least..=most).speed(speed).prefix(prefix).suffix(suffix);
        if ui.add(field.custom_formatter(shown)).changed() && written(value) != written(read(first)) {
            let new = |cue: &Cue| if ["time", "x"].contains(&column) { read(cue) + value - read(first) } else { value };
            self.change(session, Some(Id::new(("cue", column))), |_, cue| vec![(column, written(new(cue)))]);
        }
    }
}
