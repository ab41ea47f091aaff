use senrin_core::{Context, Family, Fetch, Input, NodeType, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    NodeType::new("hold_frame", Family::Flow, "Freezes its input at one frame, so that it is computed once.", compute)
        .input(Input::new("value", PortType::Any, "What to freeze.").fetch(Fetch::AtFixedFrames))
        .input(Input::float("frame", 1.0, "The frame to hold.").slider(1.0, 250.0))
        .output(ports::value(PortType::Any, "The input at that frame."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![ctx.get_at("value", ctx.get::<f32>("frame")?.into())?])
}
