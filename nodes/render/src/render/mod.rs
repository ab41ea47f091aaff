//! The node that traces a scene, a few samples at a time.

mod film;
mod passes;

use std::time::{Duration, Instant};

pub use film::Film;
use film::Settings;
use glam::Vec4;
use passes::PASSES;
use senrin_core::{Context, Family, Input, NodeType, Output, PortRole, PortType, Result, Value, memory};

use crate::scene::Scene;
use crate::trace::sampler::MOST_SAMPLES;
use crate::trace::{Seen, World};

const MOST_SAMPLES_A_ROUND: u32 = 16;
/// Between previews, at least. They may take no more than a quarter of the time.
const PREVIEW_INTERVAL: Duration = Duration::from_millis(100);
/// Objects that cover less of the picture than this were most likely missed by the camera.
const LEAST_COVER: f32 = 3e-4;

pub fn node() -> NodeType {
    let help = "Traces a scene's light, and gives the picture and its passes. \
                `diffuse`, `specular` and `subsurface` add up to `image`.";
    let samples = Input::int("samples", 32, "The rays for each pixel. Four times as many at least halve the noise.")
        .role(PortRole::Samples);
    let node = NodeType::new("render", Family::Render, help, compute)
        .input(Input::new("scene", PortType::Scene, "A chain of objects and lights."))
        .input(Input::new(
            "camera",
            PortType::Camera,
            "The view and the picture's size. `frame_camera` fits one to a mesh.",
        ))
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
    let (scene, count) = (Scene::of(&ctx.get("scene")?), |port| ctx.get::<usize>(port).map(|count| count as u32));
    let settings = Settings {
        camera: ctx.get("camera")?,
        samples: count("samples")?,
        bounces: count("bounces")?,
        seed: ctx.get("seed")?,
    };
    let ([width, height], bytes_each) =
        (settings.camera.size(), size_of::<(Seen, u32)>() + 2 * size_of::<Vec4>() * (PASSES.len() + 1));
    memory::ensure(width as u64 * height as u64, bytes_each, "pixels")?;
    let world = World::new(&scene, settings.seed, settings.bounces, ctx.progress())?;

    // Any edit cancels a render, even one of a later node. It then goes on from where it was.
    let mut film = scene.unfinished.take(|film| film.settings == settings).unwrap_or_else(|| Film::new(settings));
    let outputs = refine(&mut film, &world, ctx);
    let cover = film.pixels.iter().map(|(seen, samples)| f64::from(seen.cover) / f64::from(*samples)).sum::<f64>();
    if outputs.is_err() {
        scene.unfinished.put(film);
    } else if scene.objects.is_empty() {
        ctx.warn("the scene has no objects");
    } else if !world.has_light() {
        ctx.warn("the scene has no lights, so its objects are black");
    } else if cover < f64::from(LEAST_COVER) * (width * height) as f64 {
        ctx.warn("the objects are out of the picture, or a speck in it; move the camera, or use `frame_camera`");
    }
    outputs
}

fn refine(film: &mut Film, world: &World, ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (samples, mut next_preview) = (film.settings.samples, Instant::now());
    while film.done < samples {
        if let Some(started) = Some(Instant::now()).filter(|now| film.done > 0 && *now >= next_preview) {
            ctx.preview(|| passes::outputs(film, world.has_backdrop()));
            next_preview = Instant::now() + PREVIEW_INTERVAL.max(3 * started.elapsed());
        }
        film.expose(world, (film.done + film.done.clamp(1, MOST_SAMPLES_A_ROUND)).min(samples), ctx.progress())?;
    }
    let outputs = passes::outputs(film, world.has_backdrop());
    ctx.progress().check().map(|()| outputs)
}
