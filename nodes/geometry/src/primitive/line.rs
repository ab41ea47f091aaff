use glam::Vec3;
use senrin_core::{Context, Family, Geometry, NodeType, Output, Polyline, Result, Value, memory};

use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("line", Family::Primitive, "A straight polyline of evenly spaced points.", compute)
        .input(ports::position("start", Vec3::ZERO, "The first point."))
        .input(ports::position("end", Vec3::Z, "The last point."))
        .input(ports::count("count", 10, 1, "The number of points. A single one sits at the start."))
        .output(Output::geometry("One open polyline."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (start, end) = (ctx.get::<Vec3>("start")?.as_dvec3(), ctx.get::<Vec3>("end")?.as_dvec3());
    let count = memory::ensure(ctx.get::<usize>("count")? as u64, 12, "points")?;
    let last = (count - 1).max(1) as f64;
    let line = Geometry::from_points(memory::filled(count, |i| start.lerp(end, i as f64 / last).as_vec3()));
    finite::output(line.with_polylines(vec![Polyline { start: 0, len: count as u32, closed: false }]))
}
