//! The light that an opaque surface sends back along a path.

use glam::{Vec3A, Vec4Swizzles};

use super::lighting::Onward;
use super::media::Media;
use super::path::Path;
use super::place::Place;
use super::surface::Surface;
use super::world::{Struck, Tracer};
use crate::lobe::{Coated, Diffuse, Glossy, Sampled, fresnel};
use crate::material::{Dial, Shading};
use crate::sampler::Sampler;

/// Up to this roughness, a reflection is sharp enough to show glass and trails as they are.
const POLISHED: f32 = 0.22;
/// Up to this roughness, a metal shows other surfaces with their own highlights.
const MIRROR: f32 = 0.35;

/// Diffuse, specular and subsurface.
pub(super) type Passes = [Vec3A; 3];

/// A point being shaded.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub body: usize,
    pub place: Place<'a>,
    /// With its bumps.
    pub surface: Surface,
    /// Toward it.
    pub viewer: Vec3A,
    pub color: Vec3A,
    /// What it lies in.
    pub media: &'a Media,
}

impl Spot<'_> {
    /// The gather model's opacity, which leaves its shadow.
    pub fn fading(&self) -> f32 {
        if matches!(self.place.object.shading(), Shading::Gather { .. }) {
            self.place.number(Dial::Opacity)
        } else {
            1.0
        }
    }
}

impl<'a> Tracer<'a> {
    #[inline]
    pub(super) fn spot<'b>(&self, (body, hit): Struck, path: &'b Path) -> Spot<'b>
    where
        'a: 'b,
    {
        let (place, viewer) = (self.world.bodies[body].place(&hit), -path.ray.direction);
        let surface =
            self.in_relief(&place, body, self.posed(body).part(hit.copy).surface(&hit, viewer)).facing(viewer);
        Spot { body, place, surface, viewer, color: place.color(), media: &path.media }
    }

    /// `mirrors` is how many more polished metals may show other surfaces in full.
    pub(super) fn shade(&self, spot: &Spot<'_>, mirrors: u32, sampler: &mut Sampler) -> Passes {
        let (none, shading) = (Vec3A::ZERO, spot.place.object.shading());
        match shading {
            Shading::Emissive | Shading::Glass => return [none; 3],
            Shading::Plain => return self.plain(spot, mirrors, sampler),
            _ => {}
        }
        let spot = &self.outside_of(spot, sampler).unwrap_or(*spot);
        if let Shading::Gather { samples } = shading {
            return self.gather(spot, samples, sampler);
        }
        let Some((medium, is_varied)) = spot.place.medium() else { return [none; 3] };
        let coat = coat_share(spot, medium.ior);
        let specular = if coat > 0.0 { coat * self.reflection(spot, 0, sampler) } else { none };
        let beneath = match shading {
            _ if coat >= 1.0 => none,
            Shading::RandomWalk { most_events, .. } => self.random_walk(spot, &medium, most_events, sampler),
            _ => self.dipole(spot, &medium, is_varied, sampler),
        };
        [none, specular, (1.0 - coat) * medium.tint(spot.color) * beneath]
    }

    fn plain(&self, spot: &Spot<'_>, mirrors: u32, sampler: &mut Sampler) -> Passes {
        let (metal, coat, surface) = (spot.place.number(Dial::Metal), coat_share(spot, 1.5), &spot.surface);
        // Schlick's approximation.
        let grazing = (1.0 - surface.normal.dot(spot.viewer)).clamp(0.0, 1.0).powi(5);
        let reflected = (1.0 - metal) * coat + metal * spot.color.min(Vec3A::ONE).lerp(Vec3A::ONE, grazing);
        let matte = (1.0 - metal) * (1.0 - coat) * spot.color;
        let mut passes = [Vec3A::ZERO; 3];
        let roughness = spot.place.number(Dial::Roughness);
        if reflected != Vec3A::ZERO && matte != Vec3A::ZERO && roughness >= if metal > 0.5 { MIRROR } else { POLISHED }
        {
            let lobe = Coated {
                matte: Diffuse::lambert(surface.normal),
                coat: Glossy::new(surface.normal, spot.viewer, roughness),
                coat_chance: (reflected.element_sum() / (reflected + matte).element_sum()).clamp(0.02, 0.98),
            };
            self.gather_each(surface, &lobe, self.world.bounces, sampler, |light, from| {
                let [of_matte, of_coat] = lobe.parts(from);
                passes[0] += light * matte * of_matte;
                passes[1] += light * reflected * of_coat;
            });
            return passes;
        }
        if reflected != Vec3A::ZERO {
            passes[1] = reflected * self.reflection(spot, if metal > 0.5 { mirrors } else { 0 }, sampler);
        }
        if matte != Vec3A::ZERO {
            passes[0] = matte * self.gathered(surface, &Diffuse::lambert(surface.normal), self.world.bounces, sampler);
        }
        passes
    }

    fn reflection(&self, spot: &Spot<'_>, mirrors: u32, sampler: &mut Sampler) -> Vec3A {
        let (roughness, sampler) = (spot.place.number(Dial::Roughness), &mut sampler.fork());
        let (lobe, bounces) = (Glossy::new(spot.surface.normal, spot.viewer, roughness), self.world.bounces.min(1));
        if mirrors > 0 && roughness < MIRROR {
            self.mirrored(&spot.surface, &lobe, spot.media, Onward::Shaded { mirrors: mirrors - 1 }, sampler)
        } else if roughness < POLISHED {
            self.mirrored(&spot.surface, &lobe, spot.media, Onward::Matte { bounces }, sampler)
        } else {
            self.gathered(&spot.surface, &lobe, bounces, sampler)
        }
    }

    /// Through a gap in a translucent mesh the camera sees its unlit inside, which would be a black speck. As often as
    /// that place is shut in, this gives the other side of the wall to shade instead.
    fn outside_of<'b>(&self, spot: &Spot<'b>, sampler: &mut Sampler) -> Option<Spot<'b>> {
        let (surface, hit) = (&spot.surface, &spot.place.hit);
        if surface.is_front == spot.place.form.faces_out {
            return None;
        }
        let part = self.posed(spot.body).part(hit.copy);
        let probe = surface.outward(Diffuse::lambert(surface.normal).sample(sampler.draw().xy()));
        part.search(&probe, [0.0, f32::MAX], true).map(|_| {
            let surface = part.surface(hit, -spot.viewer);
            Spot { surface, viewer: surface.normal, ..*spot }
        })
    }
}

/// The share of the light that the boundary itself reflects.
fn coat_share(spot: &Spot<'_>, ior: f32) -> f32 {
    let reflected = fresnel(spot.surface.normal.dot(spot.viewer), ior / spot.media.ior());
    (spot.place.number(Dial::Specular) * reflected).min(1.0)
}
