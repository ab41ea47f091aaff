//! Values that change along an axis: curves, colour ramps and keyframes.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use crate::sealed::Sealed;
use crate::{Result, bail, vectorized};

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

    #[doc(hidden)]
    const AXES: usize;
    #[doc(hidden)]
    fn axis(self, axis: usize) -> f32;
    #[doc(hidden)]
    fn set_axis(&mut self, axis: usize, value: f32);
}

impl Knot for f32 {
    const AXES: usize = 1;

    fn axis(self, _: usize) -> f32 {
        self
    }

    #[inline]
    fn set_axis(&mut self, _: usize, value: f32) {
        *self = value;
    }

    /// The harmonic mean keeps a cubic monotone (Fritsch and Butland 1984).
    fn tangent(before: f32, after: f32) -> f32 {
        let slope = if before * after > 0.0 { 2.0 / (1.0 / before + 1.0 / after) } else { 0.0 };
        if slope.is_finite() { slope } else { 0.0 }
    }
}

impl Knot for Vec3 {
    const AXES: usize = 3;

    fn axis(self, axis: usize) -> f32 {
        self[axis]
    }

    #[inline]
    fn set_axis(&mut self, axis: usize, value: f32) {
        self.as_mut()[axis] = value;
    }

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

    /// The slope at each stop, where the way to it or from it is smooth.
    #[doc(hidden)]
    pub fn tangents(&self) -> &[T] {
        &self.tangents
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
        self.stretch(i, to).at(at, from.interpolation)
    }

    /// [`Self::sample`] at many places, in vector instructions.
    #[doc(hidden)]
    pub fn sample_all(&self, places: &[f32]) -> Vec<T> {
        /// Each stop is a pass over the places.
        const MOST_PASSES: usize = 12;
        if self.stops.len() > MOST_PASSES {
            return places.iter().map(|&at| self.sample(at)).collect();
        }
        let mut values = vec![T::default(); places.len()];
        let mut part = vec![0.0; places.len()];
        for axis in 0..T::AXES {
            part.fill(self.stops[0].value.axis(axis));
            for (i, from) in self.stops.iter().enumerate() {
                let next = self.stops.get(i + 1);
                let Stretch { start, width, value, rise, tangents } = self.stretch(i, next.unwrap_or(from));
                let (value, rise, tangents) = (value.axis(axis), rise.axis(axis), tangents.map(|own| own.axis(axis)));
                let how = if next.is_some() { from.interpolation } else { Interpolation::Step };
                Stretch { start, width, value, rise, tangents }.overwrite(how, places, &mut part);
            }
            values.iter_mut().zip(&part).for_each(|(value, &own)| value.set_axis(axis, own));
        }
        values
    }

    #[inline]
    fn stretch(&self, i: usize, to: &Stop<T>) -> Stretch<T> {
        let from = &self.stops[i];
        let tangents = [self.tangents[i], self.tangents.get(i + 1).copied().unwrap_or_default()];
        Stretch { start: from.at, width: to.at - from.at, value: from.value, rise: to.value - from.value, tangents }
    }
}

/// The part of a spline from one stop to the next.
#[derive(Clone, Copy)]
struct Stretch<T> {
    start: f32,
    width: f32,
    value: T,
    rise: T,
    tangents: [T; 2],
}

impl<T: Knot> Stretch<T> {
    #[inline(always)]
    fn at(self, at: f32, interpolation: Interpolation) -> T {
        let s = (at - self.start) / self.width;
        match interpolation {
            Interpolation::Step => self.value,
            Interpolation::Linear => self.value + self.rise * s,
            Interpolation::Smooth => {
                let bend = self.tangents[0] * (1.0 - s) - self.tangents[1] * s;
                self.value + self.rise * (s * s * (3.0 - 2.0 * s)) + bend * (self.width * s * (1.0 - s))
            }
        }
    }
}

impl Stretch<f32> {
    /// Sets the values at every place from its start on. Later stretches write over those past its end.
    fn overwrite(self, interpolation: Interpolation, places: &[f32], values: &mut [f32]) {
        // The stretch is moved in and the interpolation chosen outside the loop, or it would not become vector instructions.
        vectorized(
            #[inline(always)]
            move || match interpolation {
                Interpolation::Step => self.overwrite_with(Interpolation::Step, places, values),
                Interpolation::Linear => self.overwrite_with(Interpolation::Linear, places, values),
                Interpolation::Smooth => self.overwrite_with(Interpolation::Smooth, places, values),
            },
        );
    }

    #[inline(always)]
    fn overwrite_with(self, interpolation: Interpolation, places: &[f32], values: &mut [f32]) {
        for (value, &at) in values.iter_mut().zip(places) {
            let (earlier, within) = (*value, self.at(at, interpolation));
            let own = if at > self.start { within } else { self.value };
            *value = if at >= self.start { own } else { earlier };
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
    fn sampling_many_places_equals_sampling_each() {
        for seed in 0..200 {
            let mut random = Random::new("spline", seed);
            let mut stop = |_| Stop {
                at: (4.0 * random.unit()).floor(),
                value: Vec3::new(random.signed(), random.signed(), random.signed()),
                interpolation: Interpolation::ALL[random.bits() as usize % 3],
            };
            let ramp = Ramp::new((0..1 + seed % 15).map(&mut stop).collect()).unwrap();
            let places = Vec::from_iter((-8..40).map(|i| i as f32 / 8.0).chain([f32::NAN]));
            assert_eq!(ramp.sample_all(&places), Vec::from_iter(places.iter().map(|&at| ramp.sample(at))));
        }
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
