use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::Interpolation::Smooth;
use senrin_core::{
    Color, Context, Curve, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Ramp, Result, Value,
    memory, names,
};

use crate::star::GAIN;

/// Few enough points to stay in the processor's cache.
const RUN: usize = 1024;

pub fn node() -> NodeType {
    let help = "Gives trails their colour, brightness and radius over each star's life. \
                A star starts in the colours of the ramp, and changes to its own.";
    let gold = Ramp::through(Smooth, &[(0.0, Vec3::new(1.0, 0.22, 0.04)), (0.4, Vec3::new(1.0, 0.42, 0.12))]);
    let curve = |name, stops, help| Input::curve(name, Curve::through(Smooth, stops), help);
    let own_color = Field::attribute_or(names::COLOR, Color::new(1.0, 0.06, 0.1));
    NodeType::new("burn", Family::Firework, help, compute)
        .input(Input::geometry(
            "trails",
            "Trails, particles, or points from `stars_at`. Their `gain` multiplies the brightness.",
        ))
        .input(Input::ramp("ramp", gold, "The colour of every star over its life, from birth at 0 to its end at 1."))
        .input(Input::reading("color", own_color, "Each star's own colour.").range(0.0, 1e6).slider(0.0, 1.0))
        .input(curve(
            "color_by_age",
            &[(0.2, 0.0), (0.45, 1.0)],
            "The blend over a star's life, from `ramp` at 0 to its own `color` at 1.",
        ))
        .input(
            Input::float("brightness", 1.0, "The light that a star gives each second.")
                .range(0.0, 1e12)
                .slider(0.0, 10.0)
                .field(),
        )
        .input(curve(
            "brightness_by_age",
            &[(0.0, 0.0), (0.25, 1.0), (0.7, 0.8), (1.0, 0.0)],
            "Multiplies the brightness over a star's life.",
        ))
        .input(
            Input::float("radius", 0.05, "The radius of a trail.").unit("m").range(0.0, 1e6).slider(0.0, 0.5).field(),
        )
        .input(curve(
            "radius_by_age",
            &[(0.0, 0.4), (0.6, 1.0), (1.0, 0.5)],
            "Multiplies the radius over a star's life.",
        ))
        .output(Output::new("trails", PortType::Geometry, "The trails, with `color`, `brightness` and `radius`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let trails: Geometry = ctx.get("trails")?;
    let count = memory::ensure(trails.positions().len() as u64, 64, "trail points")?;
    let (ramp, change): (Arc<Ramp>, Arc<Curve>) = (ctx.get("ramp")?, ctx.get("color_by_age")?);
    let (brightness_by_age, radius_by_age): (Arc<Curve>, Arc<Curve>) =
        (ctx.get("brightness_by_age")?, ctx.get("radius_by_age")?);
    let (base_radius, gain) =
        (ctx.per_element::<f32>("radius", &trails, Domain::Point)?, trails.values_on::<f32>(GAIN, Domain::Point)?);
    // Each result is written over a column that it comes from, since fresh memory costs as much as the sums.
    let mut color = Arc::unwrap_or_clone(ctx.per_element::<Color>("color", &trails, Domain::Point)?.into_values(count));
    let mut brightness =
        Arc::unwrap_or_clone(ctx.per_element::<f32>("brightness", &trails, Domain::Point)?.into_values(count));
    let ages = crate::age::age()?.evaluate(&trails, Domain::Point, ctx.progress())?.values::<f32>()?;
    let (mut radius, progress) = (Arc::unwrap_or_clone(ages), ctx.progress());

    let runs = (color.par_chunks_mut(RUN), brightness.par_chunks_mut(RUN), radius.par_chunks_mut(RUN));
    runs.into_par_iter().enumerate().try_for_each(|(run, (color, brightness, ages))| {
        for ((own, shared), change) in color.iter_mut().zip(ramp.sample_all(ages)).zip(change.sample_all(ages)) {
            *own = Color(shared.lerp(own.0, change.clamp(0.0, 1.0)));
        }
        multiply(brightness, brightness_by_age.sample_all(ages));
        gain.iter().for_each(|gain| multiply(brightness, gain[run * RUN..].iter().copied()));
        let by_age = radius_by_age.sample_all(ages);
        ages.iter_mut().zip(run * RUN..).for_each(|(radius, point)| *radius = base_radius.get(point));
        multiply(ages, by_age);
        progress.check()
    })?;
    let trails = trails.without_attribute(GAIN);
    let trails = trails.with_attribute(names::COLOR, Domain::Point, color);
    let trails = trails.with_attribute(names::BRIGHTNESS, Domain::Point, brightness);
    Ok(vec![trails.with_attribute(names::RADIUS, Domain::Point, radius).into()])
}

fn multiply(values: &mut [f32], by: impl IntoIterator<Item = f32>) {
    values.iter_mut().zip(by).for_each(|(value, by)| *value = (*value * by).clamp(0.0, f32::MAX));
}
