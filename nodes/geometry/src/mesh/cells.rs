//! The Voronoi cell of a point, as the planes that bound it, and cutting polygons by those.

use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Plane {
    /// Out of the cell, and of length 1.
    pub normal: DVec3,
    pub point: DVec3,
}

/// A corner of a polygon, with its weights in the triangle that the polygon was cut from.
pub type Corner = (DVec3, DVec3);

impl Plane {
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.point).dot(self.normal)
    }

    /// Keeps the part of a convex polygon that is inside.
    pub fn cut(&self, polygon: &mut Vec<Corner>) {
        if polygon.iter().all(|corner| self.height(corner.0) <= 0.0) {
            return;
        }
        let mut inside = Vec::with_capacity(polygon.len() + 1);
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (here, there) = (self.height(a.0), self.height(b.0));
            inside.extend((here <= 0.0).then_some(a));
            if (here < 0.0 && there > 0.0) || (here > 0.0 && there < 0.0) {
                let share = here / (here - there);
                inside.push((a.0.lerp(b.0, share), a.1.lerp(b.1, share)));
            }
        }
        *polygon = inside;
    }

    /// A square on it.
    fn square(&self, middle: DVec3, reach: f64) -> Vec<Corner> {
        let ((across, up), middle) = (self.normal.any_orthonormal_pair(), middle - self.normal * self.height(middle));
        [across + up, up - across, -across - up, across - up].map(|way| (middle + way * reach, DVec3::ZERO)).into()
    }
}

pub struct Cell {
    /// Those between it and its neighbours.
    pub walls: Vec<Plane>,
    pub low: DVec3,
    pub high: DVec3,
}

impl Cell {
    /// Within the box from `low` to `high`. No two seeds are at the same place.
    pub fn of(seed: DVec3, seeds: &[DVec3], low: DVec3, high: DVec3) -> Self {
        let mut others =
            Vec::from_iter(seeds.iter().filter(|other| **other != seed).map(|&other| (other.distance(seed), other)));
        others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut faces: Vec<(Plane, Vec<Corner>, bool)> = Vec::new();
        let sides = DVec3::AXES
            .into_iter()
            .flat_map(|axis| [Plane { normal: axis, point: high }, Plane { normal: -axis, point: low }]);
        let walls = others.iter().map(|&(distance, other)| {
            (Plane { normal: (other - seed) / distance, point: seed.midpoint(other) }, distance)
        });
        for (plane, distance) in sides.map(|side| (side, 0.0)).chain(walls) {
            let corners = || faces.iter().flat_map(|face| &face.1).map(|corner| corner.0);
            if distance > 0.0 && corners().all(|corner| 2.0 * corner.distance(seed) < distance) {
                break;
            }
            if distance > 0.0 && corners().all(|corner| plane.height(corner) <= 0.0) {
                continue;
            }
            let mut polygon = plane.square(low.midpoint(high), 2.0 * low.distance(high));
            for (other, face, _) in &mut faces {
                other.cut(&mut polygon);
                plane.cut(face);
            }
            faces.push((plane, polygon, distance > 0.0));
        }
        let corners = || faces.iter().flat_map(|face| &face.1).map(|corner| corner.0);
        let (low, high) = (corners().fold(DVec3::MAX, DVec3::min), corners().fold(DVec3::MIN, DVec3::max));
        Self { walls: faces.iter().filter(|face| face.2 && face.1.len() > 2).map(|face| face.0).collect(), low, high }
    }
}
