//! One glTF primitive as geometry, in its mesh's own space.

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Result, bail, memory, names};

use super::accessor::Accessor;
use super::container::Contents;
use super::material::Paint;
use super::schema::Primitive;
use super::shape::Shape;
use crate::read::lines::Strands;
use crate::read::text;

const TRIANGLES: u32 = 4;
const VERTEX: &str = "vertex";

/// The most points and triangles that [`read`] can give, found without reading the data.
pub fn size(primitive: &Primitive, contents: &Contents<'_>) -> Result<[u64; 2]> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok([0, 0]) };
    let points = Accessor::open(contents, positions, &["VEC3"])?.count as u64;
    let indices = primitive.indices.map(|indices| Accessor::open(contents, indices, &["SCALAR"])).transpose()?;
    let indices = indices.map_or(points, |indices| indices.count as u64);
    Ok(match primitive.mode.unwrap_or(TRIANGLES) {
        ..TRIANGLES => [indices, 0],
        TRIANGLES => [points.min(indices), indices / 3],
        _ => [points.min(indices), indices],
    })
}

/// With `has_shape`, it comes with what may move it.
pub fn read(
    primitive: &Primitive,
    paint: Paint,
    has_shape: bool,
    contents: &Contents<'_>,
) -> Result<(Geometry, Shape)> {
    let open =
        |name: &str, shapes| primitive.attributes.get(name).map(|&at| Accessor::open(contents, at, shapes)).transpose();
    let Some(positions) = open("POSITION", &["VEC3"])? else { return Ok(Default::default()) };
    let mut indices = indices(primitive, positions.count, contents)?;
    let used = keep_used(&mut indices, positions.count);
    let gather = |name: &str, shapes| {
        let Some(values) = open(name, shapes)? else { return Ok(None) };
        if values.count < positions.count {
            bail!("{name} has {} values for {} vertices", values.count, positions.count);
        }
        Ok(Some(memory::filled(used.len(), |point| values.vector(used[point] as usize))))
    };

    let points = gather("POSITION", &["VEC3"])?.unwrap_or_default();
    points.iter().try_for_each(|&point| text::finite(point).map(drop))?;
    let mut geometry = Geometry::from_points(points);
    if let Some(normals) = gather("NORMAL", &["VEC3"])? {
        geometry = geometry.with_attribute(names::NORMAL, Domain::Point, normals);
    }
    if let Some(mut uvs) = gather(&format!("TEXCOORD_{}", paint.uv_set), &["VEC2"])? {
        uvs.iter_mut().for_each(|uv| uv.y = 1.0 - uv.y);
        geometry = geometry.with_attribute(names::UV, Domain::Point, uvs);
    }
    let colors = gather("COLOR_0", &["VEC3", "VEC4"])?;
    if colors.is_some() || paint.factor.is_some() {
        let color = |point: usize| colors.as_ref().map_or(Vec3::ONE, |colors| colors[point]);
        let colors = memory::filled(used.len(), |point| Color(color(point) * paint.factor.unwrap_or(Vec3::ONE)));
        geometry = geometry.with_attribute(names::COLOR, Domain::Point, colors);
    }
    if !has_shape {
        return Ok((connect(geometry, &indices, primitive.mode.unwrap_or(TRIANGLES))?, Shape::default()));
    }
    // Joining lines puts the points in a new order.
    let geometry =
        geometry.with_attribute(VERTEX, Domain::Point, memory::filled(used.len(), |point| used[point] as i32));
    let geometry = connect(geometry, &indices, primitive.mode.unwrap_or(TRIANGLES))?;
    let vertices = geometry.values_on::<i32>(VERTEX, Domain::Point)?.unwrap_or_default();
    let shape = Shape::read(primitive, &geometry, bytemuck::cast_slice(&vertices), contents)?;
    Ok((geometry.without_attribute(VERTEX), shape))
}

fn indices(primitive: &Primitive, points: usize, contents: &Contents<'_>) -> Result<Vec<u32>> {
    let Some(accessor) = primitive.indices else { return Ok((0..points as u32).collect()) };
    let accessor = Accessor::open(contents, accessor, &["SCALAR"])?;
    let in_range = |i| match accessor.raw(i, 0) {
        index if (0.0..points as f64).contains(&index) => Ok(index as u32),
        index => bail!("index {index} is out of range: there are {points} vertices"),
    };
    (0..accessor.count).map(in_range).collect()
}

/// The vertices that `indices` use, which are renumbered to match. Many primitives may share one
/// large accessor, so the time taken follows the indices and not the vertices.
fn keep_used(indices: &mut [u32], points: usize) -> Vec<u32> {
    let used = if indices.len() < points {
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        used
    } else {
        let mut is_used = vec![false; points];
        indices.iter().for_each(|&index| is_used[index as usize] = true);
        (0..points as u32).filter(|&point| is_used[point as usize]).collect()
    };
    if used.len() < points {
        indices.iter_mut().for_each(|index| *index = used.partition_point(|point| point < index) as u32);
    }
    used
}

fn connect(geometry: Geometry, indices: &[u32], mode: u32) -> Result<Geometry> {
    let mut strands = Strands::default();
    match mode {
        0 => {}
        1 => indices.chunks_exact(2).for_each(|segment| strands.add(segment)),
        2 => strands.add(&indices.iter().chain(indices.first()).copied().collect::<Vec<_>>()),
        3 => strands.add(indices),
        TRIANGLES if indices.len().is_multiple_of(3) => {
            return Ok(geometry.with_triangles(indices.as_chunks().0.to_vec()));
        }
        TRIANGLES => bail!("{} corners do not make whole triangles", indices.len()),
        5 => {
            let strip = indices.windows(3).enumerate().map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]]);
            return Ok(geometry.with_triangles(strip.collect()));
        }
        6 => {
            let fan = indices.windows(2).skip(1).map(|pair| [indices[0], pair[0], pair[1]]);
            return Ok(geometry.with_triangles(fan.collect()));
        }
        _ => bail!("{mode} is not a primitive mode"),
    }
    strands.attach(geometry)
}
