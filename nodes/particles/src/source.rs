//! Where on an emitter, and when, particles are born.

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Geometry, Result, bail, memory, names};
use senrin_space::sites::{self, Faces, Ground, Lottery, Segments, Site};
use senrin_space::{Target, Volume};

use crate::particle::{IMPACT_SPEED, Step, column, with};

#[derive(Clone, Copy, PartialEq)]
pub enum From {
    Auto,
    Points,
    Faces,
    Volume,
}

pub const FROM: &[(&str, From)] =
    &[("auto", From::Auto), ("points", From::Points), ("faces", From::Faces), ("volume", From::Volume)];

/// An emitter at the end of a step.
pub struct Source {
    geometry: Geometry,
    /// Its points at the start of the step, if it has moved.
    before: Option<Geometry>,
    /// The same, for a mesh that has velocities of its own. They change through the step where it turns.
    earlier_velocities: Option<Geometry>,
    step: Step,
}

impl Source {
    pub fn on_port(ctx: &Context<'_>, step: Step, is_from_points: bool) -> Result<Self> {
        let plain = |source: Geometry| {
            if is_from_points { Ok(source.without_shapes()) } else { source.realized(ctx.progress()) }
        };
        let geometry = plain(ctx.if_wired("source")?.unwrap_or_else(|| Geometry::from_points(vec![Vec3::ZERO])))?;
        let has_velocities = geometry.attribute(names::VELOCITY).is_some();
        let must_compare = ctx.is_animated("source") && !(has_velocities && geometry.triangles().is_empty());
        let before = must_compare.then(|| plain(ctx.get_at("source", step.first_frame)?)).transpose()?;
        let is_alike = |before: &Geometry| {
            before.positions().len() == geometry.positions().len() && before.triangles() == geometry.triangles()
        };
        let (before, earlier_velocities) = match before.filter(is_alike) {
            Some(before) if has_velocities => (None, before.attribute(names::VELOCITY).is_some().then_some(before)),
            before => (before, None),
        };
        Ok(Self { before, earlier_velocities, geometry, step })
    }

    /// `count` points from each of its own, born at that point's `t` if it has one in this step.
    pub fn at_each_point(&self, ctx: &Context<'_>, random: &Random) -> Result<Geometry> {
        let counts = ctx.per_element::<f32>("count", &self.geometry, Domain::Point)?;
        // Half a particle is one half of the time.
        let counts =
            memory::filled(self.geometry.positions().len(), |i| (counts.get(i) + random.of(!(i as i64)).unit()) as u64);
        self.make_room(counts.iter().sum())?;
        let site = |point: u32| Site { element: point, points: [point; 3], weights: Vec3::X };
        let sites = Vec::from_iter(
            counts.iter().zip(0..).flat_map(|(&count, point)| std::iter::repeat_n(site(point), count as usize)),
        );
        let times = self.geometry.values_on::<f32>(names::TIME, Domain::Point)?;
        let Step { start, end, .. } = self.step;
        let birth = |i: usize| {
            times.as_ref().map_or(end, |times| f64::from(times[sites[i].element as usize]).clamp(start, end))
        };
        self.born(&sites, Domain::Point, None, &memory::filled(sites.len(), birth), true)
    }

    /// Points that are spread evenly over the step.
    pub fn steadily(&self, ctx: &Context<'_>, random: &Random) -> Result<Geometry> {
        let (rate, step, mesh) = (f64::from(ctx.get::<f32>("rate")?), self.step, &self.geometry);
        if !mesh.is_empty() && mesh.attribute(IMPACT_SPEED).is_some() && mesh.attribute(names::HITS).is_some() {
            ctx.warn("the source is impacts, which last for one step; set `mode` to `each_point` to burst from each");
        }
        // The allowance keeps a whole number of particles a step from wavering.
        let born_by = |seconds: f64| (seconds * rate + 1e-6).floor();
        let count = if mesh.is_empty() { 0 } else { self.make_room((born_by(step.end) - born_by(step.start)) as u64)? };
        let births = memory::filled(count, |i| {
            step.start + step.seconds() * (i as f64 + random.of(!(i as i64)).unit_f64()) / count as f64
        });
        let (from, density) = (ctx.choice("from", FROM)?, ctx.per_element::<f32>("density", mesh, Domain::Point)?);
        if matches!(from, From::Faces | From::Volume) && mesh.triangles().is_empty() && !mesh.is_empty() {
            bail!("the source has no faces; set `from` to `auto` or `points`");
        }
        let on = |ground: Option<&dyn Ground>| {
            ground.map_or(Vec::new(), |ground| memory::filled(count, |i| ground.draw(&mut random.of(i as i64))))
        };
        let domain = if from == From::Points { Domain::Point } else { Target::fullest_domain(mesh) };
        let sites = match domain {
            _ if count == 0 => Vec::new(),
            _ if from == From::Volume => return self.in_volume(ctx, random, &births),
            Domain::Triangle => on(Faces::new(mesh, &density).as_ref().map(|faces| faces as _)),
            Domain::Polyline => on(Segments::new(mesh, &density).as_ref().map(|segments| segments as _)),
            Domain::Point => {
                Lottery::new((0..mesh.positions().len()).map(|i| density.get(i).into())).map_or(Vec::new(), |lottery| {
                    let site = |point: u32| Site { element: point, points: [point; 3], weights: Vec3::X };
                    memory::filled(count, |i| site(lottery.draw(&mut random.of(i as i64)) as u32))
                })
            }
        };
        self.born(&sites, domain, None, &births, false)
    }

