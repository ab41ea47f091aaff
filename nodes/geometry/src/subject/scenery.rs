//! Floors, backdrops and skies: large, plain pieces, with something smaller on them or in them.

use glam::{DMat3, Vec3};
use senrin_core::Bounds;

use super::piece::{Piece, around};

/// What each piece is, if it is scenery.
pub fn find(pieces: &[Piece]) -> Vec<Option<&'static str>> {
    let Some(whole) = around(pieces) else { return Vec::new() };
    let is_large = |piece: &Piece| piece.size() > 0.45 * whole.size().length();
    let suspects =
        Vec::from_iter(pieces.iter().map(|piece| is_large(piece) && (is_plain(piece) || is_shell(piece, &whole))));
    let others = || pieces.iter().zip(&suspects).filter(|own| !own.1).map(|own| own.0);
    let Some(subject) = around(others()) else { return on_one_floor(pieces, &suspects) };
    let has_floor = pieces.iter().zip(&suspects).any(|(piece, &is_suspect)| is_suspect && is_floor(piece, &subject));
    // Under a wide sky, even a floor does not count as large.
    let is_ground = |piece: &Piece| thin_axis(piece) == Some(2) && piece.size() > 0.9 * subject.size().length();
    let above_ground = around(others().filter(|piece| !is_ground(piece))).unwrap_or(subject);
    let judge = |(piece, &is_suspect): (&Piece, &bool)| match () {
        _ if !is_suspect => None,
        _ if is_floor(piece, &subject) => Some("a floor"),
        _ if is_wall(piece, &subject, has_floor) || is_page(piece, &whole, &subject) => Some("a backdrop"),
        _ if surrounds(piece, &above_ground) => Some("the surroundings"),
        _ => None,
    };
    pieces.iter().zip(&suspects).map(judge).collect()
}

/// Where every piece is large and plain, as a crate on a sheet is, each is judged against all the others.
fn on_one_floor(pieces: &[Piece], suspects: &[bool]) -> Vec<Option<&'static str>> {
    const MOST_COMPARED: usize = 64;
    let judge = |index: usize| {
        let others =
            (pieces.len() <= MOST_COMPARED).then(|| around(pieces[..index].iter().chain(&pieces[index + 1..])))??;
        (suspects[index] && is_floor(&pieces[index], &others)).then_some("a floor")
    };
    (0..pieces.len()).map(judge).collect()
}

/// Thin, or bent only one way, as a studio's sweep is, and with no more surface than such a sheet has.
fn is_plain(piece: &Piece) -> bool {
    let (size, DMat3 { x_axis, y_axis, .. }) = (piece.bounds.size(), piece.facing);
    let box_area = f64::from(2.0 * size.dot(Vec3::new(size.y, size.z, size.x)));
    let is_sweep = x_axis.x.min(y_axis.y) < 0.02 * piece.area && piece.area < 0.45 * box_area;
    (thin_axis(piece).is_some() && piece.area > 0.15 * box_area) || is_sweep
}

/// It takes in everything, as a room or a dome does.
fn is_shell(piece: &Piece, whole: &Bounds) -> bool {
    piece.bounds.size().cmpge(0.9 * whole.size()).all()
}

fn thin_axis(piece: &Piece) -> Option<usize> {
    let (size, axis) = (piece.bounds.size(), piece.bounds.size().min_position());
    (size[axis] < 0.15 * size[(axis + 1) % 3].min(size[(axis + 2) % 3])).then_some(axis)
}

/// The share of the piece that the subject covers, seen along an axis. `None` if the subject's middle is not over it.
fn covered(piece: &Piece, subject: &Bounds, axis: usize) -> Option<f32> {
    let share = |across: usize| {
        let is_over = (piece.bounds.min[across]..=piece.bounds.max[across]).contains(&subject.center()[across]);
        is_over.then(|| subject.size()[across] / piece.bounds.size()[across])
    };
    Some(share((axis + 1) % 3)? * share((axis + 2) % 3)?)
}

/// Something that stands on a floor has some height, as the letters on a coin do not. An island in a wide sea need not.
fn is_floor(piece: &Piece, subject: &Bounds) -> bool {
    let Some(share) = covered(piece, subject, 2).filter(|_| thin_axis(piece) == Some(2)) else { return false };
    let (height, is_sheet) = (subject.size().z, piece.bounds.size().z < 1e-3 * piece.size());
    let rises_from_it = subject.max.z > piece.bounds.max.z + 0.5 * height;
    let stands_on_it = subject.min.z > piece.bounds.min.z - 0.3 * height && height > 0.08 * subject.size().length();
    rises_from_it && share < if is_sheet { 0.95 } else { 0.5 } && (stands_on_it || (is_sheet && share < 0.1))
}

/// It is a floor too if the model is not upright. A thick one alone is likelier to be a door or a sign.
fn is_wall(piece: &Piece, subject: &Bounds, has_floor: bool) -> bool {
    let Some(axis) = thin_axis(piece).filter(|&axis| axis != 2 || has_floor) else { return false };
    let (depth, middle) = (subject.size()[axis], piece.bounds.center()[axis]);
    let is_to_one_side = subject.min[axis] > middle - 0.2 * depth || subject.max[axis] < middle + 0.2 * depth;
    (has_floor || piece.bounds.size()[axis] < 1e-3 * piece.size())
        && is_to_one_side
        && depth > 0.08 * subject.size().length()
        && covered(piece, subject, axis).is_some_and(|share| share < 0.5)
}

/// The rectangle behind a flat drawing, from which the drawing has been cut.
fn is_page(piece: &Piece, whole: &Bounds, subject: &Bounds) -> bool {
    let margins = (subject.min - piece.bounds.min).min(piece.bounds.max - subject.max);
    let is_flat = whole.size().min_element() <= 1e-6 * piece.size();
    is_flat && margins.cmpgt(Vec3::splat(1e-3 * piece.size())).bitmask().count_ones() == 2 && piece.fills_corners
}

/// Whatever is inside a closed thing of its own size, as an engine in a car, is no subject. Nor is a detail on its surface.
fn surrounds(piece: &Piece, subject: &Bounds) -> bool {
    let (reach, size) = (piece.bounds.size(), subject.size());
    let is_central =
        ((subject.center() - piece.bounds.center()).abs() + 0.5 * size).truncate().cmplt(0.4 * reach.truncate()).all();
    let is_under_top = subject.max.z < piece.bounds.max.z - 0.15 * reach.z;
    let is_small = size.length() < if is_plain(piece) { 0.5 } else { 0.3 } * piece.size();
    is_central && is_under_top && is_small && (is_plain(piece) || piece.is_simple)
}
