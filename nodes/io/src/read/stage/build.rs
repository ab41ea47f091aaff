//! From a shape at one moment to geometry, in the shape's own space.

use std::iter::repeat_n;

use glam::Vec3;
use senrin_core::{Color, Column, Domain, Geometry, Polyline, Result, bail, memory, names};

use super::shape::{Coat, Form, Scope, Shape};
use crate::read::faces::Faces;
use crate::read::rebuild::Split;
use crate::read::text::{self, quoted};
use crate::read::{Reading, bake, tidy};

pub struct Built {
    pub geometry: Geometry,
    /// Which of the shape's points each is a copy of.
    pub sources: Vec<u32>,
}

struct Attribute<'a> {
    name: &'a str,
    scope: Scope,
    values: Column,
}

pub fn build(shape: &Shape, seconds: f64, reading: &mut Reading<'_>) -> Result<Built> {
    let points = shape.points_at(seconds, seconds)?;
    points.iter().try_for_each(|&point| text::finite(point).map(drop))?;
    let polylines = match &shape.form {
        Form::Faces { sizes, corners, is_clockwise } => {
            let faces = checked_faces(&sizes.held(seconds)?, &corners.held(seconds)?, points.len())?;
            return mesh(shape, seconds, &points, faces, *is_clockwise, reading);
        }
        Form::Curves { sizes, is_closed, .. } => polylines(&sizes.held(seconds)?, *is_closed, points.len())?,
        Form::Points => Vec::new(),
    };
    let count = points.len();
    let attributes = attributes(shape, seconds, [count, 0, polylines.len()], reading);
    let mut geometry = Geometry::from_points(points).with_polylines(polylines);
    for Attribute { name, scope, values } in attributes {
        geometry = match scope {
            Scope::Whole => geometry.with_attribute(name, Domain::Point, values.gather(count, |_| 0)),
            Scope::Element => geometry.with_attribute(name, Domain::Polyline, values),
            Scope::Point | Scope::Corner => geometry.with_attribute(name, Domain::Point, values),
        };
    }
    if let Some(color) = shape.coats.first().and_then(|coat| coat.color.filter(|_| coat.slot.color.is_none())) {
        geometry = geometry.with_attribute(names::COLOR, Domain::Point, vec![Color(color); count]);
    }
    Ok(Built { geometry, sources: (0..count as u32).collect() })
}

fn checked_faces(sizes: &[i32], corners: &[i32], points: usize) -> Result<Faces> {
    if sizes.iter().any(|&size| size < 0) || sizes.iter().map(|&size| size as u64).sum::<u64>() != corners.len() as u64
    {
        bail!("the sizes of its faces do not add up to its {} corners", corners.len());
    }
    if let Some(index) = corners.iter().find(|&&index| index as usize >= points) {
        bail!("index {index} is out of range: there are {points} points");
    }
    Ok(Faces { sizes: bytemuck::cast_slice(sizes).to_vec(), corners: bytemuck::cast_slice(corners).to_vec() })
}

fn polylines(sizes: &[i32], closed: bool, points: usize) -> Result<Vec<Polyline>> {
    if sizes.iter().any(|&size| size < 0) || sizes.iter().map(|&size| size as u64).sum::<u64>() > points as u64 {
        bail!("its curves need more than its {points} points");
    }
    let mut end = 0;
    let line = |&size: &i32| {
        end += size as u32;
        Polyline { start: end - size as u32, len: size as u32, closed }
    };
    Ok(sizes.iter().filter(|&&size| size > 0).map(line).collect())
}

/// Programs often misstate what values belong to, so their number decides if it disagrees.
fn attributes<'a>(
    shape: &'a Shape,
    seconds: f64,
    [points, corners, elements]: [usize; 3],
    reading: &mut Reading<'_>,
) -> Vec<Attribute<'a>> {
    let counts = [(Scope::Point, points), (Scope::Corner, corners), (Scope::Element, elements), (Scope::Whole, 1)];
    let mut attributes = Vec::new();
    for detail in &shape.details {
        let read = detail.column(seconds).and_then(|values| {
            let stated = counts.iter().filter(|own| own.0 == detail.scope);
            match stated.chain(&counts).find(|own| own.1 == values.len()) {
                _ if values.is_empty() => Ok(None),
                Some(&(scope, _)) => Ok(Some(Attribute { name: &detail.name, scope, values })),
                None => bail!("it has {} values for {points} points", values.len()),
            }
        });
        match read {
            Ok(attribute) => attributes.extend(attribute),
            Err(error) => reading.warn(format_args!("attribute {} is left out: {error}", quoted(&detail.name))),
        }
    }
    attributes
}

