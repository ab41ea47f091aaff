//! A random walk that reaches the wall of the glass that holds it. A thick wall carries light some way before it lets it
//! out or hands it back.

use glam::Vec3A;
use senrin_core::random::Random;
use senrin_space::Ray;

use super::lamps::Lamp;
use super::lighting::Onward;
use super::path::{Path, Purpose};
use super::surface::Surface;
use super::world::{Met, Struck, Tracer};
use crate::lobe::{Diffuse, Lobe, fresnel, refracted};
use crate::material::{Dial, Medium};
use crate::sampler::Sampler;

/// A path that is turned back more often than this is caught in the wall, and is let out where it went in.
const MOST_BOUNCES: usize = 12;

pub(super) enum Crossing {
    /// Into the air, from this side of the glass, along this ray.
    Leaves(Surface, Ray),
    /// Back through this side of the walk's own mesh, in this direction.
    Returns(Surface, Vec3A),
}

impl Tracer<'_> {
    /// For a walk in `own` body, of index `ior`, at its `exit`. `None` if there is no glass just outside.
    pub(super) fn through_wall(
        &self,
        own: usize,
        (exit, heading): (&Surface, Vec3A),
        ior: f32,
        random: &mut Random,
    ) -> Option<Crossing> {
        let (glass, wall_ior) = self.glass_round(&exit.outward(heading))?;
        if random.unit() < fresnel(exit.normal.dot(heading), wall_ior / ior) {
            return Some(Crossing::Returns(*exit, heading.reflect(exit.normal)));
        }
        let mut ray = exit.outward(refracted(heading, -exit.normal, wall_ior / ior));
        for _ in 0..MOST_BOUNCES {
            let Some((body, hit)) = self.next_face(&ray).filter(|(body, _)| [own, glass].contains(body)) else { break };
            let side = self.posed(body).part(hit.copy).surface(&hit, -ray.direction).facing(-ray.direction);
            let ratio = if body == own { ior } else { 1.0 } / wall_ior;
            if random.unit() < fresnel(-side.normal.dot(ray.direction), ratio) {
                ray = side.outward(ray.direction.reflect(side.normal));
            } else if body == own {
                return Some(Crossing::Returns(side, refracted(ray.direction, side.normal, ratio)));
            } else {
                return Some(Crossing::Leaves(
                    side.other_side(),
                    side.inward(refracted(ray.direction, side.normal, ratio)),
                ));
            }
        }
        Some(Crossing::Leaves(*exit, exit.outward(heading)))
    }

    /// As in any shadow of glass, a large light is found by the true path, and a small one as if the glass were matte.
    pub(super) fn light_outside(&self, exit: &Surface, ray: Ray, medium: &Medium, sampler: &mut Sampler) -> Vec3A {
        let (lobe, mut light) = (Diffuse { normal: exit.normal, ior: medium.ior }, Vec3A::ZERO);
        let is_wanted = |lamp: &Lamp| lamp.light().is_none_or(|own| !own.is_even());
        self.arrivals([exit.lifted, exit.normal], is_wanted, sampler, |arrival, sampler| {
            let weight = lobe.weigh(arrival.direction).0 * (1.0 - self.caustic_share(arrival.density));
            if weight > 0.0 {
                let to_light = Ray { origin: exit.lifted, direction: arrival.direction };
                let left = self.shadow(&to_light, arrival.distance, true, sampler).left;
                light += arrival.light * left * (weight / medium.mean_transmission);
            }
        });
        let path = &mut Path { has_turned: true, chance: 0.0, ..Path::new(ray, Purpose::Lighting, f32::INFINITY) };
        light + self.follow(path, Onward::Matte { bounces: self.world.bounces }, &mut sampler.fork())
    }

    fn next_face(&self, ray: &Ray) -> Option<Struck> {
        if let Met::Body(struck, _) = self.meet(ray, [0.0, f32::MAX], false) { Some(struck) } else { None }
    }

    /// The body of glass that a ray starts in, and its index.
    fn glass_round(&self, ray: &Ray) -> Option<(usize, f32)> {
        let (index, hit) = self.next_face(ray).filter(|(index, _)| self.world.bodies[*index].object.is_glass())?;
        let part = self.posed(index).part(hit.copy);
        let is_inside = part.form.is_closed && part.surface(&hit, -ray.direction).is_front != part.form.faces_out;
        is_inside.then(|| (index, self.world.bodies[index].place(&hit).number(Dial::Ior)))
    }
}
