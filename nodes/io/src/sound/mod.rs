//! Music: its samples, how loud it is from moment to moment, and its beats.

mod beats;
mod decode;
mod levels;
pub mod nodes;

use std::sync::Arc;

pub use levels::{Levels, STEPS_A_SECOND};
use senrin_core::Value;

pub const SOUND_EXTENSIONS: &[&str] = &["wav", "flac", "mp3", "ogg", "oga", "aif", "aiff"];

pub struct Sound {
    /// Samples in a second.
    pub rate: u32,
    /// Left and right.
    samples: Vec<[i16; 2]>,
    /// The second of the shot at which it begins.
    pub start: f64,
    volume: f32,
    levels: Levels,
    /// In seconds of the shot.
    pub beats: Vec<f64>,
}

impl Sound {
    /// `None` for silence.
    pub fn of(value: &Value) -> Option<Arc<Self>> {
        if let Value::Opaque(opaque) = value { opaque.content() } else { None }
    }

    /// The second of the shot at which it ends.
    pub fn end(&self) -> f64 {
        self.start + self.samples.len() as f64 / f64::from(self.rate)
    }

    /// Left and right at a second of the shot, from -1 to 1.
    #[inline]
    pub fn at(&self, seconds: f64) -> [f32; 2] {
        let place = (seconds - self.start) * f64::from(self.rate);
        let sample =
            |index: f64| self.samples.get(index as usize).filter(|_| index >= 0.0).copied().unwrap_or_default();
        let ([before, after], share) =
            ([place.floor(), place.floor() + 1.0].map(sample), (place - place.floor()) as f32);
        [0, 1].map(|side| {
            (f32::from(before[side]) * (1.0 - share) + f32::from(after[side]) * share) * self.volume / 32768.0
        })
    }

    /// Between two seconds of the shot: the highest of the loudness, the bass, the middle and the treble. Each is 1 at its loudest.
    pub fn loudest(&self, [from, to]: [f64; 2]) -> [f32; 4] {
        let [first, last] = [from, to].map(|seconds| ((seconds - self.start) * STEPS_A_SECOND).round() as i64);
        let steps = first.max(0) as usize..(last + 1).clamp(0, self.levels.bands.len() as i64) as usize;
        let within = self.levels.bands.get(steps).unwrap_or_default();
        within.iter().fold(glam::Vec4::ZERO, |most, own| most.max(*own)).to_array()
    }
}
