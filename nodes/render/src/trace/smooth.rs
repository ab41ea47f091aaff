//! The normals that shading uses, one for each corner.

use glam::Vec3;
use senrin_core::{Column, Domain, Geometry, memory, names};

/// At the tip of a fan with more faces than this, only some are read.
const MOST_NEIGHBOURS: usize = 64;

/// A mesh's own smooth normals are kept. Elsewhere, faces that meet at less than `angle` degrees are blended.
pub fn corner_normals(geometry: &Geometry, triangles: &[[u32; 3]], welded: &[u32], angle: f32) -> Vec<[Vec3; 3]> {
    let faces: Vec<Vec3> =
        memory::filled(triangles.len(), |i| geometry.area_vector(triangles[i]).normalize_or_zero().as_vec3());
    let own = geometry.attribute(names::NORMAL).filter(|own| own.domain == Domain::Point && angle > 0.0);
    let own = own.and_then(|own| if let Column::Vector(normals) = &own.values { Some(normals) } else { None });

    let mut starts = vec![0u32; welded.len() + 2];
    triangles.iter().flatten().for_each(|&point| starts[welded[point as usize] as usize + 2] += 1);
    (2..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
    let mut around = vec![(0u32, 0f32); 3 * triangles.len()];
    for (&triangle, index) in triangles.iter().zip(0..) {
        let corners = geometry.corners(triangle).map(|corner| corner.as_dvec3());
        for (i, point) in triangle.into_iter().enumerate() {
            let [next, last] = [1, 2].map(|step| (corners[(i + step) % 3] - corners[i]).normalize_or_zero());
            let slot = &mut starts[welded[point as usize] as usize + 1];
            around[*slot as usize] = (index, (next.dot(last) as f32).clamp(-1.0, 1.0).acos());
            *slot += 1;
        }
    }

    let least_cosine = angle.to_radians().cos() - 1e-6;
    memory::filled(triangles.len(), |i| {
        let face = faces[i];
        let stored = own.map(|own| triangles[i].map(|point| own[point as usize].normalize_or(face)));
        match stored.filter(|[a, b, c]| a != b || b != c) {
            Some(stored) => stored.map(|normal| normal * normal.dot(face).signum()),
            None => triangles[i].map(|point| {
                let first = welded[point as usize] as usize;
                let neighbours = &around[starts[first] as usize..starts[first + 1] as usize];
                let read = neighbours.iter().step_by(neighbours.len().div_ceil(MOST_NEIGHBOURS));
                let alike = read.filter(|(other, _)| faces[*other as usize].dot(face) >= least_cosine);
                alike.map(|&(other, weight)| faces[other as usize] * weight).sum::<Vec3>().normalize_or(face)
            }),
        }
    })
}
