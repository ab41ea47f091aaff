//! From one frame's geometry to the next, for the nodes that simulate.

use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{
    Bounds, Context, Domain, Field, Geometry, Keeping, NodeType, Output, PortRole, PortType, Result, Time, Value, bail,
    memory, names,
};

use crate::body;
use crate::carried::{self, VISCOSITY};
use crate::lattice::{Lattice, Space, solid};
use crate::setup::{FINE_CELL, Setup};
use crate::solids::{SKIN, Solids};
use crate::solver::{self, Advanced, Particle, Span, Steering, Viscosity};
use crate::tank::Tank;

/// With the frames that are being read and written too.
const BYTES_IN_A_BAKE: usize = 250;

/// Gives a node the outputs that [`stepped`] reads and makes.
pub fn declared(node: NodeType, role: PortRole, help: &str) -> NodeType {
    node.output(Output::new("particles", PortType::Geometry, help).role(role))
        .output(Output::new("next_id", PortType::Int, "The `id` that the next particle from an inflow gets."))
        .output(
            Output::new("bodies", PortType::Geometry, "The tank's floating bodies, as instances of their meshes.")
                .role(PortRole::Bodies),
        )
        .output(
            Output::new(
                "memory",
                PortType::Float,
                "An estimate of the memory that a bake needs, in megabytes, at this frame's particle count.",
            )
            .role(PortRole::Figure),
        )
        .uses_time()
        .keeping(Keeping::OwnFrames)
}

fn outputs(particles: Geometry, next_id: i32, bodies: Geometry) -> Vec<Value> {
    let megabytes = (particles.positions().len() * BYTES_IN_A_BAKE).div_ceil(1_000_000) as f32;
    vec![particles.into(), next_id.into(), bodies.into(), megabytes.into()]
}

/// The places, half a cell apart, of the particles that would fill the part of the tank within some bounds.
pub fn spots_within(tank: &Tank, bounds: Bounds) -> Result<Space> {
    let [low, high] = [bounds.min, bounds.max].map(|end| (2.0 * tank.local(end)).clamp(Vec3A::ZERO, 2.0 * tank.size));
    let cells = (high.ceil() - low.floor()).max(Vec3A::ZERO);
    let lattice = Lattice::new(cells.as_uvec3());
    memory::ensure(lattice.len() as u64, 4, "places to fill")
        .map_err(|error| senrin_core::Error::new(format!("{error}; lower `resolution`")))?;
    Ok(Space { lattice, corner: tank.world(0.5 * low.floor()).into(), cell: 0.5 * tank.cell })
}

/// A particle at each spot that is in the liquid, and in no obstacle or body.
pub fn filling(
    ctx: &Context<'_>,
    setup: &Setup,
    spots: &Space,
    is_liquid: impl Fn(usize) -> bool + Sync,
) -> Result<Vec<Vec3>> {
    let (tank, lattice, random) = (&*setup.tank, &spots.lattice, Random::new("liquid", 0));
    let poses = body::poses_of(&Geometry::default(), &setup.bodies, tank)?;
    let bodies = body::as_geometry(&setup.bodies, &poses, tank).realized(ctx.progress())?;
    let closed = [spots.triangles(&tank.obstacles.closed_parts(), 1.0), spots.triangles(&bodies, 1.0)].concat();
    let is_solid = (!closed.is_empty()).then(|| solid::inside(lattice, &closed, ctx.progress())).transpose()?;
    let is_free =
        |&index: &usize| is_liquid(index) && lattice.holds(index) && is_solid.as_ref().is_none_or(|all| !all[index]);
    let count = (0..lattice.len()).into_par_iter().with_min_len(4096).filter(is_free).count();
    memory::ensure(count as u64, solver::BYTES_A_PARTICLE, "particles")
        .map_err(|error| senrin_core::Error::new(format!("{error}; lower `resolution`")))?;
    let first = (2.0 * tank.local(spots.corner.into())).round();
    let place = |index: usize| {
        let mut random = random.of(index as i64);
        let centre = 0.5 * (first + lattice.corner(index) + 0.5);
        let place = centre + 0.5 * solver::JITTER * Vec3A::new(random.signed(), random.signed(), random.signed());
        // It stays on its spot's side of a wall, and off it.
        let clear = |solids: &Solids| {
            solids
                .nearest(centre, 0.2 + SKIN, &mut 0)
                .map(|face| centre + face.normal * (SKIN - face.distance).max(0.0))
        };
        tank.world(tank.solids.as_deref().and_then(clear).unwrap_or(place))
    };
    Ok((0..lattice.len()).into_par_iter().with_min_len(4096).filter(is_free).map(place).collect())
}

/// With `id` and `radius`, where they lack them.
pub fn as_particles(points: Geometry, setup: &Setup) -> Result<Geometry> {
    let count = points.positions().len();
    let ids = points
        .values_on::<i32>(names::ID, Domain::Point)?
        .map_or_else(|| (0..count as i32).collect(), |ids| ids.to_vec());
    Ok(with_sizes(points.with_attribute(names::ID, Domain::Point, ids), setup))
}

