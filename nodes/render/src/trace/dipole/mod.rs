//! Diffusion and single scattering, after Jensen, Marschner, Levoy and Hanrahan, "A Practical Model for Subsurface
//! Light Transport", 2001.

mod cache;
mod tree;

use std::f32::consts::PI;

pub use cache::Cache;
use glam::Vec3A;

use senrin_space::Ray;

use super::form::Inside;
use super::shade::Spot;
use super::world::Tracer;
use crate::lobe::{Diffuse, fresnel, refracted, refracted_cosine};
use crate::material::{Dial, Medium};
use crate::sampler::Sampler;

/// In free paths. A grazing way to a light is far longer than the refracted one that it stands for.
const FARTHEST_LIGHT: f32 = 60.0;

/// The cache's answer for an earlier sample of the same pixel. It is smooth, so near samples share it.
#[derive(Clone, Copy)]
pub struct Recent {
    body: usize,
    position: Vec3A,
    far: cache::Far,
}

impl Tracer<'_> {
    /// `is_varied` says that the medium is not the one that the cache was made for.
    pub(super) fn dipole(&self, spot: &Spot<'_>, medium: &Medium, is_varied: bool, sampler: &mut Sampler) -> Vec3A {
        let (surface, mut light) = (&spot.surface, Vec3A::ZERO);
        let [diffusion, single] = [Dial::Diffusion, Dial::SingleScattering].map(|dial| spot.place.number(dial));
        if diffusion > 0.0 {
            let (far, lobe) =
                (self.far_light(spot, medium, is_varied), Diffuse { normal: surface.normal, ior: medium.ior });
            let local = self.gathered(surface, &lobe, self.world.bounces, &mut sampler.fork());
            light += diffusion * (far.light + far.local_share * local);
        }
        if single > 0.0 {
            light += single * self.single_scattering(spot, medium, sampler);
        }
        light
    }

    fn far_light(&self, spot: &Spot<'_>, medium: &Medium, is_varied: bool) -> cache::Far {
        let Some(cache) = self.world.cache(spot.body) else { return cache::Far::none(medium) };
        // The cache is made with the object at rest.
        let position = match self.posed(spot.body).motion {
            Some(_) => self.world.bodies[spot.body].shape.at_rest().position(&spot.place.hit),
            None => spot.surface.position,
        };
        let is_near = |old: &Recent| old.body == spot.body && old.position.distance(position) < 0.7 * cache.spacing;
        let far = || if is_varied { cache.at_with(position, medium) } else { cache.at(position) };
        let recent =
            self.recent.get().filter(is_near).unwrap_or_else(|| Recent { body: spot.body, position, far: far() });
        self.recent.set(Some(recent));
        recent.far
    }

    fn single_scattering(&self, spot: &Spot<'_>, medium: &Medium, sampler: &mut Sampler) -> Vec3A {
        let (part, extinction, numbers) =
            (self.posed(spot.body).part(spot.place.hit.copy), medium.extinction, sampler.draw());
        let ray = spot.surface.inward(refracted(-spot.viewer, spot.surface.normal, medium.ior / spot.media.ior()));
        let depth = -(1.0 - (3.0 * numbers.x).fract()).ln() / extinction[((3.0 * numbers.x) as usize).min(2)];
        let mut inside = Inside::through(&spot.surface);
        if part.way_out(None, ray, depth, &mut inside).is_some() {
            return Vec3A::ZERO;
        }
        let chance = extinction * (-extinction * depth).exp();
        let (origin, mut sum) = (ray.at(depth), Vec3A::ZERO);
        self.arrivals(
            [origin, Vec3A::ZERO],
            |_| true,
            sampler,
            |arrival, sampler| {
                let (direction, far) =
                    (arrival.direction, arrival.distance.min(FARTHEST_LIGHT * medium.longest_free_path()));
                let Some(hit) = part.way_out(None, Ray { origin, direction }, far, &mut { inside }) else { return };
                let entry = part.surface(&hit, direction);
                let outside = entry.normal.dot(direction);
                let Some(within) = refracted_cosine(outside, medium.ior).filter(|_| outside > 0.0) else { return };
                // The straight way is bent as a flat surface would bend it, which also spreads the beam.
                let path = hit.distance * entry.flat_normal.dot(direction) / within;
                let left = (-extinction * path).exp() * ((1.0 - fresnel(outside, medium.ior)) * outside / within);
                if left.max_element() > 1e-5 {
                    let onward = Ray { origin: entry.lifted, direction };
                    sum += arrival.light
                        * left
                        * self.shadow(&onward, arrival.distance - hit.distance, true, sampler).left;
                }
            },
        );
        sum * medium.albedo * chance * (3.0 / (chance.element_sum() * 4.0 * PI * medium.ior * medium.ior))
    }
}
