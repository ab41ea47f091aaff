//! Solves the pressure's equations by conjugate gradients, with a multigrid V-cycle as the preconditioner.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use senrin_core::{Progress, Result, memory};

use crate::cells::{Cells, LANES, Outline, Run, Runs, Span};

const MOST_ITERATIONS: usize = 60;
/// Two Jacobi sweeps with these weights damp the upper part of the spectrum as a Chebyshev polynomial does.
const SWEEPS: [f32; 2] = [0.56, 1.39];

type Lanes = [f32; LANES];

/// `diagonal * x - sum of link * neighbour's x`, over the cells whose diagonal is not zero.
pub struct System {
    cells: Arc<Cells>,
    /// Through each cell's low faces, where there is liquid on both sides.
    links: [Vec<f32>; 3],
    diagonal: Vec<f32>,
    inverse: Vec<f32>,
    wet: Outline,
    /// Of that, in whole sets of lanes. What they read past a row's end is of another row, and is never used.
    runs: Runs,
    coarser: Option<Box<System>>,
}

/// A level's vectors, kept between cycles.
struct Scratch([Vec<f32>; 3]);

#[inline(always)]
fn lanes<'a>(run: &Run, values: &'a [f32], offset: IVec3) -> &'a [Lanes] {
    &run.of(values, offset).as_chunks().0[..run.len / LANES]
}

#[inline(always)]
fn own<'a>(run: &Run, values: &'a [f32]) -> &'a [Lanes] {
    lanes(run, values, IVec3::ZERO)
}

/// The compiler does not always inline `array::from_fn`, and then makes no vector of it.
#[inline(always)]
fn each_lane(value: impl Fn(usize) -> f32) -> Lanes {
    let mut all = [0.0; LANES];
    for (lane, own) in all.iter_mut().enumerate() {
        *own = value(lane);
    }
    all
}

impl System {
    pub fn new(cells: Arc<Cells>, links: [Vec<f32>; 3], diagonal: Vec<f32>) -> Self {
        let wet = cells.outline_where(|index| diagonal[index] > 0.0);
        let runs = cells.runs(&wet, LANES);
        let inverse = runs.map(|cell| if diagonal[cell.index()] > 0.0 { 1.0 / diagonal[cell.index()] } else { 0.0 });
        let mut system = Self { cells, links, diagonal, inverse, wet, runs, coarser: None };
        let is_small = system.runs.runs.len() <= 4 && system.wet.spans.iter().all(|span| span.len() <= 2);
        system.coarser = (!is_small).then(|| Box::new(system.coarsened()));
        system
    }

