use std::sync::Arc;

use senrin_core::{
    Color, Context, Domain, Field, Geometry, Input, NodeType, Opaque, PerElement, PortType, Result, Value, bail,
    memory, names,
};

use super::{BYTES_A_TRIANGLE, Object, elements_to_trace};
use crate::material::Medium;
use crate::material::{self, Material, Paint, Shading};

/// Past these, the products in a ray's test would overflow or vanish.
const FARTHEST: f32 = 1e12;
/// As a share of a mesh's coordinates: about 15 times the distance at which a ray starts from a surface.
const SHORTEST_FREE_PATH: f32 = 3e-5;
/// Up to this many triangles, instances with a dipole are made real, so that its light can spread over them.
const MOST_REAL_TRIANGLES: u64 = 2_000_000;

pub fn node() -> NodeType {
    let smooth =
        "Faces that meet at less than this are shaded as one curve, unless the mesh has smooth normals of its own.";
    super::node("object", "Puts a mesh in a scene, with a material.", compute)
        .input(
            Input::geometry(
                "geometry",
                "The triangles. They may be open, overlapping or inside out. Instances stay instances.",
            )
            .instances(),
        )
        .input(Input::new("material", PortType::Material, "With nothing wired, a plain one in the mesh's own colours."))
        .input(Input::float("smooth_angle", 50.0, smooth).unit("°").range(0.0, 180.0))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mut geometry, material): (Geometry, Opaque) = (ctx.get("geometry")?, ctx.get("material")?);
    if geometry.real_len(Domain::Triangle) == 0 {
        if !geometry.is_empty() {
            ctx.warn("only triangles are rendered, and there are none; `tubes` and `instance` make some");
        }
        return Ok(vec![ctx.get("scene")?]);
    }
    let plain = || material::plain::node().call::<Opaque>(&[]).ok()?.content();
    let material: Arc<Material> = material.content().or_else(plain).expect("the plain material's defaults are sound");
    if geometry.has_instances() && matches!(material.shading, Shading::Dipole { .. }) {
        if geometry.real_len(Domain::Triangle) <= MOST_REAL_TRIANGLES {
            geometry = geometry.realized(ctx.progress())?;
        } else {
            ctx.warn("the dipole's light does not spread across so many instances; use the `random_walk` model");
        }
    }
    let rest = geometry.instances().map(|instances| instances.rest()).filter(|rest| !rest.triangles().is_empty());
    let objects = rest
        .into_iter()
        .chain([geometry])
        .map(|part| object(ctx, part, &material).map(Arc::new))
        .collect::<Result<Vec<_>>>()?;
    super::extended(ctx, |scene| scene.objects.extend(objects))
}

fn object(ctx: &Context<'_>, geometry: Geometry, material: &Material) -> Result<Object> {
    let reach = geometry.bounds().map_or(0.0, |bounds| bounds.min.abs().max(bounds.max.abs()).max_element());
    if reach > FARTHEST || reach.is_nan() {
        bail!("the mesh reaches {reach:e} m from the origin, and at most {FARTHEST:e} can be rendered");
    }
    // The rest is an object of its own.
    let geometry = geometry.instances().map_or(geometry.clone(), |instances| instances.alone());
    memory::ensure(
        elements_to_trace(&geometry) as u64,
        if geometry.has_instances() { BYTES_A_TRIANGLE } else { 2 * BYTES_A_TRIANGLE },
        "triangles and instances",
    )?;
    let (instances, mut tints) = (geometry.instances(), PerElement::Uniform(Color::WHITE));
    let paint = |color: &Field, shape: &Geometry| Paint::new(material, color, shape, ctx.progress());
    let paints: Vec<Paint> = match instances.as_ref().map(|instances| (instances.prototypes(), instances.carried())) {
        None => vec![paint(&material.color, &geometry)?],
        Some((shapes, points)) if material.color.reads_attributes_of(&points) => {
            tints = PerElement::Varying(paint(&material.color, &points)?.colors.into_values(points.positions().len()));
            let own = match material.color.reads_attribute(|name| name == names::COLOR) {
                true => Field::attribute_or(names::COLOR, Color::WHITE),
                false => Field::constant(Color::WHITE),
            };
            shapes.iter().map(|shape| paint(&own, shape)).collect::<Result<_>>()?
        }
        Some((shapes, _)) => shapes.iter().map(|shape| paint(&material.color, shape)).collect::<Result<_>>()?,
    };
    let mut shading = material.shading.clone();
    if let Shading::Dipole { medium, .. } | Shading::RandomWalk { medium, .. } = &mut shading {
        let typical = || {
            paints.iter().map(Paint::typical).fold(glam::Vec3A::ZERO, glam::Vec3A::max) * material::typical_of(&tints)
        };
        let solved = material.scatter_radius.map(|radius| Medium::solved(typical(), radius, medium.ior));
        *medium = solved.as_ref().unwrap_or(medium).resolvable(SHORTEST_FREE_PATH * reach);
    }
    Ok(Object {
        geometry,
        instances,
        paints,
        tints,
        shading,
        smooth_angle: ctx.get("smooth_angle")?,
        shape: Default::default(),
    })
}