/// A `radius` of half of their spacing, and the cell of a refined tank, where they lack them.
fn with_sizes(mut particles: Geometry, setup: &Setup) -> Geometry {
    let (count, cell) = (particles.positions().len(), setup.tank.cell);
    for (name, size) in [(names::RADIUS, 0.25 * cell)].into_iter().chain(setup.is_refined.then_some((FINE_CELL, cell)))
    {
        if particles.attribute(name).is_none() {
            particles = particles.with_attribute(name, Domain::Point, memory::filled(count, |_| size));
        }
    }
    particles
}

/// The outputs for particles that have not been simulated yet.
pub fn unstepped(particles: Geometry, bodies: Geometry) -> Result<Vec<Value>> {
    let highest = particles.values_on::<i32>(names::ID, Domain::Point)?.and_then(|ids| ids.iter().copied().max());
    let next_id = highest.map_or(particles.positions().len() as i32, |id| id.wrapping_add(1));
    Ok(outputs(particles, next_id, bodies))
}

pub fn first_bodies(setup: &Setup) -> Result<Geometry> {
    let poses = body::poses_of(&Geometry::default(), &setup.bodies, &setup.tank)?;
    Ok(body::as_geometry(&setup.bodies, &poses, &setup.tank))
}

/// The outputs between two frames, if that is where the node is.
pub fn between_frames(ctx: &Context<'_>) -> Result<Option<Vec<Value>>> {
    let Time { frame, fps } = ctx.time();
    if frame.fract() == 0.0 {
        return Ok(None);
    }
    let between = |output: &str| {
        let [before, after] = [frame.floor(), frame.ceil()].map(|whole| ctx.earlier::<Geometry>(output, whole));
        before?.between(&after?, (frame - frame.floor()) as f32, (1.0 / fps) as f32)
    };
    Ok(Some(outputs(between("particles")?, ctx.earlier("next_id", frame.ceil())?, between("bodies")?)))
}

/// What a node adds to a step.
#[derive(Default)]
pub struct Extras<'a> {
    pub steering: Option<&'a dyn Steering>,
    /// For new particles, in m²/s, if all have the same.
    pub viscosity: Option<f32>,
    pub is_first: bool,
}

/// In m/s²: gravity with the forces that are the same everywhere, and each particle's whole if some are not.
fn accelerations(ctx: &Context<'_>, setup: &Setup, last: &Geometry) -> Result<(Vec3, Vec<Vec3>)> {
    let (constant, varying): (Vec<&Field>, Vec<&Field>) =
        setup.forces.iter().partition(|force| force.as_constant().is_some());
    let scale = setup.time_scale.powi(2);
    let steady = constant
        .iter()
        .filter_map(|force| force.as_constant()?.get::<Vec3>().ok())
        .fold(setup.gravity, |sum, own| sum + own * scale);
    let mut pushes = Vec::new();
    for force in varying {
        let column =
            force.evaluate(last, Domain::Point, ctx.progress()).map_err(|error| error.within("a `liquid_force`"))?;
        let own = column.values::<Vec3>()?;
        pushes = memory::filled(own.len(), |i| own[i] * scale + *pushes.get(i).unwrap_or(&steady));
    }
    for gathering in &setup.gatherings {
        gathering.steer(ctx, &setup.tank, last, steady, &mut pushes)?;
    }
    if let Some(particle) = pushes.iter().position(|push| !push.length_squared().is_finite()) {
        bail!("a `liquid_force` is NaN or infinite at particle {particle}");
    }
    Ok((steady, pushes))
}

/// Each particle's, if they have any of their own, and that of new ones.
fn viscosities(setup: &Setup, last: &Geometry, given: Option<f32>) -> Result<(Vec<f32>, f32)> {
    let or_tanks = |own: f32| if own > 0.0 { own.min(1e6) } else { setup.viscosity };
    let own = last
        .values_on::<f32>(VISCOSITY, Domain::Point)?
        .map_or(Vec::new(), |own| memory::filled(own.len(), |i| or_tanks(own[i])));
    let poured =
        setup.inflows.iter().flatten().find_map(|inflow| {
            inflow.target.geometry.values_on::<f32>(VISCOSITY, Domain::Point).ok()??.first().copied()
        });
    let usual = given.or(poured).or(own.last().copied()).map_or(setup.viscosity, or_tanks);
    Ok((own, usual))
}

