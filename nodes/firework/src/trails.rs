use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, PortRole, PortType, Progress, Result, Value,
    memory, names,
};

use crate::star::{self, ACCELERATION, DRAG, Star, Stars};
use senrin_space::flight::Flown;

/// Whether `start` and `end` apply.
const WINDOWS: &[(&str, bool)] = &[("whole_life", false), ("between", true)];
const POINTS_IN_A_JOB: usize = 1 << 14;

pub fn node() -> NodeType {
    let moment = |name, default, help| {
        Input::float(name, default, help).unit("s").slider(0.0, 10.0).only_when("window", ["between"])
    };
    let window = "`whole_life` draws each whole path, for a long exposure. `between` draws only from `start` to `end`, for a frame of an animation.";
    let output =
        "A polyline for each star that burns in the window, with the star's attributes, and `t` on each point.";
    NodeType::new(
        "trails",
        Family::Firework,
        "The path of each star, as a polyline with points at even times.",
        compute,
    )
    .input(Input::geometry("stars", "Stars from `emit_stars` and `flight`."))
    .input(Input::int("samples", 64, "The points on each trail.").range(2.0, 1e6).slider(2.0, 256.0))
    .input(Input::choice("window", WINDOWS, window))
    .input(moment("start", 0.0, "The time at which each trail starts."))
    .input(moment("end", 1.0, "The time at which each trail ends."))
    .input(Input::bool("velocity", false, "Stores the star's `velocity` on each point, for `emit_stars` to inherit."))
    .output(Output::new("trails", PortType::Geometry, output).role(PortRole::Trails))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("stars")?;
    let (start, end) = match ctx.choice("window", WINDOWS)? {
        true => (ctx.get::<f32>("start")?.into(), ctx.get::<f32>("end")?.into()),
        false => (f64::MIN, f64::MAX),
    };
    let (samples, with_velocity): (usize, bool) = (ctx.get("samples")?, ctx.get("velocity")?);
    crate::followed::warn_if_stepped(ctx, &geometry);
    let stars = Stars::of(&geometry)?;
    let chosen = stars.those(|star| star.birth.max(start) < star.death.min(end));
    let bytes_each = if with_velocity { 28 } else { 16 };
    memory::ensure(chosen.len() as u64 * samples as u64, bytes_each, "trail points (stars times `samples`)")?;

    let sampler = Sampler { stars: &stars, chosen: &chosen, samples, start, end, progress: ctx.progress() };
    let (positions, times) = sampler.sample(Star::position_after)?;
    let line = |i| Polyline { start: (i * samples) as u32, len: samples as u32, closed: false };
    let trails = Geometry::from_points(positions).with_polylines((0..chosen.len()).map(line).collect());
    // These describe the launch, and would be mistaken for the state along the trail.
    let left_out = [names::VELOCITY, names::NORMAL, ACCELERATION, DRAG];
    let mut trails = stars.pass_on(&chosen, trails, Domain::Polyline, &left_out);
    if with_velocity {
        trails = trails.with_attribute(names::VELOCITY, Domain::Point, sampler.sample(Star::velocity_after)?.0);
    }
    Ok(vec![trails.with_attribute(names::TIME, Domain::Point, times).into()])
}

struct Sampler<'a> {
    stars: &'a Stars<'a>,
    chosen: &'a [u32],
    samples: usize,
    start: f64,
    end: f64,
    progress: Progress<'a>,
}

impl Sampler<'_> {
    /// How far a star has flown at each of its sample times, and those times.
    fn lay_out(&self, star: &Star, spans: &mut Vec<Flown>, moments: &mut Vec<f32>) {
        let first = star.birth.max(self.start);
        let interval = (star.death.min(self.end) - first) / (self.samples - 1) as f64;
        let (mut flown, step) = (star.span(first - star.birth), star.span(interval));
        spans.resize(self.samples, flown.into());
        moments.resize(self.samples, 0.0);
        for (k, (span, moment)) in (0i32..).zip(spans.iter_mut().zip(moments)) {
            (*span, *moment) = (flown.into(), (first + f64::from(k) * interval) as f32);
            flown = flown.then(step);
        }
    }

    /// A measure of each chosen star at each of its sample times, and those times.
    fn sample(&self, measure: impl Fn(&Star, Flown) -> Vec3 + Sync) -> Result<(Vec<Vec3>, Vec<f32>)> {
        let len = self.chosen.len() * self.samples;
        let (mut values, mut times) = (memory::zeroed::<Vec3>(len), memory::zeroed::<f32>(len));
        let stars_in_job = POINTS_IN_A_JOB.div_ceil(self.samples);
        let points_in_job = stars_in_job * self.samples;
        let job_done = self.progress.counter(self.chosen.len().div_ceil(stars_in_job));
        let jobs = (
            self.chosen.par_chunks(stars_in_job),
            values.par_chunks_mut(points_in_job),
            times.par_chunks_mut(points_in_job),
        );
        jobs.into_par_iter().try_for_each(|(chosen, values, times)| {
            let (mut course, mut spans, mut moments) = (None, Vec::new(), Vec::new());
            let trails = values.chunks_exact_mut(self.samples).zip(times.chunks_exact_mut(self.samples));
            for (&index, (values, times)) in chosen.iter().zip(trails) {
                let star = self.stars.get(index);
                // The stars of a burst mostly share their drag and their times, and then they share this work.
                if course.replace((star.drag, star.birth, star.death)) != course {
                    self.lay_out(&star, &mut spans, &mut moments);
                }
                values.iter_mut().zip(&spans).for_each(|(value, span)| *value = measure(&star, *span));
                times.copy_from_slice(&moments);
                star::check_finite(values[self.samples - 1], index)?;
            }
            job_done()
        })?;
        Ok((values, times))
    }
}
