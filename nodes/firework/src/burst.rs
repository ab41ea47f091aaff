use glam::{Quat, Vec3};
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Result, Value, memory, names,
};

use crate::flaws::Flaws;
use crate::offspring::{self, Air, Child};
use crate::ports;
use crate::shell_size::USUAL_RADIUS;
use crate::star::{self, ACCELERATION, BIRTH, DRAG, GAIN, LIFE, SHELL_LIFE, SHELL_RADIUS, USUAL_LIFE};
use senrin_space::flight::Span;
use senrin_space::flight::{in_cone, toward};

/// Steps of this many turns never line up, so they cover a sphere evenly.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;

pub fn node() -> NodeType {
    let help = "Bursts each point into stars, in a sphere, a cone or any pattern. Their speed is set so that they \
                reach `radius` just as they burn out.";
    let parents = "A point for each burst, with its time in `t`. Wire in the `bursts` of `launch`, or `stars_at` to \
                   make stars burst again.";
    let pattern = "Points around the origin that give the burst its shape: each becomes a star, and passes on its \
                   attributes. With nothing wired, `count` stars are spread evenly.";
    let radius = Field::attribute_or(SHELL_RADIUS, USUAL_RADIUS);
    let radius = Input::reading("radius", radius, "How far the outermost stars fly.");
    let count = Input::int("count", 300, "The stars in each burst, where there is no pattern.");
    NodeType::new("burst", Family::Firework, help, compute)
        .input(Input::geometry("parents", parents).instances_as_points())
        .input(Input::geometry("pattern", pattern))
        .input(count.range(0.0, 1e7).slider(1.0, 1000.0).field())
        .input(radius.unit("m").range(0.0, 1e5).slider(0.0, 200.0))
        .input(ports::speed_jitter(0.02))
        .input(
            ports::seconds("life", 0.0, "How long the stars burn.")
                .default(Field::attribute_or(SHELL_LIFE, USUAL_LIFE)),
        )
        .input(ports::life_jitter(0.05, "star"))
        .input(ports::degrees(
            "spread",
            180.0,
            "The angle between `axis` and the edge of the cone of stars, when there is no \
             `pattern`. 180 is a full sphere.",
        ))
        .input(
            Input::vector("axis", Vec3::Z, "The direction of the cone of stars, or of the pattern's Z axis.")
                .slider(-1.0, 1.0)
                .field(),
        )
        .input(ports::degrees(
            "tumble",
            180.0,
            "The largest random tilt of each burst away from `axis`. At 0 every burst points along it.",
        ))
        .input(ports::degrees("spin", 180.0, "The largest random rotation of each burst about `axis`."))
        .input(ports::inherit(1.0))
        .input(ports::drag(1.8))
        .input(ports::gravity())
        .input(ports::shell_wind())
        .input(ports::by_flaws(
            "flaws",
            "Makes each burst irregular, with clumps, gaps, stars that fail and stars that lag \
             behind. 0 is a perfect burst.",
        ))
        .input(Input::seed())
        .output(Output::new("stars", PortType::Geometry, "Stars, with the attributes of their parents."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (parents, pattern): (Geometry, Option<Geometry>) = (ctx.get("parents")?, ctx.if_wired("pattern")?);
    let places = pattern.as_ref().map(within_unit_sphere);
    let counts = ctx.per_element::<i32>("count", &parents, Domain::Point)?;
    let count_of = |parent: usize| places.as_ref().map_or(counts.get(parent) as usize, Vec::len);
    let all_parents = 0..parents.positions().len();
    let total = offspring::room_for(all_parents.clone().map(|parent| count_of(parent) as u64), "stars")?;
    let members: Vec<(usize, usize)> =
        all_parents.flat_map(|parent| (0..count_of(parent)).map(move |member| (parent, member))).collect();

    let number = |port| ctx.per_element::<f32>(port, &parents, Domain::Point);
    let (radius, jitter, life, life_jitter) =
        (number("radius")?, number("jitter")?, number("life")?, number("life_jitter")?);
    let (spread, tumble, spin, inherit) = (number("spread")?, number("tumble")?, number("spin")?, number("inherit")?);
    let (axis, air) = (ctx.per_element::<Vec3>("axis", &parents, Domain::Point)?, Air::of(ctx, &parents)?);
    let times = star::read(&parents, names::TIME, Domain::Point, 0f32)?;
    let carried = star::read(&parents, names::VELOCITY, Domain::Point, Vec3::ZERO)?;
    let (ids, random) = (offspring::ids(ctx, &parents)?, Random::new("burst", ctx.get("seed")?));

    let bursts = memory::filled(ids.len(), |i| {
        let mut random = random.of(ids[i].into());
        let tipped = toward(in_cone(tumble.get(i), random.unit(), random.unit()));
        let spun = Quat::from_rotation_z(spin.get(i).to_radians() * random.signed());
        let reach = Span::new(air.drag.get(i).into(), life.get(i).into()).reach.max(1e-6) as f32;
        (toward(axis.get(i)) * tipped * spun, radius.get(i) / reach, random)
    });
    let (amounts, of_flaws) = (number("flaws")?, Random::new("flaws", ctx.get("seed")?));
    // A lone star stands for the whole effect, which must not be a dud.
    let amount = |parent: usize| if count_of(parent) > 1 { amounts.get(parent) } else { 0.0 };
    let flaws = memory::filled(ids.len(), |i| Flaws::new(amount(i), pattern.is_some(), of_flaws.of(ids[i].into())));
    ctx.progress().check()?;
    let children = memory::filled(total, |i| {
        let (parent, member) = members[i];
        let (turn, speed, family) = &bursts[parent];
        let mut random = family.of(member as i64);
        let place = places.as_ref().map_or_else(
            || in_lattice(member, count_of(parent), spread.get(parent), &mut random),
            |places| places[member],
        );
        let own_speed = speed * (1.0 + jitter.get(parent) * random.signed());
        let flawed = flaws[parent].of_star(member, *turn * place);
        let child = Child {
            parent: parent as u32,
            id: offspring::new_id(&mut random),
            position: parents.positions()[parent],
            velocity: flawed.place * own_speed + carried.get(parent) * inherit.get(parent),
            birth: times.get(parent),
            life: life.get(parent) * (1.0 + life_jitter.get(parent) * random.signed()) * flawed.life,
        };
        (child, flawed.gain)
    });
    let (children, gains): (Vec<_>, Vec<_>) = children.into_iter().unzip();
    let mut stars = offspring::stars(&parents, &children, &air, ctx.progress())?;
    if gains.iter().any(|gain| *gain != 1.0) {
        let inherited = star::read(&stars, GAIN, Domain::Point, 1f32)?;
        stars = offspring::with(stars, GAIN, |i| inherited.get(i) * gains[i]);
    }
    if let Some(pattern) = &pattern {
        let own = [names::TIME, names::NORMAL, names::UV, names::ID, names::VELOCITY, BIRTH, LIFE, DRAG, ACCELERATION];
        stars = offspring::inheriting(stars, pattern, |i| members[i].1, &own);
    }
    Ok(vec![stars.into()])
}

fn within_unit_sphere(pattern: &Geometry) -> Vec<Vec3> {
    let points = || pattern.positions().iter().map(|point| point.as_dvec3());
    let farthest = points().map(|point| point.length()).fold(f64::MIN_POSITIVE, f64::max);
    points().map(|point| (point / farthest).as_vec3()).collect()
}

/// One of `count` directions on a Fibonacci spiral, moved a little so that the spiral does not show.
fn in_lattice(member: usize, count: usize, spread: f32, random: &mut Random) -> Vec3 {
    let (down, round) = ((member as f32 + 0.5) / count as f32, (member as f64 * GOLDEN_TURN).fract() as f32);
    let spacing = (0.5 * spread.to_radians()).sin() * 3.5 / (count as f32).sqrt();
    let nudge = Vec3::new(random.signed(), random.signed(), random.signed()) * (0.2 * spacing.min(1.0));
    (in_cone(spread, down, round) + nudge).normalize()
}
