use std::sync::Arc;

use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Fetch, Field, Geometry, Input, NodeType, PortRole, Result, Value, memory, names,
};

use super::ports;
use crate::grid::solid;
use crate::setup::Setup;
use crate::simulate::{self, BYTES_A_PARTICLE};
use crate::tank::Tank;

pub fn node() -> NodeType {
    let help =
        "Simulates a liquid in a tank, as eight particles to a cell. They keep their order and their attributes.";
    let start = Input::geometry("geometry", "A mesh to fill, or particles to start from, half a cell apart.");
    let velocity = Input::reading(
        "velocity",
        Field::attribute_or(names::VELOCITY, Vec3::ZERO),
        "The velocity that it starts with.",
    );
    let node = NodeType::new("liquid", Family::Liquid, help, compute)
        .input(ports::late(ports::tank()))
        .input(start.fetch(Fetch::OnRequest))
        .input(velocity.unit("m/s").range(-1e6, 1e6).slider(-5.0, 5.0))
        .input(ports::frame("start_frame", 1, "Until this frame it is as it starts."));
    simulate::declared(node, PortRole::Liquid, "Points with `velocity` and `id`. Between frames they are interpolated.")
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, start) = (ctx.time().frame, f64::from(ctx.get::<i32>("start_frame")?));
    if frame <= start {
        return simulate::unstepped(initial(ctx, &Setup::on_port(ctx)?, &ctx.get_at("geometry", start)?)?);
    }
    match simulate::between_frames(ctx)? {
        Some(outputs) => Ok(outputs),
        None => {
            let last = ctx.earlier("particles", frame - 1.0)?;
            simulate::stepped(ctx, &Setup::on_port(ctx)?, &last, None)
        }
    }
}

fn initial(ctx: &Context<'_>, setup: &Setup, given: &Geometry) -> Result<Geometry> {
    let points = if given.triangles().is_empty() { given.clone() } else { filling(ctx, &setup.tank, given)? };
    let count = memory::ensure(points.positions().len() as u64, BYTES_A_PARTICLE, "particles")?;
    if count == 0 && !given.is_empty() {
        ctx.warn("there is no liquid: it must lie inside the tank, outside the obstacles, and be half a cell thick");
    }
    let velocity = ctx.per_element::<Vec3>("velocity", &points, Domain::Point)?;
    let points = points.with_attribute(names::VELOCITY, Domain::Point, velocity.into_column(count));
    let ids =
        points.values_on::<i32>(names::ID, Domain::Point)?.unwrap_or_else(|| Arc::new((0..count as i32).collect()));
    Ok(points.with_attribute(names::ID, Domain::Point, ids.to_vec()))
}

fn filling(ctx: &Context<'_>, tank: &Tank, mesh: &Geometry) -> Result<Geometry> {
    let is_inside = solid::inside(&tank.spots(), &tank.triangles(mesh, 2.0), ctx.progress())?;
    Ok(Geometry::from_points(simulate::filling(tank, |_, index| is_inside[index])?))
}
