//! How loud a sound is at each moment, in all and in bands, and where its notes begin.

use std::f32::consts::TAU;

use glam::Vec4;
use rayon::prelude::*;
use senrin_core::{Progress, Result};

pub const STEPS_A_SECOND: f64 = 100.0;
const WINDOW: usize = 1024;
/// In hertz: where the bass ends, and where the treble begins.
const CROSSOVERS: [f32; 2] = [250.0, 4000.0];
/// Half-octaves from 40 Hz, in which a rise is looked for.
const FINE_BANDS: usize = 17;

pub struct Levels {
    /// At each step, the amplitude of the whole, the bass, the middle and the treble.
    pub bands: Vec<Vec4>,
    /// At each step, how much has grown louder.
    pub onsets: Vec<f32>,
}

impl Levels {
    pub fn of(samples: &[[i16; 2]], rate: u32, progress: Progress<'_>) -> Result<Self> {
        let steps = (samples.len() as f64 / f64::from(rate) * STEPS_A_SECOND) as usize + 1;
        let window: [f32; WINDOW] =
            std::array::from_fn(|i| (0.5 - 0.5 * (TAU * i as f32 / WINDOW as f32).cos()) / 65536.0);
        let bands_of_bins: [(usize, usize); WINDOW / 2] = std::array::from_fn(|bin| {
            let hertz = bin as f32 * rate as f32 / WINDOW as f32;
            let fine = (2.0 * (hertz / 40.0).max(1.0).log2()) as usize;
            (1 + CROSSOVERS.iter().filter(|edge| hertz >= **edge).count(), fine.min(FINE_BANDS - 1))
        });
        let measure = |step: usize| {
            let first = (step as f64 / STEPS_A_SECOND * f64::from(rate)) as usize;
            let mut windowed: [f32; WINDOW] = std::array::from_fn(|i| {
                let sample = (first + i).checked_sub(WINDOW / 2).and_then(|at| samples.get(at));
                sample.map_or(0.0, |[left, right]| (f32::from(*left) + f32::from(*right)) * window[i])
            });
            let (mut powers, mut fine) = (Vec4::ZERO, [0f32; FINE_BANDS]);
            for (bin, (band, fine_band)) in microfft::real::rfft_1024(&mut windowed).iter().zip(bands_of_bins).skip(1) {
                powers[band] += bin.norm_sqr();
                fine[fine_band] += bin.norm_sqr();
            }
            progress.check().map(|()| (powers.with_x(powers.element_sum()).map(f32::sqrt), fine.map(f32::sqrt)))
        };
        let measured = (0..steps).into_par_iter().map(measure).collect::<Result<Vec<_>>>()?;
        let peaks = measured.iter().fold(Vec4::ZERO, |most, own| most.max(own.0));
        // A band that has nothing in it stays near 0.
        let peaks = peaks.max(Vec4::splat(0.02 * peaks.x + 1e-9));
        let compressed = |amplitude: f32| (200.0 * amplitude / peaks.x).ln_1p();
        let rise = |step: usize| {
            let before = step.checked_sub(1).map_or([0.0; FINE_BANDS], |before| measured[before].1);
            measured[step]
                .1
                .iter()
                .zip(before)
                .map(|(now, before)| (compressed(*now) - compressed(before)).max(0.0))
                .sum()
        };
        Ok(Self { bands: measured.iter().map(|own| own.0 / peaks).collect(), onsets: (0..steps).map(rise).collect() })
    }
}
