use senrin_core::{Context, Family, Geometry, Input, NodeType, Result, Value};

use super::ports;
use crate::grid::{BAND, Grid};
use crate::lattice::{Space, solid};

pub fn node() -> NodeType {
    let cell = Input::float("cell", 0.0, "The side of a cell. 0 puts 64 along the mesh's longest side.").unit("m");
    NodeType::new(
        "mesh_distance",
        Family::Liquid,
        "Converts a mesh to a signed distance field (SDF) on a grid.",
        compute,
    )
    .input(Input::geometry(
        "geometry",
        "The mesh, which may have holes, overlap itself or be inside out. An open sheet becomes two cells thick.",
    ))
    .input(cell.range(0.0, 1e6).slider(0.0, 0.2))
    .output(ports::grid_output("The signed distance field, which is negative inside the surface."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mesh, cell): (Geometry, f32) = (ctx.get("geometry")?, ctx.get("cell")?);
    let cell = |bounds: &senrin_core::Bounds| if cell > 0.0 { cell } else { bounds.size().max_element() / 64.0 };
    let Some(bounds) = mesh.bounds().filter(|bounds| cell(bounds).is_normal()) else {
        return Ok(vec![Grid::empty().into()]);
    };
    let space = Space::around(bounds, cell(&bounds), BAND + 1.0)?;
    let triangles = space.triangles(&mesh, 1.0);
    let near = solid::distances(&space.lattice, &triangles, &triangles, ctx.progress())?;
    Ok(vec![Grid::new(space, near, 1.0).widened(BAND, ctx.progress())?.into()])
}
