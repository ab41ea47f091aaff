//! Finds the primitives' winds and swirls by Levenberg-Marquardt.

use glam::{DVec3, Vec3A};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use senrin_core::{Progress, Result};

use super::calm::Calm;
use super::deformation::Deformation;
use super::placing::{Placing, add};
use super::sensitivity::STEPS;
use super::targets::Target;
use crate::grid::Grid;

/// In cells: a worse miss gets smaller primitives of its own.
const CLOSE_ENOUGH: f64 = 0.25;
/// Beside that of the controls: the costs of lowering the calm surface, of raising it, of drying a wet place, of the
/// flow's energy in the liquid, and of that in its splashes.
const SINKING_WEIGHT: f64 = 0.01;
const RISING_WEIGHT: f64 = 0.1;
const WET_WEIGHT: f64 = 5.0;
const ENERGY_WEIGHT: f64 = 0.0012;
const ALOFT_WEIGHT: f64 = 0.05;
/// In cells: what comes to a wet place should have been this deep.
const WET_DEPTH: f64 = 2.0;
/// Keeps the equations solvable where a primitive has no effect.
const AMPLITUDE_WEIGHT: f64 = 1e-5;

pub struct Problem<'a> {
    /// For each control. Their `bend`s count from the first target of their own control.
    pub controls: &'a [Vec<Target>],
    pub calm: &'a Calm,
    /// Must measure as far as the sliding targets lie.
    pub grid: &'a Grid,
    /// Of the moves' lengths, and of their bending.
    pub weights: [f64; 2],
    /// For each control, in cells. `None` suits its move.
    pub radii: &'a [Option<f64>],
    /// The liquid with its thin parts, if radii are to suit them.
    pub whole: Option<&'a Grid>,
    pub progress: Progress<'a>,
}

/// How one round of the fit goes about it.
#[derive(Clone, Copy)]
struct Effort {
    /// Multiplies the weights of the calm surface and of the energy.
    calm: f64,
    /// The Runge-Kutta steps for the targets' misses, and for all else. Slopes that are a little off still lead downhill.
    steps: usize,
    slope_steps: usize,
    most_iterations: usize,
    /// It ends at an iteration that leaves more than this share of the cost.
    enough: f64,
    /// Less lets it drift along flows that look worse, for a slight gain.
    least_damping: f64,
}

impl Effort {
    const EXACT: Self =
        Self { calm: 0.0, steps: STEPS, slope_steps: STEPS, most_iterations: 30, enough: 0.99, least_damping: 0.0 };
    /// With calm places, the first round settles what kind of flow it is. The others are for a close fit.
    const ROUGH: Self =
        Self { calm: 1.0, steps: 4, slope_steps: 3, most_iterations: 12, enough: 0.97, least_damping: 2e-5 };
    const CLOSE: Self = Self { calm: 0.4, steps: 6, most_iterations: 8, ..Self::ROUGH };
}

/// A residual, and its gradient by the places that some targets came from.
type Row = (f64, Vec<(usize, DVec3)>);

