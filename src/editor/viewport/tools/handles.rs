//! Changes a stroke that has been drawn: by its handles, or by drawing over a part of it.

use eframe::egui::{self, Color32, Id, Painter, Pos2, Rect, Sense, Shape, Ui};
use senrin_core::glam::{Vec2, Vec3};

use super::{Hand, drawing};
use crate::editor::engine::Marks;
use crate::editor::liquid_edit::{DrawnStroke, LiquidEdit, text_of};
use crate::editor::session::Session;
use crate::editor::theme;
use crate::editor::viewport::orbit::Projection;
use crate::editor::viewport::pick;

/// In points: how near the pointer takes hold of a handle or of the line, and how far apart handles are meant to be.
const REACH: f32 = 7.0;
const APART: f32 = 70.0;

#[derive(Clone)]
pub struct ShownStroke {
    stroke: DrawnStroke,
    places: Vec<Vec3>,
    seen: Vec<Pos2>,
    /// How far along the line each point is, counted in handles.
    along: Vec<f32>,
}

pub struct Reshaping {
    /// As it was at the press.
    shown: ShownStroke,
    /// The point that was pressed.
    from: usize,
    /// What has been drawn over it, unless that point is a handle.
    over: Option<Vec<Pos2>>,
    /// Where the pointer was when the stroke last changed.
    last: Pos2,
}

impl ShownStroke {
    pub fn all(session: &Session, edit: &LiquidEdit, marks: &Marks, projection: &Projection) -> Vec<Self> {
        let strokes = edit.strokes(session);
        let shown = |(stroke, line): (DrawnStroke, &Vec<Vec3>)| {
            let places = stroke.places(line);
            let seen = places.iter().map(|place| projection.point(*place)).collect::<Option<Vec<_>>>()?;
            let mut along = vec![0.0];
            seen.windows(2).for_each(|pair| along.push(along[along.len() - 1] + pair[0].distance(pair[1])));
            let length = along[along.len() - 1].max(1.0);
            along.iter_mut().for_each(|own| *own *= (length / APART).round().clamp(2.0, 16.0) / length);
            Some(Self { stroke, places, seen, along })
        };
        let is_current = strokes.len() == marks.strokes.len();
        strokes.into_iter().zip(&marks.strokes).filter(|_| is_current).filter_map(shown).collect()
    }

    /// The points that are handles. The end of a closed stroke has none, since it lies by the start.
    fn handles(&self) -> Vec<usize> {
        let last = self.along[self.along.len() - 1].round() as usize;
        let point = |handle: usize| self.along.partition_point(|own| *own < handle as f32).min(self.along.len() - 1);
        let mut points = Vec::from_iter((0..last + usize::from(!self.stroke.is_closed)).map(point));
        points.dedup();
        points
    }

    fn nearest(&self, pointer: Pos2) -> usize {
        let gap = |index: &usize| self.seen[*index].distance(pointer);
        (0..self.seen.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }

    pub fn paint(&self, ui: &Ui, painter: &Painter, pointer: Pos2) {
        let closing = self.seen.first().filter(|_| self.stroke.is_closed);
        painter.add(Shape::line(self.seen.iter().chain(closing).copied().collect(), (1.5, theme::ACCENT)));
        for (at, number) in self.handles().into_iter().map(|point| self.seen[point]).zip(1..) {
            let rim = if at.distance(pointer) < REACH { Color32::WHITE } else { theme::ACCENT };
            painter.circle(at, 4.0, theme::CHROME, (1.5, rim));
            let name = format!("Handle {number} of {}", self.stroke.node);
            let mark = ui.interact(Rect::from_center_size(at, egui::Vec2::splat(8.0)), Id::new(&name), Sense::hover());
            mark.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, &name));
        }
    }

    /// What a press would start, if the pointer is on it.
    pub fn reshaping(&self, pointer: Pos2) -> Option<Reshaping> {
        let handle = self.handles().into_iter().find(|point| self.seen[*point].distance(pointer) < REACH);
        let is_on_line = self.seen.windows(2).any(|pair| pick::distance_to([pair[0], pair[1]], pointer) < REACH);
        let (from, over) = match handle {
            Some(point) => (point, None),
            None => (is_on_line.then(|| self.nearest(pointer))?, Some(vec![pointer])),
        };
        Some(Reshaping { shown: self.clone(), from, over, last: pointer })
    }

    /// The stroke's own point for a place on the screen, at the depth of one that it has.
    fn point_at(&self, at: Pos2, beside: usize, projection: &Projection) -> Vec2 {
        self.stroke.seen(projection.moved(self.places[beside], at)).truncate()
    }

    /// A handle takes the line along, as far as the handles beside it.
    fn pulled(&self, handle: usize, by: Vec2) -> Vec<Vec2> {
        let round = if self.stroke.is_closed { self.along[self.along.len() - 1] } else { f32::MAX };
        let pulled = |(point, along): (&Vec2, &f32)| {
            let away = (along - self.along[handle]).abs();
            *point + by * (0.5 + 0.5 * (std::f32::consts::PI * away.min(round - away).min(1.0)).cos())
        };
        self.stroke.points.iter().zip(&self.along).map(pulled).collect()
    }

    /// With `new` in place of what lies between two of its points. Of a closed one, the shorter way round goes.
    fn redrawn(&self, [from, to]: [usize; 2], mut new: Vec<Vec2>) -> Vec<Vec2> {
        let (old, first, last) = (&self.stroke.points, from.min(to), from.max(to));
        if to < from {
            new.reverse();
        }
        if self.stroke.is_closed && self.along[last] - self.along[first] > 0.5 * self.along[self.along.len() - 1] {
            return old[first + 1..last].iter().chain(new.iter().rev()).copied().collect();
        }
        [&old[..first], &new, &old[last + 1..]].concat()
    }
}

impl Reshaping {
    pub(super) fn follow(&mut self, hand: &mut Hand<'_>) {
        let (shown, from) = (&self.shown, self.from);
        let point_at = |at: Pos2| shown.point_at(at, from, hand.projection);
        let points = match &mut self.over {
            None => shown.pulled(from, point_at(hand.pointer) - shown.stroke.points[from]),
            Some(line) => {
                drawing::extend(line, hand);
                if line.len() < 3 {
                    return;
                }
                shown.redrawn([from, shown.nearest(hand.pointer)], line.iter().map(|at| point_at(*at)).collect())
            }
        };
        if shown.stroke.is_closed && hand.is_down {
            // An outline is simulated, which would not keep up with the pointer.
            let drawn = DrawnStroke { points, ..shown.stroke.clone() }.places(&shown.places);
            let line = drawn.into_iter().filter_map(|place| hand.projection.point(place)).collect();
            hand.painter.add(Shape::closed_line(line, (2.0, Color32::WHITE)));
        } else if hand.pointer.distance(self.last) > 0.5 {
            self.last = hand.pointer;
            hand.set(&shown.stroke.port, text_of(&points).as_str());
        }
    }
}
