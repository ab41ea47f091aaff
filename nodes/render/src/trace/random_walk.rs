//! Volumetric path tracing inside a mesh, with isotropic scattering and a smooth boundary.
//!
//! No path through a smooth boundary could find a small light. So a walk that has scattered takes, where it gets out, the
//! light that the boundary lets in there. Under an even sky that is exact.
//!
//! Each walk is guided either back to the side that it entered or on to the far side, and is weighted by the balance
//! heuristic over the two. What one finds rarely the other finds often, so no weight is large, whatever the shape.

use glam::{Mat3A, Vec2, Vec3A, Vec4};
use senrin_core::random::Random;
use senrin_space::Ray;

use super::clearance::{Clearance, Room};
use super::form::{Hit, Inside, Part};
use super::guide::{DIRECTIONS, Guide, LENGTHS};
use super::lighting::Onward;
use super::path::{Path, Purpose};
use super::shade::Spot;
use super::surface::Surface;
use super::wall::Crossing;
use super::world::Tracer;
use crate::lobe::{Diffuse, fresnel, refracted};
use crate::material::{Dial, Medium};
use crate::sampler::{Sampler, around};

const MOST_STEPS: u32 = 1 << 14;
/// A walk whose weight has fallen below this share of a thick piece's colour may be ended.
const FAINT: f32 = 0.1;
/// In free paths: how far a leap stays from the surface, where the flow is not yet diffusion, and the shortest worth making.
const LEAP_MARGIN: f32 = 2.5;
const SHORTEST_LEAP: f32 = 1.5;
/// In decay lengths: no light to speak of comes through more than this.
const OPAQUE: f32 = 8.0;
/// The share of the walks that are guided to the far side, where that is too far and where it is near.
const FAR_SHARES: [f32; 2] = [0.03, 0.5];

/// A walk in one colour, through the mesh at rest.
struct Walk<'a> {
    part: Part<'a>,
    clearance: Option<&'a Clearance>,
    entry: &'a Surface,
    guide: &'a Guide,
    ior: f32,
    /// With the walk's own body, if there may be glass round it.
    surroundings: Option<(&'a Tracer<'a>, usize)>,
    free_path: f32,
    most_events: u32,
    far_share: f32,
    /// The logarithm of the weight below which it may be ended.
    faint: f32,
    events: u32,
    /// For each of the two guides, the logarithm of its share and of what the boundary has added to its chance.
    odds: Vec2,
    /// The most that the logarithm of its weight has been below `faint`.
    hardship: f32,
}

enum End {
    Absorbed,
    /// With the way that it was going.
    Out(Hit, Surface, Vec3A),
    /// It came out at this place into glass, and from that into the air, as [`Crossing::Leaves`] says.
    ThroughWall(Vec3A, Surface, Ray),
    /// It left through a hole, or is too long to follow.
    Lost(Vec3A),
}