impl Problem<'_> {
    /// Each with the index of its control's first.
    fn targets(&self) -> Vec<(usize, &Target)> {
        let starts = self.controls.iter().scan(0, |start, own| Some(std::mem::replace(start, *start + own.len())));
        starts.zip(self.controls).flat_map(|(start, own)| own.iter().map(move |target| (start, target))).collect()
    }

    /// Fills in the primitives. Returns each target's miss.
    pub fn solve(&self, deformation: &mut Deformation) -> Result<Vec<f64>> {
        let placing = Placing { controls: self.controls, radii: self.radii, space: self.grid.space, whole: self.whole };
        let radii = placing.place_first(&mut deformation.primitives, !self.calm.inside.is_empty());
        for round in 0.. {
            let effort = match round {
                _ if self.calm.inside.is_empty() => Effort::EXACT,
                0 => Effort::ROUGH,
                _ => Effort::CLOSE,
            };
            self.descend(deformation, effort)?;
            let (misses, count) = (self.misses(deformation), deformation.primitives.len());
            let mut worst =
                Vec::from_iter((0..misses.len()).filter(|&index| misses[index] > CLOSE_ENOUGH && round < 2));
            worst.sort_by(|&a, &b| misses[b].total_cmp(&misses[a]));
            let targets = self.targets();
            let added = worst.into_iter().filter(|&index| {
                add(&mut deformation.primitives, count, targets[index].1.place.as_dvec3(), 0.5 * radii[index])
            });
            if added.take(4).count() == 0 {
                return Ok(misses);
            }
        }
        unreachable!("the third round adds nothing")
    }

    /// Measured after deforming.
    fn misses(&self, deformation: &Deformation) -> Vec<f64> {
        let miss = |&(_, target): &(usize, &Target)| {
            let place = target.place.as_dvec3();
            if !target.slides {
                return deformation.carried(target.source.as_dvec3(), 1.0, 2 * STEPS).distance(place);
            }
            let value = |place: DVec3| self.distance(deformation.carried(place, -1.0, STEPS)).0;
            let own = value(place);
            own.abs()
                / (DVec3::from(DVec3::AXES.map(|axis| value(place + 0.05 * axis) - own)).length() / 0.05).max(0.05)
        };
        self.targets().par_iter().map(miss).collect()
    }

    /// With its gradient.
    fn distance(&self, place: DVec3) -> (f64, DVec3) {
        let at = |place: DVec3| f64::from(self.grid.at(place.as_vec3a()));
        (at(place), DVec3::from(DVec3::AXES.map(|axis| at(place + 0.05 * axis) - at(place - 0.05 * axis))) / 0.1)
    }

    /// Their squares sum to the cost, less that of the amplitudes.
    fn rows(&self, targets: &[(usize, &Target)], origins: &[DVec3], calm: f64) -> Vec<Row> {
        // Each control counts alike, or a stroke's many points would outvote a drag or a pin.
        let scales = self
            .controls
            .iter()
            .flat_map(|own| own.iter().map(|_| ((own.len() * self.controls.len()) as f64).sqrt().recip()));
        let mut rows = Vec::new();
        let moved = |index: usize| origins[index] - targets[index].1.place.as_dvec3();
        let parts = |value: DVec3, terms: Vec<(usize, f64)>| {
            DVec3::AXES.map(|axis| {
                (value.dot(axis), Vec::from_iter(terms.iter().map(|&(index, weight)| (index, axis * weight))))
            })
        };
        for ((index, &(start, target)), scale) in targets.iter().enumerate().zip(scales) {
            let [of_move, of_bend] = self.weights.map(|weight| weight.sqrt() * scale);
            if target.slides {
                let (distance, gradient) = self.distance(origins[index]);
                rows.push((distance * scale, vec![(index, gradient * scale)]));
            } else {
                rows.extend(parts((origins[index] - target.source.as_dvec3()) * scale, vec![(index, scale)]));
            }
            rows.extend(parts(moved(index) * of_move, vec![(index, of_move)]));
            if !target.bend.is_empty() {
                let terms = Vec::from_iter(
                    target.bend.iter().map(|&(other, weight)| (start + other, f64::from(weight) * of_bend)),
                );
                rows.extend(parts(terms.iter().map(|&(other, weight)| moved(other) * weight).sum(), terms));
            }
        }
        let Calm { surface, wet, .. } = self.calm;
        for (index, origin) in origins.iter().enumerate().skip(targets.len()) {
            let (distance, gradient) = self.distance(*origin);
            let (miss, scale) = match index - targets.len() < surface.len() {
                true if distance < 0.0 => (distance, (calm * RISING_WEIGHT / surface.len() as f64).sqrt()),
                true => (distance, (calm * SINKING_WEIGHT / surface.len() as f64).sqrt()),
                false => ((distance + WET_DEPTH).max(0.0), (WET_WEIGHT / wet.len() as f64).sqrt()),
            };
            rows.extend((miss != 0.0).then(|| (miss * scale, vec![(index, gradient * scale)])));
        }
        rows
    }

    /// The cost of the amplitudes, as a quadratic form: a little for their size, and the energy of the flow in the liquid.
    fn amplitude_cost(&self, deformation: &Deformation, calm: f64) -> DMatrix<f64> {
        let unknowns = 6 * deformation.primitives.len();
        let mean_square = |places: &[Vec3A]| {
            let mut flows = DMatrix::<f64>::zeros(unknowns, 3 * places.len());
            flows.as_mut_slice().par_chunks_mut(3 * unknowns).zip(places).for_each(|(columns, place)| {
                for (unknown, derivative) in deformation.velocity_derivatives(place.as_dvec3()).iter().enumerate() {
                    (0..3).for_each(|axis| columns[axis * unknowns + unknown] = derivative[axis]);
                }
            });
            times_transpose(&flows) / places.len().max(1) as f64
        };
        mean_square(&self.calm.inside) * (calm * ENERGY_WEIGHT)
            + mean_square(&self.calm.aloft) * ALOFT_WEIGHT
            + DMatrix::identity(unknowns, unknowns) * AMPLITUDE_WEIGHT
    }

    fn descend(&self, deformation: &mut Deformation, effort: Effort) -> Result<()> {
        let Effort { calm, enough, least_damping, .. } = effort;
        let (targets, unknowns, mut damping) = (self.targets(), 6 * deformation.primitives.len(), 0.01);
        let Calm { surface, wet, .. } = self.calm;
        let places = targets.iter().map(|(_, target)| &target.place).chain(surface).chain(wet);
        let places = Vec::from_iter(places.map(|place| place.as_dvec3()));
        let amplitude_cost = self.amplitude_cost(deformation, calm);

        let cost = |rows: &[Row], of: &Deformation| {
            rows.iter().map(|row| row.0 * row.0).sum::<f64>() + amplitudes(of).dot(&(&amplitude_cost * amplitudes(of)))
        };
        let origins_of = |of: &Deformation| -> Vec<DVec3> {
            let steps = |index: usize| if index < targets.len() { effort.steps } else { effort.slope_steps };
            places.par_iter().enumerate().map(|(index, place)| of.carried(*place, -1.0, steps(index))).collect()
        };
        let mut rows = self.rows(&targets, &origins_of(deformation), calm);
        for iteration in 0..effort.most_iterations {
            self.progress.report(iteration, effort.most_iterations)?;
            let jacobian = transposed_jacobian(deformation, &places, &rows, effort.slope_steps);
            let slope = &jacobian * DVector::from_iterator(rows.len(), rows.iter().map(|row| row.0))
                + &amplitude_cost * amplitudes(deformation);
            let (curvature, before) = (times_transpose(&jacobian), cost(&rows, deformation));
            let after = loop {
                let damped = &curvature + &amplitude_cost + DMatrix::identity(unknowns, unknowns) * damping;
                let Some(factored) = damped.cholesky().filter(|_| damping < 1e6) else { return Ok(()) };
                let trial = stepped_back(deformation, &factored.solve(&slope));
                self.progress.check()?;
                let trial_rows = self.rows(&targets, &origins_of(&trial), calm);
                match cost(&trial_rows, &trial) {
                    after if after < before => {
                        (*deformation, rows, damping) = (trial, trial_rows, (damping / 5.0).max(least_damping));
                        break after;
                    }
                    _ => damping *= 4.0,
                }
            };
            // A few points leave the amplitudes free. Only light damping finds the least, which move them at an even pace.
            if after > enough * before
                && iteration > 0
                && damping < if targets.len() < 16 { 0.01 * AMPLITUDE_WEIGHT } else { 0.01 }
            {
                break;
            }
        }
        Ok(())
    }
}

