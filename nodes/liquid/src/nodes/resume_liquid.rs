use senrin_core::{Context, Family, Fetch, Geometry, Input, NodeType, PortRole, Result, Value, names};

use super::ports;
use crate::setup::Setup;
use crate::simulate;

pub fn node() -> NodeType {
    let help = "Continues a liquid simulation from a keyframe. Frames up to the keyframe pass through, and \
                are not simulated again.";
    let node = NodeType::new("resume_liquid", Family::Liquid, help, compute)
        .input(
            Input::geometry("particles", "An edited liquid, with eight particles to each of the tank's cells.")
                .fetch(Fetch::OnRequest),
        )
        .input(ports::late(ports::tank()))
        .input(ports::key("The last frame that is taken from `particles`. Later frames are simulated."))
        .input(ports::bodies());
    simulate::declared(node, PortRole::Resumed, "The whole sequence, which can be edited again at a later keyframe.")
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, key) = (ctx.time().frame, f64::from(ctx.get::<i32>("keyframe")?));
    if frame <= key {
        let [particles, bodies] = ["particles", "bodies"].map(|port| ctx.get(port));
        return simulate::unstepped(particles?, bodies?);
    }
    if let Some(outputs) = simulate::between_frames(ctx)? {
        return Ok(outputs);
    }
    let last: Geometry = ctx.earlier("particles", frame - 1.0)?;
    let setup = Setup::on_port(ctx).map_err(|error| error.within("to simulate past the keyframe"))?;
    let setup = setup.suited_to(&last, ctx.progress())?;
    if frame - 1.0 == key {
        ports::misfit(ctx, &last, &setup.tank);
        if ctx.earlier::<Geometry>("bodies", key)?.is_empty() && !setup.bodies.is_empty() {
            ctx.warn("the floating bodies jump back to where they began; wire the liquid's `bodies` to `bodies`");
        }
    }
    simulate::stepped(ctx, &setup, &last.without_attribute(names::OFFSET), &Default::default())
}