fn mesh(
    shape: &Shape,
    seconds: f64,
    points: &[Vec3],
    mut faces: Faces,
    is_clockwise: bool,
    reading: &mut Reading<'_>,
) -> Result<Built> {
    let mut attributes = attributes(shape, seconds, [points.len(), faces.corners.len(), faces.sizes.len()], reading);
    // Normals belong to points, so those of flat faces must keep the faces apart.
    if let Some(normal) = attributes.iter_mut().find(|own| own.name == names::NORMAL && own.scope == Scope::Element) {
        let repeated = faces.sizes.iter().enumerate().flat_map(|(face, &size)| repeat_n(face, size as usize));
        let face_of_corner = Vec::from_iter(repeated);
        normal.values = normal.values.gather(face_of_corner.len(), |corner| face_of_corner[corner]);
        normal.scope = Scope::Corner;
    }
    let of_corners = attributes.iter().filter(|own| own.scope == Scope::Corner).map(|own| own.values.values::<Vec3>());
    let of_corners = of_corners.collect::<Result<Vec<_>>>()?;
    let split = Split::by_values(points.len(), &mut faces.corners, &of_corners, reading.progress)?;
    let positions = memory::filled(split.sources.len(), |point| points[split.sources[point] as usize]);
    let mut triangles = faces.triangulate(&positions, reading)?;
    if is_clockwise {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    let (count, face_of_triangle) = (positions.len(), faces.for_triangles(0..faces.sizes.len() as u32));
    let mut geometry = Geometry::from_points(positions).with_triangles(triangles);
    for Attribute { name, scope, values } in attributes.drain(..) {
        let (domain, values) = match scope {
            Scope::Whole => (Domain::Point, values.gather(count, |_| 0)),
            Scope::Point => (Domain::Point, values.gather(count, |point| split.sources[point] as usize)),
            Scope::Corner => (Domain::Point, values.gather(count, |point| split.keys[point].unwrap_or(0) as usize)),
            Scope::Element => {
                (Domain::Triangle, values.gather(face_of_triangle.len(), |i| face_of_triangle[i] as usize))
            }
        };
        geometry = geometry.with_attribute(name, domain, values);
    }
    let coat_of_face = coat_of_each_face(&shape.coats, faces.sizes.len(), seconds)?;
    let geometry = coated(geometry, &shape.coats, faces.for_triangles(coat_of_face))?;
    let (geometry, copied) = bake::sampled_at_points(bake::tinted_by_colors(geometry), reading.progress)?;
    let sources =
        copied.map_or(split.sources.clone(), |all| all.iter().map(|&own| split.sources[own as usize]).collect());
    Ok(Built { geometry: tidy::unit_normals(geometry), sources })
}

/// Counting from 1.
fn coat_of_each_face(coats: &[Coat], faces: usize, seconds: f64) -> Result<Vec<i32>> {
    let mut numbers = vec![0; faces];
    for (coat, number) in coats.iter().zip(1..) {
        match &coat.faces {
            None => numbers.fill(number),
            Some(listed) => {
                for &face in listed.held(seconds)?.iter().filter(|&&face| (face as usize) < faces) {
                    numbers[face as usize] = number;
                }
            }
        }
    }
    Ok(numbers)
}

/// A material's colour takes the place of the mesh's own.
fn coated(mut geometry: Geometry, coats: &[Coat], numbers: Vec<i32>) -> Result<Geometry> {
    if coats.is_empty() {
        return Ok(geometry);
    }
    if coats.iter().any(|coat| coat.color.is_some()) {
        let own = geometry.values_or_usual::<Color>(names::COLOR, Domain::Triangle)?;
        let color = |i: usize| coats.get((numbers[i] as usize).wrapping_sub(1))?.color.map(Color);
        let colors = memory::filled(numbers.len(), |i| color(i).unwrap_or(own.get(i)));
        geometry = geometry.with_attribute(names::COLOR, Domain::Triangle, colors);
    }
    let has_uvs = geometry.attribute(names::UV).is_some();
    let slot = |coat: &Coat| if has_uvs { coat.slot.clone() } else { coat.slot.without_textures() };
    Ok(geometry.with_attribute(names::MATERIAL, Domain::Triangle, numbers).with_slots(coats.iter().map(slot).collect()))
}
