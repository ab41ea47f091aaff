use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::{Region, Setup};

pub fn node() -> NodeType {
    NodeType::new(
        "drain",
        Family::Liquid,
        "Adds a drain to a tank: a mesh that removes any liquid that enters it.",
        compute,
    )
    .input(ports::tank())
    .input(Input::geometry("geometry", "A volume, or a flat opening. It may move."))
    .input(Input::bool("on", true, "Key it to open and close the drain."))
    .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut setup = Setup::on_port(ctx)?;
    if ctx.get("on")? {
        match Region::new(&setup.tank, ctx.get("geometry")?, ctx.progress())? {
            Some(region) => setup.drains.push(region),
            None => ctx.warn("nothing is drained: `geometry` must have faces inside the tank"),
        }
    }
    Ok(vec![setup.into()])
}
