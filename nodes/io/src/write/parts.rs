//! A geometry as the separate meshes, curves and points that scene formats have.

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Result, memory, names};

/// Multiplies [`emission`], so that the brightest stars bloom.
pub const STRENGTH: f32 = 8.0;

/// The points that triangles use, and the triangles in terms of those.
pub fn mesh(geometry: &Geometry) -> (Vec<u32>, Vec<[u32; 3]>) {
    let mut places = vec![u32::MAX; geometry.positions().len()];
    geometry.triangles().iter().flatten().for_each(|corner| places[*corner as usize] = 0);
    let points = Vec::from_iter((0..places.len() as u32).filter(|point| places[*point as usize] == 0));
    points.iter().zip(0..).for_each(|(point, place)| places[*point as usize] = place);
    (points, geometry.triangles().iter().map(|triangle| triangle.map(|corner| places[corner as usize])).collect())
}

/// The points along every polyline, and how many each has. A closed one ends on its first, and a lone point is doubled.
pub fn curves(geometry: &Geometry) -> (Vec<u32>, Vec<u32>) {
    let counts = Vec::from_iter(geometry.polylines().iter().map(|line| line.segment_count().max(1) as u32 + 1));
    let along = geometry
        .polylines()
        .iter()
        .zip(&counts)
        .flat_map(|(line, count)| (0..*count).map(|step| line.start + step % line.len));
    (along.collect(), counts)
}

/// For a firework, each point's light, from 0 to 1. A brightness of 1 gives half, and more comes ever nearer to the whole.
pub fn emission(geometry: &Geometry) -> Result<Option<Vec<Color>>> {
    let brightness = geometry.values_on::<f32>(names::BRIGHTNESS, Domain::Point)?;
    if brightness.is_none() && geometry.attribute(names::TIME).is_none() {
        return Ok(None);
    }
    let colors = geometry.values_on::<Vec3>(names::COLOR, Domain::Point)?;
    Ok(Some(memory::filled(geometry.positions().len(), |i| {
        let (color, brightness) = (
            colors.as_ref().map_or(senrin_core::Color::STAR.0, |all| all[i]),
            brightness.as_ref().map_or(1.0, |all| all[i].max(0.0)),
        );
        Color(finite_or_zero(color / color.max_element().max(1.0) * brightness / (1.0 + brightness)).max(Vec3::ZERO))
    })))
}

/// Subtracting from zero avoids writing `-0`.
pub fn y_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, 0.0 - vector.y)
}

/// Many programs refuse a file with `NaN` in it.
pub fn finite_or_zero(vector: Vec3) -> Vec3 {
    if vector.is_finite() { vector } else { Vec3::ZERO }
}

/// Of ASCII letters, digits and `_`, and not among those taken, which it joins.
pub fn identifier(name: &str, taken: &mut Vec<String>) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let plain = if plain.starts_with(|c: char| !c.is_ascii_digit()) { plain } else { format!("_{plain}") };
    let numbered = (2..).map(|number| format!("{plain}_{number}"));
    let free = std::iter::once(plain.clone()).chain(numbered).find(|name| !taken.contains(name)).expect("endless");
    taken.push_mut(free).clone()
}
