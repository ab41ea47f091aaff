//! The classic shader for art direction, which gathers the far side's light by brute force.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3A;
use senrin_space::Ray;

use super::form::{Hit, Inside};
use super::lamps::Lamp;
use super::shade::{Passes, Spot};
use super::surface::Surface;
use super::world::Tracer;
use crate::material::Dial;
use crate::sampler::{Sampler, around};

impl Tracer<'_> {
    pub(super) fn gather(&self, spot: &Spot<'_>, samples: u32, sampler: &mut Sampler) -> Passes {
        let (body, surface, copy) = (&self.world.bodies[spot.body], &spot.surface, spot.place.hit.copy);
        let [ka, kd, ks, ksub, roughness] =
            [Dial::Ka, Dial::Kd, Dial::Ks, Dial::Ksub, Dial::Roughness].map(|dial| spot.place.number(dial));
        let (part, extinction) = (self.posed(spot.body).part(copy), spot.place.vector(Dial::Extinction));
        let matte = |diffuse: Vec3A| ka * self.world.ambient + kd * diffuse;
        let [diffuse, highlight] = self.classic_light(surface, Some((spot.viewer, roughness)), &mut sampler.fork());
        let beneath = |mut sampler: Sampler| {
            let numbers = sampler.draw();
            let ray = surface.inward(around(-surface.normal, numbers.x, numbers.y));
            let hit = Hit { copy, ..part.way_out(None, ray, f32::MAX, &mut Inside::through(surface))? };
            let left = Some((-extinction * hit.distance).exp()).filter(|left| left.max_element() > 1e-5)?;
            let far_side = part.surface(&hit, ray.direction);
            let diffuse = if kd > 0.0 { self.classic_light(&far_side, None, &mut sampler)[0] } else { Vec3A::ZERO };
            Some(left * matte(diffuse) * body.place(&hit).color())
        };
        let rays = if ksub > 0.0 { samples } else { 0 };
        let mean = sampler.parts(rays).filter_map(beneath).sum::<Vec3A>() / samples as f32;
        [matte(diffuse) * spot.color, ks * highlight, ksub * spot.color * mean]
    }

    /// The diffuse light from all but the sky, and the highlight for a viewer and a roughness.
    fn classic_light(&self, surface: &Surface, gloss: Option<(Vec3A, f32)>, sampler: &mut Sampler) -> [Vec3A; 2] {
        let (mut sums, is_wanted) = ([Vec3A::ZERO; 2], |lamp: &Lamp| lamp.light().is_none_or(|own| !own.is_sky()));
        self.arrivals([surface.lifted, surface.normal], is_wanted, sampler, |arrival, sampler| {
            let cosine = arrival.direction.dot(surface.normal);
            if cosine > 0.0 {
                let ray = Ray { origin: surface.lifted, direction: arrival.direction };
                let light = arrival.light * FRAC_1_PI * self.shadow(&ray, arrival.distance, true, sampler).left;
                let highlight = gloss.map_or(0.0, |(viewer, roughness)| {
                    let peak = (arrival.direction + viewer).normalize_or_zero().dot(surface.normal).clamp(0.0, 1.0);
                    // It fades into the shadow, where the classic one is cut off.
                    peak.powf(8.0 / roughness.max(1e-3)) * (8.0 * cosine).min(1.0)
                });
                sums = [sums[0] + light * cosine, sums[1] + light * highlight];
            }
        });
        sums
    }
}
