//! The samples taken so far. Each pixel takes its own in order, so the result is the same wherever a render was stopped.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{Vec2, Vec3A, Vec4Swizzles};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Camera, Progress, Result, memory};

use super::mattes::{Covers, Labels};
use super::motion::NearbyId;
use super::view::{self, View};
use crate::sampler::Sampler;
use crate::shutter::{self, Shutter};
use crate::trace::{Landing, Options, Recent, Seen, Tracer, World};

const PIXELS_A_TASK: usize = 64;
const MOST_SAMPLES_A_ROUND: u32 = 16;
/// No pixel is judged by fewer samples than this, or than a sixteenth of the most.
const FEWEST_SAMPLES: u32 = 8;

#[derive(Clone, PartialEq)]
pub struct Settings {
    pub camera: Camera,
    /// At each key. Empty if it stands still.
    pub cameras: Vec<Camera>,
    pub samples: u32,
    /// 0 stops no pixel early.
    pub noise_threshold: f32,
    pub options: Options,
    pub shutter: Shutter,
    /// Otherwise the shutter gives only the motion vectors.
    pub is_blurred: bool,
    pub has_mattes: bool,
    pub nearby: NearbyId,
}

/// Sums over its samples.
#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub seen: Seen,
    /// Of the squares of the light.
    squares: Vec3A,
    /// In pixels, while the shutter is open.
    pub travel: Vec2,
    pub samples: u32,
    /// Whether it is to get the samples of this round.
    is_noisy: bool,
    recent: Option<Recent>,
}

impl Pixel {
    /// Of its mean in each colour, as far as its samples tell.
    pub fn variance(&self) -> Vec3A {
        let count = self.samples as f32;
        let spread = self.squares / count - (self.seen.light() / count).powf(2.0);
        if self.samples > 1 && spread.is_finite() { spread.max(Vec3A::ZERO) / (count - 1.0) } else { Vec3A::ZERO }
    }

    /// About as it looks on a screen, where the same error shows more in the dark, and not at all far above white.
    fn squared_error(&self) -> f32 {
        let (count, seen) = (self.samples as f32, &self.seen);
        let level = seen.light().element_sum() / (3.0 * count);
        let of_share = |share: f32| (share * (1.0 - share)).max(0.0) / count;
        let shade = if seen.ground_light[1] > 0.0 { seen.ground_light[0] / seen.ground_light[1] } else { 1.0 };
        let of_alpha = of_share(seen.cover / count) + of_share(shade);
        self.variance().element_sum() / 3.0 / (0.01 + level * level.max(1.0)) + 0.25 * of_alpha
    }
}

pub struct Film {
    pub settings: Settings,
    pub pixels: Vec<Pixel>,
    /// For each pixel, if there are mattes.
    pub covers: Vec<Covers>,
    /// The samples of the pixels that have never been left out.
    pub done: u32,
}

impl Film {
    pub fn new(settings: Settings) -> Self {
        let count = settings.camera.size().iter().product();
        let pixels = memory::filled(count, |_| Pixel { is_noisy: true, ..Pixel::default() });
        let covers = memory::filled(if settings.has_mattes { count } else { 0 }, |_| Covers::default());
        Self { settings, pixels, covers, done: 0 }
    }

