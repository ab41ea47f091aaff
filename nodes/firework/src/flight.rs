use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory};

use crate::star::{ACCELERATION, DRAG, USUAL_GRAVITY};

pub fn node() -> NodeType {
    let help = "Sets the air and the gravity that stars fly through. `trails` and `stars_at` then follow them exactly.";
    let drag = "How quickly the air slows a star. In still air it travels at most its speed divided by this.";
    NodeType::new("flight", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars from `emit_stars`."))
        .input(Input::float("drag", 1.5, drag).unit("1/s").range(0.0, 1e4).slider(0.0, 6.0).field())
        .input(
            Input::vector("gravity", USUAL_GRAVITY, "The pull on every star.")
                .unit("m/s²")
                .range(-1e6, 1e6)
                .slider(-20.0, 20.0)
                .field(),
        )
        .input(
            Input::vector("wind", Vec3::ZERO, "The velocity of the air, which acts through drag.")
                .unit("m/s")
                .range(-1e6, 1e6)
                .slider(-20.0, 20.0)
                .field(),
        )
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
