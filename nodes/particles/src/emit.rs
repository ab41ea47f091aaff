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
    let help = "Emits particles at each substep of a simulation group. They inherit the source's attributes, and its \
                velocity if it moves. Fields on `speed` and the ports below it are evaluated on the new particles.";
    let mode = "`rate` is a steady stream. `each_point` gives `count` from every point at every step: wire in the `impacts` or `deaths` of `move_particles`.";
    let share = |name, default, help| Input::float(name, default, help).range(0.0, 1.0).field();
    let rate = Input::float("rate", 200.0, "How many particles the whole source emits per second.")
        .unit("1/s")
        .range(0.0, 1e9)
        .slider(0.0, 5000.0);
    let from =
        Input::choice("from", FROM, "`auto` takes the source's faces, or else its polylines, or else its points.");
    let density = Input::float(
        "density",
        1.0,
        "The relative density: higher values emit more of the particles. It is evaluated at the source's points, and \
         ignored when emitting from a volume.",
    );
    let count = Input::float(
        "count",
        5.0,
        "How many particles each point emits per substep. A fraction is a probability: 0.1 emits one \
         about every tenth time.",
    )
    .range(0.0, 1e7)
    .slider(0.0, 100.0);
    NodeType::new("emit_particles", Family::Particles, help, compute)
        .input(Input::geometry("particles", "The existing particles: wire in the simulation's state.").instances())
        .input(
            Input::geometry("source", "The geometry to emit from. With nothing wired, particles start at the origin.")
                .instances(),
        )
        .input(Input::choice("mode", MODES, mode))
        .input(rate.only_when("mode", ["rate"]))
        .input(from.only_when("mode", ["rate"]))
        .input(density.range(0.0, 1e12).slider(0.0, 1.0).field().only_when("mode", ["rate"]))
        .input(count.field().only_when("mode", ["each_point"]))
        .input(
            Input::float("speed", 5.0, "The launch speed of the fastest particles.")
                .unit("m/s")
                .range(-1e6, 1e6)
                .slider(0.0, 50.0)
                .field(),
        )
        .input(share("jitter", 0.3, "Random variation in each particle's speed. 0.1 is up to 10% slower than `speed`."))
        .input(Input::reading(
            "direction",
            Field::normal(),
            "The direction in which particles are launched. Where it is zero, they go up.",
        ))
        .input(
            Input::float(
                "spread",
                20.0,
                "The angle between `direction` and the edge of the spray. 180 sprays in all directions.",
            )
            .unit("°")
            .range(0.0, 180.0)
            .field(),
        )
        .input(
            Input::float("inherit", 1.0, "How much of the source's velocity they keep.")
                .range(-1e3, 1e3)
                .slider(0.0, 1.0)
                .field(),
        )
        .input(Input::float("life", 2.0, "How long they live.").unit("s").range(0.0, 1e9).slider(0.0, 10.0).field())
        .input(share(
            "life_jitter",
            0.3,
            "Random variation in each particle's life. 0.1 is up to 10% longer or shorter.",
        ))
        .input(
            Input::float(
                "spin_speed",
                0.0,
                "Gives each particle a random `rotation`, and a random `spin` up to this speed. They show when the \
                 particles become instances.",
            )
            .unit("°/s")
            .range(0.0, 1e6)
            .slider(0.0, 1000.0),
        )
        .input(Input::seed())
        .output(Output::new(
            "particles",
            PortType::Geometry,
            "The existing and the new particles, with `id`, `velocity`, `birth`, `life` and `t`.",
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
    let born = tumbling(born, ctx.get::<f32>("spin_speed")?.to_radians(), &random.of(i64::MIN + 1));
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
