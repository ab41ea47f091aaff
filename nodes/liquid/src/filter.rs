//! Blurs and enlarges the values of a lattice's cells, an axis at a time. Past its sides they are mirrored.

use std::ops::{Add, Mul};

use glam::UVec3;
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

use crate::lattice::Lattice;

pub trait Sample: bytemuck::Zeroable + Copy + Send + Sync + Mul<f32, Output = Self> + Add<Output = Self> {}

impl<T: bytemuck::Zeroable + Copy + Send + Sync + Mul<f32, Output = T> + Add<Output = T>> Sample for T {}

/// What enlarging adds to a blur's variance, in the smaller lattice's cells.
pub const ENLARGING_VARIANCE: f32 = 1.0 / 3.0;

fn mirrored(cell: i32, cells: u32) -> u32 {
    let folded = cell.rem_euclid(2 * cells as i32) as u32;
    folded.min(2 * cells - 1 - folded)
}

/// Each cell along the axis is a weighted sum of the old cells that `taps` lists for it.
fn filtered<T: Sample>(
    from: Lattice,
    values: &[T],
    axis: usize,
    taps: &[Vec<(u32, f32)>],
    progress: Progress<'_>,
) -> Result<(Lattice, Vec<T>)> {
    let mut cells = from.cells;
    cells[axis] = taps.len() as u32;
    let (to, width) = (Lattice::new(cells), cells.x as usize);
    let mut out = memory::zeroed::<T>(to.len());
    out[to.strides[2]..].par_chunks_mut(to.strides[2]).zip(0..cells.z).try_for_each(|(layer, z)| {
        for y in 0..cells.y {
            let (row, mut first) = (&mut layer[to.index(UVec3::Y * y) - to.strides[2]..][..width], UVec3::new(0, y, z));
            if axis == 0 {
                let old = &values[from.index(first)..];
                let sum = |taps: &Vec<(u32, f32)>| {
                    taps.iter().fold(T::zeroed(), |sum, &(x, weight)| sum + old[x as usize] * weight)
                };
                row.iter_mut().zip(taps).for_each(|(new, taps)| *new = sum(taps));
                continue;
            }
            for &(cell, weight) in &taps[first[axis] as usize] {
                first[axis] = cell;
                row.iter_mut().zip(&values[from.index(first)..]).for_each(|(new, old)| *new = *new + *old * weight);
            }
        }
        progress.check()
    })?;
    Ok((to, out))
}

/// By a Gaussian of `sigma` cells.
pub fn blurred<T: Sample>(lattice: Lattice, values: Vec<T>, sigma: f32, progress: Progress<'_>) -> Result<Vec<T>> {
    let reach = (2.7 * sigma).round() as i32;
    let weight = |offset: i32| (-0.5 * (offset as f32 / sigma).powi(2)).exp();
    let total: f32 = (-reach..=reach).map(weight).sum();
    (0..3).filter(|_| reach > 0).try_fold(values, |values, axis| {
        let cells = lattice.cells[axis];
        let taps = |cell: i32| {
            Vec::from_iter((-reach..=reach).map(|offset| (mirrored(cell + offset, cells), weight(offset) / total)))
        };
        Ok(filtered(lattice, &values, axis, &Vec::from_iter((0..cells as i32).map(taps)), progress)?.1)
    })
}

/// To cells that are `factor` times as fine, along cubic B-splines.
pub fn enlarged<T: Sample>(
    lattice: Lattice,
    values: Vec<T>,
    factor: f32,
    progress: Progress<'_>,
) -> Result<(Lattice, Vec<T>)> {
    (0..3).try_fold((lattice, values), |(lattice, values), axis| {
        let cells = lattice.cells[axis];
        let taps = |cell: u32| {
            let place = (cell as f32 + 0.5) / factor - 0.5;
            let (low, t) = (place.floor() as i32, place - place.floor());
            let (outer, inner) = (|t: f32| t.powi(3) / 6.0, |t: f32| 2.0 / 3.0 - t * t + 0.5 * t.powi(3));
            Vec::from_iter((low - 1..).map(|old| mirrored(old, cells)).zip([
                outer(1.0 - t),
                inner(t),
                inner(1.0 - t),
                outer(t),
            ]))
        };
        filtered(
            lattice,
            &values,
            axis,
            &Vec::from_iter((0..(cells as f32 * factor).round() as u32).map(taps)),
            progress,
        )
    })
}
