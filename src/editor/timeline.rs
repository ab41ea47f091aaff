//! Playback, the range of frames, and keyframes.

use std::collections::BTreeSet;

use eframe::egui::{self, Id, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};
use senrin_core::Interpolation;

use super::commands::Command;
use super::cues::CueTrack;
use super::engine::Engine;
use super::liquid_edit::Spans;
use super::session::{Listed, Session};
use super::time_axis::TimeZoom;
use super::{caches, theme, typing, widgets};
use crate::{Edit, Key, Timeline};

#[derive(Default)]
pub struct TimelinePanel {
    /// While playing: the time at which the current frame was due.
    clock: Option<f64>,
    /// The frame that the keys being dragged came from.
    dragged_keys: Option<i32>,
    area: Option<Rect>,
    zoom: TimeZoom,
    edits: Spans,
    pub cues: CueTrack,
    /// Where the ruler lies across the window.
    across: Option<Rangef>,
}

pub fn run(command: Command, session: &mut Session) {
    let (first, last) = session.timeline().frames;
    session.is_playing = command == Command::Play && !session.is_playing;
    session.frame = match command {
        Command::PreviousFrame => (session.frame - 1).max(first),
        Command::NextFrame => (session.frame + 1).min(last),
        Command::FirstFrame => first,
        Command::LastFrame => last,
        _ => session.frame,
    };
}

/// The keys of the selected nodes, or all if none is selected.
fn keys(session: &Session) -> impl Iterator<Item = &Key> {
    session.keyed_ports().into_iter().filter_map(|port| session.keys_of(&port)).flatten()
}

/// Changes each key at `frame`, or removes it.
fn change_keys(session: &mut Session, frame: i32, change: impl Fn(Key) -> Option<Key>) {
    let is_here = |key: &Key| key.frame.round() as i32 == frame;
    let edits = session.keyed_ports().into_iter().filter_map(|port| {
        let keys = session.keys_of(&port)?;
        let changed = change(keys.iter().find(|key| is_here(key))?.clone());
        let is_replaced = |key: &Key| is_here(key) || changed.as_ref().is_some_and(|new| new.frame == key.frame);
        session.keying(&port, keys.iter().filter(|key| !is_replaced(key)).chain(&changed).cloned().collect())
    });
    session.edit(edits.collect::<Vec<_>>());
}

pub fn delete_keys(session: &mut Session) {
    change_keys(session, session.frame, |_| None);
}

impl TimelinePanel {
    pub fn is_under(&self, ctx: &egui::Context) -> bool {
        self.area.zip(ctx.pointer_latest_pos()).is_some_and(|(area, pointer)| area.contains(pointer))
    }

    pub fn height(&self) -> f32 {
        self.area.map_or(0.0, |area| area.height())
    }

    pub fn show_all(&mut self) {
        self.zoom = TimeZoom::default();
    }

    pub fn advance(&mut self, ctx: &egui::Context, session: &mut Session, engine: &Engine) {
        self.keep_time(ctx, session, engine);
        let since = self.clock.map(|due| ctx.input(|input| input.time) - due);
        let seconds = since.map(|since| f64::from(session.frame - 1) / session.timeline().fps + since);
        self.cues.follow(session, &engine.results, seconds);
    }

