//! Where everything is on the screen in this frame, drags included, and what lies under a point.

use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::model::{Card, FOOTER, HEADER, Model, PinId, ROW, Side, Wire};
use crate::Annotation;

/// Below this zoom a card is only its name, and its pins cannot be picked.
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
    Rect::from_min_size(annotation.position.into(), annotation.size.into())
}

/// A wire leaves to the right and arrives from the left.
pub fn wire_path(from: Pos2, to: Pos2, zoom: f32) -> Vec<Pos2> {
    let span = to - from;
    let reach = if span.x > 0.0 { 0.5 * span.x + 0.1 * span.y.abs() } else { 50.0 * zoom - 0.2 * span.x };
    let handle = vec2(reach.min(180.0 * zoom), 0.0);
    let [a, b, c, d] = [from, from + handle, to - handle, to].map(Pos2::to_vec2);
    let steps = (span.length().sqrt() * 1.3).clamp(2.0, 48.0) as usize;
    let at =
        |t: f32| (a * (1.0 - t).powi(3) + (b * (1.0 - t) + c * t) * (3.0 * t * (1.0 - t)) + d * t.powi(3)).to_pos2();
    (0..=steps).map(|step| at(step as f32 / steps as f32)).collect()
}

impl Layout<'_> {
    pub fn zoom(&self) -> f32 {
        self.screen_from_graph.scaling
    }

    pub fn is_detailed(&self) -> bool {
        self.zoom() >= DETAIL_ZOOM
    }

    pub fn pin(&self, pin: PinId) -> Pos2 {
        self.cards[pin.card].min + Card::pin_offset(pin.side, pin.index) * self.zoom()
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
            let Card { inputs, always_shown, .. } = &self.model.cards[card];
            let toggle = self.footer(card).with_max_x(self.cards[card].left() + 30.0 * self.zoom());
            match pin {
                Some(pin) if self.is_detailed() => return Hit::Pin(pin),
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

    /// The pin on `side` of a card whose row the pointer is in.
    pub fn row_at(&self, card: usize, side: Side, pointer: Pos2) -> Option<PinId> {
        let is_level = |pin: &PinId| (self.pin(*pin).y - pointer.y).abs() <= 0.5 * ROW * self.zoom();
        self.shown_pins(card, side).find(is_level).filter(|_| self.is_detailed())
    }

    /// Of the wires that pass through `rect`, the nearest to its centre first.
    pub fn wires_through(&self, rect: Rect) -> Vec<Wire> {
        let near = self.model.wires.iter().filter_map(|&wire| {
            let (from, to) = (self.pin(wire.from), self.pin(wire.to));
            let points = Rect::from_two_pos(from, to).intersects(rect).then(|| wire_path(from, to, self.zoom()))?;
            let distances =
                points.into_iter().filter(|&point| rect.contains(point)).map(|point| point.distance(rect.center()));
            Some((distances.reduce(f32::min)?, wire))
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
