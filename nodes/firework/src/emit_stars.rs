use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{
    Column, Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Result, Value, memory, names,
};

use crate::star::{self, BIRTH, LIFE, USUAL_LIFE};
use crate::{offspring, ports};

pub fn node() -> NodeType {
    let help = "Turns points into stars, with a launch velocity, a birth time and a lifetime. Each point of a trail \
                launches its star at the time that the trail passed it.";
    let shape = "0 launches along the normal, so a cube gives six jets. 1 launches away from the centre, \
                 faster from further out, so the burst is a growing copy of the mesh.";
    NodeType::new("emit_stars", Family::Firework, help, compute)
        .input(Input::geometry("points", "Where the stars start.").instances_as_points())
        .input(Input::float("speed", 60.0, "The launch speed.").unit("m/s").range(0.0, 1e6).slider(0.0, 200.0).field())
        .input(ports::speed_jitter(0.05))
        .input(ports::share("shape", 1.0, shape))
        .input(
            Input::position("center", Vec3::ZERO, "The point that `shape` launches away from.")
                .slider(-10.0, 10.0)
                .field(),
        )
        .input(Input::reading("normal", Field::normal(), "The direction of launch when `shape` is 0."))
        .input(ports::inherit(1.0))
        .input(
            Input::reading("birth", Field::attribute_or(names::TIME, 0f32), "When the star is launched.")
                .unit("s")
                .range(-1e6, 1e6)
                .slider(0.0, 10.0),
        )
        .input(ports::seconds("life", USUAL_LIFE, "How long the star burns.").slider(0.0, 10.0))
        .input(ports::life_jitter(0.0, "star"))
        .input(Input::seed())
        .output(Output::new("stars", PortType::Geometry, "Points with `velocity`, `birth`, `life` and `id`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let points: Geometry = ctx.get("points")?;
    let count = memory::ensure(points.positions().len() as u64, 96, "stars")?;
    let number = |port| ctx.per_element::<f32>(port, &points, Domain::Point);
    let vector = |port| ctx.per_element::<Vec3>(port, &points, Domain::Point);
    let (speed, jitter, shape, inherit) = (number("speed")?, number("jitter")?, number("shape")?, number("inherit")?);
    let (life, life_jitter, center, normal) =
        (number("life")?, number("life_jitter")?, vector("center")?, vector("normal")?);
    let carried = star::read(&points, names::VELOCITY, Domain::Point, Vec3::ZERO)?;
    let ids = star_ids(&points)?;
    let seed = ctx.get("seed")?;
    let (speeds, lives) = (Random::new("star speed", seed), Random::new("star life", seed));

    let offset = |i: usize| points.positions()[i].as_dvec3() - center.get(i).as_dvec3();
    let farthest = (0..count).map(|i| offset(i).length()).fold(f64::MIN_POSITIVE, f64::max);
    let velocity = memory::filled(count, |i| {
        let outward = (offset(i) / farthest).as_vec3();
        let along_normal = normal.get(i).normalize_or(outward.normalize_or_zero());
        let varied = 1.0 + jitter.get(i) * speeds.of(ids[i].into()).signed();
        along_normal.lerp(outward, shape.get(i)) * (speed.get(i) * varied) + carried.get(i) * inherit.get(i)
    });
    velocity.iter().zip(0..).try_for_each(|(&velocity, index)| star::check_finite(velocity, index))?;
    let life = memory::filled(count, |i| life.get(i) * (1.0 + life_jitter.get(i) * lives.of(ids[i].into()).signed()));

    let mut stars = Geometry::from_points(points.positions_on(Domain::Point).values::<Vec3>()?);
    for (name, attribute) in points.attributes().filter(|(name, _)| ![names::TIME, names::STEPPED].contains(name)) {
        stars = stars.with_attribute(
            name,
            Domain::Point,
            points.move_between(&attribute.values, attribute.domain, Domain::Point),
        );
    }
    let own: [(_, Column); 4] = [
        (names::VELOCITY, velocity.into()),
        (names::ID, ids.into()),
        (BIRTH, number("birth")?.into_column(count)),
        (LIFE, life.into()),
    ];
    let stars = own.into_iter().fold(stars, |stars, (name, values)| stars.with_attribute(name, Domain::Point, values));
    Ok(vec![stars.into()])
}

/// The points of a trail share their star's id, so each gets a new one from that and its place on the trail.
fn star_ids(points: &Geometry) -> Result<Vec<i32>> {
    let Some(inherited) = points.values_on::<i32>(names::ID, Domain::Point)? else {
        return Ok((0..points.positions().len() as i32).collect());
    };
    let mut ids = inherited.to_vec();
    if points.attribute(names::ID).is_some_and(|id| id.domain == Domain::Polyline) {
        let children = Random::new("child id", 0);
        for line in points.polylines() {
            let mut family = children.of(inherited[line.start as usize].into());
            ids[line.points()].fill_with(|| offspring::new_id(&mut family));
        }
    }
    Ok(ids)
}
