//! Draws a new stroke, which the liquid follows meanwhile, or an outline for it to fill.

use eframe::egui::{Pos2, Shape};
use senrin_core::{NodeRole, PortRole};

use super::Hand;
use crate::editor::liquid_edit::text_of;
use crate::editor::session::ports::Port;
use crate::editor::theme;
use crate::editor::viewport::pick;

/// In points: how far apart a stroke is sampled, how near the liquid one of its ends must be, and how long it is before
/// the liquid follows.
pub const STEP: f32 = 4.0;
const REACH: f32 = 40.0;
const SHORTEST: f32 = 24.0;
/// A stroke whose ends are within this share of its length is an outline.
const CLOSING: f32 = 0.1;

pub struct Drawing {
    line: Vec<Pos2>,
    is_outline: bool,
    /// Of its node, once it has one.
    port: Option<Port>,
}

/// Returns whether the line grew.
pub fn extend(line: &mut Vec<Pos2>, hand: &Hand<'_>) -> bool {
    let grows = line[line.len() - 1].distance(hand.pointer) > if hand.is_down { STEP } else { 0.5 };
    line.extend(grows.then_some(hand.pointer));
    hand.painter.add(Shape::line(line.clone(), (2.5, theme::ACCENT)));
    grows
}

impl Drawing {
    pub fn new(pointer: Pos2, is_outline: bool) -> Self {
        Self { line: vec![pointer], is_outline, port: None }
    }

    pub(super) fn follow(&mut self, hand: &mut Hand<'_>) {
        let has_grown = extend(&mut self.line, hand);
        let [first, _, .., last] = *self.line else { return };
        let length: f32 = self.line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        // An outline is simulated, which would not keep up with the pointer.
        if hand.is_down && (!has_grown || self.is_outline || length < SHORTEST) {
            return;
        }
        let is_closed = self.is_outline || !hand.is_down && first.distance(last) < CLOSING * length;
        let points = text_of(&Vec::from_iter(self.line.iter().map(|at| hand.projection.slopes(*at))));
        let is_on_liquid = |end: Pos2| pick::is_near(hand.mesh, hand.projection, end, REACH);
        match &self.port {
            Some(port) => {
                hand.set(port, points.as_str());
                let closing = hand.edit.strokes(hand.session).pop().filter(|_| is_closed);
                closing.inspect(|stroke| hand.set(&stroke.closed_port, true));
            }
            None if is_closed || is_on_liquid(first) || !hand.is_down && is_on_liquid(last) => {
                let camera = &hand.projection.camera;
                let mut values = vec![
                    (PortRole::StrokeUpright, true.into()),
                    (PortRole::StrokePoints, points.as_str().into()),
                    (PortRole::StrokeEye, camera.position().into()),
                    (PortRole::StrokeDirection, camera.forward().into()),
                ];
                values.extend(is_closed.then(|| (PortRole::StrokeClosed, true.into())));
                self.port = hand.add(NodeRole::Stroke, if is_closed { "shape" } else { "stroke" }, &values);
            }
            None if hand.is_down => {}
            None => hand.session.complain("The stroke misses the liquid. Start or end it on the surface."),
        }
    }
}
