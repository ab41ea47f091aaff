//! The light that enters at points spread over a surface, and how much of it diffuses to any other point.
//!
//! The profile is split in two. Nearer than the points can resolve, it takes the light at the shaded point itself. Further
//! out it takes the mean of the points' light, weighted by the profile. So the total is always the dipole's own, however far
//! apart the points are, and a thin part or an open border neither gains nor loses light.

use glam::Vec3A;
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Progress, Result, memory};

use super::tree::{Point, Tree};
use crate::lobe::Diffuse;
use crate::material::{Dial, Medium, Shading};
use crate::sampler::Sampler;
use crate::trace::form::{Form, Hit, Part};
use crate::trace::world::{Body, Tracer, World};

/// In spacings: the distances between which the points take over from the shaded point.
const HANDOVER: [f32; 2] = [0.5, 2.0];
/// The share of the profile that is left out, at the far end.
const NEGLIGIBLE: f32 = 1e-4;
const FEWEST_POINTS: f64 = 4000.0;
const SAMPLES_A_POINT: u32 = 2;
/// The profile's table has 16 steps for each doubling of the squared distance, which are a float's top bits.
const DROPPED_BITS: u32 = 19;

/// Its own distances are in spacings, so that each point stands for an area of 1.
pub struct Cache {
    pub spacing: f32,
    centre: Vec3A,
    tree: Tree,
    profile: Vec<Vec3A>,
    reach: f32,
    near_total: Vec3A,
    far_total: Vec3A,
}

#[derive(Clone, Copy)]
pub struct Far {
    pub light: Vec3A,
    /// The reflectance that is left for the shaded point's own light.
    pub local_share: Vec3A,
}

impl Far {
    pub fn none(medium: &Medium) -> Self {
        Self { light: Vec3A::ZERO, local_share: medium.reflectance }
    }
}

