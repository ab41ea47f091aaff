//! A grid that exists only near the liquid. Each row of cells along x keeps one stretch, and the stretches lie end to
//! end. So a stencil is still a few slices, which become vector instructions, and the cost follows the liquid.

mod batch;
mod outline;
mod rows;
mod sorting;
mod stencil;

pub use batch::{BATCH, Places, Vectors};
use glam::{IVec2, IVec3, Vec3A};
pub use outline::{Outline, Span};
use rayon::prelude::*;
pub use rows::{Rows, scatter_by_layers};
use senrin_core::memory;
pub use sorting::Sorted;
pub use stencil::{CENTRES, Stencil};

/// The numbers that are worked on at once. A row has room after it for a last, partly used set.
pub const LANES: usize = 8;
const CELLS_A_JOB: usize = 8192;

/// A stretch of one row. Every cell round each of its cells is stored.
#[derive(Clone, Copy)]
pub struct Run {
    /// Its first cell.
    pub at: IVec3,
    pub len: usize,
    /// For the rows round it, by z and then y: the index that a cell with an x of 0 would have.
    rows: [[u32; 3]; 3],
}

/// One of a run's.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub at: IVec3,
    run: &'a Run,
}

/// Some runs of a grid, in order, and shared out into jobs.
pub struct Runs {
    pub runs: Vec<Run>,
    /// The first run of each job, and then the end.
    jobs: Vec<usize>,
    /// Of a vector that has a value for each cell.
    pub len: usize,
}

pub struct Cells {
    stored: Outline,
    /// For each stored row: the index of its first cell, and then the end.
    starts: Vec<u32>,
    /// For each stored row: its place in `all`, or too high a number.
    run_places: Vec<u32>,
    pub all: Runs,
}

impl Run {
    /// Of a cell in its row, or in one beside it.
    #[inline(always)]
    pub fn index_of(&self, cell: IVec3) -> usize {
        self.rows[(cell.z - self.at.z + 1) as usize][(cell.y - self.at.y + 1) as usize].wrapping_add(cell.x as u32)
            as usize
    }

    /// The index of the cell that lies `offset` from its first.
    #[inline(always)]
    pub fn beside(&self, offset: IVec3) -> usize {
        self.rows[(offset.z + 1) as usize][(offset.y + 1) as usize].wrapping_add((self.at.x + offset.x) as u32) as usize
    }

    #[inline(always)]
    pub fn first(&self) -> usize {
        self.beside(IVec3::ZERO)
    }

    /// The values of its cells, or of those that lie `offset` from them.
    #[inline(always)]
    pub fn of<'a, T>(&self, values: &'a [T], offset: IVec3) -> &'a [T] {
        &values[self.beside(offset)..][..self.len]
    }

    #[inline(always)]
    fn has(&self, x: i32) -> bool {
        ((x - self.at.x) as u32 as usize) < self.len
    }

    pub fn row(&self) -> IVec2 {
        IVec2::new(self.at.y, self.at.z)
    }

    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.len as i32).map(|step| Cell { at: self.at + IVec3::X * step, run: self })
    }
}

impl Cell<'_> {
    #[inline(always)]
    pub fn beside(&self, offset: IVec3) -> usize {
        self.run.rows[(offset.z + 1) as usize][(offset.y + 1) as usize].wrapping_add((self.at.x + offset.x) as u32)
            as usize
    }

    #[inline(always)]
    pub fn index(&self) -> usize {
        self.beside(IVec3::ZERO)
    }

    #[inline(always)]
    pub fn low(&self, axis: usize) -> usize {
        self.beside(-IVec3::AXES[axis])
    }

    #[inline(always)]
    pub fn high(&self, axis: usize) -> usize {
        self.beside(IVec3::AXES[axis])
    }

    /// Each as its axis, its index, and the index of the cell beyond. A cell stands for its three low faces too.
    #[inline(always)]
    pub fn faces(&self) -> [(usize, usize, usize); 6] {
        std::array::from_fn(|side| match (side / 2, side % 2) {
            (axis, 0) => (axis, self.index(), self.low(axis)),
            (axis, _) => (axis, self.high(axis), self.high(axis)),
        })
    }

    pub fn face_centre(&self, axis: usize) -> Vec3A {
        self.at.as_vec3a() + 0.5 - 0.5 * Vec3A::AXES[axis]
    }
}

impl Cells {
    pub fn new(outline: &Outline) -> Self {
        let stored = outline.grown(1);
        let mut starts = vec![0u32];
        for span in &stored.spans {
            let room = if span.len() == 0 { 0 } else { span.len() + LANES - 1 };
            starts.push(starts[starts.len() - 1].saturating_add(room as u32));
        }
        let none = Runs { runs: Vec::new(), jobs: Vec::new(), len: 0 };
        let mut cells = Self { run_places: vec![u32::MAX; stored.spans.len()], stored, starts, all: none };
        cells.all = cells.runs(outline, 1);
        for (run, place) in cells.all.runs.iter().zip(0..) {
            cells.run_places[cells.stored.place_of(run.row()).expect("it is stored")] = place;
        }
        cells
    }

