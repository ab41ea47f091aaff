//! Geometry carries no pictures, so textures become the colours of its points.

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Progress, Result, memory, names};

use super::rebuild::{Split, with_points_from};
use super::{Mesh, NONE, refine};

pub fn textures_into_colors(mut mesh: Mesh, extra_triangles: usize, progress: Progress<'_>) -> Result<Geometry> {
    let has_uvs = mesh.geometry.attribute(names::UV).is_some_and(|uvs| !uvs.values.kind().is_scalar());
    if !has_uvs || mesh.texture_of_triangle.iter().all(|&texture| texture == NONE) {
        return Ok(mesh.geometry);
    }
    refine::coarse_triangles(&mut mesh, extra_triangles, progress)?;

    // Points on the border of two materials are split, so that neither bleeds into the other.
    let of_triangles = mesh.geometry.attribute(names::COLOR).filter(|colors| colors.domain == Domain::Triangle);
    let of_triangles = of_triangles.map(|colors| colors.values.values::<Color>()).transpose()?;
    let material = |corner: usize| {
        let color = of_triangles.as_ref().map_or(Vec3::ONE, |colors| colors[corner / 3].0);
        (mesh.texture_of_triangle[corner / 3], color.to_array().map(f32::to_bits))
    };
    let mut triangles = mesh.geometry.triangles().to_vec();
    let split = Split::new(mesh.geometry.positions().len(), triangles.as_flattened_mut(), material, progress)?;
    let geometry = with_points_from(&mesh.geometry, &split.sources, triangles);

    let uvs = geometry.values_on::<Vec3>(names::UV, Domain::Point)?.expect("checked above");
    let plain = geometry.values_on::<Color>(names::COLOR, Domain::Point)?;
    let colors = memory::filled(uvs.len(), |point| {
        let plain = plain.as_ref().map_or(Color::WHITE, |colors| colors[point]);
        match split.keys[point].and_then(|(texture, _)| mesh.textures.get(texture as usize)) {
            Some(texture) if texture.tints => Color(texture.sample(uvs[point]) * plain.0),
            Some(texture) => Color(texture.sample(uvs[point])),
            None => plain,
        }
    });
    Ok(geometry.with_attribute(names::COLOR, Domain::Point, colors))
}
