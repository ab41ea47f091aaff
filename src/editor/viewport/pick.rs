//! Finds what is under the pointer.

use eframe::egui::Pos2;
use senrin_core::glam::Vec3;
use senrin_core::names::class::{FREE_SURFACE, SPRAY};
use senrin_core::{Domain, Geometry, names};

use super::orbit::Projection;

#[derive(Clone, Copy)]
pub struct Hit {
    pub place: Vec3,
    /// Where that part of the surface is without the edit.
    pub source: Vec3,
}

/// How far along a ray it meets a triangle, and the weights of the corners there.
fn crossing([a, b, c]: [Vec3; 3], eye: Vec3, ray: Vec3) -> Option<(f32, [f32; 3])> {
    let (normal, sideways) = ((b - a).cross(c - a), (eye - a).cross(ray));
    let [depth, u, v] =
        [normal.dot(eye - a), sideways.dot(c - a), -sideways.dot(b - a)].map(|part| part / -normal.dot(ray));
    (depth > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= 1.0).then_some((depth, [1.0 - u - v, u, v]))
}

/// The nearest.
pub fn triangle(mesh: &Geometry, projection: &Projection, pointer: Pos2) -> Option<usize> {
    let (eye, ray) = (projection.camera.position(), projection.ray(pointer));
    let hits = mesh
        .triangles()
        .iter()
        .enumerate()
        .filter_map(|(index, &face)| Some((crossing(mesh.corners(face), eye, ray)?.0, index)));
    Some(hits.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

/// The free surface comes before spray that is in front of it. Liquid against a solid cannot be picked.
pub fn surface(mesh: &Geometry, projection: &Projection, pointer: Pos2) -> Option<Hit> {
    let (eye, ray) = (projection.camera.position(), projection.ray(pointer));
    let classes = mesh.values_on::<i32>(names::CLASS, Domain::Point).ok().flatten();
    let hits = mesh.triangles().iter().filter_map(|face| {
        let class = classes.as_ref().map_or(FREE_SURFACE, |all| all[face[0] as usize]);
        let (depth, shares) =
            [FREE_SURFACE, SPRAY].contains(&class).then(|| crossing(mesh.corners(*face), eye, ray))??;
        Some((class, depth, face, shares))
    });
    let (_, depth, face, shares) = hits.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    let offsets = mesh.values_on::<Vec3>(names::OFFSET, Domain::Point).ok().flatten();
    let offset = offsets
        .map_or(Vec3::ZERO, |all| face.iter().zip(shares).map(|(corner, share)| all[*corner as usize] * share).sum());
    Some(Hit { place: eye + ray * depth, source: eye + ray * depth - offset })
}

/// Whether any of the mesh is seen within `points` of the pointer.
pub fn is_near(mesh: &Geometry, projection: &Projection, pointer: Pos2, points: f32) -> bool {
    mesh.positions().iter().filter_map(|place| projection.point(*place)).any(|seen| seen.distance(pointer) < points)
}
