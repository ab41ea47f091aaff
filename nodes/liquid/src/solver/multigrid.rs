//! Solves the pressure's equations by conjugate gradients, with a multigrid V-cycle as the preconditioner.

use std::ops::Range;

use glam::UVec3;
use rayon::prelude::*;
use senrin_core::{Progress, Result};

use crate::lattice::Lattice;

const MOST_ITERATIONS: usize = 60;
/// Two Jacobi sweeps with these weights damp the upper part of the spectrum as a Chebyshev polynomial does.
const SWEEPS: [f32; 2] = [0.56, 1.39];

/// `diagonal * x - sum of link * neighbour's x`, over the cells whose diagonal is not zero.
pub struct System {
    lattice: Lattice,
    /// Through each cell's low faces, where there is liquid on both sides.
    links: [Vec<f32>; 3],
    diagonal: Vec<f32>,
    inverse: Vec<f32>,
    /// For each layer, the indices of each row that has liquid, from its first such cell to its last.
    spans: Vec<Vec<Range<usize>>>,
    coarser: Option<Box<System>>,
}

/// A level's vectors, kept between cycles.
struct Scratch([Vec<f32>; 3]);

impl System {
    pub fn new(lattice: Lattice, links: [Vec<f32>; 3], diagonal: Vec<f32>) -> Self {
        let ([_, row, layer], is_liquid) = (lattice.strides, |diagonal: &f32| *diagonal > 0.0);
        let span = |first: usize| {
            let cells = &diagonal[first..first + row];
            Some(first + cells.iter().position(is_liquid)?..first + cells.iter().rposition(is_liquid)? + 1)
        };
        let spans = (0..lattice.len())
            .step_by(layer)
            .map(|start| (start..start + layer).step_by(row).filter_map(span).collect())
            .collect();
        let inverse = lattice.map(|index| if diagonal[index] > 0.0 { 1.0 / diagonal[index] } else { 0.0 });
        let mut system = Self { lattice, links, diagonal, inverse, spans, coarser: None };
        system.coarser = (lattice.cells.max_element() > 2).then(|| Box::new(system.coarsened()));
        system
    }

    /// Calls `visit` with each cell of the spans, the coarser cell that it is in, and whether it is the low one along each axis.
    fn for_each_child(&self, coarse: &Lattice, mut visit: impl FnMut(usize, usize, UVec3)) {
        for span in self.spans.iter().flatten() {
            let first = self.lattice.corner(span.start).as_uvec3();
            let row = coarse.index((first / 2).with_x(0));
            span.clone().zip(first.x..).for_each(|(index, x)| visit(index, row + x as usize / 2, first.with_x(x) % 2));
        }
    }

    /// Eight cells become one. Halving the sums makes up for the steps that a constant in each would have.
    fn coarsened(&self) -> Self {
        let lattice = Lattice::new((self.lattice.cells + 1) / 2);
        let (mut links, mut diagonal) = ([(); 3].map(|()| vec![0.0; lattice.len()]), vec![0.0; lattice.len()]);
        self.for_each_child(&lattice, |child, parent, is_high| {
            diagonal[parent] += 0.5 * self.diagonal[child];
            for axis in 0..3 {
                match is_high[axis] {
                    0 => links[axis][parent] += 0.5 * self.links[axis][child],
                    _ => diagonal[parent] -= self.links[axis][child],
                }
            }
        });
        // What is left of a sealed pocket is only rounding.
        diagonal.iter_mut().filter(|diagonal| **diagonal < 1e-3).for_each(|diagonal| *diagonal = 0.0);
        Self::new(lattice, links, diagonal)
    }

    /// Runs `work` on each span of `out`, and sums what it returns in a fixed order.
    fn on_spans(&self, out: &mut [f32], work: impl Fn(Range<usize>, &mut [f32]) -> f32 + Sync) -> f64 {
        let layer = self.lattice.strides[2];
        // Leaving out the empty layers above the liquid shares the rest evenly between threads.
        let wet = &self.spans[..self.spans.iter().rposition(|spans| !spans.is_empty()).map_or(0, |top| top + 1)];
        let in_job = 1 + (1 << 14) / layer;
        let layers = out.par_chunks_mut(layer).zip(wet).enumerate().with_min_len(in_job).with_max_len(2 * in_job);
        let sums = layers.map(|(k, (out, spans))| {
            spans
                .iter()
                .map(|span| f64::from(work(span.clone(), &mut out[span.start - k * layer..span.end - k * layer])))
                .sum::<f64>()
        });
        sums.collect::<Vec<f64>>().into_iter().sum()
    }

    #[inline]
    fn multiply(&self, x: &[f32], span: Range<usize>, out: &mut [f32]) {
        let (first, len) = (span.start, out.len());
        out.iter_mut()
            .zip(&self.diagonal[span.clone()])
            .zip(&x[span])
            .for_each(|((out, diagonal), x)| *out = diagonal * x);
        for (links, stride) in self.links.iter().zip(self.lattice.strides) {
            let (low, high) = (&links[first..][..len], &links[first + stride..][..len]);
            let (before, after) = (&x[first - stride..][..len], &x[first + stride..][..len]);
            (0..len).for_each(|i| out[i] -= low[i] * before[i] + high[i] * after[i]);
        }
    }