/// The outputs a frame after `last`.
pub fn stepped(ctx: &Context<'_>, setup: &Setup, last: &Geometry, extras: &Extras<'_>) -> Result<Vec<Value>> {
    let (time, tank, count) = (ctx.time(), &*setup.tank, last.positions().len());
    let before = Setup::at_frame(ctx, time.frame - 1.0)?;
    let next_id: i32 = ctx.earlier("next_id", time.frame - 1.0)?;
    let mut poses = body::poses_of(&ctx.earlier("bodies", time.frame - 1.0)?, &setup.bodies, tank)?;
    memory::ensure(count as u64, solver::BYTES_A_PARTICLE, "particles")?;
    let before = Setup::for_particles(ctx, before, last)?;
    let before = before.as_ref().unwrap_or(setup);
    if (before.tank.corner, before.tank.size, before.tank.cell) != (tank.corner, tank.size, tank.cell) {
        ctx.warn("the tank changes its box with time, and its sides raise no wave; move an obstacle instead");
    }

    let (steady, mut pushes) = accelerations(ctx, setup, last)?;
    pushes.par_iter_mut().with_min_len(4096).for_each(|push| *push /= tank.cell);
    let (own, usual) = viscosities(setup, last, extras.viscosity)?;
    let range = own.iter().fold([usual; 2], |[least, most], own| [least.min(*own), most.max(*own)]);
    let velocities = last.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
    let quickening = setup.time_scale / before.time_scale;
    poses.iter_mut().for_each(|pose| pose.motion = pose.motion * quickening);
    let particles = memory::filled(count, |i| Particle {
        position: tank.local(last.positions()[i]).into(),
        velocity: velocities.as_ref().map_or(Vec3::ZERO, |all| all[i]) * quickening / tank.cell,
        index: i as u32,
    });
    let span = Span {
        start: time.seconds() - 1.0 / time.fps,
        seconds: (1.0 / time.fps) as f32,
        accelerations: &pushes,
        steady: steady / tank.cell,
        viscosity: Viscosity { own: &own, usual, range },
        steering: extras.steering,
        before,
        is_first: extras.is_first,
    };
    let advanced = solver::advance(setup, particles, &mut poses, &span, ctx.progress())?;
    advanced.warnings.iter().for_each(|warning| ctx.warn(warning));
    let particles = carried::mixed(
        as_geometry(setup, last, &advanced, next_id)?,
        tank,
        1.0 - (-setup.mixing * span.seconds).exp(),
    )?;
    Ok(outputs(
        particles,
        next_id.wrapping_add(advanced.born.len() as i32),
        body::as_geometry(&setup.bodies, &poses, tank),
    ))
}

/// The place among `moved` of each particle that is left, in the order of their indices.
fn in_order(moved: &[Particle], indices: usize) -> Vec<u32> {
    let places = memory::filled(indices, |_| AtomicU32::new(u32::MAX));
    moved.par_iter().with_min_len(4096).enumerate().for_each(|(place, particle)| {
        places[particle.index as usize].store(place as u32, Ordering::Relaxed);
    });
    let mut places = Vec::from_iter(places.into_iter().map(AtomicU32::into_inner));
    if moved.len() < indices {
        places.retain(|place| *place != u32::MAX);
    }
    places
}

/// Those that are left of the old particles, in their order and with their attributes, and then the new ones.
fn as_geometry(setup: &Setup, last: &Geometry, advanced: &Advanced, next_id: i32) -> Result<Geometry> {
    let (Advanced { particles: moved, born, .. }, tank, count) = (advanced, &setup.tank, last.positions().len());
    if moved.par_iter().with_min_len(4096).any(|particle| !(particle.position + particle.velocity).is_finite()) {
        bail!("the liquid's speed overflowed; lower the forces");
    }
    let order = in_order(moved, count + born.len());
    let particle = |i: usize| &moved[order[i] as usize];
    let (mut positions, mut velocities) = (Vec::new(), Vec::new());
    let in_scene = |i: usize| (tank.world(particle(i).position.into()), particle(i).velocity * tank.cell);
    (0..order.len()).into_par_iter().with_min_len(4096).map(in_scene).unzip_into_vecs(&mut positions, &mut velocities);
    let index = |i: usize| particle(i).index as usize;
    let next = match (born.len(), order.len()) == (0, count) {
        true => last.clone().with_positions(positions),
        false => carried::inherited(setup, last, born, positions, index)?,
    };
    let next = with_ids(next, last, next_id, index)?;
    Ok(with_sizes(next.with_attribute(names::VELOCITY, Domain::Point, velocities), setup))
}

/// Old particles keep theirs, and new ones count on from `next_id`. `index` is a particle's place among the old and then the new.
fn with_ids(next: Geometry, last: &Geometry, next_id: i32, index: impl Fn(usize) -> usize + Sync) -> Result<Geometry> {
    if next.attribute(names::ID).is_some() {
        return Ok(next);
    }
    let old = last.values_on::<i32>(names::ID, Domain::Point)?;
    let ids = memory::filled(next.positions().len(), |i| match index(i).checked_sub(last.positions().len()) {
        Some(new) => next_id.wrapping_add(new as i32),
        None => old.as_ref().map_or(index(i) as i32, |old| old[index(i)]),
    });
    Ok(next.with_attribute(names::ID, Domain::Point, ids))
}
