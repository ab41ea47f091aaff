//! Playback, the range of frames, and keyframes.

use std::collections::BTreeSet;

use eframe::egui::{self, Align2, DragValue, FontId, Id, Rect, Sense, Stroke, Ui, pos2, vec2};
use senrin_core::Interpolation;

use super::commands::Command;
use super::engine::Engine;
use super::session::Session;
use super::session::ports::bind;
use super::{caches, liquid_edit, theme, widgets};
use crate::eval::CacheReport;
use crate::{Binding, Edit, Key, Timeline};

#[derive(Default)]
pub struct TimelinePanel {
    /// While playing: the time at which the current frame was due.
    clock: Option<f64>,
    /// The frame that the keys being dragged came from.
    dragged_keys: Option<i32>,
    area: Option<Rect>,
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

/// The keyed ports of the selected nodes, or of all if none is selected.
fn tracks(session: &Session) -> impl Iterator<Item = (&str, &str, &[Key])> {
    let selected: BTreeSet<&String> = session.selected_nodes().collect();
    let nodes = session.graph().nodes().filter(move |node| selected.is_empty() || selected.contains(&node.name));
    nodes.flat_map(|node| {
        node.ports.iter().filter_map(|(port, binding)| match binding {
            Binding::Keys(keys) => Some((node.name.as_str(), port.as_str(), keys.as_slice())),
            _ => None,
        })
    })
}

/// Changes each key at `frame`, or removes it. A port that loses its last key keeps that key's value.
fn change_keys(session: &mut Session, frame: i32, change: impl Fn(Key) -> Option<Key>) {
    let is_here = |key: &Key| key.frame.round() as i32 == frame;
    let edits = tracks(session).filter_map(|(node, port, keys)| {
        let changed = change(keys.iter().find(|key| is_here(key))?.clone());
        let is_replaced = |key: &Key| is_here(key) || changed.as_ref().is_some_and(|new| new.frame == key.frame);
        let mut kept: Vec<Key> = keys.iter().filter(|key| !is_replaced(key)).chain(&changed).cloned().collect();
        kept.sort_by(|a, b| a.frame.total_cmp(&b.frame));
        Some(bind(
            node,
            port,
            Some(if kept.is_empty() { Binding::Value(keys[0].value.clone()) } else { Binding::Keys(kept) }),
        ))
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

    /// Keeps to the clock, by skipping frames if they take too long. A frame that must be simulated is never skipped.
    pub fn advance(&mut self, ctx: &egui::Context, session: &mut Session, engine: &Engine) {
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
            let frame = DragValue::new(&mut session.frame).speed(0.2).range(-farthest..=farthest);
            if ui.add_sized([52.0, theme::ROW_HEIGHT], frame).on_hover_text("The current frame").has_focus() {
                session.is_playing = false;
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let before = session.timeline();
                let (mut timeline, (first, last)) = (before, before.frames);
                let typed = |value| DragValue::new(value).speed(0.3).update_while_editing(false);
                let fps =
                    DragValue::new(&mut timeline.fps).speed(0.1).range(1.0..=240.0).clamp_existing_to_range(false);
                ui.add(
                    fps.custom_formatter(|fps, _| ((fps * 1000.0).round() / 1000.0).to_string())
                        .update_while_editing(false)
                        .suffix(" fps"),
                );
                ui.add(typed(&mut timeline.frames.1).range(first..=farthest).prefix("End "));
                ui.add(typed(&mut timeline.frames.0).range(-farthest..=last).prefix("Start "));
                if timeline != before {
                    session.edit_during(Id::new("timeline"), [Edit::SetTimeline(timeline)]);
                }
                caches::bake_controls(ui, session, engine);
                self.ruler(ui, session, &engine.results.caches);
            });
        });
    }

    fn ruler(&mut self, ui: &mut Ui, session: &mut Session, reports: &[CacheReport]) {
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Timeline"));
        let (rect, (first, last)) = (response.rect, session.timeline().frames);
        if rect.width() <= 40.0 {
            return;
        }
        let (track, frames) = (rect.shrink2(vec2(16.0, 0.0)).x_range(), first as f32..=last.max(first + 1) as f32);
        let x_of = |frame: i32| egui::remap(frame as f32, frames.clone(), track);
        let frame_at = |x: f32| (egui::remap(x, track, frames.clone()).round() as i32).clamp(first, last);
        if let Some(pointer) = response.interact_pointer_pos() {
            (session.frame, session.is_playing) = (frame_at(pointer.x), false);
        }

        painter.rect_filled(rect, 4, theme::WELL);
        for edit in liquid_edit::all(session) {
            let (start, key) = (edit.key.saturating_sub(edit.window).max(1), edit.key);
            let window = Rect::from_x_y_ranges(track.clamp(x_of(start))..=track.clamp(x_of(key)), rect.y_range());
            let wedge = vec![window.left_bottom(), window.right_top(), window.right_bottom()];
            painter.add(egui::Shape::convex_polygon(wedge, theme::ACCENT.gamma_multiply(0.2), Stroke::NONE));
            painter.vline(window.right(), rect.y_range(), Stroke::new(2.0, theme::ACCENT));
            let mark = ui.interact(
                window.with_min_x(window.right()).expand2(vec2(5.0, 0.0)),
                Id::new(("edit", &edit.name)),
                Sense::CLICK,
            );
            let words = format!("{} fades in from frame {start} to its keyframe, {key}", edit.name);
            mark.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &words));
            if mark.on_hover_text(words).clicked() {
                (session.frame, session.is_playing) = (key, false);
            }
        }
        let steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i32.pow(power)));
        let step = steps.into_iter().find(|&step| x_of(first + step) - x_of(first) > 56.0).unwrap_or(i32::MAX);
        for frame in
            (first.div_euclid(step)..=last.div_euclid(step)).map(|n| n.saturating_mul(step)).filter(|&f| f >= first)
        {
            painter.vline(x_of(frame), rect.top() + 18.0..=rect.bottom(), Stroke::new(1.0, theme::WIDGET));
            if (x_of(frame) - x_of(session.frame)).abs() < 24.0 {
                continue;
            }
            let font = FontId::proportional(11.0);
            painter.text(pos2(x_of(frame), rect.top() + 9.0), Align2::CENTER_CENTER, frame, font, theme::DIM);
        }
        let states = caches::lanes(&painter, rect, reports, |frame| egui::remap(frame, frames.clone(), track));
        if !states.is_empty() {
            let lanes = ui.interact(rect.with_min_y(rect.bottom() - 12.0), Id::new("caches"), Sense::hover());
            lanes.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &states));
            lanes.on_hover_text(states);
        }
        let x = track.clamp(x_of(session.frame));
        painter.vline(x, rect.y_range(), Stroke::new(1.5, theme::VIEWED));
        let number = painter.layout_no_wrap(session.frame.to_string(), FontId::proportional(11.5), theme::CHROME);
        let flag = Rect::from_center_size(pos2(x, rect.top() + 8.0), vec2(number.size().x + 12.0, 16.0));
        painter.rect_filled(flag, 4, theme::VIEWED);
        painter.galley(flag.center() - number.size() / 2.0, number, theme::CHROME);

        let keyed = tracks(session).flat_map(|(_, _, keys)| keys).map(|key| key.frame.round() as i32);
        for frame in keyed.filter(|frame| (first..=last).contains(frame)).collect::<BTreeSet<i32>>() {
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
    let here = tracks(session).flat_map(|(_, _, keys)| keys).find(|key| key.frame.round() as i32 == frame);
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
