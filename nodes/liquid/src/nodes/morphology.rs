//! Erosion, dilation, and one after the other.

use rayon::prelude::*;
use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::grid::{BAND, Grid};
use crate::lattice::redistanced;

/// In cells: how far outside its new surface a grown grid measures.
const OUTSIDE: f32 = 2.0;

const MOVE: &str = "How far the surface moves.";

fn declared(
    name: &'static str,
    help: &'static str,
    radius: &str,
    compute: fn(&Context<'_>) -> Result<Vec<Value>>,
) -> NodeType {
    NodeType::new(name, Family::Liquid, help, compute)
        .input(ports::distances())
        .input(Input::float("radius", 3.0, radius).unit("cells").range(0.0, 64.0).slider(0.0, 8.0))
        .output(ports::grid_output("The signed distance field of the new surface."))
}

pub fn erode() -> NodeType {
    declared("erode", "Moves a grid's surface inward.", MOVE, |ctx| {
        Ok(vec![Grid::on_port(ctx, "grid")?.eroded(ctx.get("radius")?, BAND, ctx.progress())?.into()])
    })
}

pub fn dilate() -> NodeType {
    declared("dilate", "Moves a grid's surface outward.", MOVE, |ctx| {
        let radius: f32 = ctx.get("radius")?;
        let grid = Grid::on_port(ctx, "grid")?.padded(radius.ceil())?.widened(radius + OUTSIDE, ctx.progress())?;
        // Where surfaces have met, the old distances say nothing of the depth.
        Ok(vec![grid.with_distances(grid.space.lattice.map(|index| grid.distances[index] - radius), 0.0).into()])
    })
}

pub fn opening() -> NodeType {
    let help = "Removes the parts of a grid's shape that are thinner than twice `radius`, by eroding and then dilating \
                it. In a tank, liquid against a solid needs only half that thickness to stay.";
    declared("opening", help, "Half of the thickness of the thinnest part that is kept.", |ctx| {
        let (grid, radius): (_, f32) = (Grid::on_port(ctx, "grid")?, ctx.get("radius")?);
        let deep = if grid.depth < radius + 1.0 { &grid.widened(radius + 1.0, ctx.progress())? } else { &*grid };
        let mut opened = redistanced(&grid.space.lattice, &deep.distances, -radius, radius + OUTSIDE, ctx.progress())?;
        // Rounding must not add liquid.
        let old = deep.distances.par_chunks(1 << 14);
        opened.par_chunks_mut(1 << 14).zip(old).for_each(|(new, old)| {
            new.iter_mut().zip(old).for_each(|(new, old)| {
                *new = (*new - radius).max(if *old < 1.0 - deep.depth { f32::MIN } else { *old })
            });
        });
        Ok(vec![grid.with_distances(opened, radius).into()])
    })
}
