use glam::Vec3A;
use senrin_core::{Bounds, Context, Family, Input, NodeType, Opaque, Result, Value, bail};

use super::ports;
use crate::grid::{BAND, Grid};
use crate::lattice::Space;

/// How each grid after the first is signed, and whether the result is what both have.
const OPERATIONS: &[(&str, (f32, bool))] =
    &[("union", (1.0, false)), ("difference", (-1.0, true)), ("intersection", (1.0, true))];

pub fn node() -> NodeType {
    let help = "Combines signed distance fields (SDFs) by a boolean union, difference or intersection. `grid_surface` \
                makes a mesh of the result.";
    let blend = Input::float("blend", 0.0, "Rounds the seams over about this distance.")
        .unit("m")
        .range(0.0, 1e6)
        .slider(0.0, 0.5);
    NodeType::new("combine_grids", Family::Liquid, help, compute)
        .input(ports::grid("The first grid."))
        .input(Input::new("others", senrin_core::PortType::Grid, "The grids to combine with `grid`.").many())
        .input(Input::choice(
            "operation",
            OPERATIONS,
            "`union` joins the shapes, `difference` cuts `others` out of `grid`, and `intersection` \
             keeps only their overlap.",
        ))
        .input(blend)
        .output(ports::grid_output(
            "The signed distance field of the result, with the smallest cell size of the inputs.",
        ))
}

fn bounds_of(grid: &Grid) -> [glam::Vec3; 2] {
    [Vec3A::ZERO, grid.space.lattice.cells.as_vec3a()].map(|corner| grid.space.world(corner))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut grids = vec![Grid::on_port(ctx, "grid")?];
    grids.extend(ctx.get_all::<Opaque>("others")?.iter().filter_map(Opaque::content));
    let ((sign, keeps_shared), blend) = (ctx.choice("operation", OPERATIONS)?, ctx.get::<f32>("blend")?);
    // An empty grid has one cell, whose size means nothing.
    let has_cells = |grid: &&std::sync::Arc<Grid>| grid.space.lattice.cells != glam::UVec3::ONE;
    let Some(cell) = grids.iter().filter(has_cells).map(|grid| grid.space.cell).reduce(f32::min) else {
        return Ok(vec![Grid::empty().into()]);
    };
    let covered =
        grids[..if keeps_shared { 1 } else { grids.len() }].iter().filter(has_cells).flat_map(|grid| bounds_of(grid));
    let bounds = Bounds::of(covered);
    if bounds.min.cmpgt(bounds.max).any() {
        return Ok(vec![Grid::empty().into()]);
    }
    if blend > 64.0 * cell {
        bail!("`blend` may be at most 64 cells, which is {} m here", 64.0 * cell);
    }
    let (space, reach) = (Space::around(bounds, cell, 1.0 + (0.25 * blend / cell).ceil())?, blend + BAND * cell);
    let mut distances = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        let band = (reach / grid.space.cell).ceil().max(BAND);
        let grid = grid.padded(band)?.widened(band, ctx.progress())?;
        let own = |cell: usize| {
            let place = grid.space.local(space.world(space.lattice.corner(cell) + 0.5));
            (grid.space.lattice.with_spares(place).sample(&grid.distances) * grid.space.cell).clamp(-reach, reach)
        };
        distances = space.lattice.map(|cell| match (index, keeps_shared) {
            (0, _) => own(cell),
            (_, false) => rounded_min(distances[cell], own(cell), blend),
            (_, true) => -rounded_min(-distances[cell], -sign * own(cell), blend),
        });
    }
    Ok(vec![
        Grid::new(space, space.lattice.map(|index| distances[index] / cell), 1.0).widened(BAND, ctx.progress())?.into(),
    ])
}

/// The lesser, with a parabola in place of the corner where they are within `blend` of each other.
fn rounded_min(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (blend - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * blend).max(f32::MIN_POSITIVE)
}
