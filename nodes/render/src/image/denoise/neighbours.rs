//! Blends a frame with those round it, where they show the same thing in the same light.

use glam::{Vec2, Vec4, Vec4Swizzles};
use senrin_core::{Image, Progress, Result, memory};

use super::{Frame, Passes};

/// Frames that differ by up to this many times their variance are taken to be the same.
const USUAL_EXCESS: f32 = 1.5;

/// Another frame's pixel, brought to where it is in this one.
#[derive(Clone, Copy, Default)]
struct Match {
    light: Vec4,
    variance: f32,
    /// By the guides alone, from 0 to 1.
    likeness: f32,
    /// Whether it is the very same pixel, whose samples take the same numbers in every frame.
    is_in_place: bool,
}

/// `others` has each frame with how many after this one it comes.
pub fn blended(
    frame: &Frame,
    motion: &Image,
    others: &[(i32, Passes)],
    progress: Progress<'_>,
) -> Result<Vec<(Vec4, f32)>> {
    // The light, the variance of what moved, the deviation of what did not, and the weight.
    let mut sums = memory::filled(frame.state.len(), |i| (frame.state[i].0, 0.0, frame.state[i].1.sqrt(), 1.0));
    for (step, passes) in others.iter().filter(|(_, passes)| passes.image.size() == motion.size()) {
        progress.check()?;
        let other = Frame::of(passes, frame.filter.strength);
        let matches = memory::filled(sums.len(), |i| matched(frame, &other, i, motion.pixels()[i].xy() * *step as f32));
        // Light that has changed, or a reflection that moves in its own way, differs by more than its noise over a patch.
        let excess = frame.filter.pooled(&memory::filled(sums.len(), |i| {
            let (own, noise) = (frame.state[i].0, frame.state[i].1 + matches[i].variance);
            let faint = 1e-4 * own.truncate().length_squared() + 1e-12;
            (own.distance_squared(matches[i].light) / (noise + faint)).min(30.0) * matches[i].likeness
        }));
        sums = memory::filled(sums.len(), |i| {
            let ((light, variance, deviation, total), found) = (sums[i], matches[i]);
            let weight = found.likeness * (USUAL_EXCESS - excess[i]).min(0.0).exp();
            let (moved, in_place) = if found.is_in_place { (0.0, weight) } else { (weight * weight, 0.0) };
            (
                light + found.light * weight,
                variance + moved * found.variance,
                deviation + in_place * found.variance.sqrt(),
                total + weight,
            )
        });
    }
    Ok(memory::filled(sums.len(), |i| {
        let (light, variance, deviation, total) = sums[i];
        (light / total, (variance + deviation * deviation) / (total * total))
    }))
}

/// `shift` is in pixels, to the right and up.
fn matched(frame: &Frame, other: &Frame, index: usize, shift: Vec2) -> Match {
    let [width, height] = frame.filter.size.map(|side| side as usize);
    let place = Vec2::new((index % width) as f32 + shift.x, (index / width) as f32 - shift.y);
    let last = Vec2::new(width as f32, height as f32) - 1.0;
    if !(place.cmpge(Vec2::splat(-0.5)) & place.cmple(last + 0.5)).all() {
        return Match::default();
    }
    let place = place.clamp(Vec2::ZERO, last);
    let (corner, within) = (place.as_uvec2(), place - place.floor());
    let (mut light, mut variance, mut guide, mut color) = (Vec4::ZERO, 0.0, Vec4::ZERO, glam::Vec3A::ZERO);
    for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let tap = (corner.y as usize + down).min(height - 1) * width + (corner.x as usize + right).min(width - 1);
        let weight = [1.0 - within.x, within.x][right] * [1.0 - within.y, within.y][down];
        (light, variance) = (light + other.state[tap].0 * weight, variance + other.state[tap].1 * weight);
        (guide, color) = (guide + other.filter.guides[tap] * weight, color + other.filter.colors[tap] * weight);
    }
    let likeness = (-frame.filter.unlike(index, guide, color)).exp();
    Match { light, variance, likeness, is_in_place: shift.abs().max_element() < 0.5 }
}
