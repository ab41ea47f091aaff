//! The eight samples round a point, on the faces of the cells or at their centres.
//!
//! Two samples that are neighbours along x lie together in memory, so each pair is one vector operation.

use std::ops::{Add, Mul};

use glam::{IVec3, Vec2, Vec3, Vec3A, Vec4};

use super::{Cell, Cells};
use crate::lattice::{Lattice, split};

/// The fourth grid, after the low faces across each axis.
pub const CENTRES: usize = 3;

#[derive(Clone, Copy)]
pub struct Stencil {
    /// The first sample of each pair, with y running fastest.
    pairs: [u32; 4],
    within: Vec3,
    /// The cell of the first sample.
    first: IVec3,
}

fn whole([x, y, z]: [usize; 3]) -> IVec3 {
    IVec3::new(x as i32, y as i32, z as i32)
}

impl Lattice {
    /// The cell that a point is in, or the nearest.
    #[inline(always)]
    pub fn cell_of(&self, point: Vec3A) -> (IVec3, Vec3A) {
        let (cell, within) = split(point.max(Vec3A::ZERO).min(self.just_inside()));
        (whole(cell), within)
    }
}

impl Cells {
    /// One for each grid. Past the outermost centres of `tank`, their values hold, as in a mirror.
    #[inline(always)]
    pub fn stencils(&self, tank: &Lattice, point: Vec3A) -> Option<(Cell<'_>, [Stencil; 4])> {
        let (own, along) = tank.cell_of(point);
        let (centres, across) = split((point - 0.5).max(Vec3A::ZERO).min(tank.last));
        let cell = self.cell(own)?;
        Some((cell, Located { cell, centres: whole(centres), along: along.into(), across: across.into() }.stencils()))
    }
}

/// A point in its cell, and between the centres round it.
pub(super) struct Located<'a> {
    pub cell: Cell<'a>,
    /// The lowest of those.
    pub centres: IVec3,
    /// How far it is through its cell, and from those centres to the next.
    pub along: Vec3,
    pub across: Vec3,
}

impl Located<'_> {
    #[inline(always)]
    pub fn stencils(self) -> [Stencil; 4] {
        let (Self { cell, centres, along, across }, own) = (&self, self.cell.at);
        let (y, z) = ((centres.y + 1 - own.y) as usize & 1, (centres.z + 1 - own.z) as usize & 1);
        let rows = &cell.run.rows;
        let stencil = |first: IVec3, y: usize, z: usize, within| {
            let at = |row: u32| row.wrapping_add(first.x as u32);
            let pairs = [at(rows[z][y]), at(rows[z][y + 1]), at(rows[z + 1][y]), at(rows[z + 1][y + 1])];
            Stencil { pairs, within, first }
        };
        [
            stencil(centres.with_x(own.x), y, z, across.with_x(along.x)),
            stencil(centres.with_y(own.y), 1, z, across.with_y(along.y)),
            stencil(centres.with_z(own.z), y, 1, across.with_z(along.z)),
            stencil(*centres, y, z, *across),
        ]
    }
}

#[inline(always)]
pub(super) fn mix<T: Mul<f32, Output = T> + Add<Output = T> + std::ops::Sub<Output = T> + Copy>(
    from: T,
    to: T,
    share: f32,
) -> T {
    from + (to - from) * share
}

impl Stencil {
    /// Each sample's index, cell and weight.
    #[inline(always)]
    pub fn samples(&self) -> [(usize, IVec3, f32); 8] {
        let [x, y, z] = self.within.to_array().map(|share| [1.0 - share, share]);
        std::array::from_fn(|corner| {
            let (i, j, k) = (corner & 1, corner >> 1 & 1, corner >> 2);
            (self.pairs[corner >> 1] as usize + i, self.first + whole([i, j, k]), x[i] * y[j] * z[k])
        })
    }

    pub fn sample<T: Mul<f32, Output = T> + Add<Output = T> + Default + Copy>(&self, values: &[T]) -> T {
        self.samples().into_iter().fold(T::default(), |sum, (index, _, weight)| sum + values[index] * weight)
    }

    /// Blended along z: the four numbers that [`Places::blend_squares`](super::Places::blend_squares) finishes.
    #[inline(always)]
    pub fn square(&self, values: &[f32]) -> [f32; 4] {
        let square = |near: u32, far: u32| {
            let (near, far) = (&values[near as usize..near as usize + 2], &values[far as usize..far as usize + 2]);
            Vec4::new(near[0], near[1], far[0], far[1])
        };
        let [a, b, c, d] = self.pairs;
        mix(square(a, b), square(c, d), self.within.z).to_array()
    }

    /// Blended along y and z: the two values that [`Places::blend_pairs`](super::Places::blend_pairs) finishes.
    #[inline(always)]
    pub fn pair(&self, values: &[Vec2]) -> [f32; 4] {
        let pair = |which: usize| {
            let first = self.pairs[which] as usize;
            Vec4::from_slice(bytemuck::cast_slice(&values[first..first + 2]))
        };
        mix(mix(pair(0), pair(1), self.within.y), mix(pair(2), pair(3), self.within.y), self.within.z).to_array()
    }

    /// Adds each weight, and `value` times it, to sums that start at the index `start`.
    #[inline(always)]
    pub fn add(&self, sums: &mut [Vec2], start: usize, value: f32) {
        let [x, y, z] = self.within.to_array();
        let pair = Vec4::new(1.0 - x, 1.0 - x, x, x) * Vec4::new(1.0, value, 1.0, value);
        let (low, high) = (pair * (1.0 - z), pair * z);
        for (first, more) in self.pairs.into_iter().zip([low * (1.0 - y), low * y, high * (1.0 - y), high * y]) {
            let first = (first as usize).wrapping_sub(start);
            let slot: &mut [f32] = bytemuck::cast_slice_mut(&mut sums[first..first.wrapping_add(2)]);
            (Vec4::from_slice(slot) + more).write_to_slice(slot);
        }
    }
}
