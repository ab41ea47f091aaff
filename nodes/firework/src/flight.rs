use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory};

use crate::offspring::Air;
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
    let air = Air::of(ctx, &stars)?;
    let acceleration = memory::filled(count, |i| air.acceleration(i));
    let stars = stars.with_attribute(ACCELERATION, Domain::Point, acceleration);
    Ok(vec![stars.with_attribute(DRAG, Domain::Point, air.drag.into_column(count)).into()])
}
