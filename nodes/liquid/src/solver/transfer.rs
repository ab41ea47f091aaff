//! Between the particles and the faces of the cells, where most of the solver's time goes.
//!
//! Two samples that are neighbours along x lie together in memory, so each pair is one vector operation.

use glam::{Vec2, Vec3A, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use senrin_core::memory;

use super::{PARTICLES_A_CELL, Particle};
use crate::lattice::{Lattice, split};

/// The low faces across each axis, and then the centres.
const GRIDS: usize = 4;

/// For each grid, the first of the eight samples round a point, and the point's place among them.
#[inline(always)]
fn stencils(lattice: &Lattice, point: Vec3A, row: usize, layer: usize) -> [(usize, Vec3A); GRIDS] {
    let (faces, along) = split(point.clamp(Vec3A::ZERO, (lattice.last + 1.0) * 0.999_999));
    let (centres, across) = split((point - 0.5).clamp(Vec3A::ZERO, lattice.last));
    let scaled = |[x, y, z]: [usize; 3]| [x + 1, (y + 1) * row, (z + 1) * layer];
    let ([a, b, c], [x, y, z]) = (scaled(faces), scaled(centres));
    [
        (a + y + z, across.with_x(along.x)),
        (x + b + z, across.with_y(along.y)),
        (x + y + c, across.with_z(along.z)),
        (x + y + z, across),
    ]
}

/// Weights and weighted velocities. A row of each grid follows the same row of the one before.
pub struct Sums {
    lattice: Lattice,
    values: Vec<f32>,
}

impl Sums {
    pub fn of(lattice: Lattice, particles: &[Particle], starts: &[usize]) -> Self {
        let (width, mut values) = (lattice.strides[1], memory::zeroed::<f32>(2 * GRIDS * lattice.len()));
        let (row, layer) = (GRIDS * width, GRIDS * lattice.strides[2]);
        lattice.scatter(&mut values, particles, starts, |sums, start, particle| {
            let carried = particle.velocity.extend(0.0).to_array();
            for (grid, (first, within)) in
                stencils(&lattice, particle.position.into(), row, layer).into_iter().enumerate()
            {
                let (first, [x, y, z]) = (2 * (first + grid * width) - start, within.to_array());
                let pair = Vec4::new(1.0 - x, 1.0 - x, x, x) * Vec4::new(1.0, carried[grid], 1.0, carried[grid]);
                let (low, high) = (pair * (1.0 - z), pair * z);
                for (offset, more) in
                    [(0, low * (1.0 - y)), (row, low * y), (layer, high * (1.0 - y)), (row + layer, high * y)]
                {
                    let slot = &mut sums[first + 2 * offset..first + 2 * offset + 4];
                    (Vec4::from_slice(slot) + more).write_to_slice(slot);
                }
            }
        });
        Self { lattice, values }
    }

    #[inline]
    fn grid(&self, grid: usize, value: impl Fn(f32, f32) -> f32 + Sync) -> Vec<f32> {
        let (width, mut out) = (self.lattice.strides[1], memory::zeroed(self.lattice.len()));
        out.par_chunks_mut(width).zip(self.values.par_chunks(2 * GRIDS * width)).with_min_len(64).for_each(
            |(out, rows)| {
                let sums = rows[2 * grid * width..].as_chunks::<2>().0;
                out.iter_mut().zip(sums).for_each(|(out, &[weight, sum])| *out = value(weight, sum));
            },
        );
        out
    }

    pub fn velocity(&self, axis: usize) -> Vec<f32> {
        self.grid(axis, |weight, sum| sum / weight.max(1e-12))
    }

    /// As a share of a full cell's: on the faces across an axis, or at the centres for 3.
    pub fn density(&self, grid: usize) -> Vec<f32> {
        self.grid(grid, |weight, _| weight / PARTICLES_A_CELL)
    }
}

/// Two vectors at once, from pairs of numbers on the faces.
#[inline(always)]
pub fn sample_both(lattice: &Lattice, faces: &[Vec<Vec2>; 3], point: Vec3A) -> (Vec3A, Vec3A) {
    let [_, row, layer] = lattice.strides;
    let [x, y, z, _] = stencils(lattice, point, row, layer);
    let along = |values: &[Vec2], (first, within): (usize, Vec3A)| {
        let pair = |first: usize| Vec4::from_slice(bytemuck::cast_slice(&values[first..first + 2]));
        let (low, high) = (
            mix(pair(first), pair(first + row), within.y),
            mix(pair(first + layer), pair(first + row + layer), within.y),
        );
        let pair = mix(low, high, within.z);
        mix(pair, pair.zwzw(), within.x)
    };
    let (x, y, z) = (along(&faces[0], x), along(&faces[1], y), along(&faces[2], z));
    (Vec3A::new(x.x, y.x, z.x), Vec3A::new(x.y, y.y, z.y))
}

#[inline(always)]
pub fn sample(lattice: &Lattice, faces: &[Vec<f32>; 3], point: Vec3A) -> Vec3A {
    let [_, row, layer] = lattice.strides;
    let [x, y, z, _] = stencils(lattice, point, row, layer);
    let along = |values: &[f32], (first, within): (usize, Vec3A)| {
        let square = |first: usize| {
            let (near, far) = (&values[first..first + 2], &values[first + row..first + row + 2]);
            Vec4::new(near[0], near[1], far[0], far[1])
        };
        let square = mix(square(first), square(first + layer), within.z);
        let pair = mix(square, square.zwzw(), within.y);
        pair.x + (pair.y - pair.x) * within.x
    };
    Vec3A::new(along(&faces[0], x), along(&faces[1], y), along(&faces[2], z))
}

#[inline(always)]
fn mix(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    from + (to - from) * share
}
