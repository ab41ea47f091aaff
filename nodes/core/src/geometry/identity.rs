use std::sync::{Arc, Weak};

use glam::Vec3;

use super::{Geometry, Polyline};

/// Tells whether a geometry still has the very points, polylines and triangles that something was worked out from.
/// It keeps none of them alive.
pub struct ShapeId(Weak<Vec<Vec3>>, Weak<Vec<Polyline>>, Weak<Vec<[u32; 3]>>);

impl ShapeId {
    pub fn of(geometry: &Geometry) -> Self {
        Self(
            Arc::downgrade(&geometry.positions),
            Arc::downgrade(&geometry.polylines),
            Arc::downgrade(&geometry.triangles),
        )
    }

    pub fn is_of(&self, geometry: &Geometry) -> bool {
        let other = Self::of(geometry);
        self.0.ptr_eq(&other.0) && self.1.ptr_eq(&other.1) && self.2.ptr_eq(&other.2)
    }

    /// Whether any geometry may have this shape yet.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0 && self.1.strong_count() > 0 && self.2.strong_count() > 0
    }
}
