//! What one ray from the camera sees, through any glass, split into passes.

use glam::{Vec3A, Vec4Swizzles};

use super::dipole::Recent;
use super::lobe::{Diffuse, Glossy, Lobe, fresnel, refracted};
use super::mesh::Surface;
use super::sampler::Sampler;
use super::world::{Met, World};
use crate::material::{Coat, Glass, Shading};
use senrin_space::{Hit, Ray};

const MOST_SURFACES: usize = 32;

/// Sums over a pixel's samples.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub diffuse: Vec3A,
    pub specular: Vec3A,
    pub subsurface: Vec3A,
    /// These three are weighted by `cover`.
    pub albedo: Vec3A,
    pub normal: Vec3A,
    pub depth: f32,
    pub cover: f32,
    pub ground_cover: f32,
    /// The ground's light with shadows, and without.
    pub ground_light: [f32; 2],
    recent: Option<Recent>,
}

/// Diffuse, specular and subsurface.
pub(super) type Passes = [Vec3A; 3];

/// A point being shaded.
pub(super) struct Spot {
    pub body: usize,
    /// Which of the body's instances.
    pub copy: u32,
    pub surface: Surface,
    /// Toward it.
    pub viewer: Vec3A,
    pub color: Vec3A,
}

impl Seen {
    fn add(&mut self, passes: Passes, weight: Vec3A, is_mirrored: bool) {
        let [diffuse, specular, subsurface] = passes.map(|light| light * weight);
        let all = diffuse + specular + subsurface;
        if !all.cmplt(Vec3A::splat(1e30)).all() {
            return;
        }
        if is_mirrored {
            self.specular += all;
        } else {
            (self.diffuse, self.specular, self.subsurface) =
                (self.diffuse + diffuse, self.specular + specular, self.subsurface + subsurface);
        }
    }
}

impl World {
    /// `forward` is the camera's, for the depth.
    pub fn trace(&self, first: Ray, forward: Vec3A, sampler: &mut Sampler, seen: &mut Seen) {
        let (mut ray, mut weight, mut is_mirrored, mut in_glass) = (first, Vec3A::ONE, false, None::<(&Glass, Vec3A)>);
        let glow = |light: Vec3A| [light, Vec3A::ZERO, Vec3A::ZERO];
        for _ in 0..MOST_SURFACES {
            let met = self.meet(&ray, true);
            let (far, mut sky_share) = (met.map_or(f32::INFINITY, |met| met.distance()), 1.0);
            if let Some((glass, color)) = in_glass.filter(|_| met.is_some()) {
                weight *= glass.past_depth(color, far);
            }
            let catches = matches!(met, Some(Met::Ground(_))) && !is_mirrored;
            if catches {
                let light =
                    self.on_ground(&self.ground_at(&ray, far), sampler).map(|light| light.element_sum() * weight.x);
                if light[1] < 1e30 {
                    seen.ground_light = [0, 1].map(|i| seen.ground_light[i] + light[i]);
                    sky_share = if light[1] > 0.0 { light[0] / light[1] } else { 1.0 };
                }
                seen.ground_cover += weight.x;
            }
            let shown = self.lights.iter().filter(|light| is_mirrored || light.is_seen());
            let lights = shown.filter_map(|light| light.along(&ray, if catches { f32::INFINITY } else { far }));
            seen.add(glow(lights.map(|(radiance, _)| radiance).sum::<Vec3A>() * sky_share), weight, is_mirrored);

            let (index, hit) = match met {
                Some(Met::Body(index, hit)) => (index, hit),
                Some(ground) if is_mirrored => {
                    return seen.add(glow(self.matte(&ray, ground, 0, sampler)), weight, true);
                }
                _ => return,
            };
            let (spot, shading) = (self.spot(index, &hit, &ray), &self.bodies[index].object.shading);
            let opacity = if let Shading::Gather(gather) = shading { gather.opacity } else { 1.0 };
            if !is_mirrored {
                let cover = weight.x * opacity;
                seen.cover += cover;
                seen.depth += cover * (spot.surface.position - first.origin).dot(forward);
                seen.normal += cover * spot.surface.normal;
                seen.albedo += cover * shading.guide(spot.color);
            }
            if let Shading::Glass(glass) = shading {
                let (next, passes) = glass_ray(glass, &spot, in_glass.is_some(), sampler);
                if passes {
                    in_glass = in_glass.xor(Some((glass, spot.color)));
                }
                (ray, is_mirrored) = (next, true);
                continue;
            }
            let outer = self.outside_of(&spot, &hit, sampler);
            let passes = self.shade(outer.as_ref().unwrap_or(&spot), shading, sampler, &mut seen.recent);
            seen.add(passes, weight * opacity, is_mirrored);
            if opacity == 1.0 {
                return;
            }
            (ray, weight) = (spot.surface.inward(ray.direction), weight * (1.0 - opacity));
        }
        // A ray that is trapped in glass would leave a black speck.
        seen.add(glow(self.ambient), weight, true);
    }

