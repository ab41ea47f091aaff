use glam::DVec3;
use senrin_core::{Context, Family, Input, NodeType, Output, Result, Value};

use super::ports;
use crate::edit::deformation::{Care, Deformation};

pub fn node() -> NodeType {
    let amount = Input::float(
        "amount",
        1.0,
        "The strength of the deformation: 1 reaches the controls, and -1 reverses that move. The volume \
         is kept at any strength.",
    );
    NodeType::new(
        "deform",
        Family::Liquid,
        "Applies a deformation to any geometry. Use it to sculpt a mesh without changing its volume.",
        compute,
    )
    .input(Input::geometry("geometry", "The geometry to deform. A mesh needs enough points to bend smoothly."))
    .input(ports::deformation())
    .input(amount.range(-8.0, 8.0).slider(-1.0, 2.0))
    .output(Output::geometry(
        "The deformed geometry, with how far each point moved in `offset`. Normals and velocities \
         rotate with the deformation.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    const MOMENT: f64 = 1e-5;
    let (deformation, amount) = (Deformation::of(&ctx.get("deformation")?)?, f64::from(ctx.get::<f32>("amount")?));
    let velocity = |from: DVec3, velocity: DVec3, to: DVec3, steps| {
        (to - deformation.carried(from - MOMENT * velocity, amount, steps)) / MOMENT
    };
    Ok(vec![deformation.apply(ctx, &ctx.get("geometry")?, amount, Care::Exact, velocity)?.into()])
}
