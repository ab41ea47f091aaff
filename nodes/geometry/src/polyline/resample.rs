use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, Progress, Result, Value, memory,
};

use super::{end_to_end, length, pieces};
use crate::{finite, ports};

#[derive(Clone, Copy)]
enum Mode {
    Count,
    Length,
}

const MODES: &[(&str, Mode)] = &[("count", Mode::Count), ("length", Mode::Length)];

/// The two old points that a new one lies between, and how far it is from the first.
type Place = ([u32; 2], f32);

pub fn node() -> NodeType {
    let help = "Spaces new points evenly along each polyline, and interpolates their attributes. \
                Triangles and loose points are left out.";
    NodeType::new("resample", Family::Curve, help, compute)
        .input(Input::geometry("geometry", "The polylines."))
        .input(Input::choice(
            "mode",
            MODES,
            "Whether to set the number of points (`count`) or the distance between them (`length`).",
        ))
        .input(ports::count("count", 32, 1, "The points on each polyline.").field().only_when("mode", ["count"]))
        .input(
            ports::distance("length", 0.1, "The longest step. Steps shrink to divide each polyline evenly.")
                .min(1e-6)
                .slider(0.01, 1.0)
                .field()
                .only_when("mode", ["length"]),
        )
        .output(Output::geometry("The same polylines, through new points."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    let lines = geometry.polylines();
    let counts = match ctx.choice("mode", MODES)? {
        Mode::Count => {
            let count = ctx.per_element::<i32>("count", &geometry, Domain::Polyline)?;
            memory::filled(lines.len(), |i| count.get(i) as u64)
        }
        Mode::Length => {
            let step = ctx.per_element::<f32>("length", &geometry, Domain::Polyline)?;
            memory::filled(lines.len(), |i| count_for_step(geometry.positions(), lines[i], step.get(i)))
        }
    };
    finite::output(resampled(&geometry, &counts, ctx.progress())?)
}

fn count_for_step(positions: &[Vec3], line: Polyline, step: f32) -> u64 {
    // Without the allowance, rounding would make eleven steps of 0.1 in a length of 1.
    let steps = (length::total(positions, line) / f64::from(step) * (1.0 - 1e-6)).ceil() as u64;
    if line.closed { steps.max(3) } else { steps.saturating_add(1) }
}

fn resampled(geometry: &Geometry, counts: &[u64], progress: Progress<'_>) -> Result<Geometry> {
    let total = counts.iter().fold(0u64, |sum, &count| sum.saturating_add(count));
    let total = memory::ensure(total, 24 + 12 * geometry.attributes().count(), "points")?;
    let mut places = memory::zeroed::<Place>(total);
    let of_each = pieces(&mut places, counts.iter().map(|&count| count as usize));
    of_each.into_par_iter().zip(geometry.polylines()).try_for_each(|(places, &line)| {
        place_evenly(geometry.positions(), line, places);
        progress.check()
    })?;
    let sources = |i: usize| {
        let ([from, to], share) = places[i];
        [(from, 1.0 - share), (to, share)]
    };
    let lines = end_to_end(geometry.polylines().iter().zip(counts).map(|(line, &count)| (count as usize, line.closed)));
    let all_lines = Vec::from_iter(0..lines.len() as u32);
    let positions = geometry.positions_on(Domain::Point).blend(total, sources).values::<Vec3>()?;
    progress.check()?;
    Ok(Geometry::from_points(positions)
        .with_polylines(lines)
        .with_blended_attributes_of(geometry, sources)
        .with_attributes_of(geometry, Domain::Polyline, &all_lines))
}

fn place_evenly(positions: &[Vec3], line: Polyline, places: &mut [Place]) {
    let is_loop = line.segment_count() == line.len as usize;
    let steps = (places.len() - usize::from(!is_loop)).max(1) as f64;
    let mut segments = line.segments().zip(length::fractions(positions, line).skip(1));
    let (mut points, mut from, mut to) = ([line.start; 2], 0.0, 0.0);
    for (i, place) in places.iter_mut().enumerate() {
        let wanted = i as f64 / steps;
        // The last point goes past any repeated ones, so that it takes the attributes of the very end.
        while (to < wanted || wanted == 1.0)
            && let Some((next, end)) = segments.next()
        {
            (points, from, to) = (next, to, end);
        }
        *place = (points, if to > from { ((wanted - from) / (to - from)) as f32 } else { 1.0 });
    }
}
