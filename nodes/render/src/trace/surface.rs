//! One side of a point on a surface, and the rays that leave it.

use glam::Vec3A;
use senrin_space::Ray;

/// How far a ray starts from a surface, as a share of its coordinates: about 16 roundings.
pub const OFFSET: f32 = 2e-6;

#[derive(Clone, Copy)]
pub struct Surface {
    pub position: Vec3A,
    /// Of the triangle, out of this side.
    pub flat_normal: Vec3A,
    pub normal: Vec3A,
    /// Where rays to lights start: on the curved surface that the normals stand for, or shadows would show the
    /// facets (Hanika, "Hacking the Shadow Terminator", 2021).
    pub lifted: Vec3A,
    pub offset: f32,
    /// Whether the corners run anticlockwise from this side.
    pub is_front: bool,
}

impl Surface {
    pub fn level(position: Vec3A) -> Self {
        let offset = OFFSET * position.z.abs();
        Self {
            position,
            flat_normal: Vec3A::Z,
            normal: Vec3A::Z,
            lifted: position + offset * Vec3A::Z,
            offset,
            is_front: true,
        }
    }

    /// A ray out of this side. One that a smooth normal sent into the triangle is mirrored.
    #[inline]
    pub fn outward(&self, direction: Vec3A) -> Ray {
        let direction = direction - self.flat_normal * (2.0 * direction.dot(self.flat_normal).min(0.0));
        Ray { origin: self.position + self.flat_normal * self.offset, direction }
    }

    /// A ray out of the other side.
    #[inline]
    pub fn inward(&self, direction: Vec3A) -> Ray {
        Self { flat_normal: -self.flat_normal, ..*self }.outward(direction)
    }

    pub fn other_side(&self) -> Self {
        let (flat_normal, normal) = (-self.flat_normal, -self.normal);
        Self {
            flat_normal,
            normal,
            lifted: self.position + flat_normal * self.offset,
            is_front: !self.is_front,
            ..*self
        }
    }

    /// With the normal bent just enough to face a viewer, which a smooth one may not at a silhouette.
    pub fn facing(self, viewer: Vec3A) -> Self {
        let short = 0.03 - self.normal.dot(viewer);
        if short > 0.0 { Self { normal: (self.normal + viewer * short).normalize_or(viewer), ..self } } else { self }
    }
}
