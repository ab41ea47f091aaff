//! The classic shader for art direction, which gathers the far side's light by brute force.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3A;

use super::camera_path::{Passes, Spot};
use super::mesh::{Inside, Surface};
use super::sampler::{Sampler, around};
use super::world::World;
use crate::material::Gather;
use senrin_space::{Hit, Ray};

impl World {
    pub(super) fn gather(&self, spot: &Spot, gather: &Gather, sampler: &mut Sampler) -> Passes {
        let (body, surface) = (&self.bodies[spot.body], &spot.surface);
        let matte = |diffuse: Vec3A| gather.ka * self.ambient + gather.kd * diffuse;
        let [diffuse, highlight] =
            self.classic_light(surface, Some((spot.viewer, gather.roughness)), &mut sampler.fork());
        let beneath = |mut sampler: Sampler| {
            let numbers = sampler.draw();
            let ray = surface.inward(around(-surface.normal, numbers.x, numbers.y));
            let hit = body.shape.part(spot.copy).way_out(None, ray, f32::MAX, &mut Inside::through(surface))?;
            let hit = Hit { copy: spot.copy, ..hit };
            let left = Some((-gather.extinction * hit.distance).exp()).filter(|left| left.max_element() > 1e-5)?;
            let far_side = body.shape.surface(&hit, ray.direction);
            let diffuse =
                if gather.kd > 0.0 { self.classic_light(&far_side, None, &mut sampler)[0] } else { Vec3A::ZERO };
            Some(left * matte(diffuse) * body.color(&hit))
        };
        let rays = if gather.ksub > 0.0 { gather.samples } else { 0 };
        let mean = sampler.parts(rays).filter_map(beneath).sum::<Vec3A>() / gather.samples as f32;
        [matte(diffuse) * spot.color, gather.ks * highlight, gather.ksub * spot.color * mean]
    }

    /// The diffuse light from all but the sky, and the highlight for a viewer and a roughness.
    fn classic_light(&self, surface: &Surface, gloss: Option<(Vec3A, f32)>, sampler: &mut Sampler) -> [Vec3A; 2] {
        let mut sums = [Vec3A::ZERO; 2];
        for light in self.lights.iter().filter(|light| !light.is_sky()) {
            let Some(arrival) = light.sample(surface.lifted, sampler) else { continue };
            let cosine = arrival.direction.dot(surface.normal);
            if cosine > 0.0 {
                let ray = Ray { origin: surface.lifted, direction: arrival.direction };
                let light = arrival.light * FRAC_1_PI * self.visibility(&ray, arrival.distance);
                let highlight = gloss.map_or(0.0, |(viewer, roughness)| {
                    let peak = (arrival.direction + viewer).normalize_or_zero().dot(surface.normal).clamp(0.0, 1.0);
                    // It fades into the shadow, where the classic one is cut off.
                    peak.powf(8.0 / roughness.max(1e-3)) * (8.0 * cosine).min(1.0)
                });
                sums = [sums[0] + light * cosine, sums[1] + light * highlight];
            }
        }
        sums
    }
}
