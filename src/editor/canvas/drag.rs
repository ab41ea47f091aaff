//! Drags on the canvas. Each changes the document once, when it ends.

use std::collections::HashSet;

use eframe::egui::{Key, PointerButton, Pos2, Rect, Response, Vec2, vec2};

use super::Canvas;
use super::layout::{Hit, Layout, rect_of};
use super::model::{Model, PinId, Side, Wire, best_fit};
use super::search::{LooseEnd, Search};
use crate::editor::session::ports::bind;
use crate::editor::session::{Item, Session};
use crate::{Binding, Edit};

const SMALLEST_ANNOTATION: Vec2 = vec2(90.0, 40.0);
/// Points a second, for each point that the pointer is past the panel's edge.
const EDGE_PAN_RATE: f32 = 6.0;

/// Positions are in the graph's space.
pub enum Drag {
    /// From this point of the screen.
    Pan(Pos2),
    Box {
        from: Pos2,
        to: Pos2,
    },
    Move {
        cards: Vec<usize>,
        annotations: Vec<usize>,
        from: Pos2,
        offset: Vec2,
        into: Option<Insertion>,
    },
    Resize {
        annotation: usize,
        corner: Pos2,
    },
    Wire(LooseWire),
}

pub struct LooseWire {
    pub held: PinId,
    /// The input that the wire was pulled off.
    pub lifted: Option<PinId>,
    pub end: Pos2,
    /// The card under the pointer, which opens to offer all its pins.
    over: Option<usize>,
    pub target: Option<PinId>,
}

/// A card's place in a wire.
#[derive(Clone, Copy)]
pub struct Insertion {
    pub wire: Wire,
    input: PinId,
    output: PinId,
}

fn connect(model: &Model, from: PinId, to: PinId) -> Edit {
    let ((source, output), (node, port)) = (model.names(from), model.names(to));
    bind(node, port, Some(Binding::wire(source, output)))
}

fn opposite(side: Side) -> Side {
    if side == Side::Input { Side::Output } else { Side::Input }
}

/// Only a card with no wires is inserted, so that tidying never rewires.
fn insertion(layout: &Layout<'_>, card: usize) -> Option<Insertion> {
    let (model, own) = (layout.model, &layout.model.cards[card]);
    if own.inputs.iter().chain(&own.outputs).any(|pin| pin.is_wired) {
        return None;
    }
    layout.wires_through(layout.cards[card]).into_iter().find_map(|wire| {
        let fit =
            |side, other| best_fit(own.pins(side), side, model.pin(other)).map(|index| PinId { card, side, index });
        Some(Insertion { wire, input: fit(Side::Input, wire.from)?, output: fit(Side::Output, wire.to)? })
    })
}

/// Keeps an inserted card clear of the wire's source, and pushes all that is downstream clear of it.
fn make_room(model: &Model, rects: &mut [Rect], into: &Insertion) {
    const GAP: f32 = 36.0;
    let (source, card, target) = (into.wire.from.card, into.input.card, into.wire.to.card);
    if rects[target].left() < rects[source].right() {
        return;
    }
    let clearing = |left: Rect, right: Rect| vec2((left.right() + GAP - right.left()).max(0.0), 0.0);
    rects[card] = rects[card].translate(clearing(rects[source], rects[card]));
    let (push, mut downstream, mut next) =
        (clearing(rects[card], rects[target]), HashSet::from([target]), vec![target]);
    while let Some(card) = next.pop() {
        rects[card] = rects[card].translate(push);
        let readers = model.wires.iter().filter(|wire| wire.from.card == card).map(|wire| wire.to.card);
        next.extend(readers.filter(|&reader| downstream.insert(reader)));
    }
}

/// The cards and annotations that are selected, or lie in a selected frame.
pub(super) fn taken_along(model: &Model, session: &Session) -> (Vec<usize>, Vec<usize>) {
    let all = &session.graph().annotations;
    let is_chosen = |index: &usize| session.selection.contains(&Item::Annotation(*index));
    let frames: Vec<Rect> =
        (0..all.len()).filter(|i| is_chosen(i) && all[*i].is_frame).map(|i| rect_of(&all[i])).collect();
    let is_framed = |rect: Rect| frames.iter().any(|frame| frame.contains(rect.center()) && frame.area() > rect.area());
    let is_taken = |card: &usize| {
        let card = &model.cards[*card];
        session.selection.contains(&Item::Node(card.name.clone())) || is_framed(card.rect())
    };
    let annotations = (0..all.len()).filter(|index| is_chosen(index) || is_framed(rect_of(&all[*index]))).collect();
    ((0..model.cards.len()).filter(is_taken).collect(), annotations)
}

