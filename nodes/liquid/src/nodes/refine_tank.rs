use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::{Inflow, Region, Setup};
use crate::tank::Tank;

pub fn node() -> NodeType {
    let fineness =
        Input::float("fineness", 2.0, "The new cells along each old one. 2 takes about 16 times as long to simulate.");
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
    let (old, fineness): (_, f32) = (Setup::on_port(ctx)?, ctx.get("fineness")?);
    let tank = Tank::new(
        old.tank.corner.into(),
        old.tank.size * fineness,
        old.tank.cell / fineness,
        old.tank.obstacles.clone(),
        ctx.progress(),
    )?;
    let tank = Tank { is_open: old.tank.is_open, ..tank };
    let inflow = |old: &Option<Inflow>| {
        old.as_ref().map_or(Ok(None), |old| Inflow::new(&tank, old.region.mesh.clone(), old.velocity, ctx.progress()))
    };
    let drain = |region: &Region| Region::new(&tank, region.mesh.clone(), ctx.progress()).transpose();
    let (inflows, drains) = (
        old.inflows.iter().map(inflow).collect::<Result<_>>()?,
        old.drains.iter().filter_map(drain).collect::<Result<_>>()?,
    );
    let mut setup = Setup { tank: tank.into(), inflows, drains, ..old };
    setup.bodies.iter_mut().for_each(|body| body.cell = setup.tank.cell);
    Ok(vec![setup.into()])
}
