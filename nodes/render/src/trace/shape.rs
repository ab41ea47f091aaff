//! An object made ready for rays: one mesh, or a hierarchy over the copies of several.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{Instances, Placement, Progress, Result};
use senrin_space::{Extent, Hit, Node, Ray, Tree};

use super::clearance::Clearance;
use super::mesh::{Inside, MOST_LAYERS, Mesh, Surface};
use crate::material::Shading;
use crate::scene::Object;

pub struct Shape {
    meshes: Vec<Mesh>,
    copies: Option<Copies>,
    pub extent: Extent,
    /// For a random walk in one mesh.
    pub(super) clearance: Option<Clearance>,
}

struct Copies {
    all: Vec<Instance>,
    tree: Tree,
    /// About the area up to each copy, and then the whole.
    areas: Vec<f64>,
}

struct Instance {
    placement: Placement,
    mesh: u32,
    /// The point that it stands on.
    point: u32,
}

/// A mesh where it stands. Rays, distances and surfaces are the scene's.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub mesh: &'a Mesh,
    placement: Option<&'a Placement>,
}

impl Part<'_> {
    /// Its direction is not scaled back to a length of 1, so distances along it stay the scene's.
    #[inline]
    fn own(&self, ray: &Ray) -> Ray {
        let Some(Placement { position, rotation, scale }) = self.placement else { return *ray };
        let unturned = |vector: Vec3A| rotation.conjugate() * vector / Vec3A::from(*scale);
        Ray { origin: unturned(ray.origin - Vec3A::from(*position)), direction: unturned(ray.direction) }
    }

    #[inline]
    pub fn surface(&self, hit: &Hit, side: Vec3A) -> Surface {
        self.mesh.surface_of_copy(hit, side, self.placement)
    }

    #[inline]
    pub fn blocks(&self, ray: &Ray, far: f32) -> bool {
        self.mesh.bvh.blocks(&self.own(ray), far)
    }

    #[inline]
    pub fn way_out(&self, start: Option<&Node>, ray: Ray, far: f32, inside: &mut Inside) -> Option<Hit> {
        self.mesh.way_out(start, self.own(&ray), far, inside)
    }
}

impl Copies {
    fn new(instances: &Instances, meshes: &[Mesh], progress: Progress<'_>) -> Result<(Self, Extent)> {
        let instance = |point: usize| {
            let (mesh, placement) = (instances.prototype_of(point)?, instances.placement(point));
            let is_seen = !meshes[mesh].triangles.is_empty() && placement.scale.abs().max_element() > 1e-12;
            // A ray could not be taken into the space of one that is squashed quite flat.
            let least = Vec3::splat(1e-4 * placement.scale.abs().max_element());
            let placement =
                Placement { scale: placement.scale.abs().max(least).copysign(placement.scale), ..placement };
            is_seen.then_some(Instance { placement, mesh: mesh as u32, point: point as u32 })
        };
        let all = Vec::from_iter((0..instances.len()).filter_map(instance));
        let boxes = Vec::from_iter(meshes.iter().map(|mesh| mesh.geometry.bounds()));
        let extent = |index: usize| {
            let Instance { placement, mesh, .. } = &all[index];
            let bounds = boxes[*mesh as usize].expect("it has triangles");
            let (middle, half) =
                (placement.point(bounds.center().into()), placement.linear().abs() * Vec3A::from(0.5 * bounds.size()));
            let reach = half + 1e-6 * (half + middle.abs());
            Extent(middle - reach, middle + reach)
        };
        let whole = (0..all.len()).map(extent).fold(Extent::EMPTY, Extent::join);
        let tree = Tree::new(all.len(), extent, progress)?;
        let area = |own: &Instance| {
            meshes[own.mesh as usize].area() * own.placement.scale.as_dvec3().element_product().abs().powf(2.0 / 3.0)
        };
        let running = all.iter().scan(0.0, |sum, own| {
            *sum += area(own);
            Some(*sum)
        });
        let areas = [0.0].into_iter().chain(running).collect();
        Ok((Self { all, tree, areas }, whole))
    }
}

