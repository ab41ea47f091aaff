//! Volumetric path tracing inside a mesh, with isotropic scattering and a smooth boundary.
//!
//! No path through a smooth boundary could find a small light. So a walk that has scattered takes, where it gets out, the
//! light that the boundary lets in there. Under an even sky that is exact.

use std::sync::LazyLock;

use glam::{DVec3, Vec3A, Vec4};
use senrin_core::random::Random;

use super::camera_path::Spot;
use super::clearance::Room;
use super::lobe::{Diffuse, fresnel, refracted};
use super::mesh::{Inside, Surface};
use super::sampler::{Sampler, around};
use super::world::World;
use crate::material::Medium;
use senrin_space::Ray;

const MOST_STEPS: u32 = 1 << 14;
/// The share of its hardship that may end a walk. The rest dims it, which is less noisy and takes longer.
const ENDING_SHARE: f32 = 0.3;
/// In free paths: how far a leap stays from the surface, where the flow is not yet diffusion, and the shortest worth making.
const LEAP_MARGIN: f32 = 2.5;
const SHORTEST_LEAP: f32 = 1.5;

/// Evenly spread, and far quicker than a sine and a cosine at each step.
static DIRECTIONS: LazyLock<[Vec3A; 1024]> = LazyLock::new(|| {
    let direction =
        |i: usize| around(Vec3A::Z, 1.0 - (i as f32 + 0.5) / 512.0, (i as f64 * 0.618_033_988_749_895).fract() as f32);
    std::array::from_fn(|i| if i < 512 { direction(i) } else { -direction(i - 512) })
});

/// The mean free path of each of 1,024 strata of equal chance: far quicker than a logarithm at each step.
static LENGTHS: LazyLock<[f32; 1024]> = LazyLock::new(|| {
    let integral = |stratum: usize| {
        Some(1.0 - stratum as f64 / 1024.0).filter(|left| *left > 0.0).map_or(0.0, |left| left * (1.0 - left.ln()))
    };
    std::array::from_fn(|stratum| (1024.0 * (integral(stratum) - integral(stratum + 1))) as f32)
});

/// All that the chance of a path depends on, in any channel.
#[derive(Default)]
struct Path {
    events: u32,
    length: f64,
    /// The logarithm of what absorption has taken.
    loss: Vec3A,
    /// The most that the loss has been, counting what the way back to the surface would add.
    hardship: Vec3A,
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
        let (mesh, clearance) = (shape.part(spot.copy), shape.clearance.as_ref());
        let (free_path, longest, directions) =
            (1.0 / medium.extinction[channel], medium.longest_free_path(), &*DIRECTIONS);
        let (mut inside, endurance) = (Inside::through(&spot.surface), -(1.0 - first.x).ln() / ENDING_SHARE);
        let mut ray = spot.surface.inward(refracted(-spot.viewer, spot.surface.normal, medium.ior));
        let (mut length, mut room, lengths) = (-(1.0 - first.y).ln() * free_path, Room::NONE, &*LENGTHS);
        for _ in 0..MOST_STEPS {
            let (bits, mut end) = (random.bits(), ray.at(length));
            let next_length = lengths[bits as usize % lengths.len()] * free_path;
            // `room` holds the start of the step, or is none.
            if !room.holds(end) {
                // An instance has no map of its inside, so each of its steps is tested.
                room = clearance.map_or(Room::NONE, |clearance| clearance.round(end));
                let mut radius = if clearance.is_some() { room.radius_at(end) } else { 0.0 };
                let start = || clearance?.shortcut(mesh.mesh, ray.origin, end);
                if !(radius > 0.0 && room.holds(ray.origin))
                    && let Some(hit) = mesh.way_out(start(), ray, length, &mut inside)
                {
                    path.length += f64::from(hit.distance);
                    let exit = mesh.surface(&hit, ray.direction).facing(ray.direction);
                    if random.unit() >= fresnel(exit.normal.dot(ray.direction), 1.0 / medium.ior) {
                        return End::Out(exit, ray.direction);
                    }
                    (ray, length, room) = (exit.inward(ray.direction.reflect(exit.normal)), next_length, Room::NONE);
                    continue;
                }
                while let Some(clearance) = clearance {
                    path.hardship = path.hardship.max(path.loss + medium.decay * radius.max(0.0));
                    if path.hardship[channel] > endurance {
                        return End::Absorbed;
                    } else if clearance.has_lost(radius) && radius > longest * SHORTEST_LEAP {
                        return End::Lost;
                    } else if radius < (LEAP_MARGIN + SHORTEST_LEAP) * longest || most_events < u32::MAX {
                        break;
                    }
                    path.loss += medium.loss_across_ball(radius - LEAP_MARGIN * longest);
                    end += directions[random.bits() as usize % directions.len()] * (radius - LEAP_MARGIN * longest);
                    room = clearance.round(end);
                    radius = room.radius_at(end);
                }
                if clearance.is_none() {
                    path.hardship = path.hardship.max(path.loss);
                    if path.hardship[channel] > endurance {
                        return End::Absorbed;
                    }
                }
                if radius <= 0.0 {
                    room = Room::NONE;
                }
            }
            (path.events, path.length, path.loss) =
                (path.events + 1, path.length + f64::from(length), path.loss + medium.loss_per_event);
            if path.events > most_events {
                return End::Absorbed;
            }
            let direction = if path.events == 1 {
                around(ray.direction, 2.0 * first.z - 1.0, first.w)
            } else {
                directions[(bits >> 54) as usize]
            };
            (ray, length) = (Ray { origin: end, direction }, next_length);
        }
        End::Lost
    }
}

impl Path {
    /// Its light in each channel, over the sum of the three channels' chances of walking it: the balance heuristic.
    fn weight(&self, medium: &Medium) -> Vec3A {
        let chance: DVec3 = medium.log_extinction * f64::from(self.events) - medium.extinction.as_dvec3() * self.length;
        let walked = chance - self.hardship.as_dvec3() * f64::from(ENDING_SHARE);
        let relative = |logarithm: DVec3| (logarithm - walked.max_element()).as_vec3a().exp();
        relative(chance - self.loss.as_dvec3()) / relative(walked).element_sum()
    }
}
