use senrin_core::{Context, Family, Fetch, Geometry, Input, Keeping, NodeType, PortRole, Result, Value, names};

use super::ports;
use crate::setup::Setup;
use crate::simulate;

pub fn node() -> NodeType {
    let help = "Simulates the frames before a keyframe again, so that a `shape_force` in the tank can gather the \
                liquid into its shape. Other frames pass through unchanged.";
    let window = Input::int(
        "window",
        12,
        "How many frames to simulate again, ending at `keyframe`. At 0, every frame passes through unchanged.",
    )
    .unit("frames");
    let node = NodeType::new("gather_liquid", Family::Liquid, help, compute)
        .input(Input::geometry("particles", "The liquid.").fetch(Fetch::OnRequest))
        .input(ports::late(ports::tank()))
        .input(ports::key("The last frame to simulate again."))
        .input(window.range(0.0, 1e6).slider(0.0, 50.0))
        .input(ports::bodies());
    // Its few frames are not worth a cache, which would stand empty in every edit that has no shape.
    simulate::declared(node, PortRole::Resumed, "For a `resume_liquid` with the same keyframe.")
        .keeping(Keeping::Nothing)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, key) = (ctx.time().frame, f64::from(ctx.get::<i32>("keyframe")?));
    if frame <= key - f64::from(ctx.get::<i32>("window")?) || frame > key {
        let [particles, bodies] = ["particles", "bodies"].map(|port| ctx.get(port));
        return simulate::unstepped(particles?, bodies?);
    }
    if let Some(outputs) = simulate::between_frames(ctx)? {
        return Ok(outputs);
    }
    let last: Geometry = ctx.earlier("particles", frame - 1.0)?;
    let setup = Setup::on_port(ctx)?.suited_to(&last, ctx.progress())?;
    simulate::stepped(ctx, &setup, &last.without_attribute(names::OFFSET), &Default::default())
}
