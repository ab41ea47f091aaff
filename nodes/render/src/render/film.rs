//! The samples taken so far. Each pixel takes its own in order, so the result is the same wherever a render was stopped.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{Mat3A, Vec2, Vec3A, Vec4Swizzles};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Camera, Progress, Result, memory};

use crate::trace::sampler::Sampler;
use crate::trace::{Seen, World};
use senrin_space::Ray;

const PIXELS_A_TASK: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub camera: Camera,
    pub samples: u32,
    pub bounces: u32,
    pub seed: i32,
}

pub struct Film {
    pub settings: Settings,
    /// Each with its number of samples.
    pub pixels: Vec<(Seen, u32)>,
    /// The samples that every pixel has.
    pub done: u32,
}

impl Film {
    pub fn new(settings: Settings) -> Self {
        let [width, height] = settings.camera.size();
        Self { settings, pixels: memory::filled(width * height, |_| Default::default()), done: 0 }
    }

    /// Brings every pixel up to `until` samples.
    pub fn expose(&mut self, world: &World, until: u32, progress: Progress<'_>) -> Result<()> {
        let (Settings { camera, samples, seed, .. }, count, done) =
            (self.settings, self.pixels.len(), self.done as usize);
        let ([width, height], random, finished) = (camera.size(), Random::new("render", seed), AtomicUsize::new(0));
        let (axes, eye) = (Mat3A::from(camera.world_from_view()), Vec3A::from(camera.position()));
        let (centre, metres) = (0.5 * Vec2::new(width as f32, height as f32), 1.0 / camera.pixels_per_metre(1.0));
        let ray_through = |place: Vec2| {
            let aside = axes * Vec3A::new(place.x - centre.x, centre.y - place.y, 0.0) * metres;
            match camera.view_height() {
                Some(_) => Ray { origin: eye + aside, direction: axes.z_axis },
                None => Ray { origin: eye, direction: (axes.z_axis + aside).normalize() },
            }
        };
        self.pixels.par_chunks_mut(PIXELS_A_TASK).enumerate().try_for_each(|(task, pixels)| {
            for (index, (seen, taken)) in (task * PIXELS_A_TASK..).zip(pixels) {
                progress.check()?;
                let (corner, own) =
                    (Vec2::new((index % width) as f32, (index / width) as f32), random.of(index as i64));
                for mut sampler in (*taken..until).map(|sample| Sampler::new(own.clone(), sample)) {
                    world.trace(ray_through(corner + sampler.draw().xy()), axes.z_axis, &mut sampler, seen);
                }
                *taken = until;
            }
            match finished.fetch_add(1, Ordering::Relaxed) {
                tasks if tasks % 64 == 0 => progress
                    .report(done * count + (until as usize - done) * tasks * PIXELS_A_TASK, samples as usize * count),
                _ => Ok(()),
            }
        })?;
        self.done = until;
        Ok(())
    }
}
