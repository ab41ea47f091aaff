//! Steers a fine liquid toward a coarse one, and leaves its small motions free.

use std::sync::Arc;

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Domain, Geometry, Progress, Result, names};

use crate::filter::blurred;
use crate::grid::{Fraction, Grid, Velocities};
use crate::lattice::Lattice;
use crate::setup::Setup;
use crate::solver::Steering;
use crate::tank::Tank;

/// In the guide's cells: beyond this from its surface, the pull toward it ends.
const REACH: f32 = 3.0;
const SMOOTHING: f32 = 0.7;

pub fn grid_of(particles: &Geometry, tank: &Arc<Tank>, progress: Progress<'_>) -> Result<Grid> {
    Fraction::new(particles, 0.5 * tank.cell, tank.space, SMOOTHING, Some(tank), progress)?
        .into_grid(Some(tank.clone()), progress)
}

/// One frame of the guide, in the fine cells.
struct Moment {
    /// Its slope is the acceleration.
    potential: Vec<f32>,
    /// On each cell's low faces, and whether the guide has any liquid near.
    velocity: Vec<Vec4>,
}

pub struct Guide {
    lattice: Lattice,
    /// At the start and the end of the frame.
    moments: [Moment; 2],
    fineness: f32,
    velocity_gain: f32,
}

impl Guide {
    /// The gains are for the shape, in 1/s², and for the velocity, in 1/s.
    pub fn new(
        fine: &Setup,
        coarse: &Arc<Tank>,
        frames: [&Geometry; 2],
        [shape_gain, velocity_gain]: [f32; 2],
        progress: Progress<'_>,
    ) -> Result<Self> {
        let (tank, fineness) = (&*fine.tank, coarse.cell / fine.tank.cell);
        senrin_core::memory::ensure(tank.lattice.len() as u64, 120, "cells to guide")?;
        let moment = |particles: &Geometry| -> Result<Moment> {
            let (grid, offsets) =
                (grid_of(particles, coarse, progress)?, particles.values_on::<Vec3>(names::OFFSET, Domain::Point)?);
            let offsets = offsets
                .map(|all| Velocities::of(particles.positions(), |i| all[i], 1.0, coarse.space, SMOOTHING, progress))
                .transpose()?;
            let place = |index: usize, within: Vec3A| tank.world(tank.lattice.corner(index) + within);
            let potential = tank.lattice.map(|index| {
                let centre = place(index, Vec3A::splat(0.5));
                // Gravity pulls as if the liquid were where it would be unedited, so the edit weighs nothing.
                let relief = offsets
                    .as_ref()
                    .map_or(0.0, |offsets| fine.gravity.dot(offsets.at(centre)) / (coarse.cell * coarse.cell));
                (2.0 * shape_gain * grid.at(coarse.local(centre)).clamp(-REACH, REACH) + relief) * fineness * fineness
            });
            let velocity = tank.lattice.map(|index| {
                let is_near = grid.at(coarse.local(place(index, Vec3A::splat(0.5)))) < 1.5;
                let Some(velocities) = grid.velocities.as_ref().filter(|_| is_near) else { return Vec4::ZERO };
                (Vec3::from([0, 1, 2].map(|axis| velocities.at(place(index, 0.5 - 0.5 * Vec3A::AXES[axis]))[axis]))
                    / tank.cell)
                    .extend(1.0)
            });
            Ok(Moment { potential, velocity })
        };
        Ok(Self { lattice: tank.lattice, moments: [moment(frames[0])?, moment(frames[1])?], fineness, velocity_gain })
    }
}

impl Steering for Guide {
    fn longest_step(&self) -> f32 {
        1.0 / 180.0
    }

    fn steer(
        &self,
        velocity: &mut [Vec<f32>; 3],
        weights: &[Vec<f32>; 3],
        share: f32,
        dt: f32,
        progress: Progress<'_>,
    ) -> Result<()> {
        let [start, end] = &self.moments;
        let lacking = self.lattice.map(|index| {
            let (wanted, of) = (start.velocity[index].lerp(end.velocity[index], share), |faces: &[Vec<f32>; 3]| {
                Vec3::from([0, 1, 2].map(|axis| faces[axis][index]))
            });
            ((wanted.truncate() - of(velocity) * wanted.w) * of(weights))
                .extend(wanted.w * of(weights).element_sum() / 3.0)
        });
        let (lacking, gain) =
            (blurred(self.lattice, lacking, self.fineness, progress)?, 1.0 - (-self.velocity_gain * dt).exp());
        let potential = |index: usize| start.potential[index] + (end.potential[index] - start.potential[index]) * share;
        for (axis, (faces, stride)) in velocity.iter_mut().zip(self.lattice.strides).enumerate() {
            faces.par_iter_mut().enumerate().skip(stride).with_min_len(4096).for_each(|(face, velocity)| {
                *velocity += gain * lacking[face][axis] / lacking[face].w.max(0.05)
                    - dt * (potential(face) - potential(face - stride));
            });
        }
        Ok(())
    }
}
