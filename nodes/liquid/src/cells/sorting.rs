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

/// One part of the items, as a thread counts it.
struct Tally {
    counts: Vec<u32>,
    spans: Vec<Span>,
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

        // The sort is stable, so its result does not depend on the number of parts.
        let in_part = count.div_ceil(rayon::current_num_threads()).max(4 * rows).max(1 << 14);
        let tally = |part: &[Home]| {
            let mut tally = Tally { counts: vec![0; rows], spans: vec![Span::EMPTY; rows] };
            for home in part {
                let (row, x) = (row_of(home), i32::from(home[0]));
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
            // Copies, which stay in registers past each atomic store.
            let (row_of, sources, counts) = (row_of, &sources[..], &mut tally.counts[..]);
            for (home, source) in homes.iter().zip((part * in_part) as u32..) {
                let next = &mut counts[row_of(home)];
                sources[std::mem::replace(next, *next + 1) as usize].store(source, Ordering::Relaxed);
            }
        });
        drop(homes);
        let sources = &Vec::from_iter(sources.into_iter().map(AtomicU32::into_inner))[..];
        let (items, cells) = rayon::join(
            || memory::filled(count, move |place| items[sources[place] as usize]),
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
