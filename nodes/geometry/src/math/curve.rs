use std::sync::Arc;

use senrin_core::{Context, Curve, Element, Family, Field, Input, Kind, NodeType, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    NodeType::new("curve", Family::Math, "Reshapes a number with a drawn curve.", compute)
        .input(
            Input::float(
                "factor",
                0.5,
                "The position along the curve's horizontal axis. Past either end, the result is the value at that end.",
            )
            .slider(0.0, 1.0)
            .field(),
        )
        .input(Input::new("curve", PortType::Curve, "The result for each factor."))
        .output(ports::value(PortType::Float, "The curve's height at that place."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let curve: Arc<Curve> = ctx.get("curve")?;
    let heights = Field::kernel(Kind::Float, vec![ctx.get("factor")?], move |batches, len| {
        curve.sample_all(&f32::peek(batches[0]).expect("the port's type")[..len]).into()
    });
    Ok(vec![heights.into()])
}
