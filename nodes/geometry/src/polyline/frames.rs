//! Rotation-minimising frames: cross-sections that follow a polyline without spinning about it.

use glam::{Vec3, Vec3A};
use senrin_core::Polyline;

use super::length;

/// The cosine of the sharpest turn that is a corner, about 135 degrees. At a sharper one a cross-section
/// that bisected the turn would lie almost along the polyline, so the frames run on backwards instead.
const SHARPEST_CORNER: f32 = -0.7;

/// A step this small beside its distance from the origin has only rounding error for a direction.
const ROUNDING: f32 = 2.0 * f32::EPSILON;

#[derive(Clone, Copy)]
pub struct Frame {
    /// Unit vectors across the polyline.
    pub normal: Vec3A,
    pub binormal: Vec3A,
    /// Whether the segment that leaves this point, or else the last one, runs against `normal × binormal`.
    pub is_backward: bool,
}

/// The frames of one polyline. It keeps its buffers for the next.
#[derive(Default)]
pub struct Frames {
    pub at_points: Vec<Frame>,
    /// Whether a closed polyline turned back an odd number of times, and meets its first frame from behind.
    pub closes_mirrored: bool,
    directions: Vec<Vec3A>,
}

impl Frames {
    /// `line` has at least two points.
    pub fn follow(&mut self, positions: &[Vec3], line: Polyline) {
        self.find_directions(positions, line);
        let is_loop = self.directions.len() == line.len as usize;
        let (first, last) = (self.directions[0], self.directions[self.directions.len() - 1]);
        let entry = match is_loop {
            true if last.dot(first) < SHARPEST_CORNER => -last,
            true => last,
            false => first,
        };
        let first_normal = entry.any_orthonormal_vector();
        let (mut before, mut normal, mut is_backward) = (entry, first_normal, false);
        self.at_points.clear();
        for &direction in self.directions.iter().chain((!is_loop).then_some(&last)) {
            let mut after = if is_backward { -direction } else { direction };
            if before.dot(after) < SHARPEST_CORNER {
                (after, is_backward) = (-after, !is_backward);
            }
            let axis = (before + after).normalize();
            let lean = normal.dot(axis);
            // Half of the turn from `before` to `after`, and then all of it, which is a reflection.
            let halfway = normal - (before + axis) * (lean / (1.0 + before.dot(axis)));
            self.at_points.push(Frame { normal: halfway, binormal: axis.cross(halfway), is_backward });
            normal = without_drift(normal - 2.0 * lean * axis, after);
            before = after;
        }
        self.closes_mirrored = is_loop && before.dot(entry) < 0.0;
        if is_loop {
            let gap = normal.cross(first_normal).dot(before).atan2(normal.dot(first_normal));
            self.spread_twist(gap, length::fractions(positions, line));
        }
    }

    /// A segment with no direction of its own takes that of the one before, or of the first that has one.
    fn find_directions(&mut self, positions: &[Vec3], line: Polyline) {
        let own = || line.segments().map(|[a, b]| direction(positions[a as usize], positions[b as usize]));
        let mut latest = own().flatten().next().unwrap_or(Vec3A::Z);
        self.directions.clear();
        self.directions.extend(own().map(|direction| {
            latest = direction.unwrap_or(latest);
            latest
        }));
    }

    /// A frame carried round a loop comes back turned. Undoing that bit by bit leaves no seam.
    fn spread_twist(&mut self, angle: f32, fractions: impl Iterator<Item = f64>) {
        for (frame, fraction) in self.at_points.iter_mut().zip(fractions) {
            let (sine, cosine) = (angle * fraction as f32).sin_cos();
            (frame.normal, frame.binormal) =
                (cosine * frame.normal + sine * frame.binormal, cosine * frame.binormal - sine * frame.normal);
        }
    }
}

#[inline]
fn direction(from: Vec3, to: Vec3) -> Option<Vec3A> {
    let start = Vec3A::from(from);
    let step = Vec3A::from(to) - start;
    if step.abs().cmple(ROUNDING * start.abs()).all() {
        return None;
    }
    let squared = step.length_squared();
    if squared.is_normal() {
        return Some(step * squared.sqrt().recip());
    }
    (to.as_dvec3() - from.as_dvec3()).try_normalize().map(|unit| unit.as_vec3().into())
}

/// Keeps a nearly unit, nearly perpendicular vector so. One Newton step stands in for a square root.
#[inline]
fn without_drift(normal: Vec3A, direction: Vec3A) -> Vec3A {
    normal * (1.5 - 0.5 * normal.length_squared()) - direction * normal.dot(direction)
}
