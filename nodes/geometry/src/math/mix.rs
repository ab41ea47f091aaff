use senrin_core::{Context, Family, Field, Input, NodeType, PortType, Result, Value};

use super::functions::{mix, saturate};
use crate::ports;

pub fn node() -> NodeType {
    let help = "Blends two numbers, vectors or colours. A selection as the factor chooses between them.";
    NodeType::new("mix", Family::Math, help, compute)
        .input(ports::numeric("a", 0.0, "The result at a factor of 0."))
        .input(ports::numeric("b", 1.0, "The result at a factor of 1."))
        .input(Input::float("factor", 0.5, "How far to go from `a` to `b`.").slider(0.0, 1.0).field())
        .input(Input::bool("clamp", true, "Keeps the factor between 0 and 1."))
        .output(ports::value(PortType::Numeric, "The blend. It is a vector or a colour if `a` or `b` is one."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let factor: Field = ctx.get("factor")?;
    let factor = if ctx.get("clamp")? { saturate(&factor)? } else { factor };
    Ok(vec![mix(&[ctx.get("a")?, ctx.get("b")?, factor])?.into()])
}
