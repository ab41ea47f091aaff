//! A path in a straight line, as far as the next surface that counts, and the light that it meets on the way.

use glam::Vec3A;
use senrin_space::Ray;

use super::form::{Hit, Inside};
use super::media::{Entered, Media};
use super::surface::Surface;
use super::world::{Met, Struck, Tracer, same_place};
use crate::light::Light;
use crate::material::Dial;
use crate::sampler::Sampler;

/// The holes and buried faces that one straight line may pass.
const MOST_PASSED: usize = 256;
/// A path that had less chance than this would be a firefly if it met a light.
const RARE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// From the camera, so far in a straight line.
    Sight,
    /// Seen in glass or in a polished surface.
    Image,
    /// The light that falls on a rough or matte surface. It leaves any glass that it starts in as if that were air,
    /// since what the glass turns back would return to the same surface.
    Lighting,
    /// The way to a light, which goes straight through glass. It leaves glass as `Lighting` does.
    Shadow,
}

#[derive(Clone)]
pub struct Path {
    pub ray: Ray,
    /// How far along the ray it has come.
    pub near: f32,
    pub weight: Vec3A,
    pub media: Media,
    pub purpose: Purpose,
    /// With which its direction was picked, if the lights were sampled there too. Infinite if they were not, and 0 if
    /// what lies this way has been counted.
    pub density: f32,
    /// Whether glass has turned it.
    pub has_turned: bool,
    /// Of the turns that it has taken. A rough one counts as 0.
    pub chance: f32,
}

#[allow(clippy::large_enum_variant, reason = "a box would be allocated at every face of glass")]
pub(super) enum Stop {
    Sky,
    Ground(f32),
    Opaque(Struck),
    Glass(Interface),
}

/// Where one medium gives way to another.
pub(super) struct Interface {
    pub struck: Struck,
    pub surface: Surface,
    /// The same, or a twin just behind it.
    pub last_surface: Surface,
    pub beyond: Media,
}

impl Stop {
    #[inline]
    pub fn distance(&self) -> f32 {
        match self {
            Self::Sky => f32::INFINITY,
            Self::Ground(distance) => *distance,
            Self::Opaque(struck) | Self::Glass(Interface { struck, .. }) => struck.1.distance,
        }
    }
}

/// The power heuristic's share for the way that has density `own` (Veach, 1997).
#[inline]
pub fn share(own: f32, other: f32) -> f32 {
    if other == 0.0 || own == f32::INFINITY { 1.0 } else { 1.0 / (1.0 + (other / own).powi(2)) }
}

impl Path {
    #[inline]
    pub fn new(ray: Ray, purpose: Purpose, density: f32) -> Self {
        Self {
            ray,
            near: 0.0,
            weight: Vec3A::ONE,
            media: Media::default(),
            purpose,
            density,
            has_turned: false,
            chance: 1.0,
        }
    }

    /// Goes on through a surface of the gather model that has faded.
    pub fn pass_faded(&mut self, distance: f32, opacity: f32) {
        (self.near, self.weight) = (distance + same_place(&self.ray, distance), self.weight * (1.0 - opacity));
    }
}

