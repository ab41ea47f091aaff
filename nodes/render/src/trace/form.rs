//! A mesh, or points and curves, and the same where it stands at some instant.

use glam::{DVec3, Vec2, Vec3, Vec3A};
use senrin_core::{Geometry, Placement, Progress, Result};
use senrin_space::{Extent, Instant, Node, Ray};

use super::mesh::{self, Mesh};
use super::motion::{Motion, Swept};
use super::strands::{Moved, Strands};
use super::surface::Surface;

pub const MOST_LAYERS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    /// A triangle or a segment.
    pub element: u32,
    /// Which of the object's instances.
    pub copy: u32,
    /// Of the corners or the ends.
    pub weights: Vec3A,
    /// On a segment: the way out, in its own space.
    pub outward: Vec3A,
}

impl Hit {
    #[inline]
    fn on_triangle(hit: senrin_space::Hit) -> Self {
        Self { distance: hit.distance, element: hit.triangle, copy: 0, weights: hit.weights, outward: Vec3A::ZERO }
    }
}

pub enum Kind {
    Mesh(Mesh),
    Strands(Strands),
}

pub struct Form {
    pub kind: Kind,
    pub extent: Extent,
    /// Whether it is the fronts of most triangles that face out.
    pub faces_out: bool,
    /// Whether it has an inside, apart from small holes.
    pub is_closed: bool,
    /// Twice its volume over its area: the thickness of a wall.
    pub thickness: f32,
}

impl Form {
    pub fn new(geometry: &Geometry, smooth_angle: f32, progress: Progress<'_>) -> Result<Self> {
        if geometry.triangles().is_empty() {
            let strands = Strands::new(geometry, progress)?;
            let cones = (0..strands.segments.len() as u32).map(|segment| strands.cone(segment, None).extent());
            let (extent, thickness) = (cones.fold(Extent::EMPTY, Extent::join), 2.0 / 3.0 * strands.mean_radius());
            return Ok(Self { kind: Kind::Strands(strands), extent, faces_out: true, is_closed: true, thickness });
        }
        let mesh = Mesh::new(geometry, smooth_angle, progress)?;
        let extent = Extent::of(geometry.bounds().into_iter().flat_map(|own| [own.min.into(), own.max.into()]));
        let (mut volume, mut opening) = (0.0, DVec3::ZERO);
        for &triangle in &mesh.triangles {
            let area = geometry.area_vector(triangle);
            volume += area.dot(geometry.corners(triangle)[0].as_dvec3() - extent.middle().as_dvec3()) / 3.0;
            opening += area;
        }
        let is_closed = opening.length() < 0.02 * mesh.area();
        let thickness = if is_closed { (2.0 * volume.abs() / mesh.area()) as f32 } else { f32::INFINITY };
        Ok(Self { kind: Kind::Mesh(mesh), extent, faces_out: volume >= 0.0, is_closed, thickness })
    }

    pub fn mesh(&self) -> Option<&Mesh> {
        if let Kind::Mesh(mesh) = &self.kind { Some(mesh) } else { None }
    }

    pub fn elements(&self) -> u32 {
        match &self.kind {
            Kind::Mesh(mesh) => mesh.triangles.len() as u32,
            Kind::Strands(strands) => strands.segments.len() as u32,
        }
    }

    pub fn area_of(&self, element: u32) -> f32 {
        match &self.kind {
            Kind::Mesh(mesh) => mesh.geometry.area_vector(mesh.triangles[element as usize]).length() as f32,
            Kind::Strands(strands) => strands.cone(element, None).area(),
        }
    }

    /// Even numbers give evenly spread points.
    pub fn point_on(&self, element: u32, numbers: Vec2) -> Hit {
        match &self.kind {
            Kind::Mesh(_) => mesh::on_triangle(element, numbers),
            Kind::Strands(strands) => strands.cone(element, None).point_at(element, numbers.into()),
        }
    }

    /// A hit's points and their weights, in the geometry's own order.
    #[inline]
    pub fn points_of(&self, hit: &Hit) -> ([u32; 3], Vec3) {
        let (element, weights) = (hit.element as usize, Vec3::from(hit.weights));
        match &self.kind {
            Kind::Mesh(mesh) => {
                let points = mesh.geometry.triangles()[element];
                let is_turned = points[1] != mesh.triangles[element][1];
                (points, if is_turned { Vec3::new(weights.x, weights.z, weights.y) } else { weights })
            }
            Kind::Strands(strands) => ([0, 1, 1].map(|end| strands.segments[element][end]), weights),
        }
    }
}

/// A form where it stands. Rays, distances and surfaces are the scene's.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub form: &'a Form,
    pub placement: Option<Placement>,
    /// Set if its points move.
    pub motion: Option<(&'a Motion, Instant)>,
}

impl<'a> Part<'a> {
    pub fn at_rest(form: &'a Form) -> Self {
        Self { form, placement: None, motion: None }
    }

