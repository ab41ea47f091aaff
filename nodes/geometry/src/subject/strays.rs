//! Specks that lie far from everything else, and would shrink the rest of the picture.

use glam::Vec3;
use senrin_core::Bounds;

use super::piece::{Piece, around, gap};

/// Of the area. The largest pieces that make this up are the subject for certain.
const CORE_SHARE: f64 = 0.97;
/// In sizes of the subject so far. What is this near belongs to it.
const NEAR: f32 = 0.25;
/// A chain of specks is followed this far.
const MOST_ROUNDS: usize = 32;

/// Whether each piece is one.
pub fn among_pieces(pieces: &[Piece]) -> Vec<bool> {
    let mut by_area = Vec::from_iter(0..pieces.len());
    by_area.sort_by(|&a, &b| pieces[b].area.total_cmp(&pieces[a].area));
    let (mut is_stray, mut wanted) =
        (vec![true; pieces.len()], CORE_SHARE * pieces.iter().map(|piece| piece.area).sum::<f64>());
    for index in by_area {
        is_stray[index] = wanted < 0.0;
        wanted -= pieces[index].area;
    }
    for _ in 0..MOST_ROUNDS {
        let Some(core) = around(pieces.iter().zip(&is_stray).filter(|own| !own.1).map(|own| own.0)) else { break };
        let is_near =
            |index: &usize| is_stray[*index] && gap(&pieces[*index].bounds, &core) <= NEAR * core.size().length();
        let near = Vec::from_iter((0..pieces.len()).filter(is_near));
        if near.is_empty() {
            break;
        }
        near.into_iter().for_each(|index| is_stray[index] = false);
    }
    is_stray
}

/// Whether each point of a scan is one: far outside the box that holds nearly all of them.
pub fn among_points(points: &[Vec3]) -> Vec<bool> {
    let ends = |axis: usize| {
        let mut values = Vec::from_iter(points.iter().map(|point| point[axis]));
        let outside = values.len() / 100;
        [outside, values.len() - 1 - outside].map(|rank| *values.select_nth_unstable_by(rank, f32::total_cmp).1)
    };
    let [x, y, z] = [0, 1, 2].map(ends);
    let core = Bounds { min: Vec3::new(x[0], y[0], z[0]), max: Vec3::new(x[1], y[1], z[1]) };
    points.iter().map(|&point| gap(&Bounds { min: point, max: point }, &core) > NEAR * core.size().length()).collect()
}