fn handed_over(distance: f32) -> f32 {
    let share = ((distance - HANDOVER[0]) / (HANDOVER[1] - HANDOVER[0])).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The reflectance that is left to the shaded point, summed over `rings`.
fn near_total(medium: &Medium, spacing: f32, rings: u32) -> Vec3A {
    let beyond = |distance: f32| medium.reflectance_beyond(distance * spacing);
    let rings = (0..rings).map(|ring| [0.0, 0.5, 1.0].map(|part| (ring as f32 + part) * HANDOVER[1] / rings as f32));
    rings.map(|[from, middle, to]| (beyond(from) - beyond(to)) * (1.0 - handed_over(middle))).sum()
}

impl Cache {
    /// `None` where light does not spread as far as the next point.
    pub(in crate::trace) fn of(body: &Body, world: &World, seed: i32, progress: Progress<'_>) -> Result<Option<Self>> {
        let (Shading::Dipole { cache_points, .. }, Some((medium, _)), Some(form)) =
            (body.object.shading(), &body.object.medium, body.shape.only_form())
        else {
            return Ok(None);
        };
        let diffuses = body.object.paints[0].source(Dial::Diffusion).uniform() != Some(Vec3A::ZERO);
        let Some(mesh) = form.mesh().filter(|mesh| mesh.area() > 0.0 && diffuses) else { return Ok(None) };
        let Some(bounds) = mesh.geometry.bounds() else { return Ok(None) };
        let resolving = mesh.area() * (2.0 * f64::from(medium.extinction.max_element())).powi(2);
        let count = resolving.max(FEWEST_POINTS).min(cache_points.into()) as u64;
        let count = memory::ensure(count, 256, "points of the irradiance cache")?;
        let spacing = (mesh.area() / count as f64).sqrt() as f32;

        let (beyond, near_total) =
            (|distance: f32| medium.reflectance_beyond(distance * spacing), near_total(medium, spacing, 64));
        let is_negligible = |distance: f32| beyond(distance).cmple(NEGLIGIBLE * medium.reflectance).all();
        if is_negligible(1.0) {
            return Ok(None);
        }
        let (mut profile, mut reach) = (Vec::new(), 0.0);
        while reach < HANDOVER[1] || !(is_negligible(reach) || reach > (bounds.size() / spacing).length().min(1e9)) {
            reach = f32::from_bits(HANDOVER[0].powi(2).to_bits() + ((profile.len() as u32) << DROPPED_BITS)).sqrt();
            profile.push(medium.profile(reach * spacing, spacing) * handed_over(reach));
        }

        let (random, centre) = (Random::new("irradiance", seed), Vec3A::from(bounds.center()));
        let shift = random.of(-1).unit_f64();
        let lit = |index: usize| {
            let across = (shift + index as f64 * 0.618_033_988_749_895).fract() as f32;
            let hit = mesh.point_at((index as f64 + shift) / count as f64, across);
            // Neighbours take successive samples of one sequence, so that their errors cancel.
            let sampler = Sampler::new(random.of(index as i64 / 1024), index as u32 % 1024);
            let (position, light) = light_entering(form, &Tracer::at_rest(world), medium, &hit, sampler)?;
            Some(Point { position: (position - centre) / spacing, light })
        };
        let batch =
            |first: usize| progress.check().map(|()| Vec::from_iter((first..count.min(first + 256)).filter_map(lit)));
        let batches: Vec<Vec<Point>> = (0..count).into_par_iter().step_by(256).map(batch).collect::<Result<_>>()?;
        let far_total = (medium.reflectance - near_total).max(Vec3A::ZERO);
        Ok(Some(Self {
            spacing,
            centre,
            tree: Tree::new(&mut batches.concat()),
            profile,
            reach,
            near_total,
            far_total,
        }))
    }

    pub fn at(&self, position: Vec3A) -> Far {
        self.spread(position, [self.near_total, self.far_total], |squared| {
            let bits = squared.to_bits().saturating_sub(HANDOVER[0].powi(2).to_bits());
            let (step, within) =
                ((bits >> DROPPED_BITS) as usize, (bits % (1 << DROPPED_BITS)) as f32 / (1 << DROPPED_BITS) as f32);
            self.profile.get(step..step + 2).map_or(Vec3A::ZERO, |pair| pair[0].lerp(pair[1], within))
        })
    }

    /// For a medium in which light spreads less far than in the cache's own.
    pub fn at_with(&self, position: Vec3A, medium: &Medium) -> Far {
        let near_total = near_total(medium, self.spacing, 8);
        self.spread(position, [near_total, (medium.reflectance - near_total).max(Vec3A::ZERO)], |squared| {
            medium.profile(squared.sqrt() * self.spacing, self.spacing) * handed_over(squared.sqrt())
        })
    }

    /// `profile` takes a squared distance.
    #[inline]
    fn spread(&self, position: Vec3A, [near_total, far_total]: [Vec3A; 2], profile: impl Fn(f32) -> Vec3A) -> Far {
        let [weights, light] = self.tree.sums((position - self.centre) / self.spacing, self.reach, profile);
        // A speck with hardly any points round it falls back on its own light.
        let missing = (1e-3 * far_total - weights).max(Vec3A::splat(1e-30));
        let scale = far_total / (weights + missing);
        Far { light: light * scale, local_share: near_total + missing * scale }
    }
}

/// The place, and the light. `None` for a point that is buried in another part of the mesh.
fn light_entering(
    form: &Form,
    tracer: &Tracer<'_>,
    medium: &Medium,
    hit: &Hit,
    mut sampler: Sampler,
) -> Option<(Vec3A, Vec3A)> {
    let (part, front) = (Part::at_rest(form), form.mesh()?.flat_normal(hit.element));
    // A side is outside if a ray from it leaves every part that it enters. Both sides of a sheet are.
    let sides = [front, -front].map(|side| part.surface(hit, side)).into_iter().filter(|side| {
        let crossings = part.crossings(None, side.outward(side.flat_normal), f32::MAX);
        crossings.map(|(_, through_front)| if through_front { 1 } else { -1 }).sum::<i32>() == 0
    });
    let lit = sides.map(|side| {
        let lobe = Diffuse { normal: side.normal, ior: medium.ior };
        let samples =
            sampler.parts(SAMPLES_A_POINT).map(|mut own| tracer.gathered(&side, &lobe, tracer.world.bounces, &mut own));
        (
            side.position,
            samples.filter(|light| light.cmplt(Vec3A::splat(1e20)).all()).sum::<Vec3A>() / SAMPLES_A_POINT as f32,
        )
    });
    lit.reduce(|a, b| (a.0, a.1.max(b.1)))
}
