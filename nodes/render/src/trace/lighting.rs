//! The light that reaches a point: from the lights, and from other surfaces.

use glam::{Vec3A, Vec4Swizzles};
use senrin_space::Ray;

use super::lamps::Lamp;
use super::media::Media;
use super::path::{Path, Purpose, Stop, share};
use super::surface::Surface;
use super::world::Tracer;
use crate::light::Arrival;
use crate::lobe::{Diffuse, Lobe, Sampled};
use crate::sampler::Sampler;

/// The times that glass may turn one path.
const MOST_TURNS: usize = 48;

/// How the opaque surface that a path ends on is lit.
#[derive(Clone, Copy)]
pub(super) enum Onward {
    /// In full. Its own polished metal is too, if there are any mirrors left.
    Shaded { mirrors: u32 },
    /// As matte, unless no bounces are left.
    Matte { bounces: u32 },
}

/// The light on the ground.
#[derive(Default)]
pub(super) struct Catch {
    /// With the objects' shadows, as far as they are grey.
    pub lit: Vec3A,
    pub open: Vec3A,
    /// What coloured glass lets through besides.
    pub tint: Vec3A,
}

impl Catch {
    fn add(&mut self, light: Vec3A, left: Vec3A) {
        (self.lit, self.tint) =
            (self.lit + light * left.min_element(), self.tint + light * (left - left.min_element()));
    }
}