impl Tracer<'_> {
    /// One walk for each colour. They take the same numbers, so that their noise has little colour.
    pub(super) fn random_walk(
        &self,
        spot: &Spot<'_>,
        medium: &Medium,
        most_events: u32,
        sampler: &mut Sampler,
    ) -> Vec3A {
        let (shape, hit) = (&self.world.bodies[spot.body].shape, &spot.place.hit);
        let Some(guides) = &shape.guides else { return Vec3A::ZERO };
        let part = shape.at_rest().part(hit.copy);
        let entry = &part.surface(hit, spot.surface.flat_normal).facing(spot.viewer);
        let heading = refracted(-spot.viewer, entry.normal, medium.ior / spot.media.ior());
        let decays = Vec3A::from(guides.each_ref().map(|guide| guide.drift)) * medium.extinction;
        let reach = (OPAQUE / decays.min_element()).min(f32::MAX);
        let far_side = part.way_out(None, entry.inward(-entry.normal), reach, &mut Inside::through(entry));
        let thickness = far_side.map_or(f32::MAX, |hit| hit.distance);
        // The walk is through the mesh at rest, where a glass that moves with it is not.
        let is_still = self.posed(spot.body).motion.is_none();
        let surroundings = (self.world.has_glass && is_still).then_some((self, spot.body));
        let (mut shared, mut sum) = (sampler.fork(), Vec3A::ZERO);
        let (first, random) = (shared.draw(), shared.random());
        for (channel, guide) in guides.iter().enumerate() {
            let far_share = ((OPAQUE - decays[channel] * thickness) / OPAQUE).clamp(FAR_SHARES[0], FAR_SHARES[1]);
            let mut walk = Walk {
                part,
                clearance: shape.clearance.as_ref(),
                entry,
                guide,
                ior: medium.ior,
                surroundings,
                free_path: 1.0 / medium.extinction[channel],
                most_events,
                far_share,
                faint: (FAINT * medium.reflectance[channel].max(0.01)).ln(),
                events: 0,
                odds: Vec2::new((1.0 - far_share).ln(), far_share.ln()),
                hardship: 0.0,
            };
            let (exit, heading, weight) = match walk.run(heading, first, random.clone()) {
                End::Absorbed => continue,
                End::Lost(place) => (spot.surface, spot.viewer, walk.weight(place)),
                End::ThroughWall(place, exit, ray) => {
                    sum[channel] =
                        walk.weight(place) * self.light_outside(&exit, ray, medium, &mut shared.clone())[channel];
                    continue;
                }
                End::Out(out, exit, heading) => {
                    let posed = self.posed(spot.body);
                    let moved = posed.motion.map(|_| posed.part(hit.copy).surface(&out, heading).facing(heading));
                    (moved.unwrap_or(exit), heading, walk.weight(exit.position))
                }
            };
            let clarity = if walk.events == 0 { spot.place.number(Dial::Clarity) } else { 0.0 };
            sum[channel] = weight * self.light_at_exit(&exit, heading, medium, clarity, &mut shared.clone())[channel];
        }
        sum
    }

    fn light_at_exit(
        &self,
        exit: &Surface,
        heading: Vec3A,
        medium: &Medium,
        clarity: f32,
        sampler: &mut Sampler,
    ) -> Vec3A {
        let (mut light, bounces) = (Vec3A::ZERO, self.world.bounces);
        if clarity < 1.0 {
            let lobe = Diffuse { normal: exit.normal, ior: medium.ior };
            light += self.gathered(exit, &lobe, bounces, sampler) * ((1.0 - clarity) / medium.mean_transmission);
        }
        if clarity > 0.0 {
            let ray = exit.outward(refracted(heading, -exit.normal, 1.0 / medium.ior));
            let path = &mut Path { chance: 0.0, ..Path::new(ray, Purpose::Lighting, f32::INFINITY) };
            light += clarity * self.follow(path, Onward::Matte { bounces }, sampler);
        }
        light
    }
}

