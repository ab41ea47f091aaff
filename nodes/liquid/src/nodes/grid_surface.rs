use senrin_core::{Context, Family, Input, NodeType, Output, Result, Value, memory};

use super::ports;
use crate::filter::enlarged;
use crate::grid::Grid;
use crate::lattice::Space;

pub fn node() -> NodeType {
    let detail = Input::int(
        "detail",
        1,
        "The mesh's resolution, as a multiple of the grid's. Above 1, the surface is also rounded a little.",
    );
    NodeType::new(
        "grid_surface",
        Family::Liquid,
        "Converts a signed distance field (SDF) to a smooth, closed mesh.",
        compute,
    )
    .input(ports::distances())
    .input(detail.range(1.0, 8.0).slider(1.0, 4.0))
    .output(Output::geometry("Triangles with smooth normals, and with `velocity` if the grid carries it."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (grid, detail) = (Grid::on_port(ctx, "grid")?, ctx.get::<i32>("detail")?);
    if detail == 1 {
        return Ok(vec![grid.surface().into()]);
    }
    memory::ensure(grid.distances.len() as u64 * detail.pow(3) as u64, 12, "cells")?;
    let (lattice, values) = enlarged(grid.space.lattice, grid.distances.to_vec(), detail as f32, ctx.progress())?;
    let fine = Grid::new(Space { lattice, cell: grid.space.cell / detail as f32, ..grid.space }, values, 0.0);
    Ok(vec![Grid { velocities: grid.velocities.clone(), ..fine }.surface().into()])
}
