#![doc = include_str!("../README.md")]

use senrin::node::glam::Quat;
use senrin::node::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value, memory};

pub fn twist() -> NodeType {
    let rate = Input::float("rate", 90.0, "The turn for each metre of height.").unit("°/m");
    NodeType::new("twist", Family::Geometry, "Twists a geometry round the Z axis.", compute)
        .input(Input::geometry("geometry", "What to twist."))
        .input(rate.range(-1e6, 1e6).slider(-360.0, 360.0).field())
        .output(Output::geometry("The twisted geometry."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    let (rate, old) = (ctx.per_element::<f32>("rate", &geometry, Domain::Point)?, geometry.positions());
    let twisted = memory::filled(old.len(), |i| Quat::from_rotation_z((rate.get(i) * old[i].z).to_radians()) * old[i]);
    Ok(vec![geometry.with_positions(twisted).into()])
}
