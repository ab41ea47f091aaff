//! The light that reaches a point: from the lights, and from other surfaces, which count as matte.

use glam::{Vec3A, Vec4Swizzles};

use super::lobe::{Diffuse, Lobe};
use super::mesh::Surface;
use super::sampler::Sampler;
use super::world::{Met, World};
use senrin_space::Ray;

/// The power heuristic's share for the way that has density `own` (Veach, 1997).
#[inline]
fn share(own: f32, other: f32) -> f32 {
    if other == 0.0 || own == f32::INFINITY { 1.0 } else { 1.0 / (1.0 + (other / own).powi(2)) }
}

impl World {
    /// The radiance that a lobe gathers.
    pub(super) fn gathered(&self, surface: &Surface, lobe: &impl Lobe, bounces: u32, sampler: &mut Sampler) -> Vec3A {
        let [direct, _] = self.direct(surface, lobe, sampler);
        let Some((ray, weight, density)) = sampled(surface, lobe, sampler) else { return direct };
        direct + weight * self.incoming(&ray, density, bounces, &mut sampler.fork())
    }

    /// The light on the ground, with the objects' shadows and without them.
    pub(super) fn on_ground(&self, surface: &Surface, sampler: &mut Sampler) -> [Vec3A; 2] {
        let lobe = Diffuse::lambert(surface.normal);
        let [lit, open] = self.direct(surface, &lobe, sampler);
        let Some((ray, _, density)) = sampled(surface, &lobe, sampler) else { return [lit, open] };
        [lit + self.incoming(&ray, density, 0, sampler), open + self.lights_along(&ray, f32::INFINITY, density)]
    }

    /// One sample of each light, shadowed and not.
    #[inline]
    fn direct(&self, surface: &Surface, lobe: &impl Lobe, sampler: &mut Sampler) -> [Vec3A; 2] {
        let mut sums = [Vec3A::ZERO; 2];
        for light in self.lights.iter().filter(|light| !light.is_even()) {
            let Some(arrival) = light.sample(surface.lifted, sampler) else { continue };
            let (weight, density) = lobe.weigh(arrival.direction);
            if weight > 0.0 {
                let light = arrival.light * weight * share(arrival.density, density);
                sums[0] += light
                    * self.visibility(&Ray { origin: surface.lifted, direction: arrival.direction }, arrival.distance);
                sums[1] += light;
            }
        }
        sums
    }

    #[inline]
    fn lights_along(&self, ray: &Ray, far: f32, density: f32) -> Vec3A {
        let seen = self.lights.iter().filter_map(|light| Some((light.is_even(), light.along(ray, far)?)));
        seen.map(|(is_even, (radiance, its_density))| {
            radiance * if is_even { 1.0 } else { share(density, its_density) }
        })
        .sum()
    }

    /// The radiance along a ray that was picked with `density`, less the share of it that sampling the lights finds.
    pub(super) fn incoming(&self, ray: &Ray, density: f32, bounces: u32, sampler: &mut Sampler) -> Vec3A {
        let met = self.meet(ray, false);
        let far = met.map_or(f32::INFINITY, |met| met.distance());
        let bounced = met.filter(|_| bounces > 0).map_or(Vec3A::ZERO, |met| self.matte(ray, met, bounces - 1, sampler));
        let radiance = self.lights_along(ray, far, density) + bounced;
        if radiance == Vec3A::ZERO { radiance } else { radiance * self.through_glass(ray, far.min(f32::MAX)) }
    }

    pub(super) fn matte(&self, ray: &Ray, met: Met, bounces: u32, sampler: &mut Sampler) -> Vec3A {
        let (surface, albedo) = match met {
            Met::Ground(distance) => {
                (self.ground_at(ray, distance), self.ground.map_or(Vec3A::ZERO, |ground| ground.color))
            }
            Met::Body(index, hit) => {
                let body = &self.bodies[index];
                (body.shape.surface(&hit, -ray.direction), body.object.shading.albedo(body.color(&hit)))
            }
        };
        if albedo == Vec3A::ZERO {
            albedo
        } else {
            albedo * self.gathered(&surface, &Diffuse::lambert(surface.normal), bounces, sampler)
        }
    }
}

/// A ray, its weight and its density.
#[inline]
fn sampled(surface: &Surface, lobe: &impl Lobe, sampler: &mut Sampler) -> Option<(Ray, f32, f32)> {
    let direction = lobe.sample(sampler.draw().xy());
    let (weight, density) = lobe.weigh(direction);
    (weight > 0.0).then(|| (Ray { origin: surface.lifted, ..surface.outward(direction) }, weight / density, density))
}
