//! Items in the order of their rows, with the cells that lie round them.

use glam::{IVec2, IVec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Result, memory};

use super::{CENTRES, Cells, Outline, Rows, scatter_by_layers};
use crate::lattice::Lattice;

/// What the solver keeps for each cell, at its most.
const BYTES_A_CELL: usize = 130;

pub struct Sorted<I> {
    pub items: Vec<I>,
    pub cells: std::sync::Arc<Cells>,
    pub tank: Lattice,
    /// The lowest layer that has any.
    lowest: i32,
    /// The first item of each layer from there, and then the end.
    layers: Vec<usize>,
}

/// An item's cell, with a spare lane that makes it one vector.
type Home = [i16; 4];

/// The least and the most of each lane.
fn ends_of(homes: &[Home]) -> [Home; 2] {
    let (mut low, mut high) = ([i16::MAX; 4], [i16::MIN; 4]);
    for home in homes {
        for lane in 0..4 {
            (low[lane], high[lane]) = (low[lane].min(home[lane]), high[lane].max(home[lane]));
        }
    }
    [low, high]
}

impl<I: Copy + Send + Sync> Sorted<I> {
    /// The cells reach `margin` beyond the items, and one beyond the tank.
    pub fn new(tank: Lattice, items: &[I], position: impl Fn(&I) -> Vec3A + Sync, margin: i32) -> Result<Self> {
        let count = items.len();
        // A tank has at most a few thousand cells along a side.
        let homes: Vec<Home> =
            memory::filled(count, |index| tank.cell_of(position(&items[index])).0.extend(0).as_i16vec4().into());
        let ends = homes.par_chunks(1 << 14).map(ends_of).reduce_with(|a, b| ends_of([a, b].as_flattened()));
        let [low, high] = ends.unwrap_or_default().map(|end| IVec2::new(end[1].into(), end[2].into()));
        let counts = high - low + 1;
        let rows = memory::ensure(counts.as_u64vec2().element_product(), 200, "rows of cells")?;
        let row_of = move |home: &Home| (i32::from(home[1]) - low.x + (i32::from(home[2]) - low.y) * counts.x) as usize;
        let Rows { order, spans, layers } =
            Rows::new(&homes, rows, counts.x as usize, move |home| (row_of(home), home[0].into()));
        drop(homes);
        let (order, outline) = (&order[..], Outline { low, counts, spans });
        let (items, cells) = rayon::join(
            || memory::filled(count, move |place| items[order[place] as usize]),
            || Cells::new(&outline.grown(margin).clipped(IVec3::NEG_ONE, tank.cells.as_ivec3())),
        );
        memory::ensure(cells.len() as u64, BYTES_A_CELL, "cells")?;
        Ok(Self { items, cells: cells.into(), tank, lowest: low.y, layers })
    }

    /// Sums the items into grids over these cells, as [`scatter_by_layers`] does.
    pub fn scatter<T: bytemuck::Zeroable + Send, const GRIDS: usize>(
        &self,
        add: impl Fn(&[I], &mut [&mut [T]; GRIDS], usize) + Sync,
    ) -> [Vec<T>; GRIDS] {
        let start_below = |layer: usize| self.cells.layer_start(self.lowest + layer as i32 - 1);
        scatter_by_layers(&self.items, &self.layers, self.cells.len(), start_below, add)
    }

    /// The mean of the vectors round a place, from what [`Self::spread`] gave. `None` far from every item.
    pub fn mean_at(&self, place: Vec3A, sums: &[Vec4]) -> Option<Vec3A> {
        let sum = self.cells.stencils(&self.tank, place)?.1[CENTRES].sample(sums);
        Some(Vec3A::from_vec4(sum) / sum.w)
    }

    /// At each centre, the weighted sum of a vector from each item, and then the weight.
    pub fn spread(&self, place_and_vector: impl Fn(&I) -> (Vec3A, Vec3A) + Sync) -> Vec<Vec4> {
        let [sums] = self.scatter(|items, [sums]: &mut [&mut [Vec4]; 1], start| {
            for (place, vector) in items.iter().map(&place_and_vector) {
                let Some((_, stencils)) = self.cells.stencils(&self.tank, place) else { continue };
                for (index, _, weight) in stencils[CENTRES].samples() {
                    sums[index - start] += vector.extend(1.0) * weight;
                }
            }
        });
        sums
    }
}