    pub fn len(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    /// For some of its cells. Each is lengthened to a multiple of `lanes`.
    pub fn runs(&self, outline: &Outline, lanes: usize) -> Runs {
        let origin_of = |row: IVec2| {
            let place = self.stored.place_of(row).expect("the rows round a run are stored");
            self.starts[place].wrapping_sub(self.stored.spans[place].from as u32)
        };
        let (mut runs, mut jobs, mut in_job) = (Vec::new(), Vec::new(), CELLS_A_JOB);
        for (row, span) in outline.rows().zip(&outline.spans).filter(|(_, span)| span.len() > 0) {
            if in_job >= CELLS_A_JOB {
                jobs.push(runs.len());
                in_job = 0;
            }
            in_job += span.len() + LANES;
            let rows = [-1, 0, 1].map(|z| [-1, 0, 1].map(|y| origin_of(row + IVec2::new(y, z))));
            runs.push(Run { at: IVec3::new(span.from, row.x, row.y), len: span.len().next_multiple_of(lanes), rows });
        }
        jobs.push(runs.len());
        Runs { runs, jobs, len: self.len() }
    }

    #[inline(always)]
    pub fn run_in(&self, row: IVec2) -> Option<&Run> {
        self.all.runs.get(self.run_places[self.stored.place_of(row)?] as usize)
    }

    #[inline(always)]
    pub fn cell(&self, at: IVec3) -> Option<Cell<'_>> {
        let run = self.run_in(IVec2::new(at.y, at.z))?;
        run.has(at.x).then_some(Cell { at, run })
    }

    /// The index at which a layer starts.
    fn layer_start(&self, z: i32) -> usize {
        self.starts[((z - self.stored.low.y).clamp(0, self.stored.counts.y) * self.stored.counts.x) as usize] as usize
    }

    /// From the first cell of each row that passes the test to the last.
    pub fn outline_where(&self, passes: impl Fn(usize) -> bool) -> Outline {
        Outline::from_fn(self.stored.low, self.stored.counts, |row| {
            let span = |run: &Run| {
                let indices = run.first()..run.first() + run.len;
                let [from, last] = [indices.clone().position(&passes)?, indices.clone().rposition(&passes)?];
                Some(Span { from: run.at.x + from as i32, to: run.at.x + last as i32 + 1 })
            };
            self.run_in(row).and_then(span).unwrap_or(Span::EMPTY)
        })
    }
}

impl Runs {
    /// Gives `work` each run with its part of `out`, and sums what it returns in a fixed order.
    #[inline(always)]
    pub fn update<T: Send>(&self, mut out: &mut [T], work: impl Fn(&Run, &mut [T]) -> f32 + Sync) -> f64 {
        let mut parts = Vec::with_capacity(self.jobs.len());
        for ends in self.jobs.windows(2).rev() {
            let (runs, first) = (&self.runs[ends[0]..ends[1]], self.runs[ends[0]].first());
            parts.push((runs, first, out.split_off_mut(first..).expect("it has a value for each cell")));
        }
        let sums = parts.into_par_iter().map(|(runs, first, out)| {
            senrin_core::vectorized(
                #[inline(always)]
                || {
                    let mut sum = 0.0;
                    for run in runs {
                        sum += f64::from(work(run, &mut out[run.first() - first..][..run.len]));
                    }
                    sum
                },
            )
        });
        sums.collect::<Vec<f64>>().into_iter().sum()
    }

    #[inline(always)]
    pub fn change<T: Send>(&self, values: &mut [T], change: impl Fn(Cell<'_>, &mut T) + Sync) {
        self.update(
            values,
            #[inline(always)]
            |run, out| {
                for (cell, value) in run.cells().zip(out) {
                    change(cell, value);
                }
                0.0
            },
        );
    }

    /// A value for each of its cells, and zero for the rest.
    #[inline(always)]
    pub fn map<T: bytemuck::Zeroable + Send>(&self, value: impl Fn(Cell<'_>) -> T + Sync) -> Vec<T> {
        let mut values = memory::zeroed(self.len);
        self.change(
            &mut values,
            #[inline(always)]
            |cell, slot| *slot = value(cell),
        );
        values
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.runs.iter().flat_map(Run::cells)
    }
}

#[cfg(test)]
mod tests {
    use senrin_core::random::Random;

    use super::*;

    #[test]
    fn every_neighbour_has_an_index_of_its_own_which_all_runs_agree_on() {
        for seed in 0..20 {
            let span = |row: IVec2| {
                let mut random = Random::new("rows", seed).of((100 * row.x + row.y).into());
                let from = (40.0 * random.signed()) as i32;
                if random.unit() < 0.3 {
                    Span { from, to: from + 1 + (9.0 * random.unit()) as i32 }
                } else {
                    Span::EMPTY
                }
            };
            let cells = Cells::new(&Outline::from_fn(IVec2::new(-3, 5), IVec2::new(9, 7), span));
            let mut owners = vec![None; cells.len()];
            for cell in cells.all.cells() {
                for offset in (0..27).map(|i| IVec3::new(i % 3, i / 3 % 3, i / 9) - 1) {
                    assert_eq!(*owners[cell.beside(offset)].get_or_insert(cell.at + offset), cell.at + offset);
                    assert!(cells.cell(cell.at + offset).is_none_or(|other| other.index() == cell.beside(offset)));
                }
            }
        }
    }
}
