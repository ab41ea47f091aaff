//! The share of each cell that particles fill.

use std::sync::Arc;

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Domain, Geometry, Progress, Result, memory, names};

use super::{BAND, Grid, Velocities};
use crate::cells::{Rows, scatter_by_layers};
use crate::filter::blurred;
use crate::lattice::{Space, redistanced};
use crate::tank::Tank;

/// Where a blurred cell has less free space than this, its particles say too little.
const LEAST_ROOM: f32 = 0.25;

pub struct Fraction {
    /// The weights are the shares of whole cells.
    pub sums: Velocities,
    /// The share of each cell that is not solid, blurred alike.
    room: Option<Vec<f32>>,
    has_velocity: bool,
}

impl Fraction {
    /// Each particle fills a cube of side `spacing`, and is blurred by `sigma` cells.
    pub fn new(
        particles: &Geometry,
        spacing: f32,
        space: Space,
        sigma: f32,
        tank: Option<&Tank>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        tank.map(|tank| tank.measure(progress)).transpose()?;
        let velocities = particles.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
        let carried = |i: usize| velocities.as_ref().map_or(Vec3::ZERO, |all| all[i]);
        let sums =
            Velocities::of(particles.positions(), carried, (spacing / space.cell).powi(3), space, sigma, progress)?;
        let room = tank.map(|tank| {
            let free = |index: usize| {
                let (corner, scale) = (tank.local(space.world(space.lattice.corner(index))), space.cell / tank.cell);
                let within = ((tank.size - corner) / scale).clamp(Vec3A::ZERO, Vec3A::ONE).element_product();
                within * (0.5 + tank.distance(corner + 0.5 * scale) / scale).clamp(0.0, 1.0)
            };
            blurred(space.lattice, space.lattice.map(free), sigma, progress)
        });
        Ok(Self { sums, room: room.transpose()?, has_velocity: velocities.is_some() })
    }

    /// `level` less the share of the free space that is filled: negative in the liquid, which reaches a little into solids.
    pub fn below(&self, level: f32) -> Vec<f32> {
        let Velocities(space, sums) = &self.sums;
        space
            .lattice
            .map(|index| level - sums[index].w / self.room.as_ref().map_or(1.0, |room| room[index].max(LEAST_ROOM)))
    }

    pub fn into_velocities(self) -> Option<Arc<Velocities>> {
        self.has_velocity.then(|| self.sums.into())
    }

    /// The distances to the level of a half. Solids take the values beside them, so that they make no surface.
    pub fn into_grid(self, tank: Option<Arc<Tank>>, progress: Progress<'_>) -> Result<Grid> {
        let (space, mut values) = (self.sums.0, self.below(0.5));
        // Across a blurred edge this is nearly a straight line, which the level then cuts at the right place.
        values
            .par_iter_mut()
            .with_min_len(4096)
            .for_each(|value| *value = value.clamp(-0.48, 0.48) / (0.36 - value.powi(2).min(0.2304)).sqrt());
        if let Some(room) = &self.room {
            let is_known = |index: usize| space.lattice.holds(index) && room[index] >= LEAST_ROOM;
            let mut is_known = memory::filled(room.len(), is_known);
            let around = |index: usize| {
                space.lattice.strides.into_iter().flat_map(move |stride| [index - stride, index + stride])
            };
            let mut front =
                Vec::from_iter((0..room.len()).filter(|&index| !is_known[index] && space.lattice.holds(index)));
            while !front.is_empty() {
                progress.check()?;
                let mean = |&index: &usize| {
                    let known = around(index).filter(|&other| is_known[other]);
                    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), other| (sum + values[other], count + 1.0));
                    (count > 0.0).then(|| (index, sum / count))
                };
                let reached = Vec::from_iter(front.iter().filter_map(mean));
                reached.iter().for_each(|&(index, mean)| (values[index], is_known[index]) = (mean, true));
                front = reached
                    .iter()
                    .flat_map(|reached| around(reached.0))
                    .filter(|&index| !is_known[index] && space.lattice.holds(index))
                    .collect();
                front.sort_unstable();
                front.dedup();
            }
        }
        let distances = redistanced(&space.lattice, &values, 0.0, BAND, progress)?;
        Ok(Grid { velocities: self.into_velocities(), tank, ..Grid::new(space, distances, BAND) })
    }
}

impl Velocities {
    /// Spreads a vector from each point, with `weight`.
    pub fn of(
        points: &[Vec3],
        carried: impl Fn(usize) -> Vec3 + Sync,
        weight: f32,
        space: Space,
        sigma: f32,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let lattice = space.lattice;
        let (rows_a_layer, reach) = (lattice.cells.y as usize, lattice.cells.as_vec3a() + 1.0);
        let rows = memory::filled(points.len(), |i| {
            let [_, y, z] = lattice.cell_at(space.local(points[i]));
            (z * rows_a_layer + y) as u32
        });
        let Rows { order, layers, .. } =
            Rows::new(&rows, rows_a_layer * lattice.cells.z as usize, rows_a_layer, |&row| (row as usize, 0));
        drop(rows);
        progress.check()?;
        let add = |indices: &[u32], [sums]: &mut [&mut [Vec4]; 1], start: usize| {
            for &i in indices {
                let (place, carried) = (space.local(points[i as usize]), carried(i as usize).extend(1.0) * weight);
                if place.cmpgt(Vec3A::NEG_ONE).all() && place.cmplt(reach).all() {
                    lattice.at_centres(place).for_each(|index, weight| sums[index - start] += carried * weight);
                }
            }
        };
        let [sums] = scatter_by_layers(&order, &layers, lattice.len(), |layer| layer * lattice.strides[2], add);
        Ok(Self(space, blurred(lattice, sums, sigma, progress)?))
    }
}
