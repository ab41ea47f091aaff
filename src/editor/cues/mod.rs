//! The cue track under the timeline: music, beats, and shells at their bursts.

mod bar;
mod changes;
pub mod files;
mod lane;
mod nodes;

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{self, Rangef, Ui, vec2};
pub use nodes::following_rename;
use senrin_firework::cue_sheet::{Cue, Sheet};

use super::commands::Command;
use super::engine::{Music, Results};
use super::session::{Listed, Session};
use super::speaker::Speaker;
use super::time_axis::{TimeAxis, TimeZoom};

const LANE_HEIGHT: f32 = 100.0;

/// The graph's sheet, understood.
#[derive(Default)]
struct Cues {
    /// What it was read from.
    text: Arc<str>,
    sheet: Sheet,
    /// One for each row. A row that is wrong has none, and is kept as it is.
    understood: Vec<Option<Cue>>,
    /// A sheet that cannot be read is never written over.
    problem: Option<String>,
}

impl Cues {
    fn of(text: Arc<str>) -> Self {
        let (sheet, problem) =
            Sheet::parse(&text).map_or_else(|error| (Sheet::default(), Some(error.to_string())), |own| (own, None));
        Self { understood: sheet.rows.iter().map(|row| sheet.cue(row).ok()).collect(), text, sheet, problem }
    }

    fn all(&self) -> impl Iterator<Item = (usize, &Cue)> {
        self.understood.iter().enumerate().filter_map(|(row, cue)| Some((row, cue.as_ref()?)))
    }
}

#[derive(Default)]
pub struct CueTrack {
    /// Set once the user has opened or closed it. Until then it shows if the graph has cues or music.
    is_open: Option<bool>,
    is_unsnapped: bool,
    cues: Cues,
    /// Rows of the sheet.
    selection: BTreeSet<usize>,
    drag: Option<lane::Drag>,
    music: Arc<Music>,
    /// Whether the timeline takes the length of the next music that is read.
    awaits_music: bool,
    /// The second of the shot, while it plays.
    clock: Option<f64>,
    speaker: Speaker,
}

impl CueTrack {
    /// For when another graph is opened.
    pub fn reset(&mut self) {
        *self = Self { speaker: std::mem::take(&mut self.speaker), ..Self::default() };
    }

    /// Call on every frame.
    pub fn follow(&mut self, session: &mut Session, results: &Results, clock: Option<f64>) {
        (self.music, self.clock) = (results.music.clone().unwrap_or_default(), clock);
        self.speaker.follow(session, self.music.sound.as_ref(), clock);
        if let Some(sound) = self.music.sound.as_ref().filter(|_| self.awaits_music && !results.is_rendering) {
            self.awaits_music = false;
            session.edit(nodes::reaching(session, sound.end()));
        }
        self.read_sheet(session);
    }

    fn read_sheet(&mut self, session: &Session) {
        let text = nodes::sheet_text(session);
        if text != self.cues.text {
            self.cues = Cues::of(text);
            self.selection.clear();
        }
    }

    pub fn is_showing(&self, ctx: &egui::Context, session: &Session) -> bool {
        let brings_shell =
            egui::DragAndDrop::payload::<Arc<Listed>>(ctx).is_some_and(|listed| nodes::is_shell(&listed));
        brings_shell || self.is_open.unwrap_or_else(|| nodes::has_show(session))
    }

    pub fn toggle(&mut self, ui: &mut Ui, session: &Session) {
        let is_showing = self.is_showing(ui.ctx(), session);
        if ui.selectable_label(is_showing, "Cues").on_hover_text("Music, beats and the shells of a show").clicked() {
            self.is_open = Some(!is_showing);
        }
    }

    /// `ruler` is where the timeline's own lies across the window.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results, zoom: &mut TimeZoom, ruler: Rangef) {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), egui::Sense::hover());
        let part = |ui: &mut Ui, across: Rangef| {
            ui.new_child(egui::UiBuilder::new().max_rect(egui::Rect::from_x_y_ranges(across, whole.y_range())))
        };
        self.music_controls(&mut part(ui, Rangef::new(whole.left(), ruler.min - 6.0)), session);
        self.cue_controls(&mut part(ui, Rangef::new(ruler.max + 6.0, whole.right())), session, results);
        let lane = ui.interact(
            egui::Rect::from_x_y_ranges(ruler, whole.y_range()),
            egui::Id::new("cue lane"),
            egui::Sense::click_and_drag(),
        );
        let (first, last) = session.timeline().frames;
        let axis: TimeAxis = zoom.axis(&lane, Rangef::new(first as f32, last as f32), ruler.shrink(16.0));
        self.lane(ui, &lane, session, axis);
        ui.horizontal(|ui| self.selection_controls(ui, session));
    }

    /// For a key that is pressed over the timeline. Returns whether the track has a use for it.
    pub fn run(&mut self, ctx: &egui::Context, command: Command, pasted: Option<&str>, session: &mut Session) -> bool {
        let has_selection = !self.selection.is_empty();
        match command {
            _ if !self.is_showing(ctx, session) => return false,
            Command::Bypass => self.tap(session),
            Command::SelectAll => self.selection = self.cues.all().map(|(row, _)| row).collect(),
            Command::Delete if has_selection => self.delete(session),
            Command::Duplicate if has_selection => self.paste(session, self.selected()),
            Command::Copy | Command::Cut if has_selection => {
                ctx.copy_text(self.selected().lines().join("\n"));
                if command == Command::Cut {
                    self.delete(session);
                }
            }
            Command::Paste if let Some(Ok(sheet)) = pasted.map(Sheet::parse) => self.paste(session, sheet),
            _ => return false,
        }
        true
    }
}