    /// Its direction is not scaled back to a length of 1, so distances along it stay the scene's.
    #[inline]
    fn own(&self, ray: &Ray) -> Ray {
        let Some(Placement { position, rotation, scale }) = &self.placement else { return *ray };
        let unturned = |vector: Vec3A| rotation.conjugate() * vector / Vec3A::from(*scale);
        Ray { origin: unturned(ray.origin - Vec3A::from(*position)), direction: unturned(ray.direction) }
    }

    #[inline]
    fn moved(&self) -> Option<Moved<'a>> {
        let (motion, instant) = self.motion?;
        Some((&motion.keys.positions, motion.boxes(), instant))
    }

    #[inline]
    fn moved_points(&self, points: [u32; 3]) -> Option<[Vec3A; 3]> {
        let (keys, _, instant) = self.moved()?;
        Some(points.map(|point| instant.mix(|key| Vec3A::from(keys[key][point as usize]))))
    }

    /// In the geometry's own order. `None` for a segment.
    pub fn corners(&self, hit: &Hit) -> Option<[Vec3A; 3]> {
        let geometry = &self.form.mesh()?.geometry;
        let points = geometry.triangles()[hit.element as usize];
        let own = self.moved_points(points).unwrap_or_else(|| geometry.corners(points).map(Vec3A::from));
        Some(self.placement.map_or(own, |placement| own.map(|corner| placement.point(corner))))
    }

    /// How many times as long it is as its form, in the mean.
    pub fn scale(&self) -> f32 {
        self.placement.map_or(1.0, |own| own.scale.as_dvec3().element_product().abs().cbrt() as f32)
    }

    /// The area that [`Form::point_on`] spreads its points over, round a hit. `None` where it puts none.
    pub fn area_at(&self, hit: &Hit) -> Option<f64> {
        if let Kind::Strands(strands) = &self.form.kind {
            return Some(f64::from(strands.cone(hit.element, None).area_at(hit)?) * f64::from(self.scale()).powi(2));
        }
        let [a, b, c] = self.corners(hit)?.map(|corner| corner.as_dvec3());
        Some(0.5 * (b - a).cross(c - a).length())
    }

    /// The side of a hit that `side` points out of.
    #[inline]
    pub fn surface(&self, hit: &Hit, side: Vec3A) -> Surface {
        match &self.form.kind {
            Kind::Mesh(mesh) => {
                let moved = self.moved_points(mesh.triangles[hit.element as usize]);
                mesh.surface(hit, side, moved, self.placement.as_ref())
            }
            Kind::Strands(strands) => {
                strands.cone(hit.element, self.moved()).surface(hit, side, self.placement.as_ref())
            }
        }
    }

    /// The nearest hit within a range, or with `any_will_do` the first that is found.
    #[inline]
    pub fn search(&self, ray: &Ray, [near, far]: [f32; 2], any_will_do: bool) -> Option<Hit> {
        let ray = &self.own(ray);
        match (&self.form.kind, self.motion) {
            (Kind::Strands(strands), _) => strands.search(self.moved(), ray, [near, far], any_will_do),
            (_, Some((Motion { swept: Swept::Triangles(bvh), .. }, instant))) => {
                bvh.search(instant, ray, [near, far], any_will_do).map(Hit::on_triangle)
            }
            (Kind::Mesh(mesh), _) if any_will_do => mesh.bvh.any(ray, near, far).map(Hit::on_triangle),
            (Kind::Mesh(mesh), _) => mesh.bvh.nearest(ray, near, far).map(Hit::on_triangle),
        }
    }

    /// Each crossing of a ray, with whether it goes in through the front. `start` is a shortcut into a resting mesh.
    #[inline]
    pub fn crossings(&self, start: Option<&Node>, ray: Ray, far: f32) -> impl Iterator<Item = (Hit, bool)> {
        let (mut near, own) = (0.0, self.own(&ray));
        let next = move || {
            let hit = match (start, self.form.mesh()) {
                (Some(start), Some(mesh)) => mesh.bvh.nearest_under(start, &own, near, far).map(Hit::on_triangle),
                _ => self.search(&ray, [near, far], false),
            }?;
            // An edge is hit on both of its triangles.
            near = hit.distance * (1.0 + 1e-5);
            let front = self.form.mesh().map_or(hit.outward, |mesh| {
                let [a, b, c] = mesh.corners(hit.element);
                let across = (c - a) / (c - a).abs().max_element();
                (b - a).cross(across)
            });
            Some((hit, front.dot(own.direction) < 0.0))
        };
        std::iter::from_fn(next).take(MOST_LAYERS)
    }

    /// Where a ray comes out of the solid. Parts may overlap, so faces that are buried in other parts are passed.
    #[inline]
    pub fn way_out(&self, start: Option<&Node>, ray: Ray, far: f32, inside: &mut Inside) -> Option<Hit> {
        self.crossings(start, ray, far).find_map(|(hit, through_front)| inside.leaves(through_front).then_some(hit))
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

    /// Notes that a face is crossed, and says whether that was the way out.
    #[inline]
    pub fn leaves(&mut self, through_front: bool) -> bool {
        self.further_parts += if through_front == self.entered_by_front { 1 } else { -1 };
        let has_left = self.further_parts < 0;
        self.further_parts = self.further_parts.max(0);
        has_left
    }
}
