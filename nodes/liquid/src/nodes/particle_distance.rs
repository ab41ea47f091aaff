use senrin_core::{Context, Family, Geometry, Input, NodeType, PortType, Result, Value};

use super::ports;
use crate::grid::{BAND, Fraction, Grid};
use crate::lattice::Space;
use crate::setup::Setup;

pub fn node() -> NodeType {
    let tank = "The particles' tank. With it wired, the grid uses the tank's cells, and measures only to the free \
                surface, not to where liquid touches a solid.";
    let cell = Input::float("cell", 0.0, "The side of a cell, where there is no tank. 0 takes twice the `spacing`.");
    NodeType::new(
        "particle_distance",
        Family::Liquid,
        "Converts liquid particles to a signed distance field (SDF) on a grid.",
        compute,
    )
    .input(Input::geometry("particles", "Points that fill a volume."))
    .input(Input::new("tank", PortType::Tank, tank))
    .input(ports::spacing())
    .input(cell.unit("m").range(0.0, 1e6).slider(0.0, 0.2))
    .input(Input::float("smoothing", 0.7, "The radius of the blur, in cells.").range(0.0, 8.0).slider(0.3, 2.0))
    .output(ports::grid_output(
        "The signed distance field, which is negative inside the liquid. It also holds the particles' `velocity`.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (particles, sigma): (Geometry, f32) = (ctx.get("particles")?, ctx.get("smoothing")?);
    let tank = Setup::for_particles(ctx, Setup::if_wired(ctx)?, &particles)?.map(|setup| setup.tank);
    let cell = Some(ctx.get::<f32>("cell")?).filter(|cell| cell.is_normal());
    let is_automatic = ctx.get::<f32>("spacing")? == 0.0;
    let measured = tank.as_ref().filter(|_| is_automatic).and_then(|tank| ports::misfit(ctx, &particles, tank));
    let Some(spacing) = measured.or(ports::spacing_on(ctx, &particles, tank.as_deref())?) else {
        return Ok(vec![Grid::empty().into()]);
    };
    // Past its sides the blur is mirrored, which would swell the liquid.
    let margin = (BAND + 1.0).max((2.7 * sigma).round() + 2.0);
    let space = match (&tank, particles.bounds()) {
        (Some(tank), _) => tank.space,
        (None, Some(bounds)) => Space::around(bounds, cell.unwrap_or(2.0 * spacing), margin)?,
        (None, None) => return Ok(vec![Grid::empty().into()]),
    };
    Ok(vec![
        Fraction::new(&particles, spacing, space, sigma, tank.as_deref(), ctx.progress())?
            .into_grid(tank, ctx.progress())?
            .into(),
    ])
}
