//! Textures become the colours of the points too, for everything that reads only `color`.

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Progress, Result, Texture, memory, names};

use super::rebuild::{Split, with_points_from};
use super::refine;

/// The texture that colours each triangle. Empty if there are none.
pub fn textures_of(geometry: &Geometry) -> Vec<Option<&Texture>> {
    let has_uvs = geometry.attribute(names::UV).is_some_and(|uvs| !uvs.values.kind().is_scalar());
    let has_textures = has_uvs && geometry.slots().iter().any(|slot| slot.color.is_some());
    let numbers = has_textures.then(|| geometry.values_on::<i32>(names::MATERIAL, Domain::Triangle).ok()?).flatten();
    let texture = |&number: &i32| geometry.slots().get((number as usize).wrapping_sub(1))?.color.as_ref();
    numbers.map_or(Vec::new(), |numbers| numbers.iter().map(texture).collect())
}

/// For formats in which a texture multiplies the colour under it, and does not replace it.
pub fn tinted_by_colors(geometry: Geometry) -> Geometry {
    let textures = textures_of(&geometry);
    let Some(own) = geometry.attribute(names::COLOR).filter(|_| !textures.is_empty()).cloned() else { return geometry };
    let colors = geometry.values_on::<Vec3>(names::COLOR, Domain::Triangle).ok().flatten().unwrap_or_default();
    let is_tinted =
        textures.iter().zip(colors.iter()).any(|(texture, color)| texture.is_some() && color.min_element() < 0.9999);
    if is_tinted { geometry.with_attribute(names::TEXTURE_TINT, own.domain, own.values) } else { geometry }
}

/// With up to `extra_triangles` more, so that the points of coarse faces can hold their texture's picture.
pub fn with_texture_detail(geometry: Geometry, extra_triangles: usize, progress: Progress<'_>) -> Result<Geometry> {
    Ok(sampled_at_points(refine::coarse_triangles(geometry, extra_triangles, progress)?, progress)?.0)
}

/// Also gives the point that each is a copy of, if there are textures.
pub fn sampled_at_points(whole: Geometry, progress: Progress<'_>) -> Result<(Geometry, Option<Vec<u32>>)> {
    let textures = textures_of(&whole);
    if textures.iter().all(Option::is_none) {
        return Ok((whole, None));
    }
    // Points on the border of two materials are split, so that neither bleeds into the other.
    let numbers = whole.values_on::<i32>(names::MATERIAL, Domain::Triangle)?.expect("it has textures");
    let of_triangles = whole.attribute(names::COLOR).filter(|colors| colors.domain == Domain::Triangle);
    let of_triangles = of_triangles.map(|colors| colors.values.values::<Color>()).transpose()?;
    let material = |corner: usize| {
        let color = of_triangles.as_ref().map_or(Vec3::ONE, |colors| colors[corner / 3].0);
        (textures[corner / 3].map(|_| numbers[corner / 3]), color.to_array().map(f32::to_bits))
    };
    let mut triangles = whole.triangles().to_vec();
    let split = Split::new(whole.positions().len(), triangles.as_flattened_mut(), material, progress)?;
    let mut geometry = with_points_from(&whole, &split.sources, triangles);
    if let Some(tints) = geometry.attribute_on(names::TEXTURE_TINT, Domain::Point) {
        geometry = geometry.with_attribute(names::TEXTURE_TINT, Domain::Point, tints);
    }

    let uvs = geometry.values_on::<Vec3>(names::UV, Domain::Point)?.expect("it has textures");
    let [plain, tints] =
        [names::COLOR, names::TEXTURE_TINT].map(|name| geometry.values_or_usual::<Vec3>(name, Domain::Point));
    let (plain, tints) = (plain?, tints?);
    let colors = memory::filled(uvs.len(), |point| {
        let texture = split.keys[point].and_then(|(number, _)| whole.slots()[number? as usize - 1].color.as_ref());
        Color(texture.map_or(plain.get(point), |texture| texture.sample(uvs[point]).truncate() * tints.get(point)))
    });
    Ok((geometry.with_attribute(names::COLOR, Domain::Point, colors).with_tables_of(&whole), Some(split.sources)))
}
