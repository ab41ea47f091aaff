//! Values that change along an axis: curves, colour ramps and keyframes.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use crate::sealed::Sealed;
use crate::{Result, bail};

/// How a value travels from one stop to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Holds until the next stop.
    Step,
    #[default]
    Linear,
    /// Eases in and out, flows through stops on its way, and never overshoots.
    Smooth,
}

impl Interpolation {
    pub const ALL: &[Self] = &[Self::Step, Self::Linear, Self::Smooth];

    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Linear => "linear",
            Self::Smooth => "smooth",
        }
    }
}

/// A value that a [`Spline`] can interpolate.
pub trait Knot: Sealed + Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {
    /// The slope at a stop, from the slopes of the chords on either side.
    fn tangent(before: Self, after: Self) -> Self;
}

impl Knot for f32 {
    /// The harmonic mean keeps a cubic monotone (Fritsch and Butland 1984).
    fn tangent(before: f32, after: f32) -> f32 {
        let slope = if before * after > 0.0 { 2.0 / (1.0 / before + 1.0 / after) } else { 0.0 };
        if slope.is_finite() { slope } else { 0.0 }
    }
}

impl Knot for Vec3 {
    fn tangent(before: Vec3, after: Vec3) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|axis| f32::tangent(before[axis], after[axis])))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop<T> {
    pub at: f32,
    pub value: T,
    /// Applies from this stop to the next.
    pub interpolation: Interpolation,
}

/// Stops in order. Before the first and after the last, their values hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline<T> {
    stops: Vec<Stop<T>>,
    tangents: Vec<T>,
}

/// A number from a number.
pub type Curve = Spline<f32>;
/// A linear colour from a number.
pub type Ramp = Spline<Vec3>;

impl<T: Knot> Spline<T> {
    /// Sorts the stops. Two at one place make a jump.
    pub fn new(mut stops: Vec<Stop<T>>) -> Result<Self> {
        if stops.is_empty() {
            bail!("at least one stop is needed");
        }
        stops.sort_by(|a, b| a.at.total_cmp(&b.at));
        let chord = |a: &Stop<T>, b: &Stop<T>| match a.interpolation {
            Interpolation::Linear | Interpolation::Smooth if b.at > a.at => (b.value - a.value) * (1.0 / (b.at - a.at)),
            _ => T::default(),
        };
        let mut tangents = vec![T::default(); stops.len()];
        for (i, around) in stops.windows(3).enumerate() {
            tangents[i + 1] = T::tangent(chord(&around[0], &around[1]), chord(&around[1], &around[2]));
        }
        Ok(Self { stops, tangents })
    }

    /// For defaults in declarations. Panics if `stops` is empty.
    pub fn through(interpolation: Interpolation, stops: &[(f32, T)]) -> Self {
        let stops = stops.iter().map(|&(at, value)| Stop { at, value, interpolation }).collect();
        Self::new(stops).expect("a declared spline has stops")
    }

    pub fn stops(&self) -> &[Stop<T>] {
        &self.stops
    }

    /// The index of the stop that governs `at`: the last one not after it, or else the first.
    #[inline]
    #[doc(hidden)]
    pub fn stop_before(&self, at: f32) -> usize {
        self.stops.partition_point(|stop| stop.at <= at).saturating_sub(1)
    }

    #[inline]
    pub fn sample(&self, at: f32) -> T {
        let i = self.stop_before(at);
        let from = &self.stops[i];
        let Some(to) = self.stops.get(i + 1).filter(|_| at > from.at) else {
            return from.value;
        };
        let (width, rise) = (to.at - from.at, to.value - from.value);
        let s = (at - from.at) / width;
        match from.interpolation {
            Interpolation::Step => from.value,
            Interpolation::Linear => from.value + rise * s,
            Interpolation::Smooth => {
                let bend = self.tangents[i] * (1.0 - s) - self.tangents[i + 1] * s;
                from.value + rise * (s * s * (3.0 - 2.0 * s)) + bend * (width * s * (1.0 - s))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn each_interpolation_follows_its_formula() {
        let at_quarter = |how| Curve::through(how, &[(0.0, 10.0), (4.0, 20.0)]).sample(1.0);
        assert_eq!(at_quarter(Interpolation::Step), 10.0);
        assert_eq!(at_quarter(Interpolation::Linear), 12.5);
        assert_eq!(at_quarter(Interpolation::Smooth), 10.0 + 10.0 * (3.0 / 16.0 - 2.0 / 64.0));
    }

    #[test]
    fn ends_hold_and_a_doubled_stop_jumps() {
        let curve = Curve::through(Interpolation::Linear, &[(0.0, 1.0), (1.0, 2.0), (1.0, 5.0), (2.0, 6.0)]);
        assert_eq!([-1.0, 0.5, 1.0, 9.0, f32::NAN].map(|at| curve.sample(at)), [1.0, 1.5, 5.0, 6.0, 1.0]);
    }

    #[test]
    fn smooth_passes_through_its_stops_without_overshoot() {
        for seed in 0..200 {
            let mut random = Random::new("spline", seed);
            let stops: Vec<_> = (0..6).map(|i| (i as f32 + 0.9 * random.unit(), random.signed())).collect();
            let curve = Curve::through(Interpolation::Smooth, &stops);
            for pair in stops.windows(2) {
                let ((start, a), (end, b)) = (pair[0], pair[1]);
                assert_eq!(curve.sample(start), a);
                let between = curve.sample(start + (end - start) * random.unit());
                assert!(between >= a.min(b) - 1e-5 && between <= a.max(b) + 1e-5);
            }
        }
    }
}