impl Shape {
    pub fn new(object: &Object, progress: Progress<'_>) -> Result<Self> {
        let Some(instances) = &object.instances else {
            let mesh = Mesh::new(&object.geometry, object.smooth_angle, progress)?;
            let walked = if let Shading::RandomWalk { medium, .. } = &object.shading { Some(medium) } else { None };
            let clearance =
                walked.map(|medium| Clearance::new(&mesh, medium.longest_free_path(), progress)).transpose()?;
            let extent =
                Extent::of(object.geometry.bounds().into_iter().flat_map(|own| [own.min.into(), own.max.into()]));
            return Ok(Self { meshes: vec![mesh], copies: None, extent, clearance });
        };
        let meshes: Vec<Mesh> = instances
            .prototypes()
            .par_iter()
            .map(|own| Mesh::new(own, object.smooth_angle, progress))
            .collect::<Result<_>>()?;
        let (copies, extent) = Copies::new(instances, &meshes, progress)?;
        Ok(Self { meshes, copies: Some(copies), extent, clearance: None })
    }

    /// `None` for instances.
    pub fn only_mesh(&self) -> Option<&Mesh> {
        self.meshes.first().filter(|_| self.copies.is_none())
    }

    #[inline]
    pub fn part(&self, copy: u32) -> Part<'_> {
        let instance = self.copies.as_ref().map(|copies| &copies.all[copy as usize]);
        Part {
            mesh: &self.meshes[instance.map_or(0, |own| own.mesh as usize)],
            placement: instance.map(|own| &own.placement),
        }
    }

    #[inline]
    pub fn surface(&self, hit: &Hit, side: Vec3A) -> Surface {
        self.part(hit.copy).surface(hit, side)
    }

    #[inline]
    pub fn color(&self, object: &Object, hit: &Hit) -> Vec3A {
        let Some(instance) = self.copies.as_ref().map(|copies| &copies.all[hit.copy as usize]) else {
            return object.paints[0].at(&self.meshes[0], hit);
        };
        let own = object.paints[instance.mesh as usize].at(&self.meshes[instance.mesh as usize], hit);
        (own * Vec3A::from(object.tints.get(instance.point as usize).0)).max(Vec3A::ZERO)
    }

    #[inline]
    pub fn nearest(&self, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        let Some(Copies { tree, .. }) = &self.copies else { return self.meshes[0].bvh.nearest(ray, near, far) };
        let mut best = None;
        tree.along(tree.root()?, ray, near, far, |leaf, mut far| {
            for copy in tree.items_of(leaf) {
                let part = self.part(copy);
                if let Some(hit) = part.mesh.bvh.nearest(&part.own(ray), near, far) {
                    (best, far) = (Some(Hit { copy, ..hit }), hit.distance);
                }
            }
            Some(far)
        });
        best
    }

    #[inline]
    pub fn blocks(&self, ray: &Ray, far: f32) -> bool {
        let Some(Copies { tree, .. }) = &self.copies else { return self.meshes[0].bvh.blocks(ray, far) };
        tree.any_along(ray, far, |copy| self.part(copy).blocks(ray, far))
    }

    pub fn crossings(&self, ray: Ray, far: f32) -> impl Iterator<Item = Hit> {
        // An edge is hit on both of its triangles.
        let next = move |last: &Hit| self.nearest(&ray, last.distance * (1.0 + 1e-5), far);
        std::iter::successors(self.nearest(&ray, 0.0, far), next).take(MOST_LAYERS)
    }

    pub fn area(&self) -> f64 {
        self.copies.as_ref().map_or_else(|| self.meshes[0].area(), |copies| copies.areas[copies.all.len()])
    }

    /// The point that lies a share of the way through the area. Of copies, `within` is the share of the way through that copy.
    pub fn point_at(&self, share: f64, across: f32, within: f64) -> Hit {
        let Some(Copies { all, areas, .. }) = &self.copies else { return self.meshes[0].point_at(share, across) };
        let copy = (areas.partition_point(|&before| before <= share * self.area()).clamp(1, all.len()) - 1) as u32;
        Hit { copy, ..self.part(copy).mesh.point_at(within, across) }
    }

    /// One over the density with which [`Self::point_at`] picks a place, seen from a direction.
    pub fn area_facing(&self, hit: &Hit, direction: Vec3A) -> f64 {
        let part = self.part(hit.copy);
        // In the mesh's own space, a face's area towards the ray is the scene's, divided by the change of volume.
        let facing =
            part.mesh.flat_normal(hit.triangle).dot(part.own(&Ray { origin: Vec3A::ZERO, direction }).direction).abs();
        self.area()
            * f64::from(facing)
            * part.placement.map_or(1.0, |own| own.scale.as_dvec3().element_product().abs().cbrt())
    }
}
