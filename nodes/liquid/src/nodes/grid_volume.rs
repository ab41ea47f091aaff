use std::sync::Arc;

use glam::IVec3;
use senrin_core::{Context, Family, Input, NodeType, Output, PortType, Result, Value};
use senrin_space::voxels::{Class, LEAF_LEN, LEAF_SIDE, Voxels, place_in_leaf};

use super::ports;
use crate::grid::Grid;

pub fn node() -> NodeType {
    let band = Input::float(
        "band",
        3.0,
        "The half-width of the narrow band: how far to each side of the surface distances are stored.",
    )
    .unit("cells");
    NodeType::new(
        "grid_volume",
        Family::Volume,
        "Converts a signed distance grid to a sparse level set, the form that VDB files hold.",
        compute,
    )
    .input(ports::distances())
    .input(band.range(1.0, 64.0).slider(1.0, 8.0))
    .input(Input::text("name", "surface", "The grid's name in a VDB file."))
    .output(Output::new("volume", PortType::Volume, "Metres to the surface, negative inside."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (grid, band, name): (_, f32, Arc<str>) = (Grid::on_port(ctx, "grid")?, ctx.get("band")?, ctx.get("name")?);
    // Without its tank, the walls close the surface too.
    let grid = Grid { tank: None, ..Grid::clone(&grid) }.padded(band.ceil() + 1.0)?.widened(band, ctx.progress())?;
    let (lattice, cell, far) = (grid.space.lattice, grid.space.cell, band * grid.space.cell);
    let mut voxels =
        Voxels { name: name.to_string(), ..Voxels::empty(Class::LevelSet, far, grid.space.corner.into(), cell) };
    let distance = |voxel: IVec3| match voxel.as_uvec3().cmplt(lattice.cells).all() {
        true => (grid.distances[lattice.index(voxel.as_uvec3())] * cell).clamp(-far, far),
        false => far,
    };
    let along = |axis: usize| (0..lattice.cells[axis] as i32).step_by(LEAF_SIDE as usize);
    for origin in along(2).flat_map(|z| along(1).flat_map(move |y| along(0).map(move |x| IVec3::new(x, y, z)))) {
        ctx.progress().check()?;
        let leaf: [f32; LEAF_LEN] = std::array::from_fn(|index| distance(origin + place_in_leaf(index)));
        if leaf.iter().all(|value| *value == -far) {
            voxels.tiles[0].insert(origin, -far);
        } else if leaf.iter().any(|value| *value < far) {
            voxels.leaves.insert(origin, Box::new(leaf));
        }
    }
    Ok(vec![voxels.into()])
}
