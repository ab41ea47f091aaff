//! Takes every particle through one step, and notes what happened to it.

use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use rayon::prelude::*;
use senrin_core::{Context, Domain, Field, Geometry, PerElement, Result, bail, memory, names};
use senrin_space::flight::Span;

use crate::collider::{Collider, skin_at};
use crate::flight::{Impact, Surroundings};
use crate::particle::{Step, column};
use crate::solid::{self, Solids};

/// The share of its spin that a particle keeps for each step in which it touches something.
pub const SPIN_KEPT: f32 = 0.6;
const RUN: usize = 2048;

/// What happened to a particle, if it did more than fly.
pub struct Event {
    pub particle: u32,
    pub impact: Option<Impact>,
    pub impacts: i32,
    pub has_touched: bool,
    /// How a solid toppled, and the spin that striking gave it.
    pub turn: Quat,
    pub knock: Vec3,
    pub has_died: bool,
}

impl Event {
    fn death(particle: usize) -> Self {
        let (turn, knock) = (Quat::IDENTITY, Vec3::ZERO);
        Self { particle: particle as u32, impact: None, impacts: 0, has_touched: false, turn, knock, has_died: true }
    }
}

pub struct Moved {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub times: Vec<f32>,
    pub events: Vec<Event>,
}

pub fn moved(ctx: &Context<'_>, particles: &Geometry, colliders: &[Collider], step: Step) -> Result<Moved> {
    let stepper = Stepper::new(ctx, particles, colliders, step)?;
    let (count, progress) = (particles.positions().len(), ctx.progress());
    let (mut positions, mut velocities, mut times) =
        (memory::zeroed::<Vec3>(count), memory::zeroed::<Vec3>(count), memory::zeroed::<f32>(count));
    let runs = (positions.par_chunks_mut(RUN), velocities.par_chunks_mut(RUN), times.par_chunks_mut(RUN))
        .into_par_iter()
        .enumerate();
    let events = runs.map(|(number, (positions, velocities, times))| {
        let mut run =
            Run { events: Vec::new(), outline: Vec::new(), span: Span::new(0.0, 0.0), span_is_for: (0.0, 0.0) };
        for (k, particle) in (number * RUN..).take(positions.len()).enumerate() {
            (positions[k], velocities[k], times[k]) = stepper.advance(particle, &mut run)?;
        }
        progress.check().map(|()| run.events)
    });
    let events = events.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    Ok(Moved { positions, velocities, times, events })
}

/// What a thread keeps from one particle to the next.
struct Run {
    events: Vec<Event>,
    outline: Vec<Vec3>,
    /// The last particle's. Most have the same drag and duration, so it is seldom worked out again.
    span: Span,
    span_is_for: (f64, f64),
}

/// The node's ports and the particles' attributes, read once.
struct Stepper<'a> {
    step: Step,
    colliders: &'a [Collider],
    positions: &'a [Vec3],
    velocities: Arc<Vec<Vec3>>,
    times: Arc<Vec<f32>>,
    births: Arc<Vec<f32>>,
    lives: Arc<Vec<f32>>,
    normals: Option<Arc<Vec<Vec3>>>,
    solids: Option<Solids>,
    gravity: PerElement<Vec3>,
    wind: PerElement<Vec3>,
    push: PerElement<Vec3>,
    drag: PerElement<f32>,
    bounce: PerElement<f32>,
    friction: PerElement<f32>,
    radius: PerElement<f32>,
    dies_on_impact: PerElement<bool>,
    selection: PerElement<bool>,
}

impl<'a> Stepper<'a> {
    fn new(ctx: &Context<'_>, particles: &'a Geometry, colliders: &'a [Collider], step: Step) -> Result<Self> {
        let number = |port| ctx.per_element::<f32>(port, particles, Domain::Point);
        let vector = |port| ctx.per_element::<Vec3>(port, particles, Domain::Point);
        let flag = |port| ctx.per_element::<bool>(port, particles, Domain::Point);
        let has_solids = ctx.get::<bool>("solid")? && !colliders.is_empty();
        Ok(Self {
            step,
            colliders,
            gravity: vector("gravity")?,
            wind: vector("wind")?,
            drag: number("drag")?,
            bounce: number("bounce")?,
            friction: number("friction")?,
            radius: number("radius")?,
            dies_on_impact: flag("die_on_impact")?,
            selection: flag("selection")?,
            push: summed_forces(ctx, particles)?,
            positions: particles.positions(),
            velocities: column(particles, names::VELOCITY)?,
            times: column(particles, names::TIME)?,
            births: column(particles, names::BIRTH)?,
            lives: column(particles, names::LIFE)?,
            normals: particles.values_on(names::NORMAL, Domain::Point)?.filter(|_| !colliders.is_empty()),
            solids: has_solids.then(|| Solids::of(particles)).flatten(),
        })
    }

