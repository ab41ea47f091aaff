//! A long slanting triangle fills almost none of its box, so a hierarchy holds it as several pieces.

use glam::Vec3A;
use senrin_core::memory;

use crate::tree::Extent;

/// A piece's box may have this many times its triangle's share of the area.
const MOST_WASTE: f32 = 16.0;
/// No piece is shorter than the whole mesh over this.
const FINEST_CUT: f32 = 48.0;
/// The pieces that any mesh may gain, besides one for each of its triangles.
const SPARE_PIECES: f32 = 250_000.0;

/// The box of the part of a triangle that lies between two planes across an axis. Empty if none does.
pub fn clipped(corners: [Vec3A; 3], axis: usize, [low, high]: [f32; 2]) -> Extent {
    let mut extent = Extent::EMPTY;
    for (from, to) in [(corners[0], corners[1]), (corners[1], corners[2]), (corners[2], corners[0])] {
        let (from, to) = if from[axis] <= to[axis] { (from, to) } else { (to, from) };
        if from[axis] <= high && to[axis] >= low {
            let at = |level: f32| from.lerp(to, (level - from[axis]) / (to[axis] - from[axis]));
            let ends = [if from[axis] < low { at(low) } else { from }, if to[axis] > high { at(high) } else { to }];
            extent = extent.join(Extent::of(ends));
        }
    }
    extent
}

/// The box of each piece, with its triangle. `None` if no triangle is worth cutting.
pub(crate) fn pieces(count: usize, corners: impl Fn(usize) -> [Vec3A; 3] + Sync) -> Option<Vec<(Extent, u32)>> {
    let whole = Extent::of((0..count).step_by(count.div_ceil(1024).max(1)).flat_map(&corners));
    let shortest = (whole.1 - whole.0).max_element() / FINEST_CUT;
    let extra = memory::filled(count, |triangle| {
        let [a, b, c] = corners(triangle);
        let extent = Extent::of([a, b, c]);
        let waste = extent.half_area() / (b - a).cross(c - a).length();
        let wanted = (waste / MOST_WASTE).min((extent.1 - extent.0).max_element() / shortest);
        if waste > 0.0 && wanted >= 2.0 { wanted.min(FINEST_CUT) - 1.0 } else { 0.0 }
    });
    let wanted = Some(extra.iter().map(|extra| f64::from(*extra)).sum::<f64>()).filter(|wanted| *wanted > 0.0)?;
    let granted = ((SPARE_PIECES + count as f32) / wanted as f32).min(1.0);
    let mut pieces = Vec::new();
    for (triangle, extra) in extra.into_iter().enumerate() {
        let (corners, cuts) = (corners(triangle), 1 + (extra * granted) as u32);
        let Extent(low, high) = Extent::of(corners);
        let (axis, rounding) = ((high - low).max_position(), 1e-6 * low.abs().max(high.abs()).max_element());
        let level = |cut: u32| low[axis] + (high[axis] - low[axis]) * cut as f32 / cuts as f32;
        pieces.extend((0..cuts).map(|cut| {
            let piece = clipped(corners, axis, [level(cut) - rounding, level(cut + 1) + rounding]);
            (Extent((piece.0 - rounding).max(low), (piece.1 + rounding).min(high)), triangle as u32)
        }));
    }
    Some(pieces)
}
