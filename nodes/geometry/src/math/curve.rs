use std::sync::Arc;

use senrin_core::{Context, Curve, Family, Field, Input, NodeType, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    NodeType::new("curve", Family::Math, "Reshapes a number with a drawn curve.", compute)
        .input(Input::float("factor", 0.5, "The place on the curve. Its end values hold.").slider(0.0, 1.0).field())
        .input(Input::new("curve", PortType::Curve, "The result for each factor."))
        .output(ports::value(PortType::Float, "The curve's height at that place."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let curve: Arc<Curve> = ctx.get("curve")?;
    Ok(vec![Field::map(&ctx.get("factor")?, move |at| curve.sample(at))?.into()])
}
