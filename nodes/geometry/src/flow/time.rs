use senrin_core::{Context, Family, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    NodeType::new("time", Family::Flow, "The moment being computed.", compute)
        .output(Output::new("seconds", PortType::Float, "The time since frame 1."))
        .output(Output::new("frame", PortType::Float, "The frame, which can be fractional."))
        .output(Output::new("fps", PortType::Float, "The frames in a second."))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![
        Value::Float(ctx.time().seconds() as f32),
        Value::Float(ctx.time().frame as f32),
        Value::Float(ctx.time().fps as f32),
    ])
}
