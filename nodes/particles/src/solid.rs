//! Instances as solid things. Each keeps its outermost points clear of faces, and topples until it lies still.

use glam::{Quat, Vec3};
use senrin_core::{Geometry, Instances};

/// Points that are within this share of the middle's height from a face bear some of the weight. So a thin edge is no place
/// to rest, and a broad side is.
const SOFTNESS: f32 = 0.15;
const NUDGES: usize = 12;

pub struct Solids {
    instances: Instances,
    outlines: Vec<Vec<Vec3>>,
}

impl Solids {
    pub fn of(particles: &Geometry) -> Option<Self> {
        particles.instances().map(|instances| Self { outlines: instances.outlines(), instances })
    }

    /// Puts in `outline` the particle's outermost points, from its middle, as it is turned now.
    pub fn outline_of(&self, particle: usize, outline: &mut Vec<Vec3>) {
        outline.clear();
        if let Some(shape) = self.instances.prototype_of(particle) {
            let linear = self.instances.placement(particle).linear();
            outline.extend(self.outlines[shape].iter().map(|&point| linear * point));
        }
    }
}

/// How far it reaches towards a face with this normal.
#[inline]
pub fn depth(outline: &[Vec3], normal: Vec3) -> f32 {
    outline.iter().map(|point| -point.dot(normal)).fold(0.0, f32::max)
}

/// How far it reaches in any direction.
#[inline]
pub fn reach(outline: &[Vec3]) -> f32 {
    outline.iter().map(|point| point.length_squared()).fold(0.0, f32::max).sqrt()
}

/// How it turns in `seconds`, when it is pressed on to a face with this acceleration.
pub fn toppling(outline: &[Vec3], normal: Vec3, pressure: f32, seconds: f32) -> Quat {
    let (size, mut turn) = (reach(outline), Quat::IDENTITY);
    let fastest = (2.0 * pressure / size).sqrt() * seconds / NUDGES as f32;
    for _ in 0..NUDGES {
        let up = turn.inverse() * normal;
        let lowest = depth(outline, up);
        let softness = SOFTNESS * lowest;
        if softness <= 1e-5 * size {
            break;
        }
        let weight = |point: &Vec3| ((-point.dot(up) - lowest) / softness).exp();
        let foot =
            outline.iter().map(|point| point * weight(point)).sum::<Vec3>() / outline.iter().map(weight).sum::<f32>();
        // A longer nudge than this could overshoot, and it would rock for ever.
        let nudge = foot.cross(up) * (1.5 * softness / (size * size));
        turn *= Quat::from_scaled_axis(nudge.clamp_length_max(fastest));
    }
    turn
}