    /// Keeps to the clock, by skipping frames if they take too long. A frame that must be simulated is never skipped.
    fn keep_time(&mut self, ctx: &egui::Context, session: &mut Session, engine: &Engine) {
        if !session.is_playing {
            self.clock = None;
            return;
        }
        let (Timeline { fps, frames: (first, last), .. }, now) = (session.timeline(), ctx.input(|input| input.time));
        let due = self.clock.get_or_insert(now);
        let mut passed = ((now - *due) * fps).floor();
        if engine.is_busy() {
            return;
        }
        *due += passed / fps;
        if !caches::is_ready(&engine.results.caches, session.frame.saturating_add(passed as i32).min(last)) {
            passed = passed.min(1.0);
        }
        session.frame =
            first + (f64::from(session.frame - first) + passed).rem_euclid(f64::from(last - first + 1)) as i32;
        ctx.request_repaint_after_secs((*due + 1.0 / fps - now) as f32 + ctx.input(|input| input.predicted_dt));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, engine: &mut Engine) {
        self.area = Some(ui.max_rect().expand(5.0));
        ui.horizontal(|ui| {
            ui.set_height(32.0);
            let play = if session.is_playing { "⏸" } else { "▶" };
            for (glyph, command) in [("⏮", Command::FirstFrame), (play, Command::Play), ("⏭", Command::LastFrame)] {
                if widgets::icon_button(ui, glyph, theme::TEXT, command.label()).clicked() {
                    run(command, session);
                }
            }
            let farthest = Timeline::FARTHEST_FRAME;
            let frame = typing::number(ui.ctx(), &mut session.frame).speed(0.2).range(-farthest..=farthest);
            if ui.add_sized([52.0, theme::ROW_HEIGHT], frame).on_hover_text("The current frame").has_focus() {
                session.is_playing = false;
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let before = session.timeline();
                let (mut timeline, (first, last)) = (before, before.frames);
                let ctx = &ui.ctx().clone();
                let typed = |value| typing::number(ctx, value).speed(0.3);
                let fps =
                    typing::number(ctx, &mut timeline.fps).speed(0.1).range(1.0..=240.0).clamp_existing_to_range(false);
                ui.add(fps.custom_formatter(|fps, _| ((fps * 1000.0).round() / 1000.0).to_string()).suffix(" fps"));
                ui.add(typed(&mut timeline.frames.1).range(first..=farthest).prefix("End "));
                ui.add(typed(&mut timeline.frames.0).range(-farthest..=last).prefix("Start "));
                if timeline != before {
                    session.edit_during(Id::new("timeline"), [Edit::SetTimeline(timeline)]);
                }
                caches::bake_controls(ui, session, engine);
                self.cues.toggle(ui, session);
                self.ruler(ui, session, engine);
            });
        });
        if let Some(across) = self.across.filter(|_| self.cues.is_showing(ui.ctx(), session)) {
            self.cues.show(ui, session, &engine.results, &mut self.zoom, across);
        }
        self.area = self.area.map(|area| area.union(ui.min_rect()));
    }

    fn ruler(&mut self, ui: &mut Ui, session: &mut Session, engine: &Engine) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Timeline"));
        let (rect, (first, last)) = (response.rect, session.timeline().frames);
        self.across = Some(rect.x_range()).filter(|across| across.span() > 40.0);
        if self.across.is_none() {
            return;
        }
        let track = rect.shrink2(vec2(16.0, 0.0)).x_range();
        let axis = self.zoom.axis(&response, Rangef::new(first as f32, last as f32), track);
        let x_of = |frame: i32| axis.x_of(frame as f32);
        let frame_at = |x: f32| (axis.frame_at(x).round() as i32).clamp(first, last);
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released()))
        {
            (session.frame, session.is_playing) = (frame_at(pointer.x), false);
        }

        if let Some((listed, pointer)) =
            response.dnd_release_payload::<std::sync::Arc<Listed>>().zip(ui.ctx().pointer_latest_pos())
        {
            self.cues.drop_shell(session, &listed, f64::from(frame_at(pointer.x) - 1) / session.timeline().fps, 0.0);
        }

        painter.rect_filled(rect, 4, theme::WELL);
        let states = caches::lanes(&painter, rect, &engine.results.caches, |frame| axis.x_of(frame));
        if !states.is_empty() {
            let lanes = ui.interact(rect.with_min_y(rect.bottom() - 12.0), Id::new("caches"), Sense::hover());
            lanes.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &states));
            lanes.on_hover_text(states);
        }
        self.edits.show(ui, &painter, session, &engine.probe, &axis, rect);
        axis.paint_ticks(&painter, rect, session.frame);
        if let Some(shown) = self.zoom.0 {
            let [from, to] = [shown.min, shown.max].map(|frame| egui::remap(frame, first as f32..=last as f32, track));
            painter.hline(from..=to.max(from + 4.0), rect.top() + 1.0, Stroke::new(2.0, theme::DIM));
        }
        axis.paint_playhead(&painter, rect, session.frame);

        let keyed = keys(session).map(|key| key.frame.round() as i32);
        for frame in keyed.filter(|frame| axis.frames.contains(*frame as f32)).collect::<BTreeSet<i32>>() {
            let place = |frame| pos2(x_of(frame), rect.bottom() - 8.0);
            let key = ui.interact(
                Rect::from_center_size(place(frame), vec2(13.0, 15.0)),
                Id::new(("key", frame)),
                Sense::click_and_drag(),
            );
            key.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Key at frame {frame}"))
            });
            self.dragged_keys = self.dragged_keys.or(key.drag_started().then_some(frame));
            let moved = key.interact_pointer_pos().filter(|_| self.dragged_keys == Some(frame));
            let to = moved.map_or(frame, |pointer| frame_at(pointer.x));
            painter.add(widgets::diamond(place(to), 6.0, theme::ACCENT, Stroke::new(1.0, theme::CHROME)));
            let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
            if key.drag_stopped() && self.dragged_keys.take().is_some() && to != frame && !is_cancelled {
                change_keys(session, frame, |key| Some(Key { frame: to.into(), ..key }));
            }
            if key.clicked() {
                (session.frame, session.is_playing) = (frame, false);
            }
            key.context_menu(|ui| key_menu(ui, session, frame));
        }
    }
}

fn key_menu(ui: &mut Ui, session: &mut Session, frame: i32) {
    let here = keys(session).find(|key| key.frame.round() as i32 == frame);
    let current = here.map(|key| key.interpolation);
    for &interpolation in Interpolation::ALL {
        if ui.selectable_label(current == Some(interpolation), widgets::title_of(interpolation.name())).clicked() {
            change_keys(session, frame, |key| Some(Key { interpolation, ..key }));
        }
    }
    ui.separator();
    if ui.button("Delete key").clicked() {
        change_keys(session, frame, |_| None);
    }
}
