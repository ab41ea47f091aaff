use senrin_core::{Context, Family, Input, NodeType, PortType, Result, Value};

use super::functions::{mix, saturate, share_of_range, smoothstep};
use super::lift;
use crate::ports;

/// Whether each one eases.
const INTERPOLATIONS: &[(&str, bool)] = &[("linear", false), ("smooth", true)];

pub fn node() -> NodeType {
    NodeType::new("map_range", Family::Math, "Remaps a value from one range to another.", compute)
        .input(ports::numeric("value", 0.0, "The number, vector or colour to map."))
        .input(ports::numeric("from_min", 0.0, "The value that becomes `to_min`."))
        .input(ports::numeric("from_max", 1.0, "The value that becomes `to_max`."))
        .input(ports::numeric(
            "to_min",
            0.0,
            "The start of the new range. It is also the result if `from_min` equals `from_max`.",
        ))
        .input(ports::numeric("to_max", 1.0, "The end of the new range."))
        .input(Input::choice("interpolation", INTERPOLATIONS, "`smooth` eases in and out, and always clamps."))
        .input(Input::bool("clamp", true, "Keeps the result in the new range.").only_when("interpolation", ["linear"]))
        .output(ports::value(PortType::Numeric, "The value in the new range."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut share = share_of_range(&ctx.get("value")?, &ctx.get("from_min")?, &ctx.get("from_max")?)?;
    if ctx.choice("interpolation", INTERPOLATIONS)? {
        share = lift::unary(&[share], |share| smoothstep(0.0, 1.0, share))?;
    } else if ctx.get("clamp")? {
        share = saturate(&share)?;
    }
    Ok(vec![mix(&[ctx.get("to_min")?, ctx.get("to_max")?, share])?.into()])
}
