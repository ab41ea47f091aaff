//! The node that traces a scene, a few samples at a time.

use std::ops::Range;
use std::time::{Duration, Instant};

use glam::{Mat3A, Vec2, Vec3A, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Camera, Context, Family, Image, Input, Layer, NodeType, Output, PortType, Result, Value, memory};

use crate::scene::Scene;
use crate::trace::bvh::Ray;
use crate::trace::sampler::{MOST_SAMPLES, Sampler};
use crate::trace::{Seen, World};

const PIXELS_A_TASK: usize = 64;
const MOST_SAMPLES_A_ROUND: u32 = 16;
/// Between previews, at least. They may take no more than a quarter of the time.
const PREVIEW_INTERVAL: Duration = Duration::from_millis(100);

/// A pixel's means.
type Reading = fn(&Pixel) -> Vec4;

/// Each pass with its channels in an EXR file.
const PASSES: &[(&str, &str, &str, Reading)] = &[
    ("diffuse", "RGB", "Matte light, with the sky and emissive objects where they are seen.", |p| {
        p.light(p.seen.diffuse)
    }),
    ("specular", "RGB", "Highlights, reflections, and what is seen in glass.", |p| p.light(p.seen.specular)),
    ("subsurface", "RGB", "The light that has been inside a material.", |p| p.light(p.seen.subsurface)),
    ("shadow", "Y", "The share of the ground's light that the objects take away.", |p| {
        Vec3A::splat(p.shadow()).extend(1.0)
    }),
    ("alpha", "A", "The share of each pixel that objects cover.", |p| Vec4::splat(p.cover())),
    ("depth", "Z", "The metres along the view to the objects, and 0 where there are none.", |p| {
        p.of_objects(Vec3A::splat(p.seen.depth))
    }),
    ("normal", "XYZ", "The way that the objects face, in the world's axes.", |p| p.of_objects(p.seen.normal)),
    ("albedo", "RGB", "The objects' colours with no lighting.", |p| (p.seen.albedo * p.per_sample).extend(p.cover())),
];

pub fn node() -> NodeType {
    let help = "Traces a scene's light, and gives the picture and its passes. \
                `diffuse`, `specular` and `subsurface` add up to `image`.";
    let samples = Input::int("samples", 32, "The rays for each pixel. Four times as many at least halve the noise.");
    let node = NodeType::new("render", Family::Render, help, compute)
        .input(Input::new("scene", PortType::Scene, "A chain of objects and lights."))
        .input(Input::new("camera", PortType::Camera, "The view, and the size of the picture."))
        .input(samples.range(1.0, MOST_SAMPLES.into()).slider(1.0, 256.0))
        .input(
            Input::int("bounces", 1, "How often light passes from one surface to another.")
                .range(0.0, 16.0)
                .slider(0.0, 4.0),
        )
        .input(Input::seed())
        .output(Output::image("Linear light, with the passes as its layers in an EXR file."));
    PASSES.iter().fold(node, |node, (name, _, help, _)| node.output(Output::new(name, PortType::Image, help)))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (scene, camera, seed): (_, Camera, i32) = (Scene::of(&ctx.get("scene")?), ctx.get("camera")?, ctx.get("seed")?);
    let ([width, height], samples) = (camera.size(), ctx.get::<usize>("samples")? as u32);
    let bytes_each = size_of::<Seen>() + 2 * size_of::<Vec4>() * (PASSES.len() + 1);
    let count = memory::ensure(width as u64 * height as u64, bytes_each, "pixels")?;
    let world = World::new(&scene, seed, ctx.get::<usize>("bounces")? as u32, ctx.progress())?;
    if scene.objects.is_empty() {
        ctx.warn("the scene has no objects");
    } else if !world.has_light() {
        ctx.warn("the scene has no lights, so its objects are black");
    }

    let mut film =
        Film { world, camera, random: Random::new("render", seed), pixels: memory::filled(count, |_| Seen::default()) };
    let (mut done, mut next_preview) = (0, Instant::now());
    while done < samples {
        let round = done..(done + done.clamp(1, MOST_SAMPLES_A_ROUND)).min(samples);
        done = round.end;
        film.expose(round, samples, ctx)?;
        if let Some(started) = Some(Instant::now()).filter(|now| done < samples && *now >= next_preview) {
            ctx.preview(|| film.outputs(done));
            next_preview = Instant::now() + PREVIEW_INTERVAL.max(3 * started.elapsed());
        }
    }
    Ok(film.outputs(samples))
}

