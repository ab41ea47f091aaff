use senrin_core::{Context, Family, Fetch, Geometry, Input, NodeType, PortRole, Result, Value, names};

use super::ports;
use crate::setup::Setup;
use crate::simulate;

pub fn node() -> NodeType {
    let help =
        "Passes particles on up to a keyframe, and simulates on from there. Nothing before it is simulated again.";
    let node = NodeType::new("resume_liquid", Family::Liquid, help, compute)
        .input(
            Input::geometry("particles", "An edited liquid, with eight particles to each of the tank's cells.")
                .fetch(Fetch::OnRequest),
        )
        .input(ports::late(ports::tank()))
        .input(ports::key("The last frame that is passed on."));
    simulate::declared(node, PortRole::Resumed, "The whole sequence, which can be edited again at a later keyframe.")
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, key) = (ctx.time().frame, f64::from(ctx.get::<i32>("keyframe")?));
    if frame <= key {
        return simulate::unstepped(ctx.get("particles")?);
    }
    if let Some(outputs) = simulate::between_frames(ctx)? {
        return Ok(outputs);
    }
    let last: Geometry = ctx.earlier("particles", frame - 1.0)?;
    let setup = Setup::on_port(ctx).map_err(|error| error.within("to simulate past the keyframe"))?;
    if frame - 1.0 == key {
        ports::misfit(ctx, &last, &setup.tank);
    }
    simulate::stepped(ctx, &setup, &last.without_attribute(names::OFFSET), None)
}
