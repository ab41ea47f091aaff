use glam::Vec3;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortRole, Result, Value, memory};

use super::circle::direction;
use super::lattice::Lattice;
use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("cylinder", Family::Primitive, "A cylinder or a cone along the Z axis.", compute)
        .input(ports::distance("radius", 1.0, "The radius at the bottom.").role(PortRole::Size))
        .input(ports::distance("top_radius", 1.0, "The radius at the top. 0 gives a cone.").role(PortRole::Size))
        .input(ports::distance("height", 2.0, "The distance from the bottom to the top.").role(PortRole::Size))
        .input(ports::count("sides", 32, 3, "The number of steps around the axis."))
        .input(ports::count("rows", 1, 1, "The number of steps from the bottom to the top."))
        .input(Input::bool("caps", true, "Closes the ends."))
        .input(ports::center())
        .output(Output::geometry("A mesh, closed if it has caps."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (bottom, top, height): (f32, f32, f32) = (ctx.get("radius")?, ctx.get("top_radius")?, ctx.get("height")?);
    let (sides, rows, caps): (usize, usize, bool) = (ctx.get("sides")?, ctx.get("rows")?, ctx.get("caps")?);
    let center: Vec3 = ctx.get("center")?;

    // A tip is one point, not a ring of them, so that a cone has no flat triangles.
    let (top_is_tip, bottom_is_tip) = (top == 0.0, bottom == 0.0 && top > 0.0);
    let rings = rows + 1 - usize::from(top_is_tip) - usize::from(bottom_is_tip);
    let wall = Lattice { columns: sides, rows: rings, joins_columns: true, joins_rows: false };
    let mut positions = memory::filled(wall.point_count()?, |i| {
        let up = (i / sides + usize::from(bottom_is_tip)) as f32 / rows as f32;
        center + ((1.0 - up) * bottom + up * top) * direction(i % sides, sides) + (up - 0.5) * height * Vec3::Z
    });
    ctx.progress().check()?;
    let mut triangles = wall.triangles()?;
    for (is_tip, ring, z) in [(bottom_is_tip, 0, -0.5), (top_is_tip, rings - 1, 0.5)] {
        if caps || is_tip {
            let hub = positions.len() as u32;
            positions.push(center + z * height * Vec3::Z);
            let rim = |side: usize| (ring * sides + side % sides) as u32;
            let (from, to) = if z > 0.0 { (0, 1) } else { (1, 0) };
            triangles.extend((0..sides).map(|side| [hub, rim(side + from), rim(side + to)]));
        }
    }
    finite::output(Geometry::from_points(positions).with_triangles(triangles))
}
