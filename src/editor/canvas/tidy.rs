//! Lays nodes out from left to right, with few crossings.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{self, Pos2, Rect, Vec2, vec2};
use egui_graph::{LayoutNode, LayoutParams, NodeId};

use super::layout::{TITLE_BAR, rect_of};
use super::model::{Model, Side};
use crate::document::Resolved;
use crate::editor::session::Session;
use crate::{Annotation, Edit};

const MARGIN: f32 = 16.0;
/// Past this, finding few crossings would hold up the window.
const MOST_ARRANGED: usize = 1500;

pub fn frame_around(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min - vec2(MARGIN, TITLE_BAR + 24.0), rect.max + Vec2::splat(MARGIN))
}

/// The new rectangle of each of `cards`, with their top left corner at `corner`.
fn arranged(model: &Model, cards: &[usize], corner: Pos2) -> Vec<Rect> {
    let id = |card: usize| NodeId::from_u64(card as u64);
    let positions: Vec<Pos2> = if cards.len() > MOST_ARRANGED {
        let columns = cards.len().isqrt();
        (0..cards.len())
            .map(|place| Pos2::new((place % columns) as f32 * 210.0, (place / columns) as f32 * 150.0))
            .collect()
    } else {
        let nodes = cards.iter().map(|&index| {
            let card = &model.cards[index];
            let offsets = |side| (0..card.shown(side, false)).map(|pin| card.place_of(side, pin).y).collect();
            (
                id(index),
                LayoutNode::new(card.size(false))
                    .input_offsets(offsets(Side::Input))
                    .output_offsets(offsets(Side::Output)),
            )
        });
        let is_inside = |card| cards.binary_search(&card).is_ok();
        let wires = model.wires.iter().filter(|wire| is_inside(wire.from.card) && is_inside(wire.to.card));
        let edges = wires.map(|wire| ((id(wire.from.card), wire.from.index), (id(wire.to.card), wire.to.index)));
        let laid_out = egui_graph::layout(
            nodes,
            edges,
            LayoutParams::new(egui::Direction::LeftToRight).layer_gap(44.0).node_gap(28.0),
        );
        cards.iter().map(|&card| laid_out.get(&id(card)).copied().unwrap_or_default()).collect()
    };
    let offset = corner - Rect::from_points(&positions).min;
    let rect = |(&card, position): (&usize, Pos2)| {
        Rect::from_min_size((position + offset).round(), model.cards[card].size(false))
    };
    cards.iter().zip(positions).map(rect).collect()
}

fn moves(model: &Model, cards: &[usize], rects: &[Rect]) -> Vec<Edit> {
    let moved = cards.iter().map(|&card| &model.cards[card]).zip(rects);
    moved.map(|(card, rect)| Edit::MoveNode { node: card.name.clone(), position: rect.min.into() }).collect()
}

/// The corner of each block, in rows that make the whole about twice as wide as it is high.
fn in_rows(blocks: &[Rect], origin: Pos2) -> Vec<Pos2> {
    let width = (2.6 * blocks.iter().map(Rect::area).sum::<f32>()).sqrt();
    let (mut next, mut bottom) = (origin, origin.y);
    let place = |block: &Rect| {
        if next.x > origin.x && next.x + block.width() > origin.x + width {
            next = Pos2::new(origin.x, bottom + MARGIN);
        }
        bottom = bottom.max(next.y + block.height());
        let after = next + vec2(block.width() + MARGIN, 0.0);
        std::mem::replace(&mut next, after)
    };
    blocks.iter().map(place).collect()
}

/// The corner of each block, from left to right along the wires between them. `None` if there are no such wires.
fn along_wires(model: &Model, members: &[&[usize]], blocks: &[Rect], origin: Pos2) -> Option<Vec<Pos2>> {
    let id = |block: usize| NodeId::from_u64(block as u64);
    let mut block_of = vec![0; model.cards.len()];
    for (block, cards) in members.iter().enumerate() {
        cards.iter().for_each(|&card| block_of[card] = block);
    }
    let links = model.wires.iter().map(|wire| (block_of[wire.from.card], block_of[wire.to.card]));
    let links = BTreeSet::from_iter(links.filter(|(from, to)| from != to));
    if links.is_empty() || blocks.len() > MOST_ARRANGED {
        return None;
    }
    let node = |(block, rect): (usize, &Rect)| {
        let middle = vec![0.5 * rect.height()];
        (id(block), LayoutNode::new(rect.size()).input_offsets(middle.clone()).output_offsets(middle))
    };
    let laid_out = egui_graph::layout(
        blocks.iter().enumerate().map(node),
        links.into_iter().map(|(from, to)| ((id(from), 0), (id(to), 0))),
        LayoutParams::new(egui::Direction::LeftToRight).layer_gap(60.0).node_gap(MARGIN),
    );
    let corners = Vec::from_iter((0..blocks.len()).map(|block| laid_out.get(&id(block)).copied().unwrap_or_default()));
    let offset = origin - Rect::from_points(&corners).min;
    Some(corners.into_iter().map(|corner| (corner + offset).round()).collect())
}

