//! The picture that a camera takes of moving stars while its shutter is open.

mod film;
mod streak;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{
    Camera, Color, Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PerElement, PortType, Result,
    Value, bail, memory, names,
};

use film::Film;
use streak::{Lens, Moment};

/// Bounds the memory that streaks take, however many trails there are.
const SEGMENTS_IN_A_BATCH: usize = 1 << 16;

pub fn node() -> NodeType {
    let help = "Photographs trails with the shutter held open. A star leaves the same light each second, so its trail \
                is faint where it is fast and bright where it slows. A polyline without `t` is drawn in the first \
                second, and a loose point is a star that stands still.";
    let moment = |name, default, help| Input::float(name, default, help).unit("s").range(-1e6, 1e6).slider(0.0, 10.0);
    let brightness = Field::attribute_or(names::BRIGHTNESS, 1f32);
    NodeType::new("long_exposure", Family::Render, help, compute)
        .input(Input::geometry("trails", "Polylines with a time `t` on each point."))
        .input(Input::new("camera", PortType::Camera, "The view, and the size of the picture."))
        .input(moment("shutter_open", 0.0, "When the shutter opens."))
        .input(moment("shutter_close", 60.0, "When the shutter closes."))
        .input(
            Input::reading(
                "color",
                Field::attribute_or(names::COLOR, Color::new(1.0, 0.42, 0.12)),
                "The colour of the light.",
            )
            .range(0.0, 1e6)
            .slider(0.0, 1.0),
        )
        .input(
            Input::reading("brightness", brightness, "The light that a star gives each second.")
                .range(0.0, 1e12)
                .slider(0.0, 10.0),
        )
        .input(
            Input::reading(
                "radius",
                Field::attribute_or(names::RADIUS, 0f32),
                "The radius of a trail. None is drawn finer than a pixel.",
            )
            .unit("m")
            .range(0.0, 1e6)
            .slider(0.0, 0.5),
        )
        .output(Output::image("Linear light on a clear background: brightness times seconds, per square metre."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (trails, camera): (Geometry, Camera) = (ctx.get("trails")?, ctx.get("camera")?);
    let (open, close): (f32, f32) = (ctx.get("shutter_open")?, ctx.get("shutter_close")?);
    if close < open {
        bail!("`shutter_close` ({close} s) is before `shutter_open` ({open} s)");
    }
    if trails.polylines().is_empty() && !trails.triangles().is_empty() {
        bail!(
            "only trails and points give light, and this geometry is a mesh; scatter on it, or write it as PLY or OBJ"
        );
    }
    let [width, height] = camera.size();
    // The nodes that develop the picture each take a copy.
    memory::ensure(width as u64 * height as u64, 64, "pixels")?;
    let stars = Stars {
        positions: trails.positions(),
        times: times_along(&trails)?,
        color: ctx.per_element("color", &trails, Domain::Point)?,
        brightness: ctx.per_element("brightness", &trails, Domain::Point)?,
        radius: ctx.per_element("radius", &trails, Domain::Point)?,
    };

    let end = stars.times.iter().copied().fold(f32::MIN, f32::max);
    if trails.is_empty() {
        ctx.warn("there are no trails, so the picture is empty");
    } else if open > end && trails.loose_points().next().is_none() {
        ctx.warn(format!("the shutter opens after the last trail ends, at {end:.2} s, so the picture is empty"));
    }

    let (lens, mut film) = (Lens::new(camera), Film::new(width, height));
    let mut segments =
        trails.polylines().iter().flat_map(|line| line.segments()).chain(trails.loose_points().map(|p| [p, p]));
    let mut done = 0;
    loop {
        let batch: Vec<[u32; 2]> = segments.by_ref().take(SEGMENTS_IN_A_BATCH).collect();
        if batch.is_empty() {
            return Ok(vec![film.into_image().into()]);
        }
        let streaks = batch.par_iter().filter_map(|&[from, to]| {
            let (from, to) = stars.while_open(from as usize, to as usize, open, close)?;
            lens.streak(from, to)
        });
        film.expose(&streaks.collect::<Vec<_>>(), ctx.progress())?;
        done += batch.len();
        ctx.progress().report(done, trails.positions().len())?;
    }
}

fn times_along(trails: &Geometry) -> Result<std::sync::Arc<Vec<f32>>> {
    Ok(trails.values_on(names::TIME, Domain::Point)?.unwrap_or_else(|| {
        let mut times = vec![0.0; trails.positions().len()];
        for line in trails.polylines() {
            let interval = 1.0 / line.segment_count().max(1) as f32;
            times[line.points()].iter_mut().enumerate().for_each(|(i, time)| *time = i as f32 * interval);
        }
        times.into()
    }))
}

struct Stars<'a> {
    positions: &'a [Vec3],
    times: std::sync::Arc<Vec<f32>>,
    color: PerElement<Color>,
    brightness: PerElement<f32>,
    radius: PerElement<f32>,
}

impl Stars<'_> {
    fn moment(&self, point: usize, time: f32) -> Moment {
        let light = self.color.get(point).0 * self.brightness.get(point);
        Moment { position: self.positions[point], time, light, radius: self.radius.get(point) }
    }

    /// The ends of the part of a segment that is flown while the shutter is open.
    fn while_open(&self, from: usize, to: usize, open: f32, close: f32) -> Option<(Moment, Moment)> {
        let (leaves, arrives) = match to.cmp(&from) {
            std::cmp::Ordering::Equal => (open, close),
            std::cmp::Ordering::Greater => (self.times[from], self.times[to]),
            // The segment that closes a loop takes as long as the one before it.
            std::cmp::Ordering::Less => (self.times[from], 2.0 * self.times[from] - self.times[from - 1]),
        };
        let (first, last) = (leaves.min(arrives).max(open), leaves.max(arrives).min(close));
        let at = |time: f32| {
            self.moment(from, leaves).toward(&self.moment(to, arrives), (time - leaves) / (arrives - leaves))
        };
        (first < last).then(|| (at(first), at(last)))
    }
}
