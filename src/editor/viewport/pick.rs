//! Finds what is under the pointer.

use eframe::egui::Pos2;
use senrin_core::glam::Vec3;
use senrin_core::names::class::{FREE_SURFACE, SPRAY};
use senrin_core::{Domain, Geometry, names};

use super::orbit::Projection;
use crate::editor::engine::Scene;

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

/// Where the pointer is on the nearest triangle.
pub fn place(mesh: &Geometry, projection: &Projection, pointer: Pos2) -> Option<Vec3> {
    let (eye, ray) = (projection.camera.position(), projection.ray(pointer));
    let (depth, _) = crossing(mesh.corners(mesh.triangles()[triangle(mesh, projection, pointer)?]), eye, ray)?;
    Some(eye + ray * depth)
}

/// A point of what is drawn under the pointer. A line or a dot that is right under it comes before a surface.
pub fn point(scene: &Scene, projection: &Projection, pointer: Pos2) -> Option<usize> {
    let (geometry, [opens, closes]) = (&scene.geometry, scene.look.shutter);
    let times = geometry
        .values_on::<f32>(names::TIME, Domain::Point)
        .ok()
        .flatten()
        .filter(|_| scene.drawable.usual_light.is_some());
    let is_lit = |&[from, to]: &[u32; 2]| {
        times.as_ref().is_none_or(|all| all[to as usize] >= opens && all[from as usize] <= closes)
    };
    let segments = geometry.polylines().iter().flat_map(|line| line.segments()).filter(is_lit);
    let distances = segments.chain(geometry.loose_points().map(|point| [point; 2])).filter_map(|ends| {
        let [from, to] = ends.map(|end| projection.point(geometry.positions()[end as usize]));
        Some((distance_to([from?, to?], pointer), ends[0] as usize))
    });
    let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
    let within = |reach: f32| nearest.filter(|own| own.0 < reach).map(|own| own.1);
    let on_surface = || Some(geometry.triangles()[triangle(geometry, projection, pointer)?][0] as usize);
    // An instance is found by the point that it stands on.
    within(5.0).or_else(on_surface).or_else(|| within(if geometry.has_instances() { 80.0 } else { 16.0 }))
}

pub fn distance_to([from, to]: [Pos2; 2], pointer: Pos2) -> f32 {
    let share = (pointer - from).dot(to - from) / (to - from).length_sq().max(1e-6);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(pointer)
}

/// The nearest liquid. What lies against a solid cannot be picked.
pub fn surface(mesh: &Geometry, projection: &Projection, pointer: Pos2) -> Option<Hit> {
    let (eye, ray) = (projection.camera.position(), projection.ray(pointer));
    let classes = mesh.values_on::<i32>(names::CLASS, Domain::Point).ok().flatten();
    let hits = mesh.triangles().iter().filter_map(|face| {
        let class = classes.as_ref().map_or(FREE_SURFACE, |all| all[face[0] as usize]);
        let (depth, shares) =
            [FREE_SURFACE, SPRAY].contains(&class).then(|| crossing(mesh.corners(*face), eye, ray))??;
        Some((depth, face, shares))
    });
    let (depth, face, shares) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let offsets = mesh.values_on::<Vec3>(names::OFFSET, Domain::Point).ok().flatten();
    let offset = offsets
        .map_or(Vec3::ZERO, |all| face.iter().zip(shares).map(|(corner, share)| all[*corner as usize] * share).sum());
    Some(Hit { place: eye + ray * depth, source: eye + ray * depth - offset })
}

/// How far ahead the pointer passes into and out of sheets, jets and drops, in order.
pub fn thin_depths(mesh: &Geometry, projection: &Projection, pointer: Pos2) -> Vec<f32> {
    let (eye, ray) = (projection.camera.position(), projection.ray(pointer));
    let Some(classes) = mesh.values_on::<i32>(names::CLASS, Domain::Point).ok().flatten() else { return Vec::new() };
    let thin = mesh.triangles().iter().filter(|face| classes[face[0] as usize] == SPRAY);
    let mut depths = Vec::from_iter(thin.filter_map(|face| Some(crossing(mesh.corners(*face), eye, ray)?.0)));
    depths.sort_by(f32::total_cmp);
    depths
}

/// Whether any of the mesh is seen within `points` of the pointer.
pub fn is_near(mesh: &Geometry, projection: &Projection, pointer: Pos2, points: f32) -> bool {
    mesh.positions().iter().filter_map(|place| projection.point(*place)).any(|seen| seen.distance(pointer) < points)
}