/// Tidies several selected nodes, or else all. Then each frame's nodes stay together.
pub fn edits(model: &Model, session: &Session) -> Vec<Edit> {
    let mut selected: Vec<usize> = session.selected_nodes().filter_map(|name| model.index_of(name)).collect();
    selected.sort();
    let corner_of = |cards: &[usize]| {
        Rect::from_points(&cards.iter().map(|&card| model.cards[card].position).collect::<Vec<_>>()).min
    };
    if selected.len() > 1 {
        return moves(model, &selected, &arranged(model, &selected, corner_of(&selected)));
    }
    let (mut annotations, mut edits) = (session.graph().annotations.clone(), Vec::new());
    let mut loose: Vec<usize> = (0..model.cards.len()).collect();
    let origin = corner_of(&loose).min(Pos2::new(1e6, 1e6));
    let (mut frames, notes): (Vec<_>, Vec<_>) = annotations.iter_mut().partition(|annotation| annotation.is_frame);
    frames.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]).then(a.position[0].total_cmp(&b.position[0])));
    let mut blocks = Vec::new();
    for frame in frames {
        let framed: Vec<usize> =
            loose.extract_if(.., |card| rect_of(frame).contains(model.cards[*card].rect().center())).collect();
        blocks.push((Some(frame), framed));
    }
    blocks.extend((!loose.is_empty()).then_some((None, loose)));
    blocks.extend(notes.into_iter().map(|note| (Some(note), Vec::new())));
    let inside: Vec<Vec<Rect>> = blocks.iter().map(|(_, cards)| arranged(model, cards, Pos2::ZERO)).collect();
    let outline = |((annotation, _), rects): (&(Option<&mut Annotation>, _), &Vec<Rect>)| {
        let around = rects.iter().copied().reduce(Rect::union).map(frame_around);
        around.or(annotation.as_deref().map(rect_of)).unwrap_or(Rect::ZERO)
    };
    let outlines: Vec<Rect> = blocks.iter().zip(&inside).map(outline).collect();
    let (members, origin) =
        (Vec::from_iter(blocks.iter().map(|(_, cards)| &cards[..])), frame_around(Rect::from_pos(origin)).min);
    let corners = along_wires(model, &members, &outlines, origin).unwrap_or_else(|| in_rows(&outlines, origin));
    for (((annotation, cards), rects), (outline, corner)) in
        blocks.into_iter().zip(inside).zip(outlines.into_iter().zip(corners))
    {
        let rects: Vec<Rect> = rects.into_iter().map(|rect| rect.translate(corner - outline.min)).collect();
        edits.extend(moves(model, &cards, &rects));
        annotation.into_iter().for_each(|own| (own.position, own.size) = (corner.into(), outline.size().into()));
    }
    edits.extend((annotations != session.graph().annotations).then_some(Edit::SetAnnotations(annotations)));
    edits
}

/// A place below the others for each card that its file gives no position.
pub(super) fn places(model: &Model) -> Vec<(usize, Rect)> {
    let is_placed: Vec<bool> = model.source.graph.nodes().map(|node| node.position.is_some()).collect();
    let (placed, unplaced): (Vec<usize>, Vec<usize>) = (0..is_placed.len()).partition(|&card| is_placed[card]);
    if unplaced.is_empty() {
        return Vec::new();
    }
    let taken = placed.iter().map(|&card| model.cards[card].rect()).reduce(Rect::union);
    let rects = arranged(model, &unplaced, taken.map_or(Pos2::ZERO, |taken| taken.left_bottom() + vec2(0.0, 60.0)));
    unplaced.into_iter().zip(rects).collect()
}

/// The edits that give every node a position.
pub fn placing(resolved: &Arc<Resolved>) -> Vec<Edit> {
    if resolved.graph.nodes().all(|node| node.position.is_some()) {
        return Vec::new();
    }
    let model = Model::new(resolved.clone());
    let (cards, rects): (Vec<_>, Vec<_>) = places(&model).into_iter().unzip();
    moves(&model, &cards, &rects)
}