    /// Returns the particle's new position, velocity and time.
    #[inline(always)]
    fn advance(&self, i: usize, run: &mut Run) -> Result<(Vec3, Vec3, f32)> {
        let step = self.step;
        // Its `t` is rounded, and most were left by the last step.
        let from = if self.times[i] == step.start as f32 { step.start } else { self.times[i].into() };
        let death = f64::from(self.births[i]) + f64::from(self.lives[i]);
        let until = death.min(step.end).max(from);
        if !self.selection.get(i) {
            run.events.extend((death <= step.end).then(|| Event::death(i)));
            return Ok((self.positions[i], self.velocities[i], until as f32));
        }

        self.solids.iter().for_each(|solids| solids.outline_of(i, &mut run.outline));
        let (surroundings, duration) = (self.surroundings(i, &run.outline), until - from);
        if run.span_is_for != (surroundings.drag, duration) {
            (run.span_is_for, run.span) = ((surroundings.drag, duration), Span::new(surroundings.drag, duration));
        }
        let moments = [from, until].map(|seconds| ((seconds - step.start) / step.seconds()).clamp(0.0, 1.0));
        let start = self.start(i, duration);
        let mut flight = surroundings.fly(start, self.velocities[i].as_dvec3(), duration, run.span, moments);
        let turn = surroundings.topple(&mut flight, duration);

        let fatal = flight.impact.filter(|_| surroundings.dies_on_impact);
        let (position, velocity) = (flight.position.as_vec3(), flight.velocity.as_vec3());
        let time = fatal.map_or(until, |impact| from + f64::from(impact.seconds)) as f32;
        if !(position.is_finite() && velocity.is_finite() && time.is_finite()) {
            bail!("particle {i} has flown off to infinity, or is NaN; lower the forces, or raise the substeps");
        }
        let has_died = death <= step.end || fatal.is_some();
        if has_died || flight.touched.is_some() {
            let size = solid::reach(&run.outline);
            let rolling =
                flight.impact.filter(|_| size > 0.0).map(|impact| impact.normal.cross(impact.velocity) / size);
            run.events.push(Event {
                particle: i as u32,
                impact: flight.impact,
                impacts: flight.impacts,
                has_touched: flight.touched.is_some(),
                turn,
                knock: rolling.unwrap_or_default() * (1.0 - SPIN_KEPT),
                has_died,
            });
        }
        Ok((position, velocity, time))
    }

    #[inline(always)]
    fn surroundings<'b>(&'b self, i: usize, outline: &'b [Vec3]) -> Surroundings<'b> {
        let drag = f64::from(self.drag.get(i));
        Surroundings {
            colliders: self.colliders,
            seconds: self.step.seconds(),
            steady: self.gravity.get(i).as_dvec3() + self.wind.get(i).as_dvec3() * drag,
            push: self.push.get(i).as_dvec3(),
            drag,
            bounce: self.bounce.get(i).into(),
            friction: self.friction.get(i).into(),
            radius: self.radius.get(i).into(),
            outline,
            dies_on_impact: self.dies_on_impact.get(i),
        }
    }

    /// One that is born on a collider starts on the side that it faces, whatever the rounding.
    #[inline(always)]
    fn start(&self, i: usize, duration: f64) -> DVec3 {
        let place = self.positions[i].as_dvec3();
        match self.normals.as_ref().filter(|_| self.times[i] == self.births[i] && duration > 0.0) {
            Some(normals) => {
                (place + normals[i].as_dvec3().normalize_or_zero() * 4.0 * skin_at(place)).as_vec3().as_dvec3()
            }
            None => place,
        }
    }
}

/// As one field, so that they share what they read.
fn summed_forces(ctx: &Context<'_>, particles: &Geometry) -> Result<PerElement<Vec3>> {
    let add = |sum: Field, force: &Field| Field::map2(&sum, force, |a: Vec3, b: Vec3| a + b);
    let sum = ctx.get_all::<Field>("forces")?.iter().try_fold(Field::constant(Vec3::ZERO), add)?;
    ctx.measure("forces", &sum, particles, Domain::Point)
}