    /// Each takes its attributes and its motion from the nearest place on the surface.
    fn in_volume(&self, ctx: &Context<'_>, random: &Random, births: &[f64]) -> Result<Geometry> {
        let progress = ctx.progress();
        let Some(volume) = Volume::new(&self.geometry, progress)? else {
            bail!("the source encloses no space; set `from` to `faces`")
        };
        let draw = |i: usize| {
            let found = volume.draw(&mut random.of(i as i64)).and_then(|place| {
                let (item, weights) = volume.target().nearest(place, f32::MAX, &mut 0)?;
                Some((place, volume.target().site(item, weights)))
            });
            progress.check().map(|()| found)
        };
        let found = (0..births.len()).into_par_iter().map(draw).collect::<Result<Vec<_>>>()?;
        let (places, sites): (Vec<Vec3>, Vec<Site>) = found.into_iter().flatten().unzip();
        self.born(&sites, Domain::Triangle, Some(places), births, false)
    }

    fn make_room(&self, count: u64) -> Result<usize> {
        memory::ensure(count, 200 + 24 * self.geometry.attributes().count(), "new particles")
    }

    /// Points with the source's attributes, where it was at their `birth`, and with its `velocity` there.
    /// With `are_events`, a source point that has a velocity is already where it was at that time.
    fn born(
        &self,
        sites: &[Site],
        domain: Domain,
        places: Option<Vec<Vec3>>,
        births: &[f64],
        are_events: bool,
    ) -> Result<Geometry> {
        let points = sites::points_at(&self.geometry, sites, domain);
        let seconds = self.step.seconds();
        let velocities = match &self.before {
            Some(before) => {
                memory::filled(sites.len(), |i| (points.positions()[i] - sites[i].position(before)) / seconds as f32)
                    .into()
            }
            None => column::<Vec3>(&points, names::VELOCITY)?,
        };
        let places = places.as_deref().unwrap_or(points.positions());
        let early =
            |i: usize| if are_events && self.before.is_none() { 0.0 } else { (self.step.end - births[i]) as f32 };
        let earlier = self.earlier_velocities.as_ref().map(|mesh| sites::points_at(mesh, sites, domain));
        let earlier = earlier.map_or(Ok(velocities.clone()), |points| column::<Vec3>(&points, names::VELOCITY))?;
        let at_birth = |i: usize| velocities[i] + (earlier[i] - velocities[i]) * (early(i) / seconds as f32);
        let positions = memory::filled(sites.len(), |i| places[i] - velocities[i].midpoint(at_birth(i)) * early(i));
        let normals = self.normals(sites, domain, |i| early(i) / seconds as f32);
        let points = points.with_positions(positions).with_attribute(names::NORMAL, Domain::Point, normals);
        Ok(with(with(points, names::VELOCITY, at_birth), names::BIRTH, |i| births[i] as f32))
    }

    /// `earliness` is the share of the step by which each was born before its end.
    fn normals(&self, sites: &[Site], domain: Domain, earliness: impl Fn(usize) -> f32 + Sync) -> Vec<Vec3> {
        let of = |geometry: &Geometry| {
            if domain == Domain::Triangle && geometry.attribute(names::NORMAL).is_none() {
                return memory::filled(sites.len(), |i| {
                    geometry.area_vector(sites[i].points).normalize_or_zero().as_vec3()
                });
            }
            let normals = geometry.normals_on(Domain::Point);
            memory::filled(sites.len(), |i| {
                sites[i].blend_of().iter().map(|&(point, weight)| normals[point as usize] * weight).sum()
            })
        };
        let (now, before) = (of(&self.geometry), self.before.as_ref().map(of));
        memory::filled(sites.len(), |i| {
            before.as_ref().map_or(now[i], |before| now[i].lerp(before[i], earliness(i))).normalize_or_zero()
        })
    }
}
