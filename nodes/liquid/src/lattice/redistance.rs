//! Distances to the places where values pass a level, between the cells.
//!
//! A squared distance is a sum over the axes, so it is spread along one axis at a time. Each place lies off the cells'
//! centres along only one axis. Its spreading starts with that one, and the rest are whole steps over whole rows.

use glam::UVec3;
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

use super::Lattice;

const NEAR: f32 = 1.5;

/// Where the level cuts the way from a cell to the next along an axis.
struct Cut {
    x: u32,
    y: u32,
    along: f32,
}

/// Negative where `values` are under `level`, and at most `band` either way. The lattice's sides are no surface.
pub fn redistanced(
    lattice: &Lattice,
    values: &[f32],
    level: f32,
    band: f32,
    progress: Progress<'_>,
) -> Result<Vec<f32>> {
    let cuts: Vec<[Vec<Cut>; 3]> = (0..lattice.cells.z)
        .into_par_iter()
        .map(|z| progress.check().map(|()| [0, 1, 2].map(|axis| cuts_in(lattice, values, level, z, axis))))
        .collect::<Result<_>>()?;
    let (layer, mut distances, done) =
        (lattice.strides[2], memory::zeroed::<f32>(lattice.len()), progress.counter(cuts.len()));
    distances[layer..].par_chunks_mut(layer).zip(0..lattice.cells.z).try_for_each_init(
        || Planes::new(lattice, band),
        |planes, (out, z)| {
            planes.spread(&cuts, z, &mut out[lattice.strides[1] + 1..], lattice.strides[1]);
            let first = (z as usize + 1) * layer;
            out.iter_mut().zip(&values[first..]).for_each(|(out, value)| *out = out.sqrt().copysign(value - level));
            // The nearest cut may be most of a cell aside, so beside the surface the slope tells more.
            for y in 0..lattice.cells.y {
                let start = lattice.index(UVec3::new(0, y, z));
                for (out, x) in out[start - first..]
                    .iter_mut()
                    .zip(0..lattice.cells.x)
                    .filter(|(out, _)| out.abs() < NEAR.min(0.99 * band))
                {
                    let own = values[start + x as usize] - level;
                    let least = (0.57 * out.abs()).max(out.abs() - 0.35);
                    *out =
                        (own.abs() / slope(lattice, values, UVec3::new(x, y, z))).clamp(least, out.abs()).copysign(own);
                }
            }
            done()
        },
    )?;
    Ok(distances)
}

fn slope(lattice: &Lattice, values: &[f32], cell: UVec3) -> f32 {
    let index = lattice.index(cell);
    let along = |axis: usize| {
        let (back, on) = (usize::from(cell[axis] > 0), usize::from(cell[axis] + 1 < lattice.cells[axis]));
        (values[index + on * lattice.strides[axis]] - values[index - back * lattice.strides[axis]])
            / (back + on).max(1) as f32
    };
    glam::Vec3::new(along(0), along(1), along(2)).length().max(1e-9)
}

fn cuts_in(lattice: &Lattice, values: &[f32], level: f32, z: u32, axis: usize) -> Vec<Cut> {
    let (cells, mut cuts) = (lattice.cells - UVec3::AXES[axis], Vec::new());
    for y in (0..cells.y).filter(|_| z < cells.z) {
        let first = lattice.index(UVec3::new(0, y, z));
        let (own, next) =
            (&values[first..][..cells.x as usize], &values[first + lattice.strides[axis]..][..cells.x as usize]);
        let is_cut = |(own, next): (&f32, &f32)| (*own < level) != (*next < level);
        for ((own, next), x) in own.chunks(16).zip(next.chunks(16)).zip((0..).step_by(16)) {
            if own.iter().zip(next).fold(false, |any, pair| any | is_cut(pair)) {
                let found = own.iter().zip(next).zip(x..).filter(|(pair, _)| is_cut(*pair));
                cuts.extend(found.map(|((own, next), x)| Cut { x, y, along: (level - own) / (next - own) }));
            }
        }
    }
    cuts
}

/// Squared distances in one layer, with room for `reach` cells on every side.
struct Planes {
    cells: [usize; 2],
    reach: usize,
    /// Of a row, with its room.
    width: usize,
    farthest: f32,
    /// Those that have yet to be spread along x, and along y.
    unspread: [Vec<f32>; 2],
    /// Whether each of their rows holds anything.
    is_used: [Vec<bool>; 2],
}

#[inline]
fn lower(out: &mut [f32], values: &[f32], more: f32) {
    out.iter_mut().zip(values).for_each(|(out, value)| *out = if value + more < *out { value + more } else { *out });
}

impl Planes {
    fn new(lattice: &Lattice, band: f32) -> Self {
        let (cells, reach) = ([lattice.cells.x as usize, lattice.cells.y as usize], band.ceil() as usize);
        let (width, rows) = (cells[0] + 2 * reach, cells[1] + 2 * reach);
        let (unspread, is_used) =
            ([(); 2].map(|()| vec![band * band; width * rows]), [(); 2].map(|()| vec![false; rows]));
        Self { cells, reach, width, farthest: band * band, unspread, is_used }
    }

    /// Fills `out`, whose rows start `stride` apart, and leaves the planes clear.
    fn spread(&mut self, cuts: &[[Vec<Cut>; 3]], z: u32, out: &mut [f32], stride: usize) {
        let Self { cells: [columns, rows], reach, width, farthest, .. } = *self;
        let ([across, down], [uses_across, uses_down]) = (&mut self.unspread, &mut self.is_used);
        let offsets = Vec::from_iter((1..=2 * reach).map(|step| step as f32 - reach as f32));
        for (other, [of_x, of_y, of_z]) in cuts
            .iter()
            .enumerate()
            .skip((z as usize).saturating_sub(reach))
            .take_while(|(other, _)| *other < z as usize + reach)
        {
            let height = other as f32 - z as f32;
            for &Cut { x, y, along } in of_x {
                uses_down[y as usize + reach] = true;
                let row = &mut down[(y as usize + reach) * width + x as usize + 1..];
                row.iter_mut().zip(&offsets).for_each(|(out, offset)| {
                    let square = (offset - along).powi(2) + height * height;
                    *out = if square < *out { square } else { *out }
                });
            }
            for &Cut { x, y, along } in of_y {
                for (row, offset) in (y as usize + 1..).zip(&offsets) {
                    let (out, square) =
                        (&mut across[row * width + x as usize + reach], (offset - along).powi(2) + height * height);
                    (*out, uses_across[row]) = (if square < *out { square } else { *out }, true);
                }
            }
            for &Cut { x, y, along } in of_z {
                uses_down[y as usize + reach] = true;
                let row = &mut down[(y as usize + reach) * width + x as usize + 1..];
                row.iter_mut().zip(&offsets).for_each(|(out, offset)| {
                    let square = offset * offset + (height + along).powi(2);
                    *out = if square < *out { square } else { *out }
                });
            }
        }
        for y in 0..rows {
            let out = &mut out[y * stride..][..columns];
            out.fill(farthest);
            for (step, offset) in (1..2 * reach).zip(&offsets) {
                if uses_across[y + reach] {
                    lower(out, &across[(y + reach) * width + step..], offset * offset);
                }
                if uses_down[y + step] {
                    lower(out, &down[(y + step) * width + reach..], offset * offset);
                }
            }
        }
        for (plane, is_used) in [(across, uses_across), (down, uses_down)] {
            plane.chunks_mut(width).zip(is_used).filter(|(_, is_used)| **is_used).for_each(|(row, is_used)| {
                row.fill(farthest);
                *is_used = false;
            });
        }
    }
}
