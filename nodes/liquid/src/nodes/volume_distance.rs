use senrin_core::{Context, Family, Input, NodeType, PortType, Result, Value};
use senrin_space::voxels::{Class, Voxels};

use super::ports;
use crate::grid::{BAND, Grid};
use crate::lattice::Space;

pub fn node() -> NodeType {
    let help =
        "Converts a fog or a level set to a signed distance field (SDF) on a grid. `grid_surface` then makes its mesh.";
    let level = "The iso value: for a level set, how many metres to move the surface outward. For a fog it is the \
                 density at the surface, and 0 takes half of the mean.";
    let cell = Input::float("cell", 0.0, "The side of a cell. 0 takes that of the voxels.").unit("m");
    NodeType::new("volume_distance", Family::Volume, help, compute)
        .input(Input::new("volume", PortType::Volume, "From `read_volume` or `fog_volume`."))
        .input(Input::float("level", 0.0, level).slider(0.0, 1.0))
        .input(cell.range(0.0, 1e6).slider(0.0, 0.2))
        .output(ports::grid_output("The signed distance field, which is negative inside the surface."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (voxels, level, cell): (_, f32, f32) = (Voxels::on_port(ctx, "volume")?, ctx.get("level")?, ctx.get("cell")?);
    let Some(bounds) = voxels.bounds() else { return Ok(vec![Grid::empty().into()]) };
    let space = Space::around(bounds, if cell > 0.0 { cell } else { voxels.cell() }, BAND + 1.0)?;
    let (level, outward) = match voxels.class {
        Class::LevelSet => (level, 1.0),
        Class::Fog if level == 0.0 => (0.5 * mean(&voxels), -1.0),
        Class::Fog => (level, -1.0),
    };
    if voxels.class == Class::LevelSet && level.abs() >= voxels.background {
        ctx.warn(format!("the level set has distances up to only {} m; use `dilate` or `erode`", voxels.background));
    }
    let voxel_from_world = voxels.world_from_voxel.inverse();
    let values = space.lattice.map(|index| {
        let centre = space.world(space.lattice.corner(index) + 0.5);
        outward * (voxels.blended(voxel_from_world.transform_point3(centre.as_dvec3())) - level)
    });
    Ok(vec![Grid::new(space, values, 0.0).widened(BAND, ctx.progress())?.into()])
}

fn mean(voxels: &Voxels) -> f32 {
    let sum: f64 = voxels.active().map(|(_, side, value)| f64::from(side).powi(3) * f64::from(value)).sum();
    (sum / voxels.active_count() as f64) as f32
}