    /// Calls `visit` with each wet cell under a coarser run: its index, its parent's place in the run, and which of
    /// the eight it is.
    #[inline(always)]
    fn for_each_child(&self, parents: &Run, mut visit: impl FnMut(usize, usize, IVec3)) {
        for child in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let row = 2 * parents.row() + child;
            let span =
                self.wet.get(row).within(Span { from: 2 * parents.at.x, to: 2 * (parents.at.x + parents.len as i32) });
            let Some(run) = self.cells.run_in(row).filter(|_| span.len() > 0) else { continue };
            for (x, index) in (span.from..span.to).zip(run.index_of(run.at.with_x(span.from))..) {
                visit(index, ((x >> 1) - parents.at.x) as usize, IVec3::new(x & 1, child.x, child.y));
            }
        }
    }

    /// Eight cells become one. Halving the sums makes up for the steps that a constant in each would have.
    fn coarsened(&self) -> Self {
        let cells = Cells::new(&self.wet.halved());
        let mut sums = memory::zeroed::<[f32; 4]>(cells.len());
        cells.all.update(&mut sums, |run, sums| {
            self.for_each_child(run, |child, parent, is_high| {
                sums[parent][3] += 0.5 * self.diagonal[child];
                for axis in 0..3 {
                    match is_high[axis] {
                        0 => sums[parent][axis] += 0.5 * self.links[axis][child],
                        _ => sums[parent][3] -= self.links[axis][child],
                    }
                }
            });
            0.0
        });
        let links = [0, 1, 2].map(|axis| Vec::from_iter(sums.iter().map(|sums| sums[axis])));
        // What is left of a sealed pocket is only rounding.
        let diagonal = Vec::from_iter(sums.iter().map(|sums| if sums[3] < 1e-3 { 0.0 } else { sums[3] }));
        Self::new(cells.into(), links, diagonal)
    }

    /// Sets each set of lanes in `out` by `finish`, from its place in the run and the system times `x` there.
    #[inline(always)]
    fn multiply(&self, run: &Run, x: &[f32], out: &mut [f32], mut finish: impl FnMut(usize, Lanes) -> Lanes) {
        let (diagonal, middle) = (own(run, &self.diagonal), own(run, x));
        let (sides, out) = (
            [self.side(run, x, 0), self.side(run, x, 1), self.side(run, x, 2)],
            &mut out.as_chunks_mut().0[..run.len / LANES],
        );
        for set in 0..run.len / LANES {
            let mut product = each_lane(|lane| diagonal[set][lane] * middle[set][lane]);
            for [low, before, high, after] in &sides {
                let (low, before, high, after) = (low[set], before[set], high[set], after[set]);
                product = each_lane(|lane| product[lane] - (low[lane] * before[lane] + high[lane] * after[lane]));
            }
            out[set] = finish(set, each_lane(|lane| if diagonal[set][lane] > 0.0 { product[lane] } else { 0.0 }));
        }
    }

    /// The links and the neighbours along an axis: the low ones, and then the high ones.
    #[inline(always)]
    fn side<'a>(&'a self, run: &Run, x: &'a [f32], axis: usize) -> [&'a [Lanes]; 4] {
        let step = IVec3::AXES[axis];
        [own(run, &self.links[axis]), lanes(run, x, -step), lanes(run, &self.links[axis], step), lanes(run, x, step)]
    }

    fn sweep(&self, b: &[f32], x: &mut Vec<f32>, spare: &mut Vec<f32>, weight: f32) {
        self.runs.update(
            spare,
            #[inline(always)]
            |run, out| {
                let (old, b, inverse) = (own(run, x), own(run, b), own(run, &self.inverse));
                self.multiply(
                    run,
                    x,
                    out,
                    #[inline(always)]
                    |set, product| {
                        each_lane(|lane| old[set][lane] + weight * inverse[set][lane] * (b[set][lane] - product[lane]))
                    },
                );
                0.0
            },
        );
        std::mem::swap(x, spare);
    }

    /// Sets each number of `out` from itself and those of two other vectors. Returns the sum of its squares.
    fn combine(&self, out: &mut [f32], others: [&[f32]; 2], new: impl Fn(f32, f32, f32) -> f32 + Sync) -> f64 {
        self.runs.update(
            out,
            #[inline(always)]
            |run, out| {
                let mut sums = [0.0; LANES];
                let (out, a, b) = (out.as_chunks_mut::<LANES>().0, own(run, others[0]), own(run, others[1]));
                for set in 0..a.len() {
                    let (old, a, b) = (out[set], a[set], b[set]);
                    let now = each_lane(|lane| new(old[lane], a[lane], b[lane]));
                    (out[set], sums) = (now, each_lane(|lane| sums[lane] + now[lane] * now[lane]));
                }
                sums.iter().sum()
            },
        )
    }

    /// From the first of `scratch[0]`'s vectors into the second.
    fn cycle(&self, scratch: &mut [Scratch]) {
        let [Scratch([b, x, spare]), deeper @ ..] = scratch else { unreachable!("there is one for each level") };
        self.combine(x, [b, &self.inverse], |_, b, inverse| SWEEPS[0] * inverse * b);
        self.sweep(b, x, spare, SWEEPS[1]);
        if let Some(coarser) = &self.coarser {
            self.runs.update(
                spare,
                #[inline(always)]
                |run, out| {
                    let b = own(run, b);
                    self.multiply(
                        run,
                        x,
                        out,
                        #[inline(always)]
                        |set, product| each_lane(|lane| b[set][lane] - product[lane]),
                    );
                    0.0
                },
            );
            coarser.cells.all.update(&mut deeper[0].0[0], |run, out| {
                out.fill(0.0);
                self.for_each_child(run, |child, parent, _| out[parent] += spare[child]);
                0.0
            });
            coarser.cycle(deeper);
            let coarse_x = &deeper[0].0[1];
            self.runs.update(x, |run, out| {
                let (span, parents) =
                    (self.wet.get(run.row()), coarser.cells.run_in(run.row() >> 1).expect("it is over this one"));
                let (parents_x, inverse) = (parents.of(coarse_x, IVec3::ZERO), run.of(&self.inverse, IVec3::ZERO));
                for ((out, inverse), x) in out.iter_mut().zip(inverse).zip(span.from..span.to) {
                    *out += if *inverse > 0.0 { parents_x[((x >> 1) - parents.at.x) as usize] } else { 0.0 };
                }
                0.0
            });
        }
        SWEEPS.into_iter().rev().for_each(|weight| self.sweep(b, x, spare, weight));
    }

    fn dot(&self, a: &mut [f32], b: &[f32]) -> f64 {
        self.runs.update(
            a,
            #[inline(always)]
            |run, a| {
                let mut sums = [0.0; LANES];
                for (a, b) in a.as_chunks::<LANES>().0.iter().zip(own(run, b)) {
                    (0..LANES).for_each(|lane| sums[lane] += a[lane] * b[lane]);
                }
                sums.iter().sum()
            },
        )
    }

    pub fn is_unknown(&self, index: usize) -> bool {
        self.diagonal[index] > 0.0
    }

    /// Until the residual is `tolerance` of what it was. `b` must be zero outside the liquid. `more` adds another
    /// symmetric term to a product. Also returns the iterations.
    pub fn solve(
        &self,
        b: Vec<f32>,
        tolerance: f64,
        more: impl Fn(&[f32], &mut [f32]),
        progress: Progress<'_>,
    ) -> Result<(Vec<f32>, usize)> {
        let levels = std::iter::successors(Some(self), |level| level.coarser.as_deref());
        let mut scratch = Vec::from_iter(levels.map(|level| Scratch([(); 3].map(|()| vec![0.0; level.cells.len()]))));
        let [mut x, mut direction] = [(); 2].map(|()| vec![0.0; b.len()]);
        scratch[0].0[0] = b;
        let first = self.combine(&mut scratch[0].0[0], [&x, &x], |b, _, _| b);
        let mut alignment = f64::INFINITY;
        for iteration in 1..=MOST_ITERATIONS {
            progress.check()?;
            self.cycle(&mut scratch);
            let [residual, smoothed, product] = &mut scratch[0].0;
            let before = std::mem::replace(&mut alignment, self.dot(residual, smoothed));
            let kept = (alignment / before) as f32;
            self.combine(&mut direction, [smoothed, smoothed], |old, new, _| new + kept * old);
            self.runs.update(
                product,
                #[inline(always)]
                |run, out| {
                    self.multiply(
                        run,
                        &direction,
                        out,
                        #[inline(always)]
                        |_, product| product,
                    );
                    0.0
                },
            );
            more(&direction, product);
            let curvature = self.dot(product, &direction);
            if !(curvature > 0.0 && alignment > 0.0) {
                return Ok((x, iteration));
            }
            let step = (alignment / curvature) as f32;
            self.combine(&mut x, [&direction, &direction], |x, along, _| x + step * along);
            if self.combine(residual, [product, product], |old, along, _| old - step * along)
                <= first * tolerance * tolerance
            {
                return Ok((x, iteration));
            }
        }
        Ok((x, MOST_ITERATIONS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_gets_its_parabola_in_as_few_iterations_at_any_size() {
        for side in [9, 24, 70] {
            let cells = Cells::new(&Outline::from_fn(IVec2::ZERO, IVec2::splat(side), |_| Span { from: 0, to: side }));
            let links = [0, 1, 2].map(|axis| cells.all.map(|cell| f32::from(cell.at[axis] > 0)));
            // Walls all round, and zero half a cell above the top.
            let diagonal = cells.all.map(|cell| {
                cell.faces().iter().map(|&(axis, face, _)| links[axis][face]).sum::<f32>()
                    + 2.0 * f32::from(cell.at.z == side - 1)
            });
            let (ones, lowest) = (cells.all.map(|_| 1.0), cells.cell(IVec3::ZERO).unwrap().index());
            let system = System::new(cells.into(), links, diagonal);
            let (x, iterations) = system.solve(ones, 1e-4, |_, _| (), Progress::default()).unwrap();
            assert!((x[lowest] / (0.5 * (side * side) as f32) - 1.0).abs() < 1e-3);
            assert!(iterations <= 12, "{iterations} at {side}");
        }
    }
}
