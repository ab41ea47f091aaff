//! What light does where one medium gives way to another.

use glam::{Vec3A, Vec4Swizzles};
use senrin_space::Ray;

use super::path::{Interface, Path, Purpose, Stop};
use super::surface::Surface;
use super::world::Tracer;
use crate::lobe::{Frosted, Glossy, Lobe, fresnel, refracted};
use crate::material::Dial;
use crate::sampler::Sampler;

/// Smoother than this is polished.
const LEAST_ROUGHNESS: f32 = 0.01;
/// A path that has less light than this left may be ended, and the others make up for it.
const DIM: f32 = 0.05;
const MOST_SHADOW_FACES: usize = 64;

/// What reaches a point from a light.
pub(super) struct Shadow {
    pub left: Vec3A,
    /// Whether it came through glass.
    pub is_indirect: bool,
}

impl Tracer<'_> {
    /// The interface's surface as the path sees it, bumps included.
    pub(super) fn glass_surface(&self, path: &Path, interface: &Interface) -> Surface {
        let (index, hit) = &interface.struck;
        self.in_relief(&self.world.bodies[*index].place(hit), *index, interface.surface).facing(-path.ray.direction)
    }

    /// Reflects or refracts a path, and returns the light that is found at once. Nothing is absorbed, however rough it is.
    pub(super) fn turn(&self, path: &mut Path, interface: Interface, sampler: &mut Sampler) -> Vec3A {
        let (surface, viewer) = (self.glass_surface(path, &interface), -path.ray.direction);
        let (numbers, ratio) = (sampler.draw(), interface.beyond.ior() / path.media.ior());
        let roughness = self.world.bodies[interface.struck.0].place(&interface.struck.1).number(Dial::Roughness);
        let facets = (roughness >= LEAST_ROUGHNESS && (ratio - 1.0).abs() > 1e-3)
            .then(|| Glossy::new(surface.normal, viewer, roughness));
        let facet = facets.as_ref().map_or(surface.normal, |facets| facets.facet(numbers.zw()));
        let reflected = fresnel(facet.dot(viewer), ratio);
        let (from_air, to_air) = (path.media.ruling().is_none(), interface.beyond.ruling().is_none());
        let is_seen = path.purpose != Purpose::Lighting;
        // Few paths take the reflection, so its highlight would be grainy if it were left to them.
        let glint = (facets.is_none() && is_seen && from_air)
            .then(|| self.glint(path, surface.outward((-viewer).reflect(facet)), reflected, &mut sampler.fork()));
        let is_reflection_known = glint.is_some_and(|(_, is_open)| is_open) && reflected < 1.0;
        let passes = is_reflection_known || numbers.x >= reflected;
        let direction = if passes { refracted(-viewer, facet, ratio) } else { (-viewer).reflect(facet) };

        path.purpose = if is_seen { Purpose::Image } else { Purpose::Lighting };
        (path.near, path.density, path.has_turned) = (0.0, f32::INFINITY, true);
        let mut light = Vec3A::ZERO;
        match facets {
            Some(facets) if is_seen && (from_air || to_air) => {
                let (lobe, side) =
                    (Frosted { facets, ratio, passes: to_air }, if to_air { surface.other_side() } else { surface });
                light = self.tamed(path, path.weight * self.highlights(&side, &lobe, &mut sampler.fork()));
                if passes == to_air && direction.dot(side.flat_normal).min(direction.dot(side.normal)) > 0.0 {
                    path.density = lobe.weigh(direction).1.max(f32::MIN_POSITIVE);
                }
                path.chance *= if path.density.is_finite() {
                    1.0
                } else if passes {
                    0.6
                } else {
                    0.0
                };
            }
            None if let Some((found, _)) = glint => {
                light = found;
                path.weight *= if is_reflection_known { 1.0 - reflected } else { 1.0 };
                path.density = if passes { f32::INFINITY } else { 0.0 };
                path.chance *= if passes { 1.0 - reflected } else { reflected };
            }
            None if is_seen => path.chance *= if passes { 1.0 - reflected } else { reflected },
            _ => path.chance = 0.0,
        }

        if passes {
            (path.ray, path.media) = (interface.last_surface.inward(direction), interface.beyond);
        } else {
            path.ray = surface.outward(direction);
        }
        let brightness = path.weight.max_element() / DIM;
        if brightness < 1.0 {
            path.weight = if numbers.y < brightness { path.weight / brightness } else { Vec3A::ZERO };
        }
        light
    }

    /// The lights that lie straight along a reflection, and whether nothing else does.
    fn glint(&self, path: &Path, ray: Ray, share: f32, sampler: &mut Sampler) -> (Vec3A, bool) {
        let mut glint =
            Path { weight: path.weight * share, chance: path.chance, ..Path::new(ray, Purpose::Image, f32::INFINITY) };
        let stop = self.run(&mut glint, f32::MAX, sampler);
        (self.light_on_run(&glint, &stop, stop.distance()), matches!(stop, Stop::Sky))
    }

    /// Unless it `passes_glass`, glass casts a full shadow.
    #[inline]
    pub(super) fn shadow(&self, ray: &Ray, distance: f32, passes_glass: bool, sampler: &mut Sampler) -> Shadow {
        let (far, dark) = (distance * 0.999, Shadow { left: Vec3A::ZERO, is_indirect: false });
        if self.is_blocked(ray, far) {
            return dark;
        } else if !self.world.has_sheer {
            return Shadow { left: Vec3A::ONE, is_indirect: false };
        }
        let mut path = Path::new(*ray, Purpose::Shadow, f32::INFINITY);
        for _ in 0..MOST_SHADOW_FACES {
            match self.run(&mut path, far, sampler) {
                Stop::Glass(interface) if passes_glass => {
                    let ratio = interface.beyond.ior() / path.media.ior();
                    path.weight *=
                        1.0 - fresnel(interface.surface.normal.dot(ray.direction).abs(), ratio.max(1.0 / ratio));
                    (path.media, path.has_turned) = (interface.beyond, true);
                }
                Stop::Sky => return Shadow { left: path.weight, is_indirect: path.has_turned },
                _ => break,
            }
        }
        dark
    }
}
