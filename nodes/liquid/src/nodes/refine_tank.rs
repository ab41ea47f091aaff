use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::Setup;

pub fn node() -> NodeType {
    let fineness =
        Input::float("fineness", 2.0, "Multiplies the tank's resolution. 2 takes about 16 times as long to simulate.");
    NodeType::new(
        "refine_tank",
        Family::Liquid,
        "The same tank with finer cells, and all of its inflows, drains, forces and bodies.",
        compute,
    )
    .input(ports::tank())
    .input(fineness.range(1.0, 16.0).slider(1.0, 4.0))
    .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Setup::on_port(ctx)?.refined(ctx.get("fineness")?, ctx.progress())?.into()])
}
