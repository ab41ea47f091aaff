use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Result, Value, ZoneUse, bail, names,
};
use senrin_space::flight::{in_cone, toward};

use crate::particle::{SPIN, Step, column, prepared, with};
use crate::source::{FROM, From, Source};

/// Whether each point of the source emits at each step.
const MODES: &[(&str, bool)] = &[("rate", false), ("each_point", true)];

pub fn node() -> NodeType {
    let help = "Adds particles at each step of a simulation group. They take the source's attributes, and a source that moves \
        passes on its velocity. `speed` and the ports after it are measured on the new particles.";
    let mode = "`rate` is a steady stream. `each_point` gives `count` from every point at every step: wire in the `impacts` or `deaths` of `move_particles`.";
    let share = |name, default, help| Input::float(name, default, help).range(0.0, 1.0).field();
    let rate = Input::float("rate", 200.0, "How many are born, from the whole source.")
        .unit("1/s")
        .range(0.0, 1e9)
        .slider(0.0, 5000.0);
    let from =
        Input::choice("from", FROM, "`auto` takes the source's faces, or else its polylines, or else its points.");
    let density = Input::float(
        "density",
        1.0,
        "Where they are likelier. It is read at the source's points, and not in a volume.",
    );
    let count = Input::float("count", 5.0, "How many each point gives. A fraction is a chance.")
        .range(0.0, 1e7)
        .slider(0.0, 100.0);
    NodeType::new("emit_particles", Family::Particles, help, compute)
        .input(Input::geometry("particles", "Those that there are already: the simulation's state.").instances())
        .input(Input::geometry("source", "What they come from. With nothing wired, a point at the origin.").instances())
        .input(Input::choice("mode", MODES, mode))
        .input(rate.only_when("mode", ["rate"]))
        .input(from.only_when("mode", ["rate"]))
        .input(density.range(0.0, 1e12).slider(0.0, 1.0).field().only_when("mode", ["rate"]))
        .input(count.field().only_when("mode", ["each_point"]))
        .input(
            Input::float("speed", 5.0, "The speed of the fastest.")
                .unit("m/s")
                .range(-1e6, 1e6)
                .slider(0.0, 50.0)
                .field(),
        )
        .input(share("jitter", 0.3, "The share by which each may be slower."))
        .input(Input::reading("direction", Field::normal(), "The middle of the spray. Where it is zero, it is up."))
        .input(Input::float("spread", 20.0, "How far from `direction` they go.").unit("°").range(0.0, 180.0).field())
        .input(
            Input::float("inherit", 1.0, "How much of the source's velocity they keep.")
                .range(-1e3, 1e3)
                .slider(0.0, 1.0)
                .field(),
        )
        .input(Input::float("life", 2.0, "How long they live.").unit("s").range(0.0, 1e9).slider(0.0, 10.0).field())
        .input(share("life_jitter", 0.3, "The share by which each life varies, either way."))
        .input(
            Input::float(
                "tumble",
                0.0,
                "Gives each a random `rotation`, and a `spin` of up to this, for when they become instances.",
            )
            .unit("°/s")
            .range(0.0, 1e6)
            .slider(0.0, 1000.0),
        )
        .input(Input::seed())
        .output(Output::new(
            "particles",
            PortType::Geometry,
            "The old and the new, with `id`, `velocity`, `birth`, `life` and `t`.",
        ))
        .uses_time()
        .zone_use(ZoneUse::Step)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let step = Step::of(ctx)?;
    let is_each_point = ctx.choice("mode", MODES)?;
    let is_from_points = is_each_point || ctx.choice("from", FROM)? == From::Points;
    let (source, old) = (Source::on_port(ctx, step, is_from_points)?, prepared(ctx.get("particles")?, step)?);
    let random = Random::new("emit", ctx.get("seed")?).of(step.end.to_bits() as i64);
    let born = if is_each_point { source.at_each_point(ctx, &random)? } else { source.steadily(ctx, &random)? };
    if born.is_empty() {
        return Ok(vec![old.into()]);
    }
    let first_id = column::<i32>(&old, names::ID)?.iter().max().map_or(0, |highest| highest.wrapping_add(1));
    let (births, carried) = (column::<f32>(&born, names::BIRTH)?, column::<Vec3>(&born, names::VELOCITY)?);
    let born = [names::HITS, names::HIT_POSITION, names::HIT_TIME].into_iter().fold(born, Geometry::without_attribute);
    let born = with(with(born, names::ID, |i| first_id.wrapping_add(i as i32)), names::TIME, |i| births[i]);

    let number = |port| ctx.per_element::<f32>(port, &born, Domain::Point);
    let (speed, jitter, spread, inherit) = (number("speed")?, number("jitter")?, number("spread")?, number("inherit")?);
    let (life, life_jitter, direction) =
        (number("life")?, number("life_jitter")?, ctx.per_element::<Vec3>("direction", &born, Domain::Point)?);
    let (launches, lives) = (random.of(i64::MAX), random.of(i64::MIN));
    let born = with(born, names::VELOCITY, |i| {
        let mut random = launches.of(i as i64);
        let away = toward(direction.get(i)) * in_cone(spread.get(i), random.unit(), random.unit());
        away * (speed.get(i) * (1.0 - jitter.get(i) * random.unit())) + carried[i] * inherit.get(i)
    });
    let born = with(born, names::LIFE, |i| life.get(i) * (1.0 + life_jitter.get(i) * lives.of(i as i64).signed()));
    let born = tumbling(born, ctx.get::<f32>("tumble")?.to_radians(), &random.of(i64::MIN + 1));
    if born.positions().iter().chain(column::<Vec3>(&born, names::VELOCITY)?.iter()).any(|own| !own.is_finite()) {
        bail!("the source moves so fast that particles land at infinity");
    }
    Ok(vec![Geometry::merge(&[old, with(born, names::STEPPED, |_| true)])?.into()])
}

fn tumbling(born: Geometry, fastest: f32, random: &Random) -> Geometry {
    let around = |id: i64, most: f32| {
        let mut random = random.of(id);
        in_cone(180.0, random.unit(), random.unit()) * most * random.unit().cbrt()
    };
    if fastest == 0.0 {
        return born;
    }
    with(with(born, names::ROTATION, |i| around(i as i64, std::f32::consts::PI)), SPIN, |i| {
        around(!(i as i64), fastest)
    })
}
