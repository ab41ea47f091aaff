//! Putting items in the order of their rows of cells, and summing them into a grid, layer by layer.

use std::sync::atomic::{AtomicU32, Ordering};

use rayon::prelude::*;
use senrin_core::memory;

use super::Span;

pub struct Rows {
    /// The items' indices, in order. Those of one row keep their order, whatever the number of threads.
    pub order: Vec<u32>,
    /// The cells of each row, from its first item to its last.
    pub spans: Vec<Span>,
    /// Where each layer starts in `order`, and then the end.
    pub layers: Vec<usize>,
}

/// One part of the items, as a thread counts it.
struct Tally {
    counts: Vec<u32>,
    spans: Vec<Span>,
}

impl Rows {
    /// A counting sort. `row_and_x` gives the row of an item's home, and its cell along that row.
    pub fn new<H: Sync>(
        homes: &[H],
        rows: usize,
        rows_a_layer: usize,
        row_and_x: impl Fn(&H) -> (usize, i32) + Copy + Sync,
    ) -> Self {
        let in_part = homes.len().div_ceil(rayon::current_num_threads()).max(4 * rows).max(1 << 14);
        let tally = |part: &[H]| {
            let mut tally = Tally { counts: vec![0; rows], spans: vec![Span::EMPTY; rows] };
            for (row, x) in part.iter().map(row_and_x) {
                tally.counts[row] += 1;
                tally.spans[row] = tally.spans[row].join(Span { from: x, to: x + 1 });
            }
            tally
        };
        let mut tallies: Vec<Tally> = homes.par_chunks(in_part).map(tally).collect();

        // Each count becomes the place of that part's first item in the row.
        let (mut spans, mut layers, mut next) = (vec![Span::EMPTY; rows], Vec::new(), 0);
        for (row, span) in spans.iter_mut().enumerate() {
            layers.extend((row % rows_a_layer == 0).then_some(next as usize));
            for tally in &mut tallies {
                next += std::mem::replace(&mut tally.counts[row], next);
                *span = span.join(tally.spans[row]);
            }
        }
        layers.push(homes.len());

        let order = memory::filled(homes.len(), |_| AtomicU32::new(0));
        homes.par_chunks(in_part).zip(tallies).enumerate().for_each(|(part, (homes, mut tally))| {
            // Copies, which stay in registers past each atomic store.
            let (row_and_x, order, counts) = (row_and_x, &order[..], &mut tally.counts[..]);
            for (home, index) in homes.iter().zip((part * in_part) as u32..) {
                let next = &mut counts[row_and_x(home).0];
                order[std::mem::replace(next, *next + 1) as usize].store(index, Ordering::Relaxed);
            }
        });
        Self { order: order.into_iter().map(AtomicU32::into_inner).collect(), spans, layers }
    }
}

/// Makes grids of `len` zeros. Calls `add` with each layer's items, the three layers round it of each grid, and the index
/// at which those start, which `start_below` gives. Layers three apart run together, so sums never depend on the threads.
pub fn scatter_by_layers<I: Sync, T: bytemuck::Zeroable + Send, const GRIDS: usize>(
    items: &[I],
    layers: &[usize],
    len: usize,
    start_below: impl Fn(usize) -> usize,
    add: impl Fn(&[I], &mut [&mut [T]; GRIDS], usize) + Sync,
) -> [Vec<T>; GRIDS] {
    let mut grids = [(); GRIDS].map(|()| memory::zeroed::<T>(len));
    for phase in 0..3 {
        let mut rest = grids.each_mut().map(|grid| &mut grid[..]);
        let mut jobs = Vec::new();
        for (layer, ends) in layers.windows(2).enumerate().skip(phase).step_by(3).rev() {
            let start = start_below(layer);
            let own = rest.each_mut().map(|grid| grid.split_off_mut(start..).expect("the layers are in order"));
            jobs.push((&items[ends[0]..ends[1]], own, start));
        }
        // Liquid lies in the lowest layers, which rayon would leave together as one job.
        jobs.into_par_iter().with_max_len(1).for_each(|(items, mut sums, start)| add(items, &mut sums, start));
    }
    grids
}
