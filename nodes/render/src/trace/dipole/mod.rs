//! Diffusion and single scattering, after Jensen, Marschner, Levoy and Hanrahan, "A Practical Model for Subsurface
//! Light Transport", 2001.

mod cache;
mod tree;

use std::f32::consts::PI;

pub use cache::Cache;
use glam::Vec3A;

use super::camera_path::Spot;
use super::lobe::{Diffuse, fresnel, refracted, refracted_cosine};
use super::mesh::Inside;
use super::sampler::Sampler;
use super::world::World;
use crate::material::{Dipole, Medium};
use senrin_space::Ray;

/// In free paths. A grazing way to a light is far longer than the refracted one that it stands for.
const FARTHEST_LIGHT: f32 = 60.0;

/// The cache's answer for an earlier sample of the same pixel. It is smooth, so near samples share it.
#[derive(Clone, Copy)]
pub struct Recent {
    body: usize,
    position: Vec3A,
    far: cache::Far,
}

impl World {
    pub(super) fn dipole(
        &self,
        spot: &Spot,
        medium: &Medium,
        dipole: &Dipole,
        sampler: &mut Sampler,
        recent: &mut Option<Recent>,
    ) -> Vec3A {
        let (surface, mut light) = (&spot.surface, Vec3A::ZERO);
        if dipole.diffusion > 0.0 {
            let far = self.cache(spot.body).map_or(cache::Far::none(medium), |cache| {
                let is_near = |old: &Recent| {
                    old.body == spot.body && old.position.distance(surface.position) < 0.7 * cache.spacing
                };
                let fresh = || Recent { body: spot.body, position: surface.position, far: cache.at(surface.position) };
                recent.insert(recent.filter(is_near).unwrap_or_else(fresh)).far
            });
            let lobe = Diffuse { normal: surface.normal, ior: medium.ior };
            light += dipole.diffusion
                * (far.light + far.local_share * self.gathered(surface, &lobe, self.bounces, &mut sampler.fork()));
        }
        if dipole.single_scattering > 0.0 {
            light += dipole.single_scattering * self.single_scattering(spot, medium, sampler);
        }
        light
    }

    fn single_scattering(&self, spot: &Spot, medium: &Medium, sampler: &mut Sampler) -> Vec3A {
        let (mesh, extinction, numbers) =
            (self.bodies[spot.body].shape.part(spot.copy), medium.extinction, sampler.draw());
        let ray = spot.surface.inward(refracted(-spot.viewer, spot.surface.normal, medium.ior));
        let depth = -(1.0 - (3.0 * numbers.x).fract()).ln() / extinction[((3.0 * numbers.x) as usize).min(2)];
        let mut inside = Inside::through(&spot.surface);
        if mesh.way_out(None, ray, depth, &mut inside).is_some() {
            return Vec3A::ZERO;
        }
        let chance = extinction * (-extinction * depth).exp();
        let (origin, mut sum) = (ray.at(depth), Vec3A::ZERO);
        for light in &self.lights {
            let Some(arrival) = light.sample(origin, sampler) else { continue };
            let far = arrival.distance.min(FARTHEST_LIGHT * medium.longest_free_path());
            let Some(hit) = mesh.way_out(None, Ray { origin, direction: arrival.direction }, far, &mut { inside })
            else {
                continue;
            };
            let entry = mesh.surface(&hit, arrival.direction);
            let outside = entry.normal.dot(arrival.direction);
            let Some(within) = refracted_cosine(outside, medium.ior).filter(|_| outside > 0.0) else { continue };
            // The straight way is bent as a flat surface would bend it, which also spreads the beam.
            let path = hit.distance * entry.flat_normal.dot(arrival.direction) / within;
            let left = (-extinction * path).exp() * ((1.0 - fresnel(outside, medium.ior)) * outside / within);
            if left.max_element() > 1e-5 {
                let onward = Ray { origin: entry.lifted, direction: arrival.direction };
                sum += arrival.light * left * self.visibility(&onward, arrival.distance - hit.distance);
            }
        }
        sum * medium.albedo * chance * (3.0 / (chance.element_sum() * 4.0 * PI * medium.ior * medium.ior))
    }
}
