use glam::Vec3;
use senrin_core::{Context, Domain, Family, Geometry, NodeType, Output, PortRole, Result, Value, memory, names};

use super::circle::direction;
use super::lattice::Lattice;
use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("torus", Family::Primitive, "A ring doughnut around the Z axis, with smooth normals.", compute)
        .input(
            ports::distance("radius", 1.0, "The distance from the centre to the middle of the tube.")
                .role(PortRole::Size),
        )
        .input(ports::distance("tube_radius", 0.25, "Half the thickness of the tube.").role(PortRole::Size))
        .input(ports::count("segments", 48, 3, "The number of steps around the ring."))
        .input(ports::count("sides", 16, 3, "The number of steps around the tube."))
        .input(ports::center())
        .output(Output::geometry("A closed mesh with a `normal` attribute."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (radius, tube_radius): (f32, f32) = (ctx.get("radius")?, ctx.get("tube_radius")?);
    let (segments, sides, center): (usize, usize, Vec3) = (ctx.get("segments")?, ctx.get("sides")?, ctx.get("center")?);
    let lattice = Lattice { columns: segments, rows: sides, joins_columns: true, joins_rows: true };
    let outward = |i: usize| direction(i % segments, segments);
    let normals = memory::filled(lattice.point_count()?, |i| {
        let section = direction(i / segments, sides);
        section.x * outward(i) + section.y * Vec3::Z
    });
    ctx.progress().check()?;
    let positions = memory::filled(normals.len(), |i| center + radius * outward(i) + tube_radius * normals[i]);
    let torus = Geometry::from_points(positions).with_triangles(lattice.triangles()?);
    finite::output(torus.with_attribute(names::NORMAL, Domain::Point, normals))
}
