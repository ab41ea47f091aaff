//! The lane of cues. Time runs across it, and the shore from its top to its bottom.

use std::sync::Arc;

use eframe::egui::{
    self, Align2, Color32, FontId, Painter, PointerButton, Pos2, Rect, Response, Stroke, Ui, Vec2, pos2, vec2,
};
use senrin_firework::cue_sheet::Cue;

use super::changes::USUAL_REACH;
use super::{CueTrack, nodes};
use crate::editor::session::{Listed, Session};
use crate::editor::time_axis::TimeAxis;
use crate::editor::{theme, widgets};

/// In points: a cue's radius, how near the pointer must be to take it, and how near a beat pulls it.
const RADIUS: f32 = 4.5;
const GRIP: f32 = 9.0;
const PULL: f32 = 40.0;
/// With more than this many in view, cues have no names beside them.
const MOST_NAMED: usize = 300;

#[derive(Clone, Copy)]
pub enum Drag {
    /// Of the selection, held by the cue at this time.
    Moving {
        from: Pos2,
        time: f64,
    },
    Boxing {
        from: Pos2,
    },
}

/// Between the lane, and seconds and metres.
struct Scale {
    rect: Rect,
    axis: TimeAxis,
    fps: f64,
    reach: f32,
}

impl Scale {
    fn x_of(&self, seconds: f64) -> f32 {
        self.axis.x_of((1.0 + seconds * self.fps) as f32)
    }

    fn seconds_at(&self, x: f32) -> f64 {
        (f64::from(self.axis.frame_at(x)) - 1.0) / self.fps
    }

    fn seconds_in(&self, points: f32) -> f64 {
        f64::from(points * self.axis.frames.span() / self.axis.track.span()) / self.fps
    }

    fn metres_in(&self, points: f32) -> f64 {
        (points * self.reach / (0.5 * self.rect.height() - GRIP)).into()
    }

    fn place_of(&self, cue: &Cue, [seconds, metres]: [f64; 2]) -> Pos2 {
        pos2(
            self.x_of(cue.time + seconds),
            self.rect.center().y + ((f64::from(cue.place.x) + metres) / self.metres_in(1.0)) as f32,
        )
    }
}

