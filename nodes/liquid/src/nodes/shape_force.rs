use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Result, Value, names};

use super::ports;
use crate::gathering::Gathering;
use crate::setup::Setup;

pub fn node() -> NodeType {
    let help = "Adds a force to a tank that gathers the nearest liquid into a shape, holds it there, and lets it fall.";
    let points = "The target points, one for each particle in the shape. Space them twice their `radius` apart, or \
                  half a cell if they have none.";
    let window =
        Input::int("window", 12, "How long the liquid takes to form the shape, ending at `keyframe`.").unit("frames");
    let flow = Input::float("flow", 1.0, "How much the liquid swirls and ripples in the shape.");
    NodeType::new("shape_force", Family::Liquid, help, compute)
        .input(ports::tank())
        .input(Input::geometry("points", points))
        .input(ports::key("The frame at which the shape is fully formed."))
        .input(window.range(0.0, 1e6).slider(4.0, 50.0))
        .input(ports::hold())
        .input(flow.range(0.0, 10.0).slider(0.0, 3.0))
        .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let points: Geometry = ctx.get("points")?;
    if points.is_empty() {
        return Ok(vec![ctx.get("tank")?]);
    }
    let (mut setup, key): (_, i32) = (Setup::on_port(ctx)?, ctx.get("keyframe")?);
    let radius = points.values_on::<f32>(names::RADIUS, Domain::Point)?.map(|all| all[0]).filter(|own| *own > 0.0);
    setup.gatherings.push(Gathering {
        spacing: radius.map_or(0.5 * setup.tank.cell, |radius| 2.0 * radius),
        points,
        frames: [key - ctx.get::<i32>("window")?, key, key + ctx.get::<i32>("hold")?],
        flow: ctx.get("flow")?,
    });
    Ok(vec![setup.into()])
}
