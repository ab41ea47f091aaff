//! Where everything is on the screen in this frame, drags included, and what lies under a point.

use eframe::egui::emath::TSTransform;
use eframe::egui::epaint::CubicBezierShape;
use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use super::model::{Card, FOOTER, HEADER, Model, PinId, ROW, Side, Wire, within_reach};
use crate::Annotation;

/// Below this zoom a card is only its name, and its pins show only under the pointer.
pub const DETAIL_ZOOM: f32 = 0.42;
pub const TITLE_BAR: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Pin(PinId),
    Card(usize),
    /// The flag that sends a card to the viewport.
    Eye(usize),
    /// Opens or closes a card.
    Footer(usize),
    Annotation(usize),
    Corner(usize),
    Nothing,
}

pub struct Layout<'a> {
    pub model: &'a Model,
    pub screen_from_graph: TSTransform,
    /// On the screen, for each card and each annotation.
    pub cards: Vec<Rect>,
    pub annotations: Vec<Rect>,
    pub is_open: Vec<bool>,
    /// The cards in view, from the back to the front.
    pub visible: Vec<usize>,
}

pub fn rect_of(annotation: &Annotation) -> Rect {
    Rect::from_min_size(within_reach(annotation.position), within_reach(annotation.size).to_vec2())
}

/// A wire leaves to the right and arrives from the left. One that runs backwards goes round by straight lanes.
pub fn wire_path(from: Pos2, to: Pos2, zoom: f32) -> Vec<Pos2> {
    let span = to - from;
    if span.x < -8.0 * zoom {
        let is_near = span.y.abs() < 95.0 * zoom;
        let lane = if is_near { from.y.max(to.y) + 52.0 * zoom } else { from.y.max(to.y) - 60.0 * zoom };
        let (right, left) = (from.x + 12.0 * zoom, to.x - 12.0 * zoom);
        let corners = [from, pos2(right, from.y), pos2(right, lane), pos2(left, lane), pos2(left, to.y), to];
        return rounded(&corners, 11.0 * zoom);
    }
    let handle = vec2((0.5 * span.x.max(0.0) + 0.08 * span.y.abs()).min(180.0 * zoom), 0.0);
    let curve = CubicBezierShape::from_points_stroke(
        [from, from + handle, to - handle, to],
        false,
        Color32::TRANSPARENT,
        Stroke::NONE,
    );
    curve.flatten(Some(0.15))
}

fn rounded(corners: &[Pos2], radius: f32) -> Vec<Pos2> {
    let steps = (radius as usize).clamp(1, 6);
    let bends = corners.windows(3).flat_map(|around| {
        let [start, end] = [around[0], around[2]].map(|next| around[1] + radius * (next - around[1]).normalized());
        (0..=steps)
            .map(move |step| step as f32 / steps as f32)
            .map(move |t| start.lerp(around[1], t).lerp(around[1].lerp(end, t), t))
    });
    corners.first().copied().into_iter().chain(bends).chain(corners.last().copied()).collect()
}

