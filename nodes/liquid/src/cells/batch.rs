//! Many points at once, with each number in an array of its own, so that arithmetic on them becomes vector instructions.

use glam::{IVec2, IVec3, Vec3, Vec3A};

use super::stencil::{Located, mix};
use super::{Cell, Cells, Run, Stencil};
use crate::lattice::{Lattice, split_number};

pub const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub struct Vectors(pub [[f32; BATCH]; 3]);

impl Vectors {
    pub const ZERO: Self = Self([[0.0; BATCH]; 3]);

    #[inline(always)]
    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.0[0][index], self.0[1][index], self.0[2][index])
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, vector: Vec3) {
        [self.0[0][index], self.0[1][index], self.0[2][index]] = vector.to_array();
    }
}

/// [`Cells::stencils`] for a batch. One point's takes a long chain of steps that each wait for the last. Done in
/// stages, the processor works on several at once.
pub struct Places<'a> {
    own: [[i32; BATCH]; 3],
    centres: [[i32; BATCH]; 3],
    along: Vectors,
    across: Vectors,
    runs: [Option<&'a Run>; BATCH],
}

impl<'a> Places<'a> {
    pub const NOWHERE: Self = Self {
        own: [[0; BATCH]; 3],
        centres: [[0; BATCH]; 3],
        along: Vectors::ZERO,
        across: Vectors::ZERO,
        runs: [None; BATCH],
    };

    #[inline(always)]
    pub fn find(&mut self, cells: &'a Cells, tank: &Lattice, points: &Vectors) {
        for axis in 0..3 {
            let (end, last) = (tank.just_inside()[axis], tank.last[axis]);
            for (index, &point) in points.0[axis].iter().enumerate() {
                (self.own[axis][index], self.along.0[axis][index]) = split_number(point, end);
                (self.centres[axis][index], self.across.0[axis][index]) = split_number(point - 0.5, last);
            }
        }
        let [xs, ys, zs] = &self.own;
        let mut rows = [0; BATCH];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = cells.stored.place_of(IVec2::new(ys[index], zs[index])).map_or(u32::MAX, |place| place as u32);
        }
        let (run_places, runs) = (&cells.run_places[..], &cells.all.runs[..]);
        for (index, run) in self.runs.iter_mut().enumerate() {
            let in_row = run_places.get(rows[index] as usize).and_then(|place| runs.get(*place as usize));
            *run = in_row.filter(|run| run.has(xs[index]));
        }
    }

    #[inline(always)]
    pub fn stencils(&self, index: usize) -> Option<(Cell<'a>, [Stencil; 4])> {
        let whole = |parts: &[[i32; BATCH]; 3]| IVec3::new(parts[0][index], parts[1][index], parts[2][index]);
        let cell = Cell { at: whole(&self.own), run: self.runs[index]? };
        let (along, across) = (self.along.get(index), self.across.get(index));
        Some((cell, Located { cell, centres: whole(&self.centres), along, across }.stencils()))
    }

    /// How far each point is through its stencil on the faces across `grid`.
    #[inline(always)]
    fn within(&self, grid: usize, axis: usize) -> &[f32; BATCH] {
        if axis == grid { &self.along.0[axis] } else { &self.across.0[axis] }
    }

    /// The last steps of reading a grid are left until all the points have made the first ones.
    #[inline(always)]
    pub fn blend_pairs(&self, grid: usize, pairs: &[[f32; 4]; BATCH], [firsts, seconds]: [&mut [f32; BATCH]; 2]) {
        for (index, &x) in self.within(grid, 0).iter().enumerate() {
            let pair = pairs[index];
            (firsts[index], seconds[index]) = (mix(pair[0], pair[2], x), mix(pair[1], pair[3], x));
        }
    }

    #[inline(always)]
    pub fn blend_squares(&self, grid: usize, squares: &[[f32; 4]; BATCH], numbers: &mut [f32; BATCH]) {
        for (index, (&x, &y)) in self.within(grid, 0).iter().zip(self.within(grid, 1)).enumerate() {
            let square = squares[index];
            numbers[index] = mix(mix(square[0], square[2], y), mix(square[1], square[3], y), x);
        }
    }
}

impl Lattice {
    /// The far corner, less enough to lie in the last cell.
    #[inline(always)]
    pub(super) fn just_inside(&self) -> Vec3A {
        (self.last + 1.0) * 0.999_999
    }
}