struct Film {
    world: World,
    camera: Camera,
    random: Random,
    pixels: Vec<Seen>,
}

impl Film {
    fn expose(&mut self, round: Range<u32>, samples: u32, ctx: &Context<'_>) -> Result<()> {
        let Self { world, camera, random, pixels } = self;
        let ([width, height], count) = (camera.size(), pixels.len());
        let (axes, eye) = (Mat3A::from(Camera::axes(camera.forward())), Vec3A::from(camera.position()));
        let (centre, metres) = (0.5 * Vec2::new(width as f32, height as f32), 1.0 / camera.pixels_per_metre(1.0));
        let ray_through = |place: Vec2| {
            let aside = axes * Vec3A::new(place.x - centre.x, centre.y - place.y, 0.0) * metres;
            match camera.view_height() {
                Some(_) => Ray { origin: eye + aside, direction: axes.z_axis },
                None => Ray { origin: eye, direction: (axes.z_axis + aside).normalize() },
            }
        };
        let (progress, finished) = (ctx.progress(), std::sync::atomic::AtomicUsize::new(0));
        pixels.par_chunks_mut(PIXELS_A_TASK).enumerate().try_for_each(|(task, pixels)| {
            for (index, seen) in (task * PIXELS_A_TASK..).zip(pixels) {
                progress.check()?;
                let (corner, own) =
                    (Vec2::new((index % width) as f32, (index / width) as f32), random.of(index as i64));
                for mut sampler in round.clone().map(|sample| Sampler::new(own.clone(), sample)) {
                    world.trace(ray_through(corner + sampler.draw().xy()), axes.z_axis, &mut sampler, seen);
                }
            }
            match finished.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
                tasks if tasks % 64 == 0 => progress.report(
                    round.start as usize * count + round.len() * tasks * PIXELS_A_TASK,
                    samples as usize * count,
                ),
                _ => Ok(()),
            }
        })
    }

    fn outputs(&self, samples: u32) -> Vec<Value> {
        let ([width, height], per_sample, is_opaque) =
            (self.camera.size(), 1.0 / samples as f32, self.world.has_backdrop());
        let read = |reading: Reading| {
            Image::from_fn(width, height, |x, y| {
                reading(&Pixel { seen: &self.pixels[y * width + x], per_sample, is_opaque })
            })
        };
        let layers = PASSES.iter().map(|&(name, channels, _, reading)| Layer {
            name: name.into(),
            channels,
            image: read(reading),
        });
        let image =
            layers.fold(read(|p| p.light(p.seen.diffuse + p.seen.specular + p.seen.subsurface)), Image::with_layer);
        let passes = Vec::from_iter(image.layers().iter().map(|layer| layer.image.clone()));
        std::iter::once(image).chain(passes).map(Value::from).collect()
    }
}

struct Pixel<'a> {
    seen: &'a Seen,
    per_sample: f32,
    is_opaque: bool,
}

impl Pixel<'_> {
    fn cover(&self) -> f32 {
        self.seen.cover * self.per_sample
    }

    fn shadow(&self) -> f32 {
        let [lit, open] = self.seen.ground_light;
        if open > 0.0 { (1.0 - lit / open).max(0.0) * self.seen.ground_cover * self.per_sample } else { 0.0 }
    }

    /// Every pass of light has the picture's alpha, so that any of them can stand for it.
    fn light(&self, sum: Vec3A) -> Vec4 {
        (sum * self.per_sample).extend(if self.is_opaque { 1.0 } else { (self.cover() + self.shadow()).min(1.0) })
    }

    fn of_objects(&self, sum: Vec3A) -> Vec4 {
        (sum / self.seen.cover.max(f32::MIN_POSITIVE)).extend(self.cover())
    }
}