    /// Takes one round of samples.
    pub fn expose(&mut self, world: &World, labels: &Labels, progress: Progress<'_>) -> Result<()> {
        let (settings, count, done) = (&self.settings, self.pixels.len(), self.done as usize);
        let until = (self.done + self.done.clamp(1, MOST_SAMPLES_A_ROUND)).min(settings.samples);
        let (exposure, finished) = (Exposure::new(settings, world, labels), AtomicUsize::new(0));
        let mut covers = self.covers.chunks_mut(PIXELS_A_TASK);
        let tasks =
            Vec::from_iter(self.pixels.chunks_mut(PIXELS_A_TASK).map(|own| (own, covers.next().unwrap_or_default())));
        tasks.into_par_iter().enumerate().try_for_each(|(task, (pixels, covers))| {
            for (place, pixel) in pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel.is_noisy) {
                progress.check()?;
                exposure.take(task * PIXELS_A_TASK + place, pixel, covers.get_mut(place), until - self.done);
                // So a round that is cancelled goes on with the others.
                pixel.is_noisy = false;
            }
            match finished.fetch_add(1, Ordering::Relaxed) {
                tasks if tasks % 64 == 0 => progress.report(
                    done * count + (until as usize - done) * tasks * PIXELS_A_TASK,
                    settings.samples as usize * count,
                ),
                _ => Ok(()),
            }
        })?;
        self.done = until;
        self.choose_noisy();
        Ok(())
    }

    /// A pixel goes on while the mean error of it and its neighbours is too large. Its own few samples would be a poor guide.
    fn choose_noisy(&mut self) {
        let Settings { camera, samples, noise_threshold, .. } = self.settings;
        if noise_threshold == 0.0 || self.done < FEWEST_SAMPLES.max(samples / 16) {
            return self.pixels.par_iter_mut().for_each(|pixel| pixel.is_noisy = true);
        }
        let ([width, height], errors) =
            (camera.size(), memory::filled(self.pixels.len(), |i| self.pixels[i].squared_error()));
        self.pixels.par_iter_mut().enumerate().for_each(|(index, pixel)| {
            let round = |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
            let near =
                round(index / width, height).flat_map(|y| round(index % width, width).map(move |x| y * width + x));
            pixel.is_noisy = near.map(|other| errors[other]).sum::<f32>() > 9.0 * noise_threshold * noise_threshold;
        });
        if !self.pixels.iter().any(|pixel| pixel.is_noisy) {
            self.done = samples;
        }
    }
}

/// What is the same for every sample.
struct Exposure<'a> {
    settings: &'a Settings,
    world: &'a World,
    labels: &'a Labels,
    view: View,
    random: Random,
    moves: bool,
}

impl<'a> Exposure<'a> {
    fn new(settings: &'a Settings, world: &'a World, labels: &'a Labels) -> Self {
        let (view, random) = (View::of(&settings.camera), Random::new("render", settings.options.seed));
        Self { settings, world, labels, view, random, moves: world.has_motion() || !settings.cameras.is_empty() }
    }

    fn take(&self, index: usize, pixel: &mut Pixel, mut covers: Option<&mut Covers>, count: u32) {
        let Settings { camera, cameras, is_blurred, .. } = self.settings;
        let corner = Vec2::new((index % camera.size()[0]) as f32, (index / camera.size()[0]) as f32);
        let (own, ends) =
            (self.random.of(index as i64), [cameras.first(), cameras.last()].map(|end| end.unwrap_or(camera)));
        let mut tracer =
            Tracer { world: self.world, time: None, eye: self.view.eye(), recent: Cell::new(pixel.recent) };
        for mut sampler in (pixel.samples..pixel.samples + count).map(|sample| Sampler::new(own.clone(), sample)) {
            let numbers = sampler.draw();
            tracer.time = (self.moves && *is_blurred).then(|| sampler.draw().x);
            let moved =
                tracer.time.filter(|_| !cameras.is_empty()).map(|time| View::of(&shutter::camera_at(cameras, time)));
            let view = moved.as_ref().unwrap_or(&self.view);
            let ray = view.ray(corner + numbers.xy(), numbers.zw());
            let (seen, landing) = tracer.trace(ray, view.axes.z_axis, &mut sampler);
            pixel.seen.include(&seen);
            pixel.squares += seen.light() * seen.light();
            if self.moves {
                pixel.travel += view::travel(self.world, ends, &ray, &landing);
            }
            if let (Some(covers), Landing::Object(struck)) = (&mut covers, &landing) {
                covers.add(self.labels.at(struck.0, self.world.site(struck)));
            }
        }
        (pixel.samples, pixel.recent) = (pixel.samples + count, tracer.recent.get());
    }
}
