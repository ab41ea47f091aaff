use std::sync::Arc;

use glam::{Quat, Vec3};
use senrin_core::names::usual::USUAL_GRAVITY;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, ZoneUse, memory, names,
};

use crate::collider::Collider;
use crate::flight::Impact;
use crate::particle::{IMPACT_SPEED, SPIN, Step, column, prepared, with};
use crate::stepping::{Event, Moved, SPIN_KEPT, moved};

pub fn node() -> NodeType {
    let help = "Advances particles by one substep of a simulation group: they fall, feel forces, bounce, slide and \
                die. Any points can be used as particles. A `spin` attribute turns their `rotation`.";
    let vector = |name, default, unit, help| {
        Input::vector(name, default, help).unit(unit).range(-1e9, 1e9).slider(-20.0, 20.0).field()
    };
    let output = |name, help| Output::new(name, PortType::Geometry, help);
    NodeType::new("move_particles", Family::Particles, help, compute)
        .input(
            Input::geometry(
                "particles",
                "What to move. Polylines and triangles are kept, so it can move a mesh's points.",
            )
            .instances(),
        )
        .input(
            Input::geometry(
                "colliders",
                "Meshes that they cannot pass through, from either side. They may move and deform.",
            )
            .many(),
        )
        .input(
            vector(
                "forces",
                Vec3::ZERO,
                "m/s²",
                "Accelerations to add: any vector field, or `turbulence_force`, `vortex_force`, `attract_force` and `curve_force`.",
            )
            .many(),
        )
        .input(vector("gravity", USUAL_GRAVITY, "m/s²", "The pull on every particle."))
        .input(
            Input::float("drag", 0.2, "How quickly the air slows them.")
                .unit("1/s")
                .range(0.0, 1e4)
                .slider(0.0, 6.0)
                .field(),
        )
        .input(vector(
            "wind",
            Vec3::ZERO,
            "m/s",
            "The velocity of the wind. It acts through drag, so it has no effect where drag is 0.",
        ))
        .input(
            Input::float(
                "bounce",
                0.4,
                "Restitution: the fraction of its speed into a collider that a particle keeps as it \
                 bounces. 0 does not bounce.",
            )
            .range(0.0, 1.0)
            .field(),
        )
        .input(
            Input::float(
                "friction",
                0.2,
                "How much colliders resist sliding. At 1, a particle can rest on a slope of 45°.",
            )
            .range(0.0, 100.0)
            .slider(0.0, 1.0)
            .field(),
        )
        .input(
            Input::float("radius", 0.0, "The collision radius: how far particles stay from colliders.")
                .unit("m")
                .range(0.0, 1e6)
                .slider(0.0, 0.5)
                .field(),
        )
        .input(Input::bool(
            "solid",
            true,
            "Makes instances collide using their shapes, so that they tumble and settle on a side. When off, \
             they collide as points.",
        ))
        .input(Input::bool("die_on_impact", false, "Removes a particle when it strikes.").field())
        .input(
            Input::bool(
                "selection",
                true,
                "The particles that move. The rest wait where they are, keep their velocity, and still age.",
            )
            .field(),
        )
        .output(output(
            "particles",
            "The surviving particles. With colliders, each has its number of `hits`, and its last \
             `hit_position` and `hit_time`.",
        ))
        .output(output(
            "impacts",
            "A point for each particle that hit a collider in this substep, with its attributes, the face's \
             `normal`, and `impact_speed`.",
        ))
        .output(output("deaths", "A point for each particle that died in this substep, with its attributes."))
        .uses_time()
        .zone_use(ZoneUse::Step)
}

