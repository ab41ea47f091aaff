use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, NodeType, Output, Result, Value, memory, names};

use super::lattice::Lattice;
use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("grid", Family::Primitive, "A flat sheet of cells that faces up.", compute)
        .input(ports::distance("size_x", 2.0, "Its length along X."))
        .input(ports::distance("size_y", 2.0, "Its length along Y."))
        .input(ports::count("columns", 10, 1, "The number of cells along X."))
        .input(ports::count("rows", 10, 1, "The number of cells along Y."))
        .input(ports::center())
        .output(Output::geometry("A mesh of two triangles to a cell, with a `uv` attribute from 0 to 1."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (size, center) = (Vec3::new(ctx.get("size_x")?, ctx.get("size_y")?, 0.0), ctx.get::<Vec3>("center")?);
    let (columns, rows): (usize, usize) = (ctx.get("columns")?, ctx.get("rows")?);
    let lattice = Lattice { columns: columns + 1, rows: rows + 1, joins_columns: false, joins_rows: false };
    let uv = memory::filled(lattice.point_count()?, |i| {
        Vec3::new((i % lattice.columns) as f32 / columns as f32, (i / lattice.columns) as f32 / rows as f32, 0.0)
    });
    ctx.progress().check()?;
    let grid = Geometry::from_points(memory::filled(uv.len(), |i| center + (uv[i] - 0.5) * size));
    finite::output(grid.with_triangles(lattice.triangles()?).with_attribute(names::UV, Domain::Point, uv))
}
