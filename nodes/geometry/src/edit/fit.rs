use glam::{DAffine3, DMat3, Vec3};
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Result, Value};

use super::bounds::Extent;
use crate::ports;

pub fn node() -> NodeType {
    let help = "Centres a geometry and scales it to a given radius, whatever units it was made in. \
                If it has triangles, points that none of them uses are not measured.";
    let reference = "A geometry to measure instead of `geometry`. Wire an animated model here through `hold_frame`, so \
                     that its scale stays constant.";
    NodeType::new("fit", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to fit.").instances())
        .input(ports::distance("radius", 1.0, "How far from the centre the farthest point ends up."))
        .input(ports::position("center", Vec3::ZERO, "Where the middle of the bounding box goes."))
        .input(Input::bool(
            "stand",
            false,
            "Puts its lowest point at the height of `center`, so that it stands on a floor.",
        ))
        .input(Input::geometry("reference", reference).instances())
        .output(Output::geometry("The geometry, in the same proportions."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, radius, center): (Geometry, f32, Vec3) =
        (ctx.get("geometry")?, ctx.get("radius")?, ctx.get("center")?);
    let reference: Geometry = ctx.get("reference")?;
    let extent = Extent::of(&measured_points(if reference.is_empty() { &geometry } else { &reference }));
    let scale = if extent.radius > 0.0 { f64::from(radius) / extent.radius } else { 1.0 };
    let anchor = if ctx.get("stand")? { extent.center().with_z(extent.min.z) } else { extent.center() };
    let shift = center.as_dvec3() - scale * anchor;
    Ok(vec![geometry.transformed(DAffine3::from_mat3_translation(DMat3::IDENTITY * scale, shift))?.into()])
}

fn measured_points(geometry: &Geometry) -> Geometry {
    if geometry.has_instances() {
        return geometry.clone();
    }
    let mut is_measured = vec![geometry.triangles().is_empty(); geometry.positions().len()];
    geometry.triangles().iter().flatten().for_each(|&corner| is_measured[corner as usize] = true);
    let points = geometry.positions().iter().zip(is_measured);
    Geometry::from_points(Vec::from_iter(points.filter_map(|(&point, is_measured)| is_measured.then_some(point))))
}
