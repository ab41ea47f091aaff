use glam::{Quat, Vec3};
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, Migration, NodeType, Output, PortType, Result, Value, memory,
    names,
};

use crate::offspring::{self, with};
use crate::ports;
use crate::star::{self, AIM};
use senrin_space::flight::{in_cone, toward};

pub fn node() -> NodeType {
    let help = "Says when and where shells are fired: single shots, salvos, fans and chases. \
                Wire it to the `shots` of any shell.";
    let delay = |name, default, help| ports::seconds(name, default, help).range(-1e4, 1e4).slider(0.0, 2.0);
    let count = |name, help| Input::int(name, 1, help).range(0.0, 1e6).slider(1.0, 20.0);
    let start = Input::reading("start", Field::attribute_or(names::TIME, 0f32), "When the first shot is fired.");
    let output = "A point for each shot, with its time `t`, `aim`, `id` and `round`. \
                  `along` runs from 0 to 1 over the points, and `across` over each fan.";
    NodeType::new("shots", Family::Firework, help, compute)
        .input(
            Input::geometry("points", "Where the mortars stand. With nothing wired, one stands at the origin.")
                .instances_as_points(),
        )
        .input(start.unit("s").range(-1e6, 1e6).slider(0.0, 30.0))
        .input(delay("chase", 0.0, "The delay from each point to the next. 0 fires them together, as a salvo."))
        .input(count("rounds", "How many times each point fires."))
        .input(delay("interval", 1.0, "The delay from each round to the next."))
        .input(count("fan", "How many shots each point fires in a round, spread from left to right."))
        .input(Input::float("fan_angle", 50.0, "The angle across a fan.").unit("°").range(-360.0, 360.0).field())
        .input(delay("fan_delay", 0.0, "The delay from each shot of a fan to the next."))
        .input(Input::bool("zigzag", false, "Fires every other round's fan from right to left."))
        .input(
            Input::reading("aim", Field::attribute_or(AIM, Vec3::Z), "The way that the mortars point.")
                .slider(-1.0, 1.0),
        )
        .input(ports::degrees("aim_jitter", 0.0, "How far each shot may stray from its aim.").slider(0.0, 20.0))
        .input(
            ports::seconds("time_jitter", 0.0, "The largest random delay that is added to each shot.").slider(0.0, 2.0),
        )
        .input(Input::seed())
        .migration(Migration::new(2).old_value("aim", Vec3::Z).in_format(2))
        .output(Output::new("shots", PortType::Geometry, output))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let points = offspring::points_or_origin(ctx, "points")?;
    let (places, rounds, fan): (usize, usize, usize) = (points.positions().len(), ctx.get("rounds")?, ctx.get("fan")?);
    let count = offspring::room_for(std::iter::repeat_n(rounds as u64 * fan as u64, places), "shots")?;
    let number = |port| ctx.per_element::<f32>(port, &points, Domain::Point);
    let (start, chase, interval) = (number("start")?, number("chase")?, number("interval")?);
    let (fan_angle, fan_delay) = (number("fan_angle")?, number("fan_delay")?);
    let (aim_jitter, time_jitter) = (number("aim_jitter")?, number("time_jitter")?);
    let aim = ctx.per_element::<Vec3>("aim", &points, Domain::Point)?;
    let (ids, random) = (offspring::ids(ctx, &points)?, Random::new("shot", ctx.get("seed")?));

    let (place, round, rib) = (|i| i / fan % places, |i| i / fan / places, |i| i % fan);
    let zigzags: bool = ctx.get("zigzag")?;
    let share = |index: usize, of: usize| if of > 1 { index as f32 / (of - 1) as f32 } else { 0.5 };
    let fired = memory::filled(count, |i| {
        let (place, round, rib) = (place(i), round(i), rib(i));
        let mut random = random.of(ids[place].into()).of(round as i64).of(rib as i64);
        let turn = if zigzags && round % 2 == 1 { fan - 1 - rib } else { rib };
        let delay =
            chase.get(place) * place as f32 + interval.get(place) * round as f32 + fan_delay.get(place) * turn as f32;
        let time = start.get(place) + delay + time_jitter.get(place) * random.unit();
        let strayed = in_cone(aim_jitter.get(place), random.unit(), random.unit());
        let fanned = Quat::from_rotation_y((fan_angle.get(place) * (share(rib, fan) - 0.5)).to_radians());
        (time, fanned * toward(aim.get(place)) * strayed, offspring::new_id(&mut random))
    });
    fired.iter().zip(0..).try_for_each(|(shot, index)| star::check_finite(shot.1 + shot.0, index))?;

    let shots = Geometry::from_points(memory::filled(count, |i| points.positions()[place(i)]));
    let shots = with(offspring::inheriting(shots, &points, place, &[]), names::TIME, |i| fired[i].0);
    let shots = with(with(shots, AIM, |i| fired[i].1), names::ID, |i| fired[i].2);
    let shots = with(with(shots, "along", |i| share(place(i), places)), "across", |i| share(rib(i), fan));
    Ok(vec![with(shots, "round", |i| round(i) as i32).into()])
}
