//! The node that traces a scene, a few samples at a time.

mod film;
mod mattes;
mod motion;
mod passes;
mod view;

use std::time::{Duration, Instant};

pub use film::Film;
use film::{Pixel, Settings};
use glam::Vec4;
use mattes::{Covers, Labels};
use motion::Nearby;
use passes::PASSES;
use senrin_core::{Context, Family, Input, Migration, NodeType, Output, PortRole, PortType, Result, Value, memory};

use crate::sampler::MOST_SAMPLES;
use crate::scene::Scene;
use crate::shutter::{self, Shutter};
use crate::trace::{Options, World};

/// Between previews, at least. They may take no more than a quarter of the time.
const PREVIEW_INTERVAL: Duration = Duration::from_millis(100);
/// Objects that cover less of the picture than this were most likely missed by the camera.
const LEAST_COVER: f32 = 3e-4;

pub fn node() -> NodeType {
    let help = "Renders a scene by path tracing, and outputs the picture and its passes (AOVs). `diffuse`, `specular` \
                and `subsurface` add up to `image`.";
    let camera = "The view, its depth of field and the picture's size. `frame_camera` fits one to a mesh.";
    let samples = Input::int(
        "samples",
        32,
        "The maximum number of samples per pixel. Four times as many give half the noise, or less.",
    );
    let threshold = "Adaptive sampling: a pixel stops once its noise is below this level. At 0, every pixel \
                     gets all the `samples`.";
    let bounces = Input::int(
        "bounces",
        1,
        "The number of indirect bounces between rough surfaces. Glass and mirrors do not count.",
    );
    let caustics = "How much light from large lamps and skies is refracted into caustics, the bright patches in the \
                    shadow of glass; the rest passes straight through. Higher values need more samples.";
    let clamp = "Limits the brightness of one sample through glass, to remove fireflies. 0 means no limit.";
    let shutter = "Motion blur: the fraction of a frame that the shutter is open, centred on the frame. 0 is sharp, \
                   and 0.5 is film's 180° shutter.";
    let steps = Input::int(
        "shutter_steps",
        2,
        "The number of straight motion segments in the blur. Raise it for objects that spin fast.",
    );
    let camera_motion = "Includes the camera's motion in the motion blur and the `motion` pass. Turn it off for a \
                         camera that reframes on every frame.";
    let vectors = "Computes the `motion` pass even if `shutter` is 0. An animated scene is then evaluated at two \
                   extra times per frame.";
    let mattes =
        "Adds a matte of each object and material to `image`, for the `matte` node, and as Cryptomatte in an EXR file.";
    let before = Migration::new(2)
        .old_value("noise_threshold", 0.0)
        .old_value("caustics", 0.0)
        .old_value("clamp", 0.0)
        .old_value("motion_vectors", false);
    let node = NodeType::new("render", Family::Render, help, compute)
        .reads_nearby_frames()
        .migration(before.in_format(2))
        .input(Input::new("scene", PortType::Scene, "A chain of objects and lights."))
        .input(Input::new("camera", PortType::Camera, camera))
        .input(samples.role(PortRole::Samples).range(1.0, MOST_SAMPLES.into()).slider(1.0, 256.0))
        .input(Input::float("noise_threshold", 0.01, threshold).range(0.0, 1.0).slider(0.0, 0.1))
        .input(bounces.range(0.0, 16.0).slider(0.0, 4.0))
        .input(Input::float("caustics", 0.2, caustics).range(0.0, 1e6).slider(0.0, 1.0))
        .input(Input::float("clamp", 10.0, clamp).range(0.0, 1e12).slider(0.0, 100.0))
        .input(shutter::port(shutter))
        .input(steps.range(1.0, 32.0).slider(1.0, 8.0))
        .input(Input::bool("camera_motion", true, camera_motion))
        .input(Input::bool("motion_vectors", true, vectors))
        .input(Input::bool("mattes", false, mattes))
        .input(Input::seed())
        .output(Output::image("Linear light, with the passes as its layers in an EXR file."));
    PASSES.iter().fold(node, |node, (name, _, help, _)| node.output(Output::new(name, PortType::Image, help)))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let scene = Scene::of(&ctx.get("scene")?);
    let (settings, nearby) = settings(ctx, &scene)?;
    let ([width, height], layers) = (settings.camera.size(), PASSES.len() + if settings.has_mattes { 7 } else { 1 });
    let bytes_each = size_of::<Pixel>() + size_of::<Covers>() + 2 * size_of::<Vec4>() * layers;
    memory::ensure(width as u64 * height as u64, bytes_each, "pixels")?;
    let (keys, lost) = nearby.keys(&scene, settings.shutter)?;
    if let Some(number) = lost.filter(|_| settings.is_blurred) {
        ctx.warn(format!(
            "object {number} is not blurred: its points differ from frame to frame, and have no `velocity` or `id`"
        ));
    }
    let world = World::new(&scene, settings.options, keys, settings.is_blurred, ctx.progress())?;

    // Any edit cancels a render, even one of a later node. It then goes on from where it was.
    let mut film = scene.unfinished.take(|film| film.settings == settings).unwrap_or_else(|| Film::new(settings));
    let outputs = refine(&mut film, &world, ctx);
    let cover = film.pixels.iter().map(|own| f64::from(own.seen.cover) / f64::from(own.samples)).sum::<f64>();
    if outputs.is_err() {
        scene.unfinished.put(film);
    } else if world.objects().next().is_none() {
        ctx.warn("the scene has no objects");
    } else if !world.has_light() {
        ctx.warn("the scene has no lights, so its objects are black");
    } else if cover < f64::from(LEAST_COVER) * (width * height) as f64 {
        ctx.warn("the objects are out of the picture, or a speck in it; move the camera, or use `frame_camera`");
    }
    outputs
}

