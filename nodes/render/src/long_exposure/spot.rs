//! The share of a streak's light that a pixel gets, from tables.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec4;

use super::streak::REACH;

const TABLE_STEPS: usize = 1024;
const PADDED_STEPS: usize = 2 * TABLE_STEPS;
pub const STEPS_A_SIGMA: f32 = TABLE_STEPS as f32 / (2.0 * REACH);

type Table = [f32; TABLE_STEPS + 2];
/// Each value with the rise to the next. Its length is a power of two, so an index needs no check.
type SlopedTable = [[f32; 2]; PADDED_STEPS];

/// The unit Gaussian from -REACH to REACH, lowered to end at zero, and its running integral.
pub struct Spot {
    profile: SlopedTable,
    integral: SlopedTable,
    /// The running integral of that.
    ramp: Table,
    /// Of a disc of radius REACH: the share of its area before each chord.
    disc: Table,
}

/// All measures are in sigmas.
impl Spot {
    /// Where a pixel falls in the tables: past the streak's start, past its end, and across it.
    #[inline]
    pub fn steps(along: f32, across: f32, length: f32) -> Vec4 {
        (Vec4::new(along, along - length, across, 0.0) + REACH) * STEPS_A_SIGMA
    }

    #[inline]
    pub fn of_point(&self, steps: Vec4) -> f32 {
        // Adding this rounds all lanes at once, and leaves the whole number in the low bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        let steps = steps.max(Vec4::ZERO).min(Vec4::splat(TABLE_STEPS as f32));
        let rounded = steps - 0.5 + ROUNDER;
        let (within, whole) =
            (steps - (rounded - ROUNDER), rounded.to_array().map(|own| own.to_bits() as usize % PADDED_STEPS));
        let [started, ended, across] = [self.integral[whole[0]], self.integral[whole[1]], self.profile[whole[2]]];
        let passed = (started[0] + started[1] * within.x) - (ended[0] + ended[1] * within.y);
        let weight = passed * (across[0] + across[1] * within.z);
        if weight > 0.0 { weight } else { 0.0 }
    }

    /// Across the streak, the disc's edge is softened by a box with the spot's variance.
    #[inline]
    pub fn of_disc(&self, radius: f32, along: f32, across: f32, length: f32) -> f32 {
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

pub static SPOT: LazyLock<Spot> = LazyLock::new(|| {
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
    Spot { ramp, disc, profile: sloped(|i| height(i) / sum), integral: sloped(|i| sums[i] / sum) }
});

fn sloped(value: impl Fn(usize) -> f64) -> SlopedTable {
    let at = |step: usize| value(step.min(TABLE_STEPS + 1)) as f32;
    std::array::from_fn(|step| [at(step), at(step + 1) - at(step)])
}

#[inline]
fn look_up(table: &Table, sigmas: f32) -> f32 {
    let at = ((sigmas + REACH) * STEPS_A_SIGMA).clamp(0.0, TABLE_STEPS as f32);
    let index = (at as u32).min(TABLE_STEPS as u32);
    let (below, above) = (table[index as usize], table[index as usize + 1]);
    below + (above - below) * (at - index as f32)
}
