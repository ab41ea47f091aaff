use glam::DVec3;
use senrin_core::{Context, Family, Input, NodeType, Output, Result, Value};

use super::ports;
use crate::edit::deformation::{Care, Deformation};

pub fn node() -> NodeType {
    let amount =
        Input::float("amount", 1.0, "1 reaches the controls, and -1 undoes that. Any amount keeps the volume.");
    NodeType::new(
        "deform",
        Family::Liquid,
        "Moves any geometry by a deformation, so it sculpts a mesh and keeps its volume.",
        compute,
    )
    .input(Input::geometry("geometry", "A mesh needs enough points to bend."))
    .input(ports::deformation())
    .input(amount.range(-8.0, 8.0).slider(-1.0, 2.0))
    .output(Output::geometry("With each point's move in `offset`. Normals and velocities turn with it."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    const MOMENT: f64 = 1e-5;
    let (deformation, amount) = (Deformation::of(&ctx.get("deformation")?)?, f64::from(ctx.get::<f32>("amount")?));
    let velocity = |from: DVec3, velocity: DVec3, to: DVec3, steps| {
        (to - deformation.carried(from - MOMENT * velocity, amount, steps)) / MOMENT
    };
    Ok(vec![deformation.apply(ctx, &ctx.get("geometry")?, amount, Care::Exact, velocity)?.into()])
}
