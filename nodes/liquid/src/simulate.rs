//! From one frame's geometry to the next, for the nodes that simulate.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{
    Context, Domain, Geometry, Keeping, NodeType, Output, PortRole, PortType, Result, Time, Value, bail, memory, names,
};

use senrin_core::random::Random;

use crate::lattice::Lattice;
use crate::setup::Setup;
use crate::solver::{self, Particle, Span, Steering};
use crate::tank::Tank;

pub const BYTES_A_PARTICLE: usize = 140;

/// Gives a node the outputs that [`stepped`] reads and makes.
pub fn declared(node: NodeType, role: PortRole, help: &str) -> NodeType {
    node.output(Output::new("particles", PortType::Geometry, help).role(role))
        .output(Output::new("next_id", PortType::Int, "The `id` that the next particle from an inflow gets."))
        .uses_time()
        .keeping(Keeping::OwnFrames)
}

/// A particle at each of the tank's spots that is in the liquid and in no obstacle.
pub fn filling(tank: &Tank, is_liquid: impl Fn(&Lattice, usize) -> bool + Sync) -> Result<Vec<Vec3>> {
    let (spots, random) = (tank.spots(), Random::new("liquid", 0));
    let inside: Vec<usize> = (0..spots.len())
        .into_par_iter()
        .with_min_len(4096)
        .filter(|&index| is_liquid(&spots, index) && spots.holds(index))
        .collect();
    let mut places = memory::filled(memory::ensure(inside.len() as u64, BYTES_A_PARTICLE, "particles")?, |i| {
        let mut random = random.of(inside[i] as i64);
        let jitter = solver::JITTER * Vec3A::new(random.signed(), random.signed(), random.signed());
        tank.world(0.5 * (spots.corner(inside[i]) + 0.5 + jitter))
    });
    places.retain(|place| tank.distance(tank.local(*place)) > 0.0);
    Ok(places)
}

/// The outputs for particles that have not been simulated yet.
pub fn unstepped(particles: Geometry) -> Result<Vec<Value>> {
    let highest = particles.values_on::<i32>(names::ID, Domain::Point)?.and_then(|ids| ids.iter().copied().max());
    let next_id = highest.map_or(particles.positions().len() as i32, |id| id.wrapping_add(1));
    Ok(vec![particles.into(), next_id.into()])
}

/// The outputs between two frames, if that is where the node is.
pub fn between_frames(ctx: &Context<'_>) -> Result<Option<Vec<Value>>> {
    let Time { frame, fps } = ctx.time();
    if frame.fract() == 0.0 {
        return Ok(None);
    }
    let [before, after] = [frame.floor(), frame.ceil()].map(|whole| ctx.earlier::<Geometry>("particles", whole));
    let particles = before?.between(&after?, (frame - frame.floor()) as f32, (1.0 / fps) as f32)?;
    Ok(Some(vec![particles.into(), ctx.earlier("next_id", frame.ceil())?]))
}

/// The outputs a frame after `last`.
pub fn stepped(
    ctx: &Context<'_>,
    setup: &Setup,
    last: &Geometry,
    steering: Option<&dyn Steering>,
) -> Result<Vec<Value>> {
    let (time, tank, count) = (ctx.time(), &*setup.tank, last.positions().len());
    let next_id: i32 = ctx.earlier("next_id", time.frame - 1.0)?;
    memory::ensure(count as u64, BYTES_A_PARTICLE, "particles")?;
    let mut pushes: Option<Vec<Vec3>> = None;
    let mut steady = setup.gravity;
    for force in &setup.forces {
        if let Some(constant) = force.as_constant() {
            steady += constant.get::<Vec3>()?;
            continue;
        }
        let column =
            force.evaluate(last, Domain::Point, ctx.progress()).map_err(|error| error.within("a `liquid_force`"))?;
        let own = column.values::<Vec3>()?;
        pushes = Some(memory::filled(count, |i| own[i] + pushes.as_ref().map_or(Vec3::ZERO, |others| others[i])));
    }
    if let Some(particle) = pushes.iter().flatten().position(|push| !push.length_squared().is_finite()) {
        bail!("a `liquid_force` is NaN or infinite at particle {particle}");
    }
    let mut accelerations = pushes.unwrap_or_default();
    accelerations.par_iter_mut().with_min_len(4096).for_each(|push| *push = (steady + *push) / tank.cell);

    let velocities = last.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
    let particles = memory::filled(count, |i| Particle {
        position: tank.local(last.positions()[i]).into(),
        velocity: velocities.as_ref().map_or(Vec3::ZERO, |all| all[i]) / tank.cell,
        index: i as u32,
    });
    let span = Span {
        start: time.seconds() - 1.0 / time.fps,
        seconds: (1.0 / time.fps) as f32,
        accelerations: &accelerations,
        steady: steady / tank.cell,
        steering,
    };
    let (moved, born) = solver::advance(setup, particles, &span, ctx.progress())?;
    Ok(vec![as_geometry(setup, last, &moved, born, next_id)?.into(), next_id.wrapping_add(born as i32).into()])
}

/// Those that are left of the old particles, in their order and with their attributes, and then the new ones.
fn as_geometry(setup: &Setup, last: &Geometry, moved: &[Particle], born: usize, next_id: i32) -> Result<Geometry> {
    if moved.par_iter().any(|particle| !(particle.position + particle.velocity).is_finite()) {
        bail!("the liquid's speed overflowed; lower the forces");
    }
    let count = last.positions().len();
    let mut order = vec![u32::MAX; count + born];
    moved.iter().zip(0..).for_each(|(particle, place)| order[particle.index as usize] = place);
    order.retain(|place| *place != u32::MAX);
    let particle = |i: usize| &moved[order[i] as usize];
    let positions = memory::filled(order.len(), |i| setup.tank.world(particle(i).position.into()));
    let mut next = if (born, order.len()) == (0, count) {
        last.clone().with_positions(positions)
    } else {
        let blank = Geometry::from_points(vec![Vec3::ZERO]);
        let attributes = last.attributes().filter(|(name, _)| ![names::VELOCITY, names::ID].contains(name));
        let own = attributes.filter_map(|(name, _)| Some((name, last.attribute_on(name, Domain::Point)?)));
        let own = own.fold(Geometry::from_points(last.positions().to_vec()), |all, (name, values)| {
            all.with_attribute(name, Domain::Point, values)
        });
        // Merging gives the blank point what a new particle should have.
        let sources = if own.attributes().next().is_some() { Geometry::merge(&[own, blank])? } else { blank };
        let gathered = sources
            .attributes()
            .map(|(name, own)| (name, own.values.gather(order.len(), |i| count.min(particle(i).index as usize))));
        gathered.fold(Geometry::from_points(positions), |all, (name, values)| {
            all.with_attribute(name, Domain::Point, values)
        })
    };
    if next.attribute(names::ID).is_none() {
        let ids = last.values_on::<i32>(names::ID, Domain::Point)?;
        let id = |index: usize| match index.checked_sub(count) {
            Some(new) => next_id.wrapping_add(new as i32),
            None => ids.as_ref().map_or(index as i32, |ids| ids[index]),
        };
        next = next.with_attribute(
            names::ID,
            Domain::Point,
            memory::filled(order.len(), |i| id(particle(i).index as usize)),
        );
    }
    Ok(next.with_attribute(
        names::VELOCITY,
        Domain::Point,
        memory::filled(order.len(), |i| particle(i).velocity * setup.tank.cell),
    ))
}
