//! Triangles made ready for rays.

use glam::{Vec2, Vec3, Vec3A};
use senrin_core::{Geometry, Placement, Progress, Result};
use senrin_space::Bvh;

use super::form::Hit;
use super::surface::{OFFSET, Surface};
use super::{orient, smooth};

pub struct Mesh {
    pub geometry: Geometry,
    /// The geometry's, with their corners in a consistent order.
    pub triangles: Vec<[u32; 3]>,
    normals: Vec<[Vec3; 3]>,
    pub bvh: Bvh,
    /// The triangles, with neighbours close together.
    pub order: Vec<u32>,
    /// The area up to each triangle in the order of the hierarchy, and then the whole.
    areas: Vec<f64>,
}

impl Mesh {
    pub fn new(geometry: &Geometry, smooth_angle: f32, progress: Progress<'_>) -> Result<Self> {
        let welded = geometry.first_coincident();
        let triangles = orient::consistent(geometry, &welded, progress)?;
        let (normals, bvh) = rayon::join(
            || smooth::corner_normals(geometry, &triangles, &welded, smooth_angle),
            || Bvh::new(geometry.positions(), &triangles, progress),
        );
        let (bvh, mut areas) = (bvh?, vec![0.0]);
        let order = bvh.order();
        for (done, &triangle) in order.iter().enumerate() {
            areas.push(areas[done] + geometry.area_vector(triangles[triangle as usize]).length());
        }
        Ok(Self { geometry: geometry.clone(), triangles, normals, bvh, order, areas })
    }

    pub fn area(&self) -> f64 {
        self.areas[self.areas.len() - 1]
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [Vec3A; 3] {
        self.geometry.corners(self.triangles[triangle as usize]).map(Vec3A::from)
    }

    /// Of unit length, or zero for a triangle with no area.
    #[inline]
    pub fn flat_normal(&self, triangle: u32) -> Vec3A {
        flat_normal(self.corners(triangle))
    }

    /// The side of a hit that `side` points out of. `moved` has the corners, if they are not where they rest.
    #[inline]
    pub fn surface(&self, hit: &Hit, side: Vec3A, moved: Option<[Vec3A; 3]>, placement: Option<&Placement>) -> Surface {
        let (mut corners, weights) = (self.corners(hit.element), hit.weights.to_array());
        let (mut front, mut normals) = (flat_normal(corners), self.normals[hit.element as usize].map(Vec3A::from));
        if let Some(moved) = moved {
            let turn = flat_normal(moved) - front;
            (corners, front, normals) = (moved, front + turn, normals.map(|own| (own + turn).normalize_or(own)));
        }
        if let Some(placement) = placement {
            (corners, front, normals) = (
                corners.map(|own| placement.point(own)),
                placement.normal(front),
                normals.map(|own| placement.normal(own)),
            );
        }
        let front = if front == Vec3A::ZERO { side } else { front };
        let is_front = front.dot(side) >= 0.0;
        let sign = if is_front { 1.0 } else { -1.0 };
        let normals = normals.map(|normal| normal * sign);
        let blend = |parts: [Vec3A; 3]| parts[0] * weights[0] + parts[1] * weights[1] + parts[2] * weights[2];
        let (position, flat_normal) = (blend(corners), front * sign);
        let lift = blend([0, 1, 2].map(|i| normals[i] * (corners[i] - position).dot(normals[i]).max(0.0)));
        let offset = OFFSET * corners[0].abs().max(corners[1].abs()).max(corners[2].abs()).max_element();
        let (normal, lifted) = (blend(normals).normalize_or(flat_normal), position + lift + flat_normal * offset);
        Surface { position, flat_normal, normal, lifted, offset, is_front }
    }

    /// The point that lies a share of the way through the area. Even shares give evenly spread points.
    pub fn point_at(&self, share: f64, across: f32) -> Hit {
        let wanted = share * self.area();
        let index = self.areas.partition_point(|&before| before <= wanted).clamp(1, self.triangles.len()) - 1;
        let within = ((wanted - self.areas[index]) / (self.areas[index + 1] - self.areas[index])) as f32;
        on_triangle(self.order[index], Vec2::new(if within > 0.0 { within.min(1.0) } else { 0.0 }, across))
    }
}

/// Even numbers give evenly spread points.
pub fn on_triangle(element: u32, numbers: Vec2) -> Hit {
    let far = numbers.x.sqrt();
    let weights = (Vec2::new(numbers.y, 1.0 - numbers.y) * far).extend(1.0 - far).into();
    Hit { distance: 0.0, element, copy: 0, weights, outward: Vec3A::ZERO }
}

#[inline]
fn flat_normal([a, b, c]: [Vec3A; 3]) -> Vec3A {
    let normal = (b - a).cross(c - a);
    (normal / normal.abs().max_element()).normalize_or_zero()
}
