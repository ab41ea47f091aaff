use senrin_core::{Context, Family, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    NodeType::new("time", Family::Flow, "The moment being computed.", compute)
        .output(Output::new("seconds", PortType::Float, "The time since frame 1."))
        .output(Output::new("frame", PortType::Float, "The frame, which can be fractional."))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Value::Float(ctx.time().seconds() as f32), Value::Float(ctx.time().frame as f32)])
}
