use glam::{Vec3, Vec3A};
use senrin_core::{Context, Family, Input, NodeType, Output, PortRole, PortType, Result, Value};

use super::ports;
use crate::setup::Setup;
use crate::tank::Tank;

pub fn node() -> NodeType {
    let help = "The closed box that a liquid moves in, with its grid, its obstacles and its gravity.";
    let size = Input::vector("size", Vec3::new(2.0, 1.0, 1.5), "Its inside.").role(PortRole::Size).unit("m");
    let resolution =
        Input::int("resolution", 48, "The cells along its longest side. Twice as many take 16 times as long.");
    let gravity = Input::vector("gravity", Vec3::new(0.0, 0.0, -9.81), "The pull on all of the liquid.").unit("m/s²");
    let splashiness = Input::float("splashiness", 0.97, "The share of FLIP. Lower is calmer and thicker.");
    let friction = Input::float(
        "friction",
        0.1,
        "The drag of walls and obstacles. At 0 a pool sloshes on, and at 1 liquid clings.",
    );
    NodeType::new("tank", Family::Liquid, help, compute)
        .input(size.range(1e-6, 1e6).slider(0.1, 10.0))
        .input(Input::position("corner", Vec3::ZERO, "Its lowest corner.").range(-1e6, 1e6).slider(-5.0, 5.0))
        .input(resolution.range(2.0, 8192.0).slider(16.0, 256.0))
        .input(Input::geometry("obstacles", "Meshes that the liquid flows round. They may be open, and may overlap."))
        .input(gravity.range(-1e6, 1e6).slider(-20.0, 20.0))
        .input(splashiness.range(0.0, 1.0).slider(0.7, 1.0))
        .input(friction.range(0.0, 100.0).slider(0.0, 2.0))
        .output(ports::tank_output())
        .output(Output::new("cell", PortType::Float, "The side of a cell, in metres."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let metres: Vec3 = ctx.get("size")?;
    let cell = metres.max_element() / ctx.get::<i32>("resolution")? as f32;
    let tank = Tank::new(ctx.get("corner")?, Vec3A::from(metres) / cell, cell, ctx.get("obstacles")?, ctx.progress())?;
    let (gravity, flip) = (ctx.get("gravity")?, ctx.get("splashiness")?);
    // A share of the speed of a wave as deep as the tank, so that it looks the same at any scale and resolution.
    let friction = 0.14 * ctx.get::<f32>("friction")? * (9.81 * metres.z).sqrt();
    let setup = Setup {
        tank: tank.into(),
        gravity,
        flip,
        friction,
        forces: Vec::new(),
        inflows: Vec::new(),
        drains: Vec::new(),
    };
    Ok(vec![setup.into(), cell.into()])
}
