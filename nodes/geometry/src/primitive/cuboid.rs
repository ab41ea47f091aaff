use glam::{BVec3, Vec3};
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortRole, Result, Value};

use crate::{finite, ports};

/// Bits 0, 1 and 2 of a corner's number say whether it is on the high side in X, Y and Z.
const FACES: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

pub fn node() -> NodeType {
    NodeType::new("box", Family::Primitive, "A box along the axes.", compute)
        .input(
            Input::vector("size", Vec3::ONE, "The length of its edges.")
                .role(PortRole::Size)
                .unit("m")
                .min(0.0)
                .slider(0.0, 10.0),
        )
        .input(ports::center())
        .output(Output::geometry("A closed mesh of 8 points and 12 triangles."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (half, center) = (0.5 * ctx.get::<Vec3>("size")?, ctx.get::<Vec3>("center")?);
    let corner = |i: u32| center + Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), half, -half);
    let triangles = FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    finite::output(Geometry::from_points((0..8).map(corner).collect::<Vec<_>>()).with_triangles(triangles))
}
