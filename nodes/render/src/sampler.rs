//! The numbers that a sample is made from, and their usual shapes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A, Vec4};
use senrin_core::random::Random;

/// The length of a sequence.
pub const MOST_SAMPLES: u32 = 1 << 16;

/// Each draw is a point of its own shuffled, Owen-scrambled Sobol sequence (Burley, 2020), so that the samples of a
/// pixel cover every draw evenly.
#[derive(Clone)]
pub struct Sampler {
    index: u32,
    seeds: Random,
}

impl Sampler {
    pub fn new(pixel: Random, index: u32) -> Self {
        Self { index: index % MOST_SAMPLES, seeds: pixel }
    }

    #[inline]
    pub fn draw(&mut self) -> Vec4 {
        sobol_burley::sample_4d(self.index, 0, self.seeds.bits() as u32).into()
    }

    /// For a part of a path whose number of draws varies, so that what follows it keeps its sequences.
    #[inline]
    pub fn fork(&mut self) -> Self {
        self.parts(1).next().expect("there is one")
    }

    /// `count` samples within this one, which are even among themselves too.
    pub fn parts(&mut self, count: u32) -> impl Iterator<Item = Self> + use<> {
        let (first, id) = (u64::from(self.index) * u64::from(count), self.seeds.bits());
        let seeds = self.seeds.clone();
        (first..first + u64::from(count))
            .map(move |index| Self::new(seeds.of((id ^ (index / u64::from(MOST_SAMPLES))) as i64), index as u32))
    }

    /// Plain random numbers, for long paths that evenness would not help.
    pub fn random(&mut self) -> Random {
        let id = self.seeds.bits();
        self.seeds.of((id ^ u64::from(self.index)) as i64)
    }
}

/// The direction at `cosine` from `axis`, and `turns` round it.
#[inline]
pub fn around(axis: Vec3A, cosine: f32, turns: f32) -> Vec3A {
    around_with_sine(axis, cosine, (1.0 - cosine * cosine).max(0.0).sqrt(), turns)
}

#[inline]
pub fn around_with_sine(axis: Vec3A, cosine: f32, sine: f32, turns: f32) -> Vec3A {
    let ((first, second), side) = (axis.any_orthonormal_pair(), Vec2::from_angle(TAU * turns) * sine);
    axis * cosine + first * side.x + second * side.y
}

/// Chooses in proportion to weights.
pub struct Chooser {
    /// The share before each choice, and then 1.
    shares: Vec<f32>,
    pub total: f64,
}

impl Chooser {
    pub fn new(weights: impl IntoIterator<Item = f32>) -> Self {
        let (mut total, mut sums) = (0.0, vec![0.0]);
        for weight in weights {
            total += f64::from(weight);
            sums.push(total);
        }
        Self { shares: sums.iter().map(|sum| (sum / total.max(f64::MIN_POSITIVE)) as f32).collect(), total }
    }

    /// The choice, and where in its share the number fell. There must be something to choose.
    pub fn choose(&self, number: f32) -> (usize, f32) {
        let index = self.shares.partition_point(|&before| before <= number).clamp(1, self.shares.len() - 1) - 1;
        (index, ((number - self.shares[index]) / self.chance(index).max(f32::MIN_POSITIVE)).min(0.9999))
    }

    pub fn chance(&self, index: usize) -> f32 {
        self.shares[index + 1] - self.shares[index]
    }
}
