//! Steps that drift toward one side of a medium, just as those of the light that gets out there do (Dwivedi, 1982;
//! Křivánek and d'Eon, "A Zero-variance-based Sampling Scheme for Monte Carlo Subsurface Scattering", 2014).
//!
//! A walk of such steps is never absorbed. Its chance is that of real light, times e to the power of the height that it
//! has gained in decay lengths. So its weight follows from its two ends.

use std::sync::LazyLock;

use glam::{Vec3A, Vec4};

use crate::material::Medium;
use crate::sampler::around;

/// A stronger drift would make nearly every step straight.
const MOST_DRIFT: f32 = 0.8;
pub const DIRECTIONS: usize = 512;

/// The mean free path of each of 1,024 strata of equal chance: far quicker than a logarithm at each step.
pub static LENGTHS: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    let integral = |stratum: usize| {
        Some(1.0 - stratum as f64 / 1024.0).filter(|left| *left > 0.0).map_or(0.0, |left| left * (1.0 - left.ln()))
    };
    std::array::from_fn(|stratum| (1024.0 * (integral(stratum) - integral(stratum + 1))) as f32)
});

pub struct Guide {
    /// The decay for each free path, or less.
    pub drift: f32,
    /// The logarithm of what each scattering absorbs, beyond what the drift makes up for.
    pub loss_per_event: f32,
    /// Directions that favour Z, each with how many times as long its steps are.
    pub steps: Box<[Vec4; DIRECTIONS]>,
}

impl Guide {
    pub fn for_each_colour(medium: &Medium) -> [Self; 3] {
        let decay = medium.decay();
        [0, 1, 2].map(|channel| Self::new(decay[channel], medium.albedo[channel]))
    }

    fn new(decay: f32, albedo: f32) -> Self {
        let drift = decay.min(MOST_DRIFT);
        let loss_per_event = if decay > drift { (drift / drift.atanh() / albedo.max(1e-6)).ln().max(0.0) } else { 0.0 };
        let step = |index: usize| {
            // Opposite pairs leave no drift to the side.
            let (pair, k) = ((index / 2) as f64, f64::from(drift).max(1e-6));
            let share = (pair + 0.5) / (DIRECTIONS / 2) as f64;
            let cosine = (1.0 - (1.0 + k) * ((1.0 - k) / (1.0 + k)).powf(share)) / k;
            let turns = (pair * 0.618_033_988_749_895 + 0.5 * (index % 2) as f64).fract();
            around(Vec3A::Z, cosine as f32, turns as f32).extend((1.0 / (1.0 - k * cosine)) as f32)
        };
        Self { drift, loss_per_event, steps: Box::new(std::array::from_fn(step)) }
    }
}
