use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, NodeType, Output, Result, Value, memory};

use crate::ports;

pub fn node() -> NodeType {
    NodeType::new("points", Family::Primitive, "Loose points, placed by a field.", compute)
        .input(ports::count("count", 1, 0, "The number of points.").slider(0.0, 1000.0))
        .input(ports::position("position", Vec3::ZERO, "Where each point goes. Use `index` or `random`.").field())
        .output(Output::geometry("The points."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let count = memory::ensure(ctx.get::<usize>("count")? as u64, 24, "points")?;
    let unplaced = Geometry::from_points(memory::zeroed::<Vec3>(count));
    let positions = ctx.per_element::<Vec3>("position", &unplaced, Domain::Point)?;
    Ok(vec![Geometry::from_points(positions.into_values(count)).into()])
}
