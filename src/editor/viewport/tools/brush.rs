//! The brush that erases liquid.

use eframe::egui::{self, Color32, Key, Painter, Pos2, Ui};
use senrin_core::glam::Vec3;
use senrin_core::{NodeRole, PortRole};

use super::Hand;
use crate::editor::theme;
use crate::editor::viewport::pick;

/// The share of its radius that lies between one dab and the next.
const APART: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Brush {
    /// In points.
    radius: f32,
}

impl Default for Brush {
    fn default() -> Self {
        Self { radius: 16.0 }
    }
}

impl Brush {
    pub fn show(&mut self, ui: &Ui, painter: &Painter, pointer: Pos2) {
        for (key, factor) in [(Key::OpenBracket, 0.8), (Key::CloseBracket, 1.25)] {
            if ui.input(|input| input.key_pressed(key)) {
                self.radius = (self.radius * factor).clamp(4.0, 200.0);
            }
        }
        painter.circle_stroke(pointer, self.radius, (1.0, Color32::WHITE));
    }
}

pub struct Brushing {
    brush: Brush,
    path: Vec<Pos2>,
    /// All through the sheets, jets and drops under the path.
    thin: Vec<Vec3>,
    /// On the front of whatever is under it.
    front: Vec<Vec3>,
}

impl Brushing {
    pub fn new(brush: Brush) -> Self {
        Self { brush, path: Vec::new(), thin: Vec::new(), front: Vec::new() }
    }

    fn dab(&mut self, hand: &Hand<'_>, at: Pos2) {
        let (radius, eye, ray) = (self.brush.radius, hand.projection.camera.position(), hand.projection.ray(at));
        // A drop may be smaller than the brush.
        let rim = (0..6).map(|turn| at + 0.7 * radius * egui::Vec2::angled(turn as f32 * std::f32::consts::TAU / 6.0));
        for sample in rim.chain([at]) {
            let depths = pick::thin_depths(hand.mesh, hand.projection, sample);
            let middles = depths.chunks_exact(2).map(|pair| pair[0].midpoint(pair[1]));
            for place in depths.iter().copied().chain(middles).map(|depth| eye + ray * depth) {
                let near = 0.9 * APART * radius * hand.projection.metres_per_point(place);
                if self.thin.iter().all(|other| other.distance(place) > near) {
                    self.thin.push(place);
                }
            }
        }
        self.front.extend(pick::surface(hand.mesh, hand.projection, at).map(|hit| hit.source));
        self.path.push(at);
    }

    pub(super) fn follow(&mut self, hand: &mut Hand<'_>) {
        let (radius, step) = (self.brush.radius, APART * self.brush.radius);
        while self.path.last().is_none_or(|last| last.distance(hand.pointer) > step) {
            let at = self.path.last().map_or(hand.pointer, |last| *last + step * (hand.pointer - *last).normalized());
            self.dab(hand, at);
        }
        self.path.iter().for_each(|at| _ = hand.painter.circle_filled(*at, radius, theme::ERROR.gamma_multiply(0.15)));
        if hand.is_down {
            return;
        }
        // A brush over a splash passes over the pool behind it too.
        let dabs = if self.thin.is_empty() { &self.front } else { &self.thin };
        let dabs = Vec::from_iter(dabs.iter().map(|dab| hand.projection.rounded(*dab)));
        let Some(first) = dabs.first() else {
            return hand.session.inform("Brush over the liquid that should go. The middle button or Alt orbits.");
        };
        let metres = hand.projection.rounded(first.with_x(radius * hand.projection.metres_per_point(*first))).x;
        let text = Vec::from_iter(dabs.iter().map(|dab| format!("{},{},{}", dab.x, dab.y, dab.z))).join(" ");
        hand.add(
            NodeRole::Erase,
            "erase",
            &[(PortRole::Dabs, text.as_str().into()), (PortRole::BrushRadius, metres.into())],
        );
    }
}
