//! Items in the order of their rows, with the cells that lie round them.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{IVec2, IVec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Result, memory};

use super::{CENTRES, Cells, Outline, Span};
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

/// One part of the items, as a thread counts it.
struct Tally {
    counts: Vec<u32>,
    spans: Vec<Span>,
}

impl<I: Send + Sync> Sorted<I> {
    /// `item` makes each from its old place. The cells reach `margin` beyond the items, and one beyond the tank.
    pub fn new(
        tank: Lattice,
        count: usize,
        position: impl Fn(usize) -> Vec3A + Sync,
        item: impl Fn(usize) -> I + Sync,
        margin: i32,
    ) -> Result<Self> {
        // A tank has at most a few thousand cells along a side.
        let homes = memory::filled(count, |index| tank.cell_of(position(index)).0.extend(0).as_i16vec4());
        let ends =
            |part: &[glam::I16Vec4]| part.iter().fold([part[0]; 2], |[low, high], own| [low.min(*own), high.max(*own)]);
        let ends = homes.par_chunks(1 << 14).map(ends).reduce_with(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = ends.unwrap_or_default().map(|end| IVec2::new(end.y.into(), end.z.into()));
        let counts = high - low + 1;
        let rows = memory::ensure(counts.as_u64vec2().element_product(), 200, "rows of cells")?;
        let row_of =
            |home: &glam::I16Vec4| (i32::from(home.y) - low.x + (i32::from(home.z) - low.y) * counts.x) as usize;

        // The sort is stable, so its result does not depend on the number of parts.
        let in_part = count.div_ceil(rayon::current_num_threads()).max(4 * rows).max(1 << 14);
        let tally = |part: &[glam::I16Vec4]| {
            let mut tally = Tally { counts: vec![0; rows], spans: vec![Span::EMPTY; rows] };
            for home in part {
                let (row, x) = (row_of(home), i32::from(home.x));
                tally.counts[row] += 1;
                tally.spans[row] = tally.spans[row].join(Span { from: x, to: x + 1 });
            }
            tally
        };
        let mut tallies: Vec<Tally> = homes.par_chunks(in_part).map(tally).collect();
        let (mut outline, mut layers, mut next) =
            (Outline { low, counts, spans: vec![Span::EMPTY; rows] }, Vec::new(), 0);
        for row in 0..rows {
            layers.extend((row % counts.x as usize == 0).then_some(next as usize));
            for tally in &mut tallies {
                next += std::mem::replace(&mut tally.counts[row], next);
                outline.spans[row] = outline.spans[row].join(tally.spans[row]);
            }
        }
        layers.push(count);
        let sources = memory::filled(count, |_| AtomicU32::new(0));
        homes.par_chunks(in_part).zip(tallies).enumerate().for_each(|(part, (homes, mut tally))| {
            for (home, source) in homes.iter().zip((part * in_part) as u32..) {
                let place = &mut tally.counts[row_of(home)];
                sources[*place as usize].store(source, Ordering::Relaxed);
                *place += 1;
            }
        });
        drop(homes);
        let (items, cells) = rayon::join(
            || memory::filled(count, |place| item(sources[place].load(Ordering::Relaxed) as usize)),
            || Cells::new(&outline.grown(margin).clipped(IVec3::NEG_ONE, tank.cells.as_ivec3())),
        );
        memory::ensure(cells.len() as u64, BYTES_A_CELL, "cells")?;
        Ok(Self { items, cells: cells.into(), tank, lowest: low.y, layers })
    }

    /// Calls `add` with each layer's items, the three layers round it of each grid, and the index at which those
    /// start. Layers three apart run together, so sums never depend on the threads.
    pub fn scatter<T: bytemuck::Zeroable + Send, const GRIDS: usize>(
        &self,
        add: impl Fn(&[I], &mut [&mut [T]; GRIDS], usize) + Sync,
    ) -> [Vec<T>; GRIDS] {
        let mut grids = [(); GRIDS].map(|()| memory::zeroed::<T>(self.cells.len()));
        for phase in 0..3 {
            let mut rest = grids.each_mut().map(|grid| &mut grid[..]);
            let mut jobs = Vec::new();
            for (layer, ends) in self.layers.windows(2).enumerate().skip(phase).step_by(3).rev() {
                let start = self.cells.layer_start(self.lowest + layer as i32 - 1);
                let own = rest.each_mut().map(|grid| grid.split_off_mut(start..).expect("the layers are in order"));
                jobs.push((&self.items[ends[0]..ends[1]], own, start));
            }
            jobs.into_par_iter().with_max_len(1).for_each(|(items, mut sums, start)| add(items, &mut sums, start));
        }
        grids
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