impl Drag {
    fn begin(response: &Response, layout: &Layout<'_>, session: &mut Session) -> Option<Self> {
        let (origin, modifiers) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
        let (model, from) = (layout.model, layout.screen_from_graph.inverse() * origin?);
        if !response.drag_started_by(PointerButton::Primary) || modifiers.alt {
            return origin.map(Self::Pan);
        }
        let item = match layout.hit(origin?) {
            Hit::Nothing => return Some(Self::Box { from, to: from }),
            Hit::Corner(annotation) => return Some(Self::Resize { annotation, corner: from }),
            Hit::Pin(pin) => {
                let wire = model.wires.iter().find(|wire| wire.to == pin);
                let (held, lifted) = (wire.map_or(pin, |wire| wire.from), wire.map(|wire| wire.to));
                return Some(Self::Wire(LooseWire { held, lifted, end: from, over: None, target: None }));
            }
            Hit::Annotation(index) => Item::Annotation(index),
            Hit::Card(card) | Hit::Eye(card) | Hit::Footer(card) => Item::Node(model.cards[card].name.clone()),
        };
        if !session.selection.contains(&item) && !modifiers.shift {
            session.selection.clear();
        }
        session.selection.insert(item);

        let (cards, annotations) = taken_along(model, session);
        Some(Self::Move { cards, annotations, from, offset: Vec2::ZERO, into: None })
    }

    fn follow(&mut self, layout: &Layout<'_>, pointer: Pos2) {
        let place = layout.screen_from_graph.inverse() * pointer;
        match self {
            Self::Pan(_) => {}
            Self::Box { to, .. } | Self::Resize { corner: to, .. } => *to = place.round(),
            Self::Move { cards, annotations, from, offset, into } => {
                *offset = (place - *from).round();
                *into = if let ([card], []) = (&cards[..], &annotations[..]) { insertion(layout, *card) } else { None };
            }
            Self::Wire(wire) => {
                let (side, held) = (opposite(wire.held.side), layout.model.pin(wire.held));
                (wire.end, wire.over) = (place, layout.hit(pointer).card().filter(|&card| card != wire.held.card));
                wire.target = wire.over.and_then(|card| {
                    let pins = layout.model.cards[card].pins(side);
                    let best = best_fit(pins, side, held).map(|index| PinId { card, side, index });
                    // A pin that does not fit can still be aimed at, so that the drop can say why not.
                    let is_meant = |row: &PinId| {
                        layout.hit(pointer) == Hit::Pin(*row)
                            || best_fit(&pins[row.index..=row.index], side, held).is_some()
                    };
                    let row = layout.row_at(card, side, pointer);
                    row.filter(is_meant).or(best).or(row).or((!pins.is_empty()).then_some(PinId {
                        card,
                        side,
                        index: 0,
                    }))
                });
            }
        }
    }

