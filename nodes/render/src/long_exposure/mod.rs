//! The picture that a camera takes of moving stars while its shutter is open.

mod film;
mod motion;
mod spot;
pub mod stars;
pub mod streak;

use rayon::prelude::*;
use senrin_core::{
    Camera, Context, Domain, Family, Field, Geometry, Image, Input, NodeType, Output, PortRole, PortType, Result,
    Value, bail, memory, names,
};

use film::Film;
use motion::Motion;
use stars::Stars;
use streak::Lens;

use crate::puffs::Shade;
use crate::shutter;

/// Bounds the memory that streaks take, however many trails there are.
const SEGMENTS_IN_A_BATCH: usize = 1 << 16;
const SEGMENTS_IN_A_JOB: usize = 1 << 10;

pub fn node() -> NodeType {
    let help = "Renders trails as a long-exposure photograph. A star gives the same light each second, so its trail is \
                faint where it is fast and bright where it is slow. A polyline without a time `t` is drawn during the \
                first second, and a loose point is a star that stands still.";
    let motion = "Motion blur for the camera and for loose points, as a fraction of a frame. 0 turns it off.";
    let node = NodeType::new("long_exposure", Family::Render, help, compute)
        .reads_nearby_frames()
        .input(Input::geometry("trails", "Polylines with a time `t` on each point.").role(PortRole::Trails))
        .input(Input::new("camera", PortType::Camera, "The view, its depth of field and the size of the picture."))
        .input(Input::new(
            "depth",
            PortType::Image,
            "The `depth` of a `render`, whose objects hide the trails behind them.",
        ));
    stars::with_shutter_and_light(node)
        .input(
            Input::reading(
                "radius",
                Field::attribute_or(names::RADIUS, 0f32),
                "The radius of a trail. Trails are always drawn at least a pixel wide.",
            )
            .unit("m")
            .range(0.0, 1e6)
            .slider(0.0, 0.5),
        )
        .input(shutter::port(motion))
        .input(Input::geometry("smoke", "Smoke that dims the trails behind it. `render_smoke` draws the smoke itself."))
        .output(Output::image("Linear light on a clear background: brightness times seconds, per square metre."))
}

/// What the `depth` port says stands in each pixel.
pub fn solids(ctx: &Context<'_>, camera: &Camera) -> Result<Image> {
    let given: Image = ctx.get("depth")?;
    // A render's picture carries its depth.
    let solids = given.layers().iter().find(|layer| layer.name == "depth").map_or(&given, |layer| &layer.image);
    if !solids.pixels().is_empty() && solids.size() != camera.size() {
        bail!("`depth` is not the size of the camera's picture; render it with the same camera");
    }
    Ok(solids.clone())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (trails, camera): (Geometry, Camera) = (ctx.get("trails")?, ctx.get("camera")?);
    let [open, close] = stars::shutter(ctx)?;
    if trails.polylines().is_empty() && !trails.triangles().is_empty() {
        bail!(
            "only trails and points give light, and this geometry is a mesh; scatter on it, or give it to `studio` or `object`"
        );
    }
    let motion = Motion::read(ctx, &trails)?;
    let [width, height] = camera.size();
    // The nodes that develop the picture each take a copy.
    memory::ensure(width as u64 * height as u64, 64, "pixels")?;
    let solids = solids(ctx, &camera)?;
    let shade = Shade::of(&ctx.get("smoke")?, &camera, ctx.progress())?;
    let mut stars = Stars::new(ctx, &trails, ctx.per_element("radius", &trails, Domain::Point)?)?;
    if let Some(shade) = &shade {
        stars.dim(|place| shade.left_of(place));
    }

    let end = stars.times.iter().copied().fold(f32::MIN, f32::max);
    if trails.is_empty() {
        // A show may well have a dark frame.
        if !ctx.is_animated("trails") {
            ctx.warn("there are no trails, so the picture is empty");
        }
    } else if open > end && trails.loose_points().next().is_none() {
        ctx.warn(format!("the shutter opens after the last trail ends, at {end:.2} s, so the picture is empty"));
    }

    let (lens, mut film) = (Lens::new(camera, motion.cameras.clone()), Film::new(width, height, solids));
    let mut segments = stars::segments(&trails);
    let mut done = 0;
    loop {
        let batch: Vec<[u32; 2]> = segments.by_ref().take(SEGMENTS_IN_A_BATCH).collect();
        if batch.is_empty() {
            return Ok(vec![film.into_image().into()]);
        }
        let streaks = batch.par_chunks(SEGMENTS_IN_A_JOB).map(|segments| {
            let mut streaks = Vec::with_capacity(segments.len());
            for &ends in segments {
                if let Some(flown) = stars.while_open(ends[0] as usize, ends[1] as usize, open, close) {
                    let (from, to, times) = motion.applied(ends, flown, &stars.times, [open, close]);
                    lens.add_streaks(from, to, times, &mut streaks);
                }
            }
            streaks
        });
        film.expose(streaks.collect::<Vec<_>>().iter().flatten(), ctx.progress())?;
        done += batch.len();
        ctx.progress().report(done, trails.positions().len())?;
    }
}
