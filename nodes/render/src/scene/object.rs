use std::sync::Arc;

use senrin_core::{Context, Geometry, Input, NodeType, Opaque, PortType, Result, Value, bail, memory};

use super::{BYTES_A_TRIANGLE, Object};
use crate::material::Medium;
use crate::material::{self, Material, Paint, Shading};

/// Past these, the products in a ray's test would overflow or vanish.
const FARTHEST: f32 = 1e12;
/// As a share of a mesh's coordinates: about 15 times the distance at which a ray starts from a surface.
const SHORTEST_FREE_PATH: f32 = 3e-5;

pub fn node() -> NodeType {
    let smooth =
        "Faces that meet at less than this are shaded as one curve, unless the mesh has smooth normals of its own.";
    super::node("object", "Puts a mesh in a scene, with a material.", compute)
        .input(Input::geometry("geometry", "The triangles. They may be open, overlapping or inside out."))
        .input(Input::new("material", PortType::Material, "With nothing wired, a plain one in the mesh's own colours."))
        .input(Input::float("smooth_angle", 50.0, smooth).unit("°").range(0.0, 180.0))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, material): (Geometry, Opaque) = (ctx.get("geometry")?, ctx.get("material")?);
    let Some(bounds) = geometry.bounds().filter(|_| !geometry.triangles().is_empty()) else {
        if !geometry.is_empty() {
            ctx.warn("only triangles are rendered, and there are none; `tubes` and `copy_to_points` make some");
        }
        return Ok(vec![ctx.get("scene")?]);
    };
    let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
    if reach > FARTHEST || reach.is_nan() {
        bail!("the mesh reaches {reach:e} m from the origin, and at most {FARTHEST:e} can be rendered");
    }
    memory::ensure(geometry.triangles().len() as u64, 2 * BYTES_A_TRIANGLE, "triangles")?;
    let plain = || material::plain::node().call::<Opaque>(&[]).ok()?.content();
    let material: Arc<Material> = material.content().or_else(plain).expect("the plain material's defaults are sound");
    let (paint, mut shading) = (Paint::new(&material, &geometry, ctx.progress())?, material.shading.clone());
    if let Shading::Dipole { medium, .. } | Shading::RandomWalk { medium, .. } = &mut shading {
        let solved = material.scatter_radius.map(|radius| Medium::solved(paint.typical(), radius, medium.ior));
        *medium = solved.as_ref().unwrap_or(medium).resolvable(SHORTEST_FREE_PATH * reach);
    }
    let object = Object { geometry, paint, shading, smooth_angle: ctx.get("smooth_angle")?, shape: Default::default() };
    super::extended(ctx, |scene| scene.objects.push(Arc::new(object)))
}
