//! Volumetric path tracing inside a mesh, with isotropic scattering and a smooth boundary.
//!
//! No path through a smooth boundary could find a small light. So a walk that has scattered takes, where it gets out, the
//! light that the boundary lets in there. Under an even sky that is exact.

use std::sync::LazyLock;

use glam::{DVec3, Vec3A, Vec4};
use senrin_core::random::Random;

use super::bvh::Ray;
use super::camera_path::Spot;
use super::lobe::{Diffuse, fresnel, refracted};
use super::mesh::{Inside, Surface};
use super::sampler::{Sampler, around};
use super::world::World;
use crate::material::Medium;

const MOST_STEPS: u32 = 1 << 14;
/// The share of absorption that ends walks. The rest dims them, which is less noisy and takes longer.
const ENDING_SHARE: f32 = 0.4;
/// In free paths: how far a leap stays from the surface, where the flow is not yet diffusion, and the shortest worth making.
const LEAP_MARGIN: f32 = 3.0;
const SHORTEST_LEAP: f32 = 1.5;

/// Evenly spread, and far quicker than a sine and a cosine at each step.
static DIRECTIONS: LazyLock<[Vec3A; 1024]> = LazyLock::new(|| {
    let direction =
        |i: usize| around(Vec3A::Z, 1.0 - (i as f32 + 0.5) / 512.0, (i as f64 * 0.618_033_988_749_895).fract() as f32);
    std::array::from_fn(|i| if i < 512 { direction(i) } else { -direction(i - 512) })
});

/// All that the chance of a path depends on, in any channel.
#[derive(Default)]
struct Path {
    events: u32,
    length: f64,
    /// The logarithm of what absorption has taken.
    loss: Vec3A,
}

enum End {
    Absorbed,
    /// With the way that it was going.
    Out(Surface, Vec3A),
    /// It left through a hole, or is too long to follow.
    Lost,
}

impl World {
    /// One walk for each channel. Each counts for the others too, as far as it was likely for them.
    pub(super) fn random_walk(&self, spot: &Spot, medium: &Medium, most_events: u32, sampler: &mut Sampler) -> Vec3A {
        let mut sum = Vec3A::ZERO;
        for channel in 0..3 {
            let (mut sampler, mut path) = (sampler.fork(), Path::default());
            let (exit, heading) =
                match self.walk(spot, medium, channel, most_events, &mut path, sampler.draw(), sampler.random()) {
                    End::Absorbed => continue,
                    End::Out(exit, heading) => (exit, heading),
                    End::Lost => (spot.surface, spot.viewer),
                };
            let light = if path.events == 0 {
                let ray = exit.outward(refracted(heading, -exit.normal, 1.0 / medium.ior));
                self.incoming(&ray, f32::INFINITY, self.bounces, &mut sampler)
            } else {
                let lobe = Diffuse { normal: exit.normal, ior: medium.ior };
                self.gathered(&exit, &lobe, self.bounces, &mut sampler) / medium.mean_transmission
            };
            sum += light * path.weight(medium);
        }
        sum
    }

    #[expect(clippy::too_many_arguments)]
    fn walk(
        &self,
        spot: &Spot,
        medium: &Medium,
        channel: usize,
        most_events: u32,
        path: &mut Path,
        first: Vec4,
        mut random: Random,
    ) -> End {
        let shape = &self.bodies[spot.body].shape;
        let (mesh, clearance) = (&shape.mesh, shape.clearance.as_ref().expect("a walked shape has it"));
        let (free_path, longest, directions) =
            (1.0 / medium.extinction[channel], medium.longest_free_path(), &*DIRECTIONS);
        let (mut inside, most_loss) = (Inside::through(&spot.surface), -(1.0 - first.x).ln() / ENDING_SHARE);
        let mut ray = spot.surface.inward(refracted(-spot.viewer, spot.surface.normal, medium.ior));
        let (mut length, mut is_clear) = (-(1.0 - first.y).ln() * free_path, false);
        for _ in 0..MOST_STEPS {
            let bits = random.bits();
            let unit = |shift: u32| (((bits >> shift) & 0xf_ffff) as f32 + 0.5) / (1 << 20) as f32;
            let next_length = -unit(0).ln() * free_path;
            if let Some(hit) = (!is_clear).then(|| mesh.way_out(ray, length, &mut inside)).flatten() {
                path.length += f64::from(hit.distance);
                let exit = mesh.surface(&hit, ray.direction).facing(ray.direction);
                if unit(20) >= fresnel(exit.normal.dot(ray.direction), 1.0 / medium.ior) {
                    return End::Out(exit, ray.direction);
                }
                (ray, length) = (exit.inward(ray.direction.reflect(exit.normal)), next_length);
                continue;
            }
            (path.events, path.length, path.loss) =
                (path.events + 1, path.length + f64::from(length), path.loss + medium.loss_per_event);
            let mut origin = ray.at(length);
            let mut room = clearance.round(origin);
            while room.radius > (LEAP_MARGIN + SHORTEST_LEAP) * longest
                && most_events == u32::MAX
                && path.loss[channel] <= most_loss
            {
                if clearance.has_lost(&room) {
                    return End::Lost;
                }
                let radius = room.radius - LEAP_MARGIN * longest;
                path.loss += medium.loss_across_ball(radius);
                origin += directions[random.bits() as usize % directions.len()] * radius;
                room = clearance.round(origin);
            }
            if path.loss[channel] > most_loss || path.events > most_events {
                return End::Absorbed;
            }
            let direction = if path.events == 1 {
                around(ray.direction, 2.0 * first.z - 1.0, first.w)
            } else {
                directions[(bits >> 54) as usize]
            };
            (ray, length, is_clear) = (Ray { origin, direction }, next_length, room.holds(direction, next_length));
        }
        End::Lost
    }
}

impl Path {
    /// Its light in each channel, over the sum of the three channels' chances of walking it: the balance heuristic.
    fn weight(&self, medium: &Medium) -> Vec3A {
        let chance: DVec3 = medium.log_extinction * f64::from(self.events) - medium.extinction.as_dvec3() * self.length;
        let walked = chance - self.loss.as_dvec3() * f64::from(ENDING_SHARE);
        let relative = |logarithm: DVec3| (logarithm - walked.max_element()).as_vec3a().exp();
        relative(chance - self.loss.as_dvec3()) / relative(walked).element_sum()
    }
}
