//! Makes the velocities on the faces keep the liquid's volume.

use rayon::prelude::*;
use senrin_core::{Progress, Result};

use super::multigrid::System;
use crate::tank::Tank;

/// The density at which a cell counts as liquid. The surface lies at a half, but a thin sheet must still push back.
const LIQUID: f32 = 0.3;
const SURFACE: f32 = 0.5;
/// A surface nearer than this to a cell's centre would make the equations stiff.
const NEAREST_SURFACE: f32 = 0.1;
/// Keeps the equations of a sealed, full tank from being singular.
const LEAK: f32 = 1e-6;

pub struct Pressure<'a> {
    tank: &'a Tank,
    /// As a share of a full cell's.
    density: Vec<f32>,
    system: System,
    /// What turns a difference across each face into a gradient. Zero where there is no liquid or no way through.
    pub conductance: [Vec<f32>; 3],
}

impl<'a> Pressure<'a> {
    pub fn new(tank: &'a Tank, mut density: Vec<f32>) -> Self {
        let (lattice, open) = (tank.lattice, &tank.open_faces);
        density.iter_mut().zip(&tank.room).for_each(|(density, room)| *density /= room.max(0.05));
        let conductance = [0, 1, 2].map(|axis| {
            lattice.map(|index| {
                let (own, before) = (density[index], density[index - lattice.strides[axis]]);
                match (own.max(before), own.min(before)) {
                    (more, _) if more <= LIQUID || open[axis][index] == 0.0 => 0.0,
                    (_, less) if less > LIQUID => 1.0,
                    // The pressure falls to zero where the surface is, part of the way across (Gibou and others, 2002).
                    (more, less) => 1.0 / ((more - SURFACE) / (more - less)).max(NEAREST_SURFACE),
                }
            })
        });
        let links = [0, 1, 2].map(|axis| {
            lattice.map(|index| {
                if density[index].min(density[index - lattice.strides[axis]]) > LIQUID {
                    open[axis][index]
                } else {
                    0.0
                }
            })
        });
        let diagonal = lattice.map(|index| {
            let faces = (0..3).flat_map(|axis| [(axis, index), (axis, index + lattice.strides[axis])]);
            if density[index] > LIQUID {
                faces.map(|(axis, face)| open[axis][face] * conductance[axis][face]).sum::<f32>() * (1.0 + LEAK)
            } else {
                0.0
            }
        });
        Self { tank, density, system: System::new(lattice, links, diagonal), conductance }
    }

    #[inline]
    pub fn is_liquid(&self, index: usize) -> bool {
        self.density[index] > LIQUID
    }

    /// Takes the divergence out.
    pub fn project(&self, velocity: &mut [Vec<f32>; 3], progress: Progress<'_>) -> Result<()> {
        let (lattice, open) = (self.tank.lattice, &self.tank.open_faces);
        let flux = |axis: usize, face: usize| open[axis][face] * velocity[axis][face];
        let inflow =
            |index: usize| (0..3).map(|axis| flux(axis, index) - flux(axis, index + lattice.strides[axis])).sum();
        let inflow = lattice.map(|index| if self.is_liquid(index) { inflow(index) } else { 0.0 });
        self.subtract_gradient(&self.system.solve(inflow, 1e-3, progress)?.0, velocity);
        Ok(())
    }

    /// The move that brings the particles back to eight a cell. It changes no velocity, so it adds no energy
    /// (Kugelstadt and others, "Implicit Density Projection for Volume Conserving Liquids", 2019).
    pub fn evening_out(&self, progress: Progress<'_>) -> Result<[Vec<f32>; 3]> {
        let (lattice, open) = (self.tank.lattice, &self.tank.open_faces);
        let excess = lattice.map(|index| {
            let faces = || {
                (0..3).flat_map(|axis| {
                    [
                        (axis, index, index - lattice.strides[axis]),
                        (axis, index + lattice.strides[axis], index + lattice.strides[axis]),
                    ]
                })
            };
            if !self.is_liquid(index) || faces().all(|(axis, face, _)| open[axis][face] == 0.0) {
                return 0.0;
            }
            // A cell by the surface is meant to be partly empty.
            let is_deep = faces().all(|(axis, face, other)| open[axis][face] == 0.0 || self.density[other] > SURFACE);
            (self.density[index] - 1.0).clamp(if is_deep { -0.25 } else { 0.0 }, 0.25) * self.tank.room[index]
        });
        let mut shift = [(); 3].map(|()| vec![0.0; lattice.len()]);
        self.subtract_gradient(&self.system.solve(excess, 0.05, progress)?.0, &mut shift);
        Ok(shift)
    }

    fn subtract_gradient(&self, pressure: &[f32], faces: &mut [Vec<f32>; 3]) {
        (faces, &self.conductance, self.tank.lattice.strides).into_par_iter().for_each(
            |(faces, conductance, stride)| {
                let terms = conductance[stride..].iter().zip(&pressure[stride..]).zip(pressure);
                faces[stride..]
                    .iter_mut()
                    .zip(terms)
                    .for_each(|(face, ((conductance, own), before))| *face -= conductance * (own - before));
            },
        );
    }
}