    fn spot(&self, index: usize, hit: &Hit, ray: &Ray) -> Spot {
        let (body, viewer) = (&self.bodies[index], -ray.direction);
        Spot {
            body: index,
            copy: hit.copy,
            surface: body.shape.surface(hit, viewer).facing(viewer),
            viewer,
            color: body.color(hit),
        }
    }

    /// Through a gap in a translucent mesh the camera sees its unlit inside, which would be a black speck. As often as
    /// that place is shut in, this gives the other side of the wall to shade instead.
    fn outside_of(&self, spot: &Spot, hit: &Hit, sampler: &mut Sampler) -> Option<Spot> {
        let (body, surface) = (&self.bodies[spot.body], &spot.surface);
        let part = body.shape.part(spot.copy);
        if surface.is_front == part.mesh.faces_out
            || matches!(body.object.shading, Shading::Plain(_) | Shading::Emissive { .. })
        {
            return None;
        }
        let probe = surface.outward(Diffuse::lambert(surface.normal).sample(sampler.draw().xy()));
        part.blocks(&probe, f32::MAX).then(|| {
            let surface = part.surface(hit, -spot.viewer);
            Spot { surface, viewer: surface.normal, ..*spot }
        })
    }

    fn shade(&self, spot: &Spot, shading: &Shading, sampler: &mut Sampler, recent: &mut Option<Recent>) -> Passes {
        let (surface, none) = (&spot.surface, Vec3A::ZERO);
        let mut reflection = |coat: &Coat| {
            let share = (coat.specular * fresnel(surface.normal.dot(spot.viewer), coat.ior)).min(1.0);
            let lobe = || Glossy::new(surface.normal, spot.viewer, coat.roughness);
            let light = if share > 0.0 {
                self.gathered(surface, &lobe(), self.bounces.min(1), &mut sampler.fork())
            } else {
                none
            };
            (light * share, 1.0 - share)
        };
        match shading {
            Shading::Emissive { .. } | Shading::Glass(_) => [none; 3],
            Shading::Gather(gather) => self.gather(spot, gather, sampler),
            Shading::Plain(coat) => {
                let (specular, rest) = reflection(coat);
                [
                    rest * spot.color
                        * self.gathered(surface, &Diffuse::lambert(surface.normal), self.bounces, sampler),
                    specular,
                    none,
                ]
            }
            Shading::Dipole { coat, medium, dipole } => {
                let (specular, rest) = reflection(coat);
                [none, specular, rest * medium.tint(spot.color) * self.dipole(spot, medium, dipole, sampler, recent)]
            }
            Shading::RandomWalk { coat, medium, most_events } => {
                let (specular, rest) = reflection(coat);
                [none, specular, rest * medium.tint(spot.color) * self.random_walk(spot, medium, *most_events, sampler)]
            }
        }
    }
}

/// The next ray, and whether it went through the surface.
fn glass_ray(glass: &Glass, spot: &Spot, is_inside: bool, sampler: &mut Sampler) -> (Ray, bool) {
    let (numbers, ratio) = (sampler.draw(), if is_inside { 1.0 / glass.ior } else { glass.ior });
    let facet = match glass.roughness {
        0.0 => spot.surface.normal,
        roughness => Glossy::new(spot.surface.normal, spot.viewer, roughness).facet(numbers.zw()),
    };
    match numbers.x < fresnel(facet.dot(spot.viewer), ratio) {
        true => (spot.surface.outward((-spot.viewer).reflect(facet)), false),
        false => (spot.surface.inward(refracted(-spot.viewer, facet, ratio)), true),
    }
}
