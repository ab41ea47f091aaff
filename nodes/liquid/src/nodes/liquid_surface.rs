use glam::Vec3A;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory};

use super::ports;
use crate::filter::{ENLARGING_VARIANCE, enlarged};
use crate::grid::{Fraction, Grid, Space};
use crate::setup::Setup;

/// A share of liquid that the inside of any liquid reaches.
const FULL: f32 = 0.9;

pub fn node() -> NodeType {
    let level = "The share of liquid at the surface. A half keeps the volume, and less keeps more of the thin sheets and drops.";
    NodeType::new("liquid_surface", Family::Liquid, "A smooth, closed mesh round particles.", compute)
        .input(Input::geometry("particles", "Points that fill a volume."))
        .input(Input::new(
            "tank",
            PortType::Tank,
            "With their tank, the surface meets its walls and obstacles with no gap.",
        ))
        .input(ports::spacing())
        .input(Input::float("detail", 1.0, "The mesh's cells for each `spacing`.").range(0.1, 4.0).slider(0.5, 2.0))
        .input(Input::float("smoothing", 1.4, "The radius of the blur, in spacings.").range(0.0, 8.0).slider(0.5, 3.0))
        .input(Input::float("level", 0.5, level).range(0.02, 0.9))
        .output(Output::geometry("Triangles with smooth normals, and with `velocity` if the particles have it."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (particles, detail, setup): (Geometry, f32, _) =
        (ctx.get("particles")?, ctx.get("detail")?, Setup::if_wired(ctx)?);
    let tank = setup.as_ref().map(|setup| &*setup.tank);
    let (Some(bounds), Some(spacing)) = (particles.bounds(), ports::spacing_on(ctx, &particles, tank)?) else {
        return Ok(vec![Geometry::default().into()]);
    };
    // Cells finer than the particles would learn nothing more from them, and come from enlarging.
    let (cell, enlarging) = (spacing / detail.min(1.0), detail.max(1.0));
    let variance =
        (ctx.get::<f32>("smoothing")? * spacing / cell).powi(2) - if detail > 1.0 { ENLARGING_VARIANCE } else { 0.0 };
    let sigma = variance.max(0.25 * (spacing / cell).powi(2)).sqrt();
    let margin = (2.7 * sigma).round() + 2.0;
    let space = match tank {
        None => Space::around(bounds, cell, margin)?,
        Some(tank) => {
            let (cells, place) =
                ((tank.size * tank.cell / cell).round().max(Vec3A::ONE), |point| tank.local(point) * tank.cell / cell);
            let low = (place(bounds.min) - margin).floor().clamp(Vec3A::ZERO, cells - 1.0);
            Space::new(
                tank.corner + low * cell,
                (place(bounds.max) + margin).ceil().clamp(low + 1.0, cells) - low,
                cell,
            )?
        }
    };
    memory::ensure((space.lattice.len() as f32 * enlarging.powi(3)) as u64, 12, "cells")?;
    let fraction = Fraction::new(&particles, spacing, space, sigma, tank, ctx.progress())?;
    ctx.progress().check()?;
    let level: f32 = ctx.get("level")?;
    let values = fraction.below(level);
    // Measuring the spacing is slow, and needless once some cell is seen to be full.
    if tank.is_some() && !values.iter().any(|value| level - value > FULL) {
        ports::warn_if_sparser(ctx, &particles, spacing)?;
    }
    let (lattice, values) = if detail > 1.0 {
        enlarged(space.lattice, values, enlarging, ctx.progress())?
    } else {
        (space.lattice, values)
    };
    let grid = Grid::new(Space { lattice, cell: cell / enlarging, ..space }, values, 0.0);
    Ok(vec![Grid { velocities: fraction.into_velocities(), ..grid }.surface().into()])
}
