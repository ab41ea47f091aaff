use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, Input, Keeping, NodeType, Output, PortType, Progress, Result, Time,
    Value, bail, memory, names,
};

use super::ports;
use crate::layer::{Layer, Motion};
use crate::setup::Setup;
use crate::solids::Shape;
use crate::solver::surroundings::Surroundings;
use crate::tank::Tank;
use crate::whitewater::{Rates, Speck, Water};

const AGE: &str = "age";
const STATE: &str = "state";

pub fn node() -> NodeType {
    let help = "Emits foam, spray and bubbles where a liquid churns and at its wave crests. Changing this node does \
                not simulate the liquid again.";
    let amount = |name, help| Input::float(name, 1.0, help).range(0.0, 100.0).slider(0.0, 4.0);
    let points = "Points with `velocity`, `id`, `radius`, an `age` from 0 to 1, and a `state`: 0 for foam, 1 for spray, 2 for a bubble.";
    NodeType::new("whitewater", Family::Liquid, help, compute)
        .input(Input::geometry("particles", "The liquid, with `velocity`.").fetch(Fetch::OnRequest))
        .input(ports::late(ports::tank()))
        .input(amount("churning", "How much whitewater is emitted where liquid collides with itself and traps air."))
        .input(amount("crests", "How much whitewater is emitted at wave crests."))
        .input(
            Input::float(
                "threshold",
                1.0,
                "How violently the liquid must move to emit whitewater. Lower it to get more, and in calmer places.",
            )
            .range(0.05, 100.0)
            .slider(0.2, 3.0),
        )
        .input(Input::float("life", 1.5, "About how long foam lasts.").unit("s").range(0.01, 1e4).slider(0.1, 10.0))
        .input(
            Input::float("size", 0.09, "The radius of a whitewater particle, in the tank's cells.")
                .range(0.0, 100.0)
                .slider(0.02, 0.5),
        )
        .input(ports::start_frame("Whitewater is emitted only after this frame."))
        .input(
            Input::geometry("bodies", "The liquid's floating bodies, which the whitewater stays out of.")
                .fetch(Fetch::OnRequest),
        )
        .input(Input::seed())
        .output(Output::new("points", PortType::Geometry, points))
        .output(Output::new("next_id", PortType::Int, "The `id` that the next whitewater particle gets."))
        .uses_time()
        .keeping(Keeping::OwnFrames)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let Time { frame, fps } = ctx.time();
    let seconds = (1.0 / fps) as f32;
    if frame <= f64::from(ctx.get::<i32>("start_frame")?) {
        return Ok(vec![Geometry::default().into(), 0.into()]);
    }
    if frame.fract() != 0.0 {
        let [before, after] = [frame.floor(), frame.ceil()].map(|whole| ctx.earlier::<Geometry>("points", whole));
        let points = before?.between(&after?, (frame - frame.floor()) as f32, seconds)?;
        return Ok(vec![points.into(), ctx.earlier("next_id", frame.ceil())?]);
    }
    // Its own past comes first, so that waiting frames hold no liquid.
    let (last, next_id): (Geometry, i32) = (ctx.earlier("points", frame - 1.0)?, ctx.earlier("next_id", frame - 1.0)?);
    let (setup, particles, bodies) =
        (Setup::on_port(ctx), ctx.get::<Geometry>("particles"), ctx.get::<Geometry>("bodies"));
    let (setup, particles) = (setup?, particles?);
    let before = Setup::for_particles(ctx, Setup::at_frame(ctx, frame - 1.0)?, &particles)?;
    let setup = setup.suited_to(&particles, ctx.progress())?;
    if !particles.is_empty() && particles.attribute(names::VELOCITY).is_none() {
        bail!("the particles have no `velocity`");
    }
    let bodies = Shape::new(bodies?, false).solids(&setup.tank, ctx.progress())?;
    let bodies = bodies.map(|solids| Layer { solids: solids.into(), motion: Motion::Still });
    let layers = Vec::from_iter(bodies.into_iter().chain(Layer::of_obstacles(&setup.tank)));
    let rates = Rates {
        churning: ctx.get("churning")?,
        crests: ctx.get("crests")?,
        least_speed: ctx.get("threshold")?,
        life: ctx.get("life")?,
    };

    let water = Water::new(&setup, &particles, &layers)?;
    ctx.progress().check()?;
    let born = water.births(&rates, seconds, &Random::new("whitewater", ctx.get("seed")?).of(frame as i64), &layers);
    let mut specks = specks_of(&last, &setup.tank)?;
    if let Some(before) = before {
        keep_inside_moving_walls(&mut specks, &before.tank, &setup.tank, seconds, ctx.progress())?;
    }
    memory::ensure((specks.len() + born.len()) as u64, 200, "specks of whitewater")?;
    specks.extend(born.iter().zip(0..).map(|(speck, number)| Speck { id: next_id.wrapping_add(number), ..*speck }));
    let specks: Vec<Speck> = specks
        .into_par_iter()
        .with_min_len(1024)
        .filter_map(|speck| water.carried(speck, &rates, seconds, &layers))
        .collect();
    Ok(vec![as_points(&specks, &setup.tank, ctx.get("size")?).into(), next_id.wrapping_add(born.len() as i32).into()])
}