impl Walk<'_> {
    /// For each guide, the logarithm of its share and its chance of the walk so far, over that of real light.
    #[inline]
    fn odds_at(&self, place: Vec3A) -> Vec2 {
        let height = (place - self.entry.position).dot(self.entry.normal) * self.guide.drift / self.free_path;
        self.odds + Vec2::new(height, -height) + self.guide.loss_per_event * self.events as f32
    }

    fn weight(&self, place: Vec3A) -> f32 {
        1.0 / (self.odds_at(place) - self.hardship).exp().element_sum()
    }

    /// For each guide, what it divides the length of a step by.
    #[inline]
    fn haste(&self, direction: Vec3A) -> Vec2 {
        let lean = self.guide.drift * direction.dot(self.entry.normal);
        Vec2::new(1.0 - lean, 1.0 + lean)
    }

    #[inline]
    fn outlasts(&mut self, place: Vec3A, endurance: f32) -> bool {
        self.hardship = self.hardship.max(self.odds_at(place).max_element() + self.faint);
        self.hardship <= endurance
    }

    fn run(&mut self, heading: Vec3A, first: Vec4, mut random: Random) -> End {
        let side = usize::from(first.x < self.far_share);
        let axis = self.entry.normal * [1.0, -1.0][side];
        let (frame, lengths) = (axis.any_orthonormal_pair(), &*LENGTHS);
        let frame = Mat3A::from_cols(frame.0, frame.1, axis);
        let (mut inside, endurance) = (Inside::through(self.entry), -(1.0 - first.w).ln());
        let (mut ray, mut room) = (self.entry.inward(heading), Room::NONE);
        let mut length = -(1.0 - first.y).ln() * self.free_path / self.haste(ray.direction)[side];
        self.odds += self.haste(ray.direction).map(f32::ln);
        for _ in 0..MOST_STEPS {
            let (bits, mut end) = (random.bits(), ray.at(length));
            let next_length = lengths[bits as usize % lengths.len()] * self.free_path;
            // `room` holds the start of the step, or is none.
            if !room.holds(end) {
                // An instance has no map of its inside, so each of its steps is tested.
                room = self.clearance.map_or(Room::NONE, |clearance| clearance.round(end));
                let radius = if self.clearance.is_some() { room.radius_at(end) } else { 0.0 };
                let start = || self.clearance?.shortcut(self.part.form.mesh()?, ray.origin, end);
                if !(radius > 0.0 && room.holds(ray.origin))
                    && let Some(hit) = self.part.way_out(start(), ray, length, &mut inside)
                {
                    let (exit, before) =
                        (self.part.surface(&hit, ray.direction).facing(ray.direction), self.haste(ray.direction));
                    let crossing = self.surroundings.and_then(|(tracer, own)| {
                        tracer.through_wall(own, (&exit, ray.direction), self.ior, &mut random)
                    });
                    let (back, direction) = match crossing {
                        Some(Crossing::Returns(back, direction)) => (back, direction),
                        Some(Crossing::Leaves(outside, onward)) => {
                            self.odds -= before.map(f32::ln);
                            return End::ThroughWall(exit.position, outside, onward);
                        }
                        None if random.unit() >= fresnel(exit.normal.dot(ray.direction), 1.0 / self.ior) => {
                            self.odds -= before.map(f32::ln);
                            return End::Out(hit, exit, ray.direction);
                        }
                        None => (exit, ray.direction.reflect(exit.normal)),
                    };
                    // No guide steered it through the wall.
                    self.odds += self.odds_at(exit.position) - self.odds_at(back.position);
                    (ray, room) = (back.inward(direction), Room::NONE);
                    let after = self.haste(ray.direction);
                    (self.odds, length) = (self.odds + (after / before).map(f32::ln), next_length / after[side]);
                    continue;
                }
                if !self.outlasts(end, endurance) {
                    return End::Absorbed;
                }
                if radius <= 0.0 {
                    room = Room::NONE;
                } else if radius >= (LEAP_MARGIN + SHORTEST_LEAP) * self.free_path
                    && let Some(ended) = self.leap(&mut end, &mut room, axis, endurance, &mut random)
                {
                    return ended;
                }
            }
            self.events += 1;
            if self.events > self.most_events {
                return End::Absorbed;
            }
            let choice = if self.events == 1 { (first.z * DIRECTIONS as f32) as usize } else { (bits >> 32) as usize };
            let step = self.guide.steps[choice % DIRECTIONS];
            (ray, length) = (Ray { origin: end, direction: frame * Vec3A::from_vec4(step) }, next_length * step.w);
        }
        End::Lost(ray.origin)
    }

    /// Far from the surface, goes to the edge of a ball at a time, as diffusion would. `None` if the walk goes on.
    fn leap(
        &mut self,
        place: &mut Vec3A,
        room: &mut Room,
        axis: Vec3A,
        endurance: f32,
        random: &mut Random,
    ) -> Option<End> {
        let (clearance, mut radius) = (self.clearance?, room.radius_at(*place));
        while radius >= (LEAP_MARGIN + SHORTEST_LEAP) * self.free_path {
            if clearance.has_lost(radius) {
                return Some(End::Lost(*place));
            } else if self.most_events < u32::MAX || self.guide.loss_per_event > 0.0 {
                break;
            }
            let length = radius - LEAP_MARGIN * self.free_path;
            let (pull, number) = (length * self.guide.drift / self.free_path, random.unit());
            let cosine =
                if pull < 1e-3 { 1.0 - 2.0 * number } else { 1.0 + (number * (-2.0 * pull).exp_m1()).ln_1p() / pull };
            *place += around(axis, cosine.max(-1.0), random.unit()) * length;
            if !self.outlasts(*place, endurance) {
                return Some(End::Absorbed);
            }
            *room = clearance.round(*place);
            radius = room.radius_at(*place);
        }
        if radius <= 0.0 {
            *room = Room::NONE;
        }
        None
    }
}