impl Tracer<'_> {
    /// The radiance that a rough or matte lobe gathers.
    pub(super) fn gathered(
        &self,
        surface: &Surface,
        lobe: &impl Sampled,
        bounces: u32,
        sampler: &mut Sampler,
    ) -> Vec3A {
        let mut sum = Vec3A::ZERO;
        self.gather_each(surface, lobe, bounces, sampler, |light, _| sum += light);
        sum
    }

    /// Calls `each` with the parts of that, and the direction that each comes from.
    #[inline]
    pub(super) fn gather_each(
        &self,
        surface: &Surface,
        lobe: &impl Sampled,
        bounces: u32,
        sampler: &mut Sampler,
        mut each: impl FnMut(Vec3A, Vec3A),
    ) {
        self.direct(surface, lobe, Purpose::Lighting, sampler, |light, left, from| each(light * left, from));
        let direction = lobe.sample(sampler.draw().xy());
        if let Some((ray, weight, density)) = toward(surface, lobe, direction) {
            let path = &mut Path::new(ray, Purpose::Lighting, density);
            each(weight * self.follow(path, Onward::Matte { bounces }, &mut sampler.fork()), direction);
        }
    }

    /// The radiance that a polished lobe gathers, in which glass and trails are seen as they are.
    pub(super) fn mirrored(
        &self,
        surface: &Surface,
        lobe: &impl Sampled,
        media: &Media,
        onward: Onward,
        sampler: &mut Sampler,
    ) -> Vec3A {
        let direct = self.highlights(surface, lobe, sampler);
        let Some((ray, weight, density)) = sampled(surface, lobe, sampler) else { return direct };
        let path = &mut Path { media: media.clone(), ..Path::new(ray, Purpose::Image, density) };
        direct + weight * self.follow(path, onward, &mut sampler.fork())
    }

    /// The lights' own part of that.
    pub(super) fn highlights(&self, surface: &Surface, lobe: &impl Lobe, sampler: &mut Sampler) -> Vec3A {
        let mut sum = Vec3A::ZERO;
        self.direct(surface, lobe, Purpose::Image, sampler, |light, left, _| sum += light * left);
        sum
    }

    pub(super) fn on_ground(&self, surface: &Surface, sampler: &mut Sampler) -> Catch {
        let (lobe, mut catch) = (Diffuse::lambert(surface.normal), Catch::default());
        self.direct(surface, &lobe, Purpose::Lighting, sampler, |light, left, _| {
            catch.add(light, left);
            catch.open += light;
        });
        if let Some((ray, _, density)) = sampled(surface, &lobe, sampler) {
            let mut path = Path::new(ray, Purpose::Lighting, density);
            catch.open += self.light_on_run(&path, &Stop::Sky, f32::INFINITY);
            let light = self.follow(&mut path, Onward::Matte { bounces: 0 }, sampler);
            catch.add(light / path.weight.max(Vec3A::splat(1e-20)), path.weight);
        }
        catch
    }

    /// Calls `each` with one sample of each lamp that is picked and wanted.
    #[inline]
    pub(super) fn arrivals(
        &self,
        [from, normal]: [Vec3A; 2],
        is_wanted: impl Fn(&Lamp) -> bool,
        sampler: &mut Sampler,
        mut each: impl FnMut(Arrival, &mut Sampler),
    ) {
        self.world.lamps.pick(from, normal, sampler, |lamp, gain, sampler| {
            let arrival = match lamp {
                _ if !is_wanted(lamp) => None,
                Lamp::Light(light) => light.sample(from, sampler),
                Lamp::Body(index) => {
                    let body = &self.world.bodies[*index];
                    body.shape
                        .emitter
                        .as_ref()
                        .and_then(|own| own.sample(&body.object, self.posed(*index), from, sampler))
                }
            };
            if let Some(arrival) = arrival {
                each(Arrival { light: arrival.light * gain, ..arrival }, sampler);
            }
        });
    }

    /// Calls `each` with a sample of the light that a lobe would gather in the open, the share of it that is left, and
    /// its direction.
    #[inline]
    fn direct(
        &self,
        surface: &Surface,
        lobe: &impl Lobe,
        purpose: Purpose,
        sampler: &mut Sampler,
        mut each: impl FnMut(Vec3A, Vec3A, Vec3A),
    ) {
        let is_wanted = |lamp: &Lamp| {
            lamp.light().is_none_or(|own| !(own.is_even() || purpose == Purpose::Image && own.has_glow()))
        };
        self.arrivals([surface.lifted, surface.normal], is_wanted, sampler, |arrival, sampler| {
            let (weight, density) = lobe.weigh(arrival.direction);
            if weight > 0.0 {
                let own_share = share(arrival.density, density);
                let straight_share =
                    if purpose == Purpose::Image { 0.0 } else { 1.0 - self.caustic_share(arrival.density) };
                let ray = Ray { origin: surface.lifted, direction: arrival.direction };
                let shadow = self.shadow(&ray, arrival.distance, straight_share > 0.0, sampler);
                let left = if shadow.is_indirect {
                    shadow.left * (straight_share / own_share.max(1e-20))
                } else {
                    shadow.left
                };
                each(arrival.light * weight * own_share, left, arrival.direction);
            }
        });
    }

    /// The radiance along a path, through any glass, less the share of it that sampling the lights finds.
    pub(super) fn follow(&self, path: &mut Path, onward: Onward, sampler: &mut Sampler) -> Vec3A {
        let mut light = Vec3A::ZERO;
        for _ in 0..MOST_TURNS {
            if path.weight == Vec3A::ZERO {
                return light;
            }
            let stop = self.run(path, f32::MAX, sampler);
            light += self.light_on_run(path, &stop, stop.distance());
            let bounced = match (stop, onward) {
                (Stop::Glass(interface), _) => {
                    light += self.turn(path, interface, sampler);
                    continue;
                }
                (Stop::Sky, _) | (_, Onward::Matte { bounces: 0 }) => return light,
                (Stop::Ground(distance), _) => {
                    let bounces = if let Onward::Matte { bounces } = onward { bounces - 1 } else { 0 };
                    let color = self.world.ground.map_or(Vec3A::ZERO, |ground| ground.color);
                    self.matte(&self.world.ground_at(&path.ray, distance), color, bounces, sampler)
                }
                (Stop::Opaque((index, hit)), Onward::Matte { bounces }) => {
                    let surface = self.posed(index).part(hit.copy).surface(&hit, -path.ray.direction);
                    self.matte(&surface, self.world.bodies[index].place(&hit).albedo(), bounces - 1, sampler)
                }
                (Stop::Opaque(struck), Onward::Shaded { mirrors }) => {
                    let spot = self.spot(struck, path);
                    let (shaded, opacity) =
                        (self.shade(&spot, mirrors, sampler).into_iter().sum::<Vec3A>(), spot.fading());
                    if opacity < 1.0 {
                        light += self.tamed(path, path.weight * shaded * opacity);
                        path.pass_faded(struck.1.distance, opacity);
                        continue;
                    }
                    shaded
                }
            };
            return light + self.tamed(path, path.weight * bounced);
        }
        // A path that is trapped in glass would leave a black speck.
        light + path.weight * self.world.ambient
    }

    fn matte(&self, surface: &Surface, albedo: Vec3A, bounces: u32, sampler: &mut Sampler) -> Vec3A {
        if albedo == Vec3A::ZERO {
            return albedo;
        }
        albedo * self.gathered(surface, &Diffuse::lambert(surface.normal), bounces, sampler)
    }
}

/// A ray, its weight and its density.
#[inline]
fn sampled(surface: &Surface, lobe: &impl Sampled, sampler: &mut Sampler) -> Option<(Ray, f32, f32)> {
    toward(surface, lobe, lobe.sample(sampler.draw().xy()))
}

#[inline]
fn toward(surface: &Surface, lobe: &impl Lobe, direction: Vec3A) -> Option<(Ray, f32, f32)> {
    let (weight, density) = lobe.weigh(direction);
    (weight > 0.0).then(|| (Ray { origin: surface.lifted, ..surface.outward(direction) }, weight / density, density))
}