fn settings(ctx: &Context<'_>, scene: &Scene) -> Result<(Settings, Nearby)> {
    let (count, open) = (|port| ctx.get::<usize>(port).map(|count| count as u32), ctx.get::<f32>("shutter")?);
    let (frames, steps) =
        if open > 0.0 { (open, ctx.get("shutter_steps")?) } else { (f32::from(ctx.get::<bool>("motion_vectors")?), 1) };
    let shutter = Shutter { frames, steps, fps: ctx.time().fps };
    let cameras = if ctx.get("camera_motion")? { shutter.cameras(ctx) } else { Ok(Vec::new()) };
    let nearby = Nearby::read(ctx, scene, shutter);
    let (cameras, nearby) = (cameras?, nearby?);
    let (caustics, clamp) = (ctx.get("caustics")?, ctx.get("clamp")?);
    let settings = Settings {
        camera: ctx.get("camera")?,
        cameras,
        samples: count("samples")?,
        noise_threshold: ctx.get("noise_threshold")?,
        options: Options { seed: ctx.get("seed")?, bounces: count("bounces")?, caustics, clamp },
        shutter,
        is_blurred: open > 0.0,
        has_mattes: ctx.get("mattes")?,
        nearby: nearby.id(),
    };
    Ok((settings, nearby))
}

fn refine(film: &mut Film, world: &World, ctx: &Context<'_>) -> Result<Vec<Value>> {
    let labels = if film.settings.has_mattes { Labels::new(world.objects()) } else { Labels::default() };
    let (samples, mut next_preview) = (film.settings.samples, Instant::now());
    while film.done < samples {
        if let Some(started) = Some(Instant::now()).filter(|now| film.done > 0 && *now >= next_preview) {
            ctx.preview(|| passes::outputs(film, &labels, world.has_backdrop));
            next_preview = Instant::now() + PREVIEW_INTERVAL.max(3 * started.elapsed());
        }
        film.expose(world, &labels, ctx.progress())?;
    }
    let outputs = passes::outputs(film, &labels, world.has_backdrop);
    ctx.progress().check().map(|()| outputs)
}
