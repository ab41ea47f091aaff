//! Adds streaks to the picture.
//!
//! A pixel gets the exact integral of the moving spot: a Gaussian across the streak, times a difference
//! of error functions along it. Those differences telescope, so joined streaks show no beads. The same holds for the
//! chords of a disc that is out of focus.

use std::ops::Range;

use glam::{FloatExt, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use senrin_core::{Image, Progress, Result, memory};

use super::spot::{SPOT, STEPS_A_SIGMA, Spot};
use super::streak::{REACH, Streak};

/// One thread owns a band and adds its streaks in order, so the sums never depend on the thread count.
const BAND_ROWS: usize = 16;

pub struct Film {
    width: usize,
    height: usize,
    pixels: Vec<Vec4>,
    /// The depth of what stands in each pixel, with the share that it covers as alpha. Empty if nothing does.
    solids: Image,
}

impl Film {
    pub fn new(width: usize, height: usize, solids: Image) -> Self {
        Self { width, height, solids, pixels: memory::zeroed(width * height) }
    }

    pub fn expose<'a>(&mut self, streaks: impl Iterator<Item = &'a Streak>, progress: Progress<'_>) -> Result<()> {
        let (width, height, spot) = (self.width, self.height, &*SPOT);
        let mut bands: Vec<Vec<&Streak>> = vec![Vec::new(); height.div_ceil(BAND_ROWS)];
        for streak in streaks {
            let rows = rows_of(streak, height);
            bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)].iter_mut().for_each(|band| band.push(streak));
        }
        self.pixels.par_chunks_mut(width * BAND_ROWS).zip(bands).enumerate().try_for_each(
            |(band, (pixels, streaks))| {
                let top = band * BAND_ROWS;
                for streak in streaks {
                    progress.check()?;
                    let (rows, frame) = (rows_of(streak, height), Frame::of(streak));
                    let rows = (rows.start.max(top)..rows.end.min(top + BAND_ROWS)).map(|y| (y, (y - top) * width));
                    if streak.disc == 0.0 && self.solids.pixels().is_empty() {
                        rows.for_each(|(y, start)| frame.expose_sharp(&mut pixels[start..][..width], y, spot));
                        continue;
                    }
                    for (y, start) in rows {
                        let solids = self.solids.pixels().get(y * width..(y + 1) * width).unwrap_or_default();
                        frame.expose(&mut pixels[start..][..width], solids, y, spot);
                    }
                }
                Ok(())
            },
        )
    }

    /// Light adds to what is behind it and hides nothing, so alpha stays 0.
    pub fn into_image(self) -> Image {
        Image::new(self.width, self.height, self.pixels)
    }
}

/// The pixels, out of `count`, whose centres lie between `low` and `high`.
#[inline]
fn pixels_between(low: f32, high: f32, count: usize) -> Range<usize> {
    let [low, high] = [low, high].map(|edge| ((edge + 0.5) as i32).max(0) as usize);
    low.min(high).min(count)..high.min(count)
}

fn rows_of(streak: &Streak, height: usize) -> Range<usize> {
    let (a, b) = (streak.start.y, streak.start.y + streak.along.y * streak.length);
    // The corners of the streak's box count, or two short streaks would not add up to a long one.
    let reach = (REACH * streak.sigma + streak.disc) * streak.along.abs().element_sum();
    pixels_between(a.min(b) - reach, a.max(b) + reach, height)
}

/// A streak's own axes, in which all measures are in sigmas.
struct Frame<'a> {
    streak: &'a Streak,
    /// How `along` and `across` change with x, and with y.
    per_x: Vec2,
    per_y: Vec2,
    /// The pixels in x for each sigma of those two.
    pixels_for: Vec2,
    length: f32,
    disc: f32,
    reach: f32,
    /// The light at the start, and how it changes to the end.
    light: [Vec4; 2],
}

impl<'a> Frame<'a> {
    #[inline]
    fn of(streak: &'a Streak) -> Self {
        let scale = 1.0 / streak.sigma;
        let (forward, disc) = (streak.along * scale, streak.disc * scale);
        let (per_x, [first, last]) =
            (Vec2::new(forward.x, -forward.y), streak.density.map(|own| (own * scale).extend(0.0)));
        Self {
            streak,
            per_x,
            per_y: Vec2::new(forward.y, forward.x),
            pixels_for: per_x.map(|slope| 1.0 / if slope.abs() < 1e-12 { 1e-12 } else { slope }),
            length: streak.length * scale,
            disc,
            reach: if disc > 0.0 { disc + 0.75 * REACH } else { REACH },
            light: [first, last - first],
        }
    }

    /// The pixels of a row that it reaches, and `along` and `across` at the first of them.
    #[inline]
    fn span(&self, y: usize, width: usize) -> (Range<usize>, Vec2) {
        let start = self.streak.start;
        let above_start = self.per_y * (y as i32 as f32 + 0.5 - start.y);
        let low = (-self.reach - above_start) * self.pixels_for;
        let high = (Vec2::new(self.length, 0.0) + self.reach - above_start) * self.pixels_for;
        let pixels =
            pixels_between(start.x + low.min(high).max_element(), start.x + low.max(high).min_element(), width);
        let first = above_start + self.per_x * (pixels.start as i32 as f32 + 0.5 - start.x);
        (pixels, first)
    }

    fn expose(&self, row: &mut [Vec4], solids: &[Vec4], y: usize, spot: &Spot) {
        let ((pixels, first), [near, far]) = (self.span(y, row.len()), self.streak.depth);
        for (x, step) in pixels.zip(0i32..) {
            let [along, across] = (first + self.per_x * step as f32).to_array();
            let weight = match self.disc > 0.0 {
                true => spot.of_disc(self.disc, along, across, self.length),
                false => spot.of_point(Spot::steps(along, across, self.length)),
            };
            let share = (along / self.length).clamp(0.0, 1.0);
            let in_front = solids.get(x).filter(|solid| solid.x < near.lerp(far, share));
            let left = in_front.map_or(1.0, |solid| 1.0 - solid.w.clamp(0.0, 1.0));
            row[x] += (self.light[0] + self.light[1] * share) * (weight * left);
        }
    }

    /// The same for a streak that is in focus and has nothing in front of it, as nearly all are.
    #[inline]
    fn expose_sharp(&self, row: &mut [Vec4], y: usize, spot: &Spot) {
        let (pixels, first) = self.span(y, row.len());
        // The spare lane holds the share of the way along.
        let start = Spot::steps(first.x, first.y, self.length).with_w(first.x / self.length);
        let stride = (STEPS_A_SIGMA * self.per_x.xxyx()).with_w(self.per_x.x / self.length);
        let mut taken = Vec4::ZERO;
        for pixel in &mut row[pixels] {
            let steps = start + stride * taken;
            let share = steps.wwww().max(Vec4::ZERO).min(Vec4::ONE);
            *pixel += (self.light[0] + self.light[1] * share) * spot.of_point(steps);
            taken += 1.0;
        }
    }
}
