//! A few hundred stars cannot draw every crease of a detailed model. This keeps the lines that carry its shape.

use super::outline::SIDE;

/// Lines that are closer than this many pixels crowd each other.
const REACH: usize = 14;
/// A step in depth of this many pixels sets one thing clearly in front of another.
const DEEP_STEP: f32 = 40.0;
/// The inner lines together may be this many times as long as the picture is wide.
const INNER_LENGTH: f32 = 3.0;

/// `lines` has the strength of the line at each pixel, and `depths` is `None` for the background. `simplicity` is from 0 to 1.
pub fn thinned(lines: &[f32], depths: &[Option<f32>], simplicity: f32) -> Vec<f32> {
    let crowding = sums_around(lines);
    let step_at = |pixel: usize| {
        let behind = |other: usize| {
            depths.get(other).copied().flatten().map_or(f32::INFINITY, |own| own - depths[pixel].unwrap_or(own))
        };
        [pixel.wrapping_sub(1), pixel + 1, pixel.wrapping_sub(SIDE), pixel + SIDE]
            .map(behind)
            .into_iter()
            .fold(0.0, f32::max)
    };
    let inner = (0..lines.len()).filter(|&pixel| lines[pixel] > 0.0 && step_at(pixel).is_finite());
    let worth = |pixel: usize| {
        // One straight line through the square counts as 1.
        let neighbours = crowding[pixel] / (2 * REACH + 1) as f32;
        lines[pixel] * (1.0 + 6.0 * (step_at(pixel) / DEEP_STEP).min(1.0)) / neighbours.max(1.5)
    };
    let mut ranked = Vec::from_iter(inner.map(|pixel| (worth(pixel), pixel)));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut thinned, mut length) = (lines.to_vec(), 0.0);
    for (_, pixel) in ranked {
        let spent = length / (INNER_LENGTH * SIDE as f32);
        length += lines[pixel];
        thinned[pixel] *= 1.0 - simplicity * (2.0 * spent - 1.0).clamp(0.0, 1.0);
    }
    thinned
}

/// Over the square round each pixel.
fn sums_around(values: &[f32]) -> Vec<f32> {
    let across = |values: &[f32]| {
        let sum = |pixel: usize| {
            let (row, column) = (pixel % SIDE, pixel / SIDE);
            values[row * SIDE..][column.saturating_sub(REACH)..(column + REACH + 1).min(SIDE)].iter().sum()
        };
        senrin_core::memory::filled(SIDE * SIDE, sum)
    };
    // Each pass also swaps the rows with the columns.
    across(&across(values))
}
