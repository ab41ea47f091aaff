use std::f64::consts::TAU;

use glam::Vec3;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Polyline, PortRole, Result, Value, memory};

use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("circle", Family::Primitive, "A closed polyline around the Z axis, anticlockwise from +X.", compute)
        .input(ports::distance("radius", 1.0, "The distance from the centre to each point.").role(PortRole::Size))
        .input(ports::count("count", 32, 3, "The number of points."))
        .input(Input::bool("fill", false, "Covers the inside with triangles that face up."))
        .input(ports::center())
        .output(Output::geometry("One closed polyline, and the triangles if it is filled."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (radius, center, fill): (f32, Vec3, bool) = (ctx.get("radius")?, ctx.get("center")?, ctx.get("fill")?);
    let count = memory::ensure(ctx.get::<usize>("count")? as u64, 24, "points")?;
    let fan = memory::filled(if fill { count - 2 } else { 0 }, |i| [0, i as u32 + 1, i as u32 + 2]);
    let rim = Polyline { start: 0, len: count as u32, closed: true };
    let circle = Geometry::from_points(memory::filled(count, |i| center + radius * direction(i, count)));
    finite::output(circle.with_polylines(vec![rim]).with_triangles(fan))
}

/// Point `step` of `steps` on the unit circle in the XY plane.
pub fn direction(step: usize, steps: usize) -> Vec3 {
    let (sine, cosine) = (TAU * step as f64 / steps as f64).sin_cos();
    Vec3::new(cosine as f32, sine as f32, 0.0)
}