    /// Returns the end of a wire that was dropped on nothing.
    fn finish(self, layout: &Layout<'_>, session: &mut Session, extends: bool) -> Option<LooseEnd> {
        let model = layout.model;
        let mut cards: Vec<Rect> = model.cards.iter().map(|card| card.rect()).collect();
        let mut rects: Vec<Rect> = session.graph().annotations.iter().map(rect_of).collect();
        self.displace(&mut cards, &mut rects);
        let mut annotations = session.graph().annotations.clone();
        annotations
            .iter_mut()
            .zip(&rects)
            .for_each(|(own, rect)| (own.position, own.size) = (rect.min.into(), rect.size().into()));
        let mut edits: Vec<Edit> = (annotations != session.graph().annotations)
            .then_some(Edit::SetAnnotations(annotations))
            .into_iter()
            .collect();
        match self {
            Self::Pan(_) | Self::Resize { .. } => {}
            Self::Box { from, to } => {
                let area = Rect::from_two_pos(from, to);
                let touched = model
                    .cards
                    .iter()
                    .filter(|card| area.intersects(card.rect()))
                    .map(|card| Item::Node(card.name.clone()));
                let enclosed = (0..rects.len()).filter(|&index| area.contains_rect(rects[index])).map(Item::Annotation);
                session.selection.retain(|_| extends);
                session.selection.extend(enclosed.chain(touched));
            }
            Self::Move { into, .. } => {
                into.inspect(|into| make_room(model, &mut cards, into));
                let moved = model.cards.iter().zip(&cards).filter(|(card, rect)| rect.min != card.position);
                edits.extend(
                    moved.map(|(card, rect)| Edit::MoveNode { node: card.name.clone(), position: rect.min.into() }),
                );
                if let Some(Insertion { wire, input, output }) = into {
                    let wiring = [connect(model, wire.from, input), connect(model, output, wire.to)];
                    if session.edit(edits.iter().cloned().chain(wiring)) {
                        return None;
                    }
                }
            }
            Self::Wire(LooseWire { lifted, target, .. }) if lifted.is_some() && lifted == target => {}
            Self::Wire(LooseWire { held, lifted: None, over: None, .. }) => {
                let (node, _) = model.names(held);
                return Some(LooseEnd {
                    node: node.to_owned(),
                    side: held.side,
                    pin: model.pin(held).clone(),
                    at: layout.pin(held),
                });
            }
            Self::Wire(LooseWire { held, lifted, target, .. }) => {
                edits.extend(lifted.map(|pin| model.names(pin)).map(|(node, port)| bind(node, port, None)));
                edits.extend(target.map(|pin| {
                    if pin.side == Side::Input { connect(model, held, pin) } else { connect(model, pin, held) }
                }));
            }
        }
        if !edits.is_empty() {
            session.edit(edits);
        }
        None
    }

    pub fn peeked(&self) -> Option<usize> {
        if let Self::Wire(wire) = self { wire.over.filter(|_| wire.held.side == Side::Output) } else { None }
    }

    pub fn displace(&self, card_rects: &mut [Rect], annotation_rects: &mut [Rect]) {
        match self {
            Self::Move { cards, annotations, offset, .. } => {
                cards.iter().for_each(|&card| card_rects[card] = card_rects[card].translate(*offset));
                annotations
                    .iter()
                    .for_each(|&index| annotation_rects[index] = annotation_rects[index].translate(*offset));
            }
            Self::Resize { annotation, corner } => {
                let rect = &mut annotation_rects[*annotation];
                rect.max = corner.max(rect.min + SMALLEST_ANNOTATION);
            }
            Self::Pan(_) | Self::Box { .. } | Self::Wire(_) => {}
        }
    }

    /// How far the view moves in this frame. Other drags move it when they pass the panel's edge.
    pub fn pan(&mut self, response: &Response) -> Vec2 {
        let Some(pointer) = response.interact_pointer_pos() else { return Vec2::ZERO };
        let past_edge = response.rect.clamp(pointer) - pointer;
        match self {
            Self::Pan(last) => pointer - std::mem::replace(last, pointer),
            _ if past_edge == Vec2::ZERO => Vec2::ZERO,
            _ => {
                response.ctx.request_repaint();
                past_edge * EDGE_PAN_RATE * response.ctx.input(|input| input.stable_dt.min(0.1))
            }
        }
    }
}

impl Canvas {
    pub(super) fn follow_drag(&mut self, response: &Response, layout: &Layout<'_>, session: &mut Session) {
        let (is_escaped, extends) = response.ctx.input(|input| (input.key_pressed(Key::Escape), input.modifiers.shift));
        if response.drag_started() {
            self.drag = Drag::begin(response, layout, session);
        }
        let Some(mut drag) = self.drag.take().filter(|_| !is_escaped) else { return };
        let Some(pointer) = response.interact_pointer_pos() else { return };
        drag.follow(layout, pointer);
        if response.ctx.input(|input| input.pointer.delta() != Vec2::ZERO) || response.drag_stopped() {
            response.ctx.request_repaint();
        }
        let inserts = response.drag_stopped() && matches!(drag, Drag::Move { into: Some(_), .. });
        let showed_all = layout.cards.iter().all(|card| response.rect.contains_rect(*card));
        if !response.drag_stopped() {
            self.drag = Some(drag);
        } else if let Some(end) = drag.finish(layout, session, extends).filter(|_| response.rect.contains(pointer)) {
            let place = (layout.screen_from_graph.inverse() * pointer).round();
            self.search = Some(Search::new(session, pointer, place, Some(end)));
        }
        if inserts && showed_all {
            let all = super::bounds(&self.model(session), None);
            self.view.take_if(|_| all.is_some_and(|all| !response.rect.contains_rect(layout.screen_from_graph * all)));
        }
    }
}
