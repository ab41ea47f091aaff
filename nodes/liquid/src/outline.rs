//! What a viewport can draw of this family's own values.

use senrin_core::{Geometry, Polyline, Result, Value};

use crate::grid::Grid;
use crate::setup::Setup;

/// A tank's edges and meshes, or a grid's surface. `None` for any other value.
pub fn outline_of(value: &Value) -> Option<Result<Geometry>> {
    let Value::Opaque(opaque) = value else { return None };
    opaque.content::<Grid>().map(|grid| Ok(grid.surface())).or_else(|| Some(of_tank(&*opaque.content()?)))
}

fn of_tank(Setup { tank, inflows, drains, .. }: &Setup) -> Result<Geometry> {
    let corner = |bits: u32| tank.world(tank.size * glam::UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3a());
    let edges = (0..8).flat_map(|from| {
        [1, 2, 4].into_iter().filter(move |bit| from & bit == 0).flat_map(move |bit| [from, from | bit])
    });
    let lines = (0..12).map(|edge| Polyline { start: 2 * edge, len: 2, closed: false });
    let frame = Geometry::from_points(Vec::from_iter(edges.map(corner))).with_polylines(lines.collect());
    let regions = inflows.iter().map(|inflow| &inflow.region).chain(drains).map(|region| region.mesh.clone());
    Geometry::merge(&Vec::from_iter([frame, tank.obstacles.clone()].into_iter().chain(regions)))
}
