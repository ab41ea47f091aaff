//! A box of cells with a spare one on every side, so that no stencil needs to look where it is.

mod redistance;
pub mod solid;
mod space;

use glam::{UVec3, Vec3A};
use rayon::prelude::*;
pub use redistance::redistanced;
use senrin_core::memory;
pub use space::Space;

/// Cell (i, j, k) spans from there to (i + 1, j + 1, k + 1). It also stands for its three low faces.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub cells: UVec3,
    /// From one index to the next along each axis.
    pub strides: [usize; 3],
    /// The low corner of the last cell.
    pub last: Vec3A,
}

/// The eight samples round a point.
pub struct Stencil {
    pub first: usize,
    within: [f32; 3],
    strides: [usize; 3],
}

const ROUNDER: f32 = (3 << 22) as f32;

/// The whole cells of a place that is not negative, and what is left: from 0 to 1, both included. Adding a large number
/// rounds all three at once, where a cast would check each for overflow.
#[inline]
pub fn split(place: Vec3A) -> ([usize; 3], Vec3A) {
    let rounded = place - 0.5 + ROUNDER;
    (rounded.to_array().map(|part| (part.to_bits() & 0x3f_ffff) as usize), place - (rounded - ROUNDER))
}

/// [`split`] for one number, which is first brought to between 0 and `most`.
#[inline(always)]
pub fn split_number(place: f32, most: f32) -> (i32, f32) {
    let place = if place > 0.0 { place } else { 0.0 };
    let place = if place < most { place } else { most };
    let rounded = place - 0.5 + ROUNDER;
    ((rounded.to_bits() & 0x3f_ffff) as i32, place - (rounded - ROUNDER))
}

impl Lattice {
    pub fn new(cells: UVec3) -> Self {
        let (x, y) = (cells.x as usize + 2, cells.y as usize + 2);
        Self { cells, strides: [1, x, x * y], last: cells.as_vec3a() - 1.0 }
    }

    pub fn len(&self) -> usize {
        self.strides[2] * (self.cells.z as usize + 2)
    }

    #[inline]
    pub fn index(&self, cell: UVec3) -> usize {
        (cell.x + 1) as usize + (cell.y + 1) as usize * self.strides[1] + (cell.z + 1) as usize * self.strides[2]
    }

    /// The low corner of the cell at an index. That of a spare cell lies outside.
    pub fn corner(&self, index: usize) -> Vec3A {
        let [_, row, layer] = self.strides;
        Vec3A::new((index % row) as f32, (index % layer / row) as f32, (index / layer) as f32) - 1.0
    }

    /// Of the nearest cell that is not spare.
    #[inline]
    pub fn index_at(&self, point: Vec3A) -> usize {
        let [x, y, z] = self.cell_at(point);
        x + 1 + (y + 1) * self.strides[1] + (z + 1) * self.strides[2]
    }

    /// The nearest cell that is not spare.
    #[inline]
    pub fn cell_at(&self, point: Vec3A) -> [usize; 3] {
        split(point.clamp(Vec3A::ZERO, self.last + 0.5)).0
    }

    /// For samples at the cells' centres. Past the outermost, their values hold, as in a mirror.
    #[inline]
    pub fn at_centres(&self, point: Vec3A) -> Stencil {
        self.stencil((point - 0.5).clamp(Vec3A::ZERO, self.last))
    }

    #[inline]
    fn stencil(&self, place: Vec3A) -> Stencil {
        let ([x, y, z], within) = split(place);
        Stencil {
            first: x + 1 + (y + 1) * self.strides[1] + (z + 1) * self.strides[2],
            within: within.to_array(),
            strides: self.strides,
        }
    }

    /// A value for each index that is not in the first or last layer, where there are zeros.
    pub fn map<T: bytemuck::Zeroable + Send>(&self, value: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (layer, mut values) = (self.strides[2], memory::zeroed(self.len()));
        values.par_chunks_mut(layer).enumerate().skip(1).take(self.cells.z as usize).for_each(|(k, values)| {
            values.iter_mut().zip(k * layer..).for_each(|(slot, index)| *slot = value(index));
        });
        values
    }

    /// Whether the cell at an index is not a spare one.
    pub fn holds(&self, index: usize) -> bool {
        self.corner(index).cmpge(Vec3A::ZERO).all() && self.corner(index).cmplt(self.cells.as_vec3a()).all()
    }

    /// As `at_centres`, but it reads the spare cells too.
    #[inline]
    pub fn with_spares(&self, point: Vec3A) -> Stencil {
        let stencil = self.stencil((point + 0.5).clamp(Vec3A::ZERO, (self.cells + 1).as_vec3a() * 0.999_999));
        Stencil { first: stencil.first - self.index(UVec3::ZERO), ..stencil }
    }
}

impl Stencil {
    /// Each sample's index and weight.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, f32)) {
        let ([x, y, z], [_, row, layer]) = (self.within, self.strides);
        let rows = [(0, (1.0 - y) * (1.0 - z)), (row, y * (1.0 - z)), (layer, (1.0 - y) * z), (row + layer, y * z)];
        for (offset, weight) in rows {
            visit(self.first + offset, weight * (1.0 - x));
            visit(self.first + offset + 1, weight * x);
        }
    }

    #[inline]
    pub fn sample<T: Copy + std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(&self, values: &[T]) -> T {
        let ([x, y, z], [_, row, layer]) = (self.within, self.strides);
        let mix = |from: T, to: T, share: f32| from * (1.0 - share) + to * share;
        let pair = |first: usize| mix(values[first], values[first + 1], x);
        mix(
            mix(pair(self.first), pair(self.first + row), y),
            mix(pair(self.first + layer), pair(self.first + row + layer), y),
            z,
        )
    }
}
