use glam::{DVec3, Vec3};
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, Result, Value, memory};

use super::end_to_end;
use crate::{finite, ports};

pub fn node() -> NodeType {
    let help =
        "Draws a smooth curve through control points. Type them, drag them in the viewport, or wire in a geometry.";
    NodeType::new("spline", Family::Curve, help, compute)
        .input(Input::geometry(
            "geometry",
            "Control points to use instead of `point`. Each polyline makes one curve; if there are no polylines, \
             all the points make one.",
        ))
        .input(
            ports::position(
                "point",
                Vec3::ZERO,
                "A control point. The last entry is always a spare: set it to add a point.",
            )
            .many(),
        )
        .input(Input::bool("closed", false, "Returns to the first point. A closed polyline does so anyway."))
        .input(ports::count("steps", 12, 1, "The segments from one control point to the next. 1 gives straight lines."))
        .output(Output::geometry("Polylines that pass through every control point, with their attributes blended."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let typed = || ctx.get_all::<Vec3>("point").map(Geometry::from_points);
    let mut controls = ctx.if_wired("geometry")?.map_or_else(typed, Ok)?;
    if controls.polylines().is_empty() && !controls.is_empty() {
        controls = controls.as_points().with_polylines(end_to_end([(controls.positions().len(), false)]));
    }
    let (closed, steps): (bool, usize) = (ctx.get("closed")?, ctx.get("steps")?);
    let lines = Vec::from_iter(
        controls.polylines().iter().map(|line| Polyline { closed: (line.closed || closed) && line.len > 2, ..*line }),
    );
    let length = |line: &Polyline| line.segment_count() as u64 * steps as u64 + u64::from(!line.closed);
    let total = memory::ensure(lines.iter().map(length).sum(), 48 + 12 * controls.attributes().count(), "points")?;
    let (mut positions, mut sources) = (Vec::with_capacity(total), Vec::with_capacity(total));
    for line in &lines {
        ctx.progress().check()?;
        for (span, [from, to]) in line.segments().enumerate() {
            let around = [-1, 0, 1, 2]
                .map(|offset| control(&controls.positions()[line.points()], span as isize + offset, line.closed));
            for share in (0..steps).map(|step| step as f64 / steps as f64) {
                positions.push(catmull_rom(around, share).as_vec3());
                sources.push([(from, 1.0 - share as f32), (to, share as f32)]);
            }
        }
        if !line.closed {
            let last = line.start + line.len - 1;
            positions.push(controls.positions()[last as usize]);
            sources.push([(last, 1.0), (last, 0.0)]);
        }
    }
    let curves = Geometry::from_points(positions)
        .with_polylines(end_to_end(lines.iter().map(|line| (length(line) as usize, line.closed))));
    let all_lines = Vec::from_iter(0..lines.len() as u32);
    finite::output(curves.with_blended_attributes_of(&controls, |i| sources[i]).with_attributes_of(
        &controls,
        Domain::Polyline,
        &all_lines,
    ))
}

/// An open curve runs straight on past its ends.
fn control(points: &[Vec3], index: isize, is_closed: bool) -> DVec3 {
    let (at, last) = (|index: isize| points[index as usize].as_dvec3(), points.len() as isize - 1);
    match index {
        _ if is_closed => at(index.rem_euclid(last + 1)),
        -1 => 2.0 * at(0) - at(1),
        _ if index > last => 2.0 * at(last) - at(last - 1),
        _ => at(index),
    }
}

/// Between the middle two. The centripetal form makes no loops or cusps where the points are unevenly spaced (Yuksel,
/// Schaefer and Keyser 2011).
fn catmull_rom([a, b, c, d]: [DVec3; 4], t: f64) -> DVec3 {
    let [before, own, after] = [a.distance(b), b.distance(c), c.distance(d)].map(|length| length.sqrt().max(1e-30));
    let leaving = (c - b) + own * ((b - a) / before - (c - a) / (before + own));
    let arriving = (c - b) + own * ((d - c) / after - (d - b) / (own + after));
    b + (c - b) * (t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
}
