use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory};

use crate::ports;
use crate::star::{ACCELERATION, DRAG};

pub fn node() -> NodeType {
    let help = "Sets the air and the gravity that stars fly through. `trails` and `stars_at` then follow them exactly.";
    NodeType::new("flight", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars from `emit_stars`."))
        .input(ports::drag(1.5))
        .input(ports::gravity())
        .input(ports::wind())
        .output(Output::new("stars", PortType::Geometry, "The stars, with `drag` and `acceleration`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let stars: Geometry = ctx.get("stars")?;
    let count = stars.positions().len();
    let drag = ctx.per_element::<f32>("drag", &stars, Domain::Point)?;
    let gravity = ctx.per_element::<Vec3>("gravity", &stars, Domain::Point)?;
    let wind = ctx.per_element::<Vec3>("wind", &stars, Domain::Point)?;
    let acceleration = memory::filled(count, |i| gravity.get(i) + wind.get(i) * drag.get(i));
    let stars = stars.with_attribute(ACCELERATION, Domain::Point, acceleration);
    Ok(vec![stars.with_attribute(DRAG, Domain::Point, drag.into_column(count)).into()])
}
