use senrin_core::{Context, Family, Fetch, Input, NodeType, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    let help = "Plays its input earlier, later, faster or slower. It reads frame 1 + (frame - 1) * speed + offset.";
    NodeType::new("time_shift", Family::Flow, help, compute)
        .input(Input::new("value", PortType::Any, "What to retime.").fetch(Fetch::OnRequest))
        .input(
            Input::float("offset", 0.0, "How far ahead to read. A negative offset delays the input.")
                .unit("frames")
                .slider(-100.0, 100.0),
        )
        .input(Input::float("speed", 1.0, "2 plays twice as fast, and -1 plays backwards.").slider(-4.0, 4.0))
        .output(ports::value(PortType::Any, "The input at the other frame."))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (offset, speed): (f32, f32) = (ctx.get("offset")?, ctx.get("speed")?);
    Ok(vec![ctx.get_at("value", 1.0 + (ctx.time().frame - 1.0) * f64::from(speed) + f64::from(offset))?])
}