impl CueTrack {
    pub(super) fn lane(&mut self, ui: &mut Ui, response: &Response, session: &mut Session, axis: TimeAxis) {
        let label = || format!("Cue track, with {}", widgets::counted(self.cues.sheet.rows.len(), "cue"));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, label()));
        let reach = self.cues.all().map(|(_, cue)| cue.place.x.abs()).fold(USUAL_REACH, f32::max);
        let (scale, painter) =
            (Scale { rect: response.rect, axis, fps: session.timeline().fps, reach }, ui.painter_at(response.rect));
        painter.rect_filled(scale.rect, 4, theme::WELL);
        self.paint_music(&painter, &scale);
        painter.vline(axis.x_of(session.frame as f32), scale.rect.y_range(), Stroke::new(1.5, theme::VIEWED));
        let shift = self.follow_pointer(response, &painter, session, &scale);
        self.paint_cues(&painter, session, &scale, shift);
        self.take_shell(response, &painter, session, &scale);
    }

    fn paint_music(&self, painter: &Painter, scale: &Scale) {
        let (rect, middle) = (scale.rect, scale.rect.center().y);
        if let Some(sound) = &self.music.sound {
            let mut wave = egui::Mesh::default();
            for x in (0..rect.width() as u32).map(|column| rect.left() + column as f32) {
                let half = sound.loudest([x, x + 1.0].map(|x| scale.seconds_at(x)))[0] * 0.48 * rect.height();
                wave.add_colored_rect(
                    Rect::from_x_y_ranges(x..=x + 1.0, middle - half..=middle + half),
                    theme::SLIDER.gamma_multiply(0.6),
                );
            }
            painter.add(wave);
        }
        let mut last = f32::MIN;
        for x in self.music.beats.iter().map(|&beat| scale.x_of(beat)).filter(|x| rect.x_range().contains(*x)) {
            if x - std::mem::replace(&mut last, x) >= 4.0 {
                painter.vline(x, rect.y_range(), Stroke::new(1.0, theme::FAINT.gamma_multiply(0.55)));
            }
        }
    }

    fn paint_cues(&self, painter: &Painter, session: &mut Session, scale: &Scale, shift: [f64; 2]) {
        if self.cues.sheet.rows.is_empty() {
            return widgets::placeholder(
                painter,
                scale.rect,
                "Drag a shell here from Presets, and it bursts at that moment.",
            );
        }
        let place = |row: usize, cue| scale.place_of(cue, if self.selection.contains(&row) { shift } else { [0.0; 2] });
        let placed = self.cues.all().map(|(row, cue)| (row, cue, place(row, cue)));
        let shown = Vec::from_iter(placed.filter(|own| scale.rect.expand(GRIP).contains(own.2)));
        let (mut named, known) = (Vec::<Rect>::new(), nodes::known_shells(session));
        for &(row, cue, at) in &shown {
            let is_selected = self.selection.contains(&row);
            let rim = if is_selected { Stroke::new(2.0, Color32::WHITE) } else { Stroke::new(1.0, theme::CHROME) };
            let (color, ink) = match known.get(&cue.shell).map(|usual| cue.color.or(*usual)) {
                Some(Some(color)) => (widgets::on_screen(color.0 / color.0.max_element().max(1e-6)), theme::TEXT),
                Some(None) => (theme::DIM, theme::TEXT),
                None => (theme::WELL, theme::ERROR),
            };
            painter.circle(
                at,
                RADIUS,
                color,
                if ink == theme::ERROR && !is_selected { Stroke::new(1.5, ink) } else { rim },
            );
            if shown.len() <= MOST_NAMED {
                let name = painter.layout_no_wrap(cue.shell.clone(), FontId::proportional(11.0), ink);
                let room = Align2::LEFT_CENTER.anchor_size(at + vec2(RADIUS + 3.0, 0.0), name.size());
                let hides_cue =
                    shown.iter().any(|other| other.2.x > at.x + RADIUS && room.expand(RADIUS).contains(other.2));
                if !hides_cue && named.iter().all(|other| !other.intersects(room)) {
                    named.push(room);
                    painter.galley(room.min, name, ink);
                }
            }
        }
    }

    fn cue_at(&self, scale: &Scale, pointer: Pos2) -> Option<(usize, &Cue)> {
        let gap = |cue: &Cue| scale.place_of(cue, [0.0; 2]).distance(pointer);
        self.cues.all().filter(|own| gap(own.1) <= GRIP).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
    }

    /// Returns how far the selection is being dragged.
    fn follow_pointer(
        &mut self,
        response: &Response,
        painter: &Painter,
        session: &mut Session,
        scale: &Scale,
    ) -> [f64; 2] {
        let (keys, origin, is_cancelled) = response
            .ctx
            .input(|input| (input.modifiers, input.pointer.press_origin(), input.key_pressed(egui::Key::Escape)));
        if let Some((_, cue)) =
            response.hover_pos().filter(|_| self.drag.is_none()).and_then(|at| self.cue_at(scale, at))
        {
            response
                .clone()
                .on_hover_text_at_pointer(format!("{} at {:.2} s, x {} m", cue.shell, cue.time, cue.place.x));
        }
        let Some(pointer) = response.interact_pointer_pos().filter(|_| !is_cancelled) else {
            self.drag = None;
            return [0.0; 2];
        };
        if response.clicked() {
            let clicked = self.cue_at(scale, pointer).map(|own| own.0);
            self.selection.retain(|_| keys.shift);
            match clicked {
                Some(row) => _ = self.selection.remove(&row) || self.selection.insert(row),
                None => {
                    session.frame = (scale.axis.frame_at(pointer.x).round() as i32)
                        .clamp(session.timeline().frames.0, session.timeline().frames.1)
                }
            }
        }
        if let Some(from) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let held = self.cue_at(scale, from).map(|(row, cue)| (row, cue.time));
            let keeps = keys.shift || held.is_some_and(|(row, _)| self.selection.contains(&row));
            self.selection.retain(|_| keeps);
            self.selection.extend(held.map(|own| own.0));
            self.drag = Some(held.map_or(Drag::Boxing { from }, |(_, time)| Drag::Moving { from, time }));
        }
        let drag = if response.drag_stopped() { self.drag.take() } else { self.drag };
        match drag {
            Some(Drag::Moving { from, time }) => {
                let shift = self.shift_for(scale, time, pointer - from, self.pull(scale, response));
                if self.drag.is_some() {
                    return shift;
                }
                self.shift(session, shift, keys.alt);
            }
            Some(Drag::Boxing { from }) if self.drag.is_none() => {
                let area = Rect::from_two_pos(from, pointer);
                let inside = self.cues.all().filter(|own| area.contains(scale.place_of(own.1, [0.0; 2])));
                self.selection.extend(Vec::from_iter(inside.map(|own| own.0)));
            }
            Some(Drag::Boxing { from }) => {
                _ = painter.rect_filled(Rect::from_two_pos(from, pointer), 0, theme::ACCENT.gamma_multiply(0.2))
            }
            None => {}
        }
        [0.0; 2]
    }

    /// In seconds: how near a beat must be for a cue to snap to it.
    fn pull(&self, scale: &Scale, response: &Response) -> f64 {
        if response.ctx.input(|input| input.modifiers.command) { 0.0 } else { scale.seconds_in(PULL).min(0.3) }
    }

    /// A hand that strays a little along one axis changes only the other.
    fn shift_for(&self, scale: &Scale, time: f64, moved: Vec2, pull: f64) -> [f64; 2] {
        let wanted = time + scale.seconds_in(moved.x);
        let seconds = self.snapped(wanted, pull) - time;
        let metres = (scale.metres_in(moved.y) / 5.0).round() * 5.0;
        [if moved.x.abs() < RADIUS { 0.0 } else { seconds }, if moved.y.abs() < RADIUS { 0.0 } else { metres }]
    }

    fn take_shell(&mut self, response: &Response, painter: &Painter, session: &mut Session, scale: &Scale) {
        let Some((listed, pointer)) =
            response.dnd_hover_payload::<Arc<Listed>>().zip(response.ctx.pointer_latest_pos())
        else {
            return;
        };
        let time = self.snapped(scale.seconds_at(pointer.x), self.pull(scale, response));
        painter.vline(scale.x_of(time), scale.rect.y_range(), Stroke::new(1.5, theme::ACCENT));
        if response.dnd_release_payload::<Arc<Listed>>().is_some() {
            self.drop_shell(
                session,
                &listed,
                time,
                (scale.metres_in(pointer.y - scale.rect.center().y) / 10.0).round() * 10.0,
            );
        }
    }

    pub fn drop_shell(&mut self, session: &mut Session, listed: &Listed, time: f64, x: f64) {
        match nodes::is_shell(listed) {
            true => self.add(session, &listed.preset.name, [time, x], None),
            false => session.complain(format!("`{}` is not a shell, so it cannot be a cue.", listed.preset.name)),
        }
    }
}
