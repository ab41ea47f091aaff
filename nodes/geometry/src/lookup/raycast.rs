use glam::Vec3;
use senrin_core::{Context, Domain, Family, Field, Input, NodeType, Result, Value};
use senrin_space::Target;

use super::found;

pub fn node() -> NodeType {
    let help = "Casts rays at a mesh, and reads the position, the normal or any field where each first hits. Rays \
                hit both sides of a face.";
    let node = NodeType::new("raycast", Family::Lookup, help, compute)
        .input(Input::geometry("target", "The mesh."))
        .input(Input::reading("position", Field::position(), "Where each ray starts.").unit("m"))
        .input(
            Input::vector("direction", Vec3::NEG_Z, "The direction of each ray. Its length does not matter.")
                .slider(-1.0, 1.0)
                .field(),
        )
        .input(
            Input::float("max_distance", 1e6, "The maximum length of each ray.")
                .unit("m")
                .min(0.0)
                .slider(0.0, 10.0)
                .field(),
        );
    found::with_ports(node)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, domain) = super::target(ctx, |_| Domain::Triangle)?;
    let target = Target::new(&geometry, domain, ctx.progress())?;
    let searched = target.clone();
    let direction =
        Field::map(&ctx.get("direction")?, |direction: Vec3| direction.as_dvec3().normalize_or_zero().as_vec3())?;
    let places = Field::map3(
        &ctx.get("position")?,
        &direction,
        &ctx.get("max_distance")?,
        #[inline(always)]
        move |origin: Vec3, direction: Vec3, reach: f32| {
            found::packed(if direction == Vec3::ZERO { None } else { searched.cast(origin, direction, reach) })
        },
    )?;
    found::outputs(ctx, target, &places)
}