/// In a fixed number of parts, so that the sum does not depend on the threads.
fn times_transpose(matrix: &DMatrix<f64>) -> DMatrix<f64> {
    const PARTS: usize = 4;
    let part = |part: usize| {
        let columns = matrix.columns_range(part * matrix.ncols() / PARTS..(part + 1) * matrix.ncols() / PARTS);
        columns * columns.transpose()
    };
    (0..PARTS).into_par_iter().map(part).collect::<Vec<_>>().into_iter().sum()
}

/// The unknowns: each primitive's wind, and then its swirl.
fn amplitudes(deformation: &Deformation) -> DVector<f64> {
    let parts = deformation.primitives.iter().flat_map(|own| [own.wind, own.swirl]);
    DVector::from_iterator(6 * deformation.primitives.len(), parts.flat_map(|part| part.to_array()))
}

/// With `step` taken from its [`amplitudes`].
fn stepped_back(deformation: &Deformation, step: &DVector<f64>) -> Deformation {
    let mut stepped = deformation.clone();
    for (primitive, step) in stepped.primitives.iter_mut().zip(step.as_slice().chunks(6)) {
        primitive.wind -= DVec3::from_slice(step);
        primitive.swirl -= DVec3::from_slice(&step[3..]);
    }
    stepped
}

/// How each row changes with each amplitude. It is transposed, so that a row's entries lie together.
fn transposed_jacobian(deformation: &Deformation, places: &[DVec3], rows: &[Row], steps: usize) -> DMatrix<f64> {
    // A place that is wet enough has no row, and needs no derivatives.
    let mut is_needed = vec![false; places.len()];
    rows.iter().flat_map(|row| &row.1).for_each(|(index, _)| is_needed[*index] = true);
    let derivatives = |(place, is_needed): (&DVec3, bool)| {
        if is_needed { deformation.undoing_derivatives(*place, steps) } else { Vec::new() }
    };
    let derivatives: Vec<Vec<DVec3>> = places.par_iter().zip(is_needed).map(derivatives).collect();
    let unknowns = 6 * deformation.primitives.len();
    let mut jacobian = DMatrix::<f64>::zeros(unknowns, rows.len());
    jacobian.as_mut_slice().par_chunks_mut(unknowns).zip(rows).with_min_len(64).for_each(|(column, (_, terms))| {
        for (index, gradient) in terms {
            column
                .iter_mut()
                .zip(&derivatives[*index])
                .for_each(|(entry, derivative)| *entry += gradient.dot(*derivative));
        }
    });
    jacobian
}