    fn sweep(&self, b: &[f32], x: &mut Vec<f32>, spare: &mut Vec<f32>, weight: f32) {
        self.on_spans(spare, |span, out| {
            self.multiply(x, span.clone(), out);
            let terms = x[span.clone()].iter().zip(&b[span.clone()]).zip(&self.inverse[span]);
            out.iter_mut().zip(terms).for_each(|(out, ((x, b), inverse))| *out = x + weight * inverse * (b - *out));
            0.0
        });
        std::mem::swap(x, spare);
    }

    /// From the first of `scratch[0]`'s vectors into the second.
    fn cycle(&self, scratch: &mut [Scratch]) {
        let [Scratch([b, x, spare]), deeper @ ..] = scratch else { unreachable!("there is one for each level") };
        self.on_spans(x, |span, out| {
            out.iter_mut()
                .zip(&b[span.clone()])
                .zip(&self.inverse[span])
                .for_each(|((x, b), inverse)| *x = SWEEPS[0] * inverse * b);
            0.0
        });
        self.sweep(b, x, spare, SWEEPS[1]);
        if let Some(coarser) = &self.coarser {
            self.on_spans(spare, |span, out| {
                self.multiply(x, span, out);
                0.0
            });
            let coarse_b = &mut deeper[0].0[0];
            coarse_b.fill(0.0);
            self.for_each_child(&coarser.lattice, |child, parent, _| coarse_b[parent] += b[child] - spare[child]);
            coarser.cycle(deeper);
            let coarse_x = &deeper[0].0[1];
            self.for_each_child(&coarser.lattice, |child, parent, _| {
                x[child] += if self.inverse[child] > 0.0 { coarse_x[parent] } else { 0.0 }
            });
        }
        SWEEPS.into_iter().rev().for_each(|weight| self.sweep(b, x, spare, weight));
    }

    /// Until the residual is `tolerance` of what it was. `b` must be zero outside the liquid. Also returns the iterations.
    pub fn solve(&self, b: Vec<f32>, tolerance: f64, progress: Progress<'_>) -> Result<(Vec<f32>, usize)> {
        let levels = std::iter::successors(Some(self), |level| level.coarser.as_deref());
        let mut scratch = Vec::from_iter(levels.map(|level| Scratch([(); 3].map(|()| vec![0.0; level.lattice.len()]))));
        let [mut x, mut direction, mut product] = [(); 3].map(|()| vec![0.0; b.len()]);
        scratch[0].0[0] = b;
        let first = self.on_spans(&mut scratch[0].0[0], |_, b| dot(b, b));
        let mut alignment = f64::INFINITY;
        for iteration in 1..=MOST_ITERATIONS {
            progress.check()?;
            self.cycle(&mut scratch);
            let [residual, smoothed, _] = &mut scratch[0].0;
            let before = std::mem::replace(
                &mut alignment,
                self.on_spans(residual, |span, residual| dot(residual, &smoothed[span])),
            );
            self.on_spans(&mut direction, |span, out| {
                out.iter_mut()
                    .zip(&smoothed[span])
                    .for_each(|(out, new)| *out = new + (alignment / before) as f32 * *out);
                0.0
            });
            let curvature = self.on_spans(&mut product, |span, out| {
                self.multiply(&direction, span.clone(), out);
                dot(out, &direction[span])
            });
            if !(curvature > 0.0 && alignment > 0.0) {
                return Ok((x, iteration));
            }
            let moved = |values: &mut [f32], along: &[f32], step: f64| {
                self.on_spans(values, |span, out| {
                    out.iter_mut().zip(&along[span]).for_each(|(out, along)| *out += step as f32 * along);
                    dot(out, out)
                })
            };
            moved(&mut x, &direction, alignment / curvature);
            if moved(residual, &product, -alignment / curvature) <= first * tolerance * tolerance {
                return Ok((x, iteration));
            }
        }
        Ok((x, MOST_ITERATIONS))
    }
}

/// In eight lanes, which the compiler can keep in vectors.
#[inline]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let (mut lanes, (a, a_rest), (b, b_rest)) = ([0.0; 8], a.as_chunks::<8>(), b.as_chunks::<8>());
    a.iter().zip(b).for_each(|(a, b)| (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]));
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_gets_its_parabola_in_as_few_iterations_at_any_size() {
        for side in [9, 24, 70] {
            let lattice = Lattice::new(UVec3::splat(side));
            let is_cell = |index: usize| {
                lattice.corner(index).cmpge(glam::Vec3A::ZERO).all()
                    && lattice.corner(index).max_element() < side as f32
            };
            let links =
                lattice.strides.map(|stride| lattice.map(|index| f32::from(is_cell(index) && is_cell(index - stride))));
            // Walls all round, and zero half a cell above the top.
            let diagonal = lattice.map(|index| {
                let linked: f32 =
                    (0..3).map(|axis| links[axis][index] + links[axis][index + lattice.strides[axis]]).sum();
                linked + 2.0 * f32::from(is_cell(index) && !is_cell(index + lattice.strides[2]))
            });
            let ones = lattice.map(|index| f32::from(is_cell(index)));
            let (x, iterations) = System::new(lattice, links, diagonal).solve(ones, 1e-4, Progress::default()).unwrap();
            assert!((x[lattice.index(UVec3::ZERO)] / (0.5 * (side * side) as f32) - 1.0).abs() < 1e-3);
            assert!(iterations <= 12, "{iterations} at {side}");
        }
    }
}
