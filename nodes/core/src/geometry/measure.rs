//! Bounds, area, volume and normals.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::{Domain, Geometry, names};
use crate::{Column, memory};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Of no points, `min` is above `max`.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::MAX, max: Vec3::MIN };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn center(&self) -> Vec3 {
        0.5 * self.min + 0.5 * self.max
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

impl Geometry {
    /// `None` if there are no points.
    pub fn bounds(&self) -> Option<Bounds> {
        let join = |a: Bounds, b: Bounds| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) };
        let bounds = self.reduce_outline(|point| Bounds { min: point, max: point }, join)?;
        // Adding zero settles the sign of a zero, which would follow the order of the reduction.
        Some(Bounds { min: bounds.min + 0.0, max: bounds.max + 0.0 })
    }

    /// The normal times the area. In f64, so that very small and very large meshes keep theirs.
    #[inline]
    pub fn area_vector(&self, triangle: [u32; 3]) -> DVec3 {
        let [a, b, c] = self.corners(triangle).map(|corner| corner.as_dvec3());
        0.5 * (b - a).cross(c - a)
    }

    pub fn area(&self) -> f64 {
        self.triangles.iter().fold(0.0, |sum, &triangle| sum + self.area_vector(triangle).length())
    }

    /// Negative for an inside-out mesh. `origin` matters only if the mesh is open.
    pub fn signed_volume(&self, origin: Vec3) -> f64 {
        let cone = |triangle: [u32; 3]| {
            self.area_vector(triangle).dot(self.positions[triangle[0] as usize].as_dvec3() - origin.as_dvec3()) / 3.0
        };
        self.triangles.iter().fold(0.0, |sum, &triangle| sum + cone(triangle))
    }

    /// For each point, the first one at exactly the same place. Files split points along the seams of
    /// their textures, and this finds the surface's real neighbours.
    pub fn first_coincident(&self) -> Vec<u32> {
        let mut first = FxHashMap::with_capacity_and_hasher(self.positions.len(), Default::default());
        let place = |point: Vec3| (point + 0.0).to_array().map(f32::to_bits);
        self.positions.iter().zip(0..).map(|(&point, index)| *first.entry(place(point)).or_insert(index)).collect()
    }

    /// Unit normals: the `normal` attribute if there is one, else those of the triangles, else zero.
    pub fn normals_on(&self, domain: Domain) -> Arc<Vec<Vec3>> {
        let stored = self.attribute(names::NORMAL).filter(|normals| !normals.values.kind().is_scalar());
        let (normals, from) = match stored {
            Some(stored) if domain != Domain::Triangle || stored.domain == domain => {
                (stored.values.clone(), stored.domain)
            }
            _ if domain == Domain::Triangle => {
                let normal = |i: usize| self.area_vector(self.triangles[i]).normalize_or_zero().as_vec3();
                return Arc::new(memory::filled(self.triangles.len(), normal));
            }
            _ => (Column::from(self.smooth_normals()), Domain::Point),
        };
        let moved = self.move_between(&normals, from, domain).values::<Vec3>().expect("not a scalar");
        Arc::new(memory::filled(moved.len(), |i| moved[i].normalize_or_zero()))
    }

    /// Weighted by the angle at each corner, so the way that faces were split does not matter.
    fn smooth_normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        if self.triangles.is_empty() {
            return sums;
        }
        let first = self.first_coincident();
        for &triangle in self.triangles.iter() {
            let area = self.area_vector(triangle);
            let (normal, sine) = (area.normalize_or_zero(), 2.0 * area.length());
            let corners = self.corners(triangle).map(|corner| corner.as_dvec3());
            for i in 0..3 {
                let cosine = (corners[(i + 1) % 3] - corners[i]).dot(corners[(i + 2) % 3] - corners[i]);
                sums[first[triangle[i] as usize] as usize] += (normal * sine.atan2(cosine)).as_vec3();
            }
        }
        first.iter().map(|&point| sums[point as usize]).collect()
    }
}
