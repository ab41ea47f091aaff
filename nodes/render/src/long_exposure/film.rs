//! Adds streaks to the picture.
//!
//! A pixel gets the exact integral of the moving spot: a Gaussian across the streak, times a difference
//! of error functions along it. Those differences telescope, so joined streaks show no beads. The same holds for the
//! chords of a disc that is out of focus.

use std::f32::consts::PI;
use std::ops::Range;
use std::sync::LazyLock;

use glam::{FloatExt, Vec2, Vec4};
use rayon::prelude::*;
use senrin_core::{Image, Progress, Result, memory};

use super::streak::{REACH, Streak};

/// One thread owns a band and adds its streaks in order, so the sums never depend on the thread count.
const BAND_ROWS: usize = 16;
const TABLE_STEPS: usize = 1024;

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

    pub fn expose(&mut self, streaks: &[Streak], progress: Progress<'_>) -> Result<()> {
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
                    let rows = rows_of(streak, height);
                    for y in rows.start.max(top)..rows.end.min(top + BAND_ROWS) {
                        let solids = self.solids.pixels().get(y * width..(y + 1) * width).unwrap_or_default();
                        expose_row(&mut pixels[(y - top) * width..][..width], solids, y, streak, spot);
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
fn pixels_between(low: f32, high: f32, count: usize) -> Range<usize> {
    let end = ((high + 0.5) as usize).min(count);
    ((low + 0.5) as usize).min(end)..end
}

fn rows_of(streak: &Streak, height: usize) -> Range<usize> {
    let (a, b) = (streak.start.y, streak.start.y + streak.along.y * streak.length);
    // The corners of the streak's box count, or two short streaks would not add up to a long one.
    let reach = (REACH * streak.sigma + streak.disc) * streak.along.abs().element_sum();
    pixels_between(a.min(b) - reach, a.max(b) + reach, height)
}

fn expose_row(row: &mut [Vec4], solids: &[Vec4], y: usize, streak: &Streak, spot: &Spot) {
    // In sigmas: `along` and `across` at x = 0, and how they change with x.
    let (forward, sideways) = (streak.along / streak.sigma, streak.along.perp() / streak.sigma);
    let origin = Vec2::new(0.0, y as f32 + 0.5) - streak.start;
    let (along, across, length) = (origin.dot(forward), origin.dot(sideways), streak.length / streak.sigma);
    let crossing = |at_zero: f32, slope: f32, low: f32, high: f32| {
        let slope = if slope.abs() < 1e-12 { 1e-12 } else { slope };
        let (a, b) = ((low - at_zero) / slope, (high - at_zero) / slope);
        (a.min(b), a.max(b))
    };
    let disc = streak.disc / streak.sigma;
    let reach = if disc > 0.0 { disc + 0.75 * REACH } else { REACH };
    let (lengthwise, widthwise) =
        (crossing(along, forward.x, -reach, length + reach), crossing(across, sideways.x, -reach, reach));
    let [first, last] = streak.density.map(|density| (density / streak.sigma).extend(0.0));
    let per_length = 1.0 / length;
    for x in pixels_between(lengthwise.0.max(widthwise.0), lengthwise.1.min(widthwise.1), row.len()) {
        let centre = x as f32 + 0.5;
        let (along, across) = (along + forward.x * centre, across + sideways.x * centre);
        let weight =
            if disc > 0.0 { spot.of_disc(disc, along, across, length) } else { spot.of_point(along, across, length) };
        let share = (along * per_length).clamp(0.0, 1.0);
        let in_front = solids.get(x).filter(|solid| solid.x < streak.depth[0].lerp(streak.depth[1], share));
        row[x] += first.lerp(last, share) * in_front.map_or(weight, |solid| weight * (1.0 - solid.w.clamp(0.0, 1.0)));
    }
}

type Table = [f32; TABLE_STEPS + 2];

/// The unit Gaussian from -REACH to REACH, lowered to end at zero, and its running integral.
struct Spot {
    profile: Table,
    integral: Table,
    /// The running integral of that.
    ramp: Table,
    /// Of a disc of radius REACH: the share of its area before each chord.
    disc: Table,
}

/// All measures are in sigmas.
impl Spot {
    #[inline]
    fn of_point(&self, along: f32, across: f32, length: f32) -> f32 {
        let passed = look_up(&self.integral, along) - look_up(&self.integral, along - length);
        (passed * look_up(&self.profile, across)).max(0.0)
    }

    /// Across the streak, the disc's edge is softened by a box with the spot's variance.
    #[inline]
    fn of_disc(&self, radius: f32, along: f32, across: f32, length: f32) -> f32 {
        const HALF_BOX: f32 = 1.732;
        let before = |across: f32| look_up(&self.disc, across * (REACH / radius));
        let share = (before(across + HALF_BOX) - before(across - HALF_BOX)) / (2.0 * HALF_BOX);
        let half_chord = (0.5 * PI * radius * radius * share).max(0.05);
        // Past the end of its table, the ramp rises as fast as it goes.
        let passed = |edge: f32| {
            let [first, last] = [edge, edge - length];
            look_up(&self.ramp, first) - look_up(&self.ramp, last) + (first - REACH).clamp(0.0, length)
        };
        (share * (passed(along + half_chord) - passed(along - half_chord)) / (2.0 * half_chord)).max(0.0)
    }
}

static SPOT: LazyLock<Spot> = LazyLock::new(|| {
    let (reach, step) = (f64::from(REACH), 2.0 * f64::from(REACH) / TABLE_STEPS as f64);
    let height = |i: usize| ((-0.5 * (i as f64 * step - reach).powi(2)).exp() - (-0.5 * reach * reach).exp()).max(0.0);
    let mut sum = 0.0;
    let sums: [f64; TABLE_STEPS + 2] = std::array::from_fn(|i| {
        sum += 0.5 * step * (height(i.saturating_sub(1)) + height(i));
        sum
    });
    let mut area = 0.0;
    let ramp = std::array::from_fn(|i| {
        area += 0.5 * step * (sums[i.saturating_sub(1)] + sums[i]) / sum;
        area as f32
    });
    let disc = std::array::from_fn(|i| {
        let place = (2.0 * i as f32 / TABLE_STEPS as f32 - 1.0).min(1.0);
        0.5 + (place.asin() + place * (1.0 - place * place).sqrt()) / PI
    });
    Spot {
        ramp,
        disc,
        profile: std::array::from_fn(|i| (height(i) / sum) as f32),
        integral: sums.map(|partial| (partial / sum) as f32),
    }
});

#[inline]
fn look_up(table: &Table, sigmas: f32) -> f32 {
    let at = ((sigmas + REACH) * (TABLE_STEPS as f32 / (2.0 * REACH))).clamp(0.0, TABLE_STEPS as f32);
    let index = (at as u32).min(TABLE_STEPS as u32);
    let (below, above) = (table[index as usize], table[index as usize + 1]);
    below + (above - below) * (at - index as f32)
}