impl Tracer<'_> {
    /// Takes a path through holes, and past faces that are buried in other glass.
    #[inline]
    pub(super) fn run(&self, path: &mut Path, far: f32, sampler: &mut Sampler) -> Stop {
        for _ in 0..MOST_PASSED {
            let met = self.meet(&path.ray, [path.near, far], path.purpose == Purpose::Shadow);
            let distance = match met {
                Met::Nothing => return Stop::Sky,
                Met::Ground(distance) | Met::Body((_, Hit { distance, .. }), _) => distance,
            };
            if let Some(medium) = path.media.ruling() {
                path.weight *= (medium.absorption * (path.near - distance)).exp();
            }
            let Met::Body(struck, twin) = met else { return Stop::Ground(distance) };
            let is_glass = |own: &Struck| self.world.bodies[own.0].object.is_glass();
            // What touches glass is seen through it, with no air between.
            let struck = twin.filter(|twin| is_glass(&struck) && !is_glass(twin)).unwrap_or(struck);
            if !self.world.bodies[struck.0].is_sheer {
                return Stop::Opaque(struck);
            }
            if is_glass(&struck) {
                if let Some(interface) = self.cross(path, struck, twin) {
                    return Stop::Glass(interface);
                }
                continue;
            }
            let opacity = self.world.bodies[struck.0].place(&struck.1).opacity();
            if opacity >= 1.0 || (opacity > 0.0 && path.purpose != Purpose::Shadow && sampler.draw().x < opacity) {
                return Stop::Opaque(struck);
            }
            if path.purpose == Purpose::Shadow {
                path.weight *= 1.0 - opacity;
            }
            path.near = struck.1.distance + 0.25 * same_place(&path.ray, distance);
        }
        path.weight = Vec3A::ZERO;
        Stop::Sky
    }

    /// `None` if the medium stays the same.
    fn cross(&self, path: &mut Path, struck: Struck, twin: Option<Struck>) -> Option<Interface> {
        let (mut beyond, viewer) = (path.media.clone(), -path.ray.direction);
        let mut note = |(index, hit): Struck| {
            let (body, part) = (&self.world.bodies[index], self.posed(index).part(hit.copy));
            let surface = part.surface(&hit, viewer);
            if beyond.cross(index, surface.is_front) {
                return surface;
            }
            let place = body.place(&hit);
            let color = place.color().clamp(Vec3A::splat(1e-30), Vec3A::ONE);
            let absorption =
                if color == Vec3A::ONE { Vec3A::ZERO } else { color.map(f32::ln) / -place.number(Dial::Depth) };
            let was_inside = matches!(path.purpose, Purpose::Lighting | Purpose::Shadow)
                && part.form.is_closed
                && surface.is_front != part.form.faces_out;
            if was_inside {
                path.weight *= (absorption * (path.near - hit.distance)).exp();
            } else {
                let rank = (body.object.priority, -part.form.thickness * part.scale());
                let (inside, ior) = (Inside::through(&surface), place.number(Dial::Ior));
                beyond.enter(Entered { body: index, inside, rank, ior, absorption });
            }
            surface
        };
        let surface = note(struck);
        let last_surface = twin.map_or(surface, note);
        let last = twin.unwrap_or(struck).1.distance;
        path.near = last + 0.25 * same_place(&path.ray, last);
        if beyond.ruling().map(|own| own.body) == path.media.ruling().map(|own| own.body) {
            path.media = beyond;
            return None;
        }
        Some(Interface { struck, surface, last_surface, beyond })
    }

    /// The share of a light's effect through glass that true paths find. The rest goes straight through.
    #[inline]
    pub(super) fn caustic_share(&self, density: f32) -> f32 {
        (self.world.caustic_density / density).min(1.0)
    }

    /// The light that a path meets up to its stop and at it, less the share that sampling the lights finds.
    #[inline]
    pub(super) fn light_on_run(&self, path: &Path, stop: &Stop, far: f32) -> Vec3A {
        if path.density == 0.0 {
            return Vec3A::ZERO;
        }
        let share_of = |its_density: f32| match path.purpose {
            Purpose::Lighting if path.has_turned => self.caustic_share(its_density),
            _ => share(path.density, its_density),
        };
        let of_light = |light: &dyn Light| {
            if path.purpose == Purpose::Sight && !light.is_seen() {
                return Vec3A::ZERO;
            }
            let glow = if path.purpose == Purpose::Image { light.glow_along(&path.ray, far) } else { Vec3A::ZERO };
            let seen = light.along(&path.ray, far);
            glow + seen
                .map_or(Vec3A::ZERO, |(own, density)| own * if light.is_even() { 1.0 } else { share_of(density) })
        };
        let mut light = self.world.lamps.along(&path.ray, far, of_light);
        if let Stop::Opaque((index, hit)) = stop
            && let body = &self.world.bodies[*index]
            && body.glows
        {
            let (part, form) = (self.posed(*index).part(hit.copy), body.shape.form_and_point(hit.copy).0);
            let emitter = body.shape.emitter.as_ref().filter(|_| path.purpose != Purpose::Sight);
            light += body.place(hit).emission()
                * share_of(emitter.map_or(0.0, |own| own.density(&part, form, hit, path.ray.direction)));
        }
        self.tamed(path, light * path.weight)
    }

    /// Dims light that would be a firefly.
    #[inline]
    pub(super) fn tamed(&self, path: &Path, light: Vec3A) -> Vec3A {
        let (most, peak) = (self.world.brightest, light.max_element());
        if path.chance < RARE && peak > most { light * (most / peak) } else { light }
    }
}
