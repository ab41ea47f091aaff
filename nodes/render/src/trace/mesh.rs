//! Triangles made ready for rays.

use glam::{Vec2, Vec3, Vec3A};
use senrin_core::{Geometry, Placement, Progress, Result};

use super::{orient, smooth};
use senrin_space::{Bvh, Hit, Node, Ray};

/// How far a ray starts from a surface, as a share of its coordinates: about 16 roundings.
const OFFSET: f32 = 2e-6;
pub const MOST_LAYERS: usize = 64;

pub struct Mesh {
    pub geometry: Geometry,
    /// The geometry's, with their corners in a consistent order.
    pub triangles: Vec<[u32; 3]>,
    normals: Vec<[Vec3; 3]>,
    pub bvh: Bvh,
    /// The triangles, with neighbours close together.
    pub order: Vec<u32>,
    /// Whether it is the fronts of most triangles that face out.
    pub faces_out: bool,
    /// The area up to each triangle in the order of the hierarchy, and then the whole.
    areas: Vec<f64>,
}

/// One side of a point on a surface.
#[derive(Clone, Copy)]
pub struct Surface {
    pub position: Vec3A,
    /// Of the triangle, out of this side.
    pub flat_normal: Vec3A,
    pub normal: Vec3A,
    /// Where rays to lights start: on the curved surface that the normals stand for, or shadows would show the
    /// facets (Hanika, "Hacking the Shadow Terminator", 2021).
    pub lifted: Vec3A,
    offset: f32,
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

    /// With the normal bent just enough to face a viewer, which a smooth one may not at a silhouette.
    pub fn facing(self, viewer: Vec3A) -> Self {
        let short = 0.03 - self.normal.dot(viewer);
        if short > 0.0 { Self { normal: (self.normal + viewer * short).normalize_or(viewer), ..self } } else { self }
    }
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
        let centre = geometry.bounds().map_or(Vec3::ZERO, |bounds| bounds.center()).as_dvec3();
        let cone = |&triangle: &[u32; 3]| {
            geometry.area_vector(triangle).dot(geometry.corners(triangle)[0].as_dvec3() - centre)
        };
        let faces_out = triangles.iter().map(cone).sum::<f64>() >= 0.0;
        Ok(Self { geometry: geometry.clone(), triangles, normals, bvh, order, faces_out, areas })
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
        let [a, b, c] = self.corners(triangle);
        let normal = (b - a).cross(c - a);
        (normal / normal.abs().max_element()).normalize_or_zero()
    }

    /// The side of a hit that `side` points out of.
    #[inline]
    pub fn surface(&self, hit: &Hit, side: Vec3A) -> Surface {
        self.surface_of_copy(hit, side, None)
    }

    #[inline]
    pub fn surface_of_copy(&self, hit: &Hit, side: Vec3A, placement: Option<&Placement>) -> Surface {
        let (mut corners, weights) = (self.corners(hit.triangle), hit.weights.to_array());
        let (mut front, mut normals) =
            (self.flat_normal(hit.triangle), self.normals[hit.triangle as usize].map(Vec3A::from));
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
        let far = if within > 0.0 { within.min(1.0).sqrt() } else { 0.0 };
        let weights = (Vec2::new(across, 1.0 - across) * far).extend(1.0 - far).into();
        Hit { distance: 0.0, triangle: self.order[index], weights, copy: 0 }
    }

    /// Each crossing of a ray, with whether it goes in through the front.
    pub fn crossings(&self, ray: Ray, far: f32) -> impl Iterator<Item = (Hit, bool)> {
        self.crossings_under(None, ray, far)
    }

    #[inline]
    fn crossings_under(&self, start: Option<&Node>, ray: Ray, far: f32) -> impl Iterator<Item = (Hit, bool)> {
        let mut near = 0.0;
        let next = move || {
            let hit = start.map_or_else(
                || self.bvh.nearest(&ray, near, far),
                |start| self.bvh.nearest_under(start, &ray, near, far),
            )?;
            // An edge is hit on both of its triangles.
            near = hit.distance * (1.0 + 1e-5);
            Some((hit, self.flat_normal(hit.triangle).dot(ray.direction) < 0.0))
        };
        std::iter::from_fn(next).take(MOST_LAYERS)
    }

    /// Where a ray comes out of the solid. Parts may overlap, so faces that are buried in other parts are passed.
    #[inline]
    pub fn way_out(&self, start: Option<&Node>, ray: Ray, far: f32, inside: &mut Inside) -> Option<Hit> {
        self.crossings_under(start, ray, far).find_map(|(hit, through_front)| {
            let goes_in = through_front == inside.entered_by_front;
            if !goes_in && inside.further_parts == 0 {
                return Some(hit);
            }
            inside.further_parts += if goes_in { 1 } else { -1 };
            None
        })
    }
}

/// How a path stands to the solid that it has entered. The side that it came from is the outside, so a mesh may be inside out.
#[derive(Clone, Copy)]
pub struct Inside {
    entered_by_front: bool,
    further_parts: i32,
}

impl Inside {
    pub fn through(entry: &Surface) -> Self {
        Self { entered_by_front: entry.is_front, further_parts: 0 }
    }
}