fn colliders(ctx: &Context<'_>, step: Step) -> Result<Vec<Collider>> {
    let now: Vec<Geometry> = ctx.get_all("colliders")?;
    let before =
        if ctx.is_animated("colliders") { ctx.get_all_at("colliders", step.first_frame)? } else { now.clone() };
    let mut colliders = Vec::new();
    for (before, now) in before.iter().zip(&now).filter(|(_, now)| !now.is_empty()) {
        let is_alike = before.positions().len() == now.positions().len()
            && (std::ptr::eq(before.triangles(), now.triangles()) || before.triangles() == now.triangles());
        if now.triangles().is_empty() {
            ctx.warn("a collider has no faces, so nothing strikes it; `tubes` gives polylines some");
        } else if !is_alike && !before.is_empty() {
            ctx.warn("a collider's triangles change from step to step, so its motion is not known, and it may pass over particles");
        }
        colliders.push(Collider::new(
            Some(before).filter(|before| is_alike && !before.shares_everything_with(now)),
            now,
            ctx.progress(),
        )?);
    }
    Ok(colliders)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let step = Step::of(ctx)?;
    let (colliders, before) = (colliders(ctx, step)?, prepared(ctx.get("particles")?, step)?);
    memory::ensure(before.positions().len() as u64, 160, "particles")?;
    let Moved { positions, velocities, times, events } = moved(ctx, &before, &colliders, step)?;
    let mut after = before.clone().with_positions(positions).with_attribute(names::VELOCITY, Domain::Point, velocities);
    after = spun(ctx, after.with_attribute(names::TIME, Domain::Point, times), &before, &events)?;
    let started = column::<f32>(&before, names::TIME)?;
    let impacts = Vec::from_iter(events.iter().filter_map(|event| Some((event, event.impact?))));
    let time_of = |&(event, impact): &(&Event, Impact)| started[event.particle as usize] + impact.seconds;
    if !colliders.is_empty() {
        after = changed(after, names::HITS, &impacts, |own, hits: i32| hits.saturating_add(own.0.impacts))?;
        after = changed(after, names::HIT_POSITION, &impacts, |own, _: Vec3| own.1.position)?;
        after = changed(after, names::HIT_TIME, &impacts, |own, _: f32| time_of(own))?;
    }
    let struck = after.picked_points(&Vec::from_iter(impacts.iter().map(|own| own.0.particle)));
    let struck = struck.with_positions(memory::filled(impacts.len(), |i| impacts[i].1.position));
    let struck = with(with(struck, names::NORMAL, |i| impacts[i].1.normal), names::VELOCITY, |i| impacts[i].1.velocity);
    let struck = with(with(struck, IMPACT_SPEED, |i| impacts[i].1.speed), names::TIME, |i| time_of(&impacts[i]));
    let dead = Vec::from_iter(events.iter().filter(|event| event.has_died).map(|event| event.particle));
    Ok(vec![
        survivors(ctx, &after, &dead).into(),
        struck.without_shapes().into(),
        after.picked_points(&dead).without_shapes().into(),
    ])
}

/// With a new value of an attribute for each particle that has struck.
fn changed<T: senrin_core::Element>(
    particles: Geometry,
    name: &str,
    impacts: &[(&Event, Impact)],
    new: impl Fn(&(&Event, Impact), T) -> T,
) -> Result<Geometry> {
    let mut values = column::<T>(&particles, name)?;
    if !impacts.is_empty() {
        let values = Arc::make_mut(&mut values);
        impacts.iter().for_each(|own| values[own.0.particle as usize] = new(own, values[own.0.particle as usize]));
    }
    Ok(particles.with_attribute(name, Domain::Point, T::wrap(values)))
}

fn spun(ctx: &Context<'_>, after: Geometry, before: &Geometry, events: &[Event]) -> Result<Geometry> {
    let touches = || events.iter().filter(|event| event.has_touched);
    if before.attribute(SPIN).is_none() && !before.has_instances() {
        return Ok(after);
    }
    let (mut spins, rotations) = (column::<Vec3>(before, SPIN)?.to_vec(), column::<Vec3>(before, names::ROTATION)?);
    touches().for_each(|event| spins[event.particle as usize] *= SPIN_KEPT);
    let (from, until) = (column::<f32>(before, names::TIME)?, column::<f32>(&after, names::TIME)?);
    let selection = ctx.per_element::<bool>("selection", before, Domain::Point)?;
    let turned = |rotation: Vec3, by: Quat| {
        if by == Quat::IDENTITY { rotation } else { (by * Quat::from_scaled_axis(rotation)).to_scaled_axis() }
    };
    let mut rotations = memory::filled(spins.len(), |i| {
        let seconds = if selection.get(i) { until[i] - from[i] } else { 0.0 };
        turned(rotations[i], Quat::from_scaled_axis(spins[i] * seconds))
    });
    for event in touches() {
        let i = event.particle as usize;
        (rotations[i], spins[i]) = (turned(rotations[i], event.turn), spins[i] + event.knock);
    }
    Ok(after.with_attribute(names::ROTATION, Domain::Point, rotations).with_attribute(SPIN, Domain::Point, spins))
}

/// `dead` is in order.
fn survivors(ctx: &Context<'_>, particles: &Geometry, dead: &[u32]) -> Geometry {
    if dead.is_empty() {
        return particles.clone();
    }
    if !(particles.triangles().is_empty() && particles.polylines().is_empty()) {
        ctx.warn("some points have died, so the polylines and triangles are left out");
    }
    let mut dead = dead.iter().peekable();
    particles.picked_points(&Vec::from_iter(
        (0..particles.positions().len() as u32).filter(|particle| dead.next_if_eq(&particle).is_none()),
    ))
}
