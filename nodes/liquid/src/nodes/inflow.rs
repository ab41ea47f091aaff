use glam::Vec3;
use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::{Inflow, Region, Setup};

pub fn node() -> NodeType {
    let velocity =
        Input::vector("velocity", Vec3::NEG_Z, "How fast it comes out. At 0 it falls out by its own weight.");
    NodeType::new("inflow", Family::Liquid, "Adds a mesh that pours liquid into a tank.", compute)
        .input(ports::tank())
        .input(Input::geometry("geometry", "The mesh that it pours from: a volume, or a flat opening. It may move."))
        .input(velocity.unit("m/s").range(-1e4, 1e4).slider(-5.0, 5.0))
        .input(Input::bool("on", true, "Key it to start and stop the flow."))
        .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut setup = Setup::on_port(ctx)?;
    if ctx.get("on")? {
        match Region::new(&setup.tank, ctx.get("geometry")?, ctx.progress())? {
            Some(region) => setup.inflows.push(Inflow { region, velocity: ctx.get("velocity")? }),
            None => ctx.warn("nothing is poured: `geometry` must have faces inside the tank"),
        }
    }
    Ok(vec![setup.into()])
}