/// From `point` to the nearest place on the segment between `ends`.
fn offset_to(ends: &[Pos2], point: Pos2) -> Vec2 {
    let along = ends[1] - ends[0];
    ends[0] + along * ((point - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0) - point
}

impl Layout<'_> {
    pub fn zoom(&self) -> f32 {
        self.screen_from_graph.scaling
    }

    pub fn is_detailed(&self) -> bool {
        self.zoom() >= DETAIL_ZOOM
    }

    pub fn pin(&self, pin: PinId) -> Pos2 {
        self.cards[pin.card].min + self.model.cards[pin.card].place_of(pin.side, pin.index) * self.zoom()
    }

    pub fn shown_pins(&self, card: usize, side: Side) -> impl Iterator<Item = PinId> + use<> {
        (0..self.model.cards[card].shown(side, self.is_open[card])).map(move |index| PinId { card, side, index })
    }

    pub fn eye(&self, card: usize) -> Rect {
        let side = HEADER * self.zoom();
        Rect::from_min_size(self.cards[card].right_top() - vec2(side, 0.0), Vec2::splat(side))
    }

    pub fn footer(&self, card: usize) -> Rect {
        self.cards[card].with_min_y(self.cards[card].bottom() - FOOTER * self.zoom())
    }

    pub fn hit(&self, pointer: Pos2) -> Hit {
        let reach = vec2((10.0 * self.zoom()).max(8.0), 0.5 * ROW * self.zoom());
        for &card in self.visible.iter().rev().filter(|&&card| self.cards[card].expand2(reach).contains(pointer)) {
            let mut pins = [Side::Input, Side::Output].into_iter().flat_map(|side| self.shown_pins(card, side));
            let pin = pins.find(|&pin| Rect::from_center_size(self.pin(pin), 2.0 * reach).contains(pointer));
            let Card { inputs, always_shown, is_reroute, .. } = &self.model.cards[card];
            let toggle = self.footer(card).with_max_x(self.cards[card].left() + 30.0 * self.zoom());
            match pin {
                _ if *is_reroute && self.cards[card].shrink2(vec2(6.0 * self.zoom(), -3.0)).contains(pointer) => {
                    return Hit::Card(card);
                }
                Some(pin) if self.is_detailed() => return Hit::Pin(pin),
                _ if let Some(pin) = self.small_pin_at(card, pointer) => return Hit::Pin(pin),
                _ if self.is_detailed() && self.eye(card).contains(pointer) => return Hit::Eye(card),
                _ if self.is_detailed() && inputs.len() > *always_shown && toggle.contains(pointer) => {
                    return Hit::Footer(card);
                }
                _ if self.cards[card].contains(pointer) => return Hit::Card(card),
                _ => {}
            }
        }
        let annotations = self.model.source.graph.annotations.iter().zip(&self.annotations).enumerate();
        let mut hits = annotations.rev().filter(|(_, (_, rect))| rect.contains(pointer)).filter_map(
            |(index, (annotation, rect))| {
                // A box selection can start inside a frame.
                let is_on_body = !annotation.is_frame || pointer.y < rect.top() + (TITLE_BAR * self.zoom()).max(14.0);
                if (rect.max - pointer).max_elem() < 14.0 {
                    Some(Hit::Corner(index))
                } else {
                    is_on_body.then_some(Hit::Annotation(index))
                }
            },
        );
        hits.next().unwrap_or(Hit::Nothing)
    }

    /// Pins that are too small to aim at are picked along the sides of their card, unless that would leave no middle.
    fn small_pin_at(&self, card: usize, pointer: Pos2) -> Option<PinId> {
        const REACH: f32 = 5.0;
        if self.is_detailed() || self.cards[card].width() < 5.0 * REACH {
            return None;
        }
        let pins = [Side::Input, Side::Output].into_iter().flat_map(|side| self.shown_pins(card, side));
        let beside = pins.filter(|&pin| (self.pin(pin).x - pointer.x).abs() <= REACH);
        beside.min_by(|&a, &b| self.pin(a).distance(pointer).total_cmp(&self.pin(b).distance(pointer)))
    }

    /// The pin on `side` of a card whose row the pointer is in.
    pub fn row_at(&self, card: usize, side: Side, pointer: Pos2) -> Option<PinId> {
        let is_level = |pin: &PinId| (self.pin(*pin).y - pointer.y).abs() <= 0.5 * ROW * self.zoom();
        self.shown_pins(card, side).find(is_level).filter(|_| self.is_detailed())
    }

    pub fn wire_at(&self, pointer: Pos2) -> Option<Wire> {
        self.wires_through(Rect::from_center_size(pointer, Vec2::splat(10.0))).first().copied()
    }

    /// Of the wires that pass through `rect`, the nearest to its centre first.
    pub fn wires_through(&self, rect: Rect) -> Vec<Wire> {
        let near = self.model.wires.iter().filter_map(|&wire| {
            let (from, to) = (self.pin(wire.from), self.pin(wire.to));
            let is_near = Rect::from_two_pos(from, to).expand(60.0 * self.zoom()).intersects(rect);
            let points = is_near.then(|| wire_path(from, to, self.zoom()))?;
            let offsets = points.windows(2).map(|ends| offset_to(ends, rect.center()));
            Some((
                offsets.filter(|&offset| rect.contains(rect.center() + offset)).map(Vec2::length).reduce(f32::min)?,
                wire,
            ))
        });
        let mut near: Vec<(f32, Wire)> = near.collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().map(|(_, wire)| wire).collect()
    }
}

impl Hit {
    pub fn card(self) -> Option<usize> {
        match self {
            Self::Pin(PinId { card, .. }) | Self::Card(card) | Self::Eye(card) | Self::Footer(card) => Some(card),
            Self::Annotation(_) | Self::Corner(_) | Self::Nothing => None,
        }
    }
}