/// A speck that a wall has passed over since the last frame goes along with it.
fn keep_inside_moving_walls(
    specks: &mut [Speck],
    before: &Tank,
    tank: &Tank,
    seconds: f32,
    progress: Progress<'_>,
) -> Result<()> {
    let surroundings = Surroundings::new(before, tank, seconds, progress)?;
    let reach = surroundings.top_speed() * seconds + 0.5;
    let [earlier, later] = [seconds, 0.0].map(|left| surroundings.placed(left, &[], &[], progress));
    for (earlier, later) in earlier?.iter().zip(&later?).filter(|(layer, _)| layer.moves()) {
        specks.par_iter_mut().with_min_len(1024).for_each(|speck| {
            let swept = earlier.swept(speck.place, reach, seconds);
            speck.place = later.solids.slide(swept, speck.place, |place| place, |_| ());
        });
    }
    Ok(())
}

fn specks_of(points: &Geometry, tank: &Tank) -> Result<Vec<Speck>> {
    let velocities = points.values_on::<Vec3>(names::VELOCITY, Domain::Point)?.unwrap_or_default();
    let ages = points.values_on::<f32>(AGE, Domain::Point)?.unwrap_or_default();
    let ids = points.values_on::<i32>(names::ID, Domain::Point)?.unwrap_or_default();
    Ok(memory::filled(ids.len(), |i| Speck {
        place: tank.local(points.positions()[i]),
        velocity: Vec3A::from(velocities[i]) / tank.cell,
        age: ages[i],
        id: ids[i],
        state: 0,
    }))
}

/// Each has a size of its own, and shrinks away at the end of its life.
fn as_points(specks: &[Speck], tank: &Tank, size: f32) -> Geometry {
    let (count, sizes) = (specks.len(), Random::new("specks", 0));
    let radius = |speck: &Speck| {
        size * tank.cell * (0.6 + 0.8 * sizes.of(speck.id.into()).unit().powi(2)) * (4.0 * (1.0 - speck.age)).min(1.0)
    };
    Geometry::from_points(memory::filled(count, |i| tank.world(specks[i].place)))
        .with_attribute(
            names::VELOCITY,
            Domain::Point,
            memory::filled(count, |i| Vec3::from(specks[i].velocity) * tank.cell),
        )
        .with_attribute(names::ID, Domain::Point, memory::filled(count, |i| specks[i].id))
        .with_attribute(names::RADIUS, Domain::Point, memory::filled(count, |i| radius(&specks[i])))
        .with_attribute(AGE, Domain::Point, memory::filled(count, |i| specks[i].age))
        .with_attribute(STATE, Domain::Point, memory::filled(count, |i| specks[i].state))
}
