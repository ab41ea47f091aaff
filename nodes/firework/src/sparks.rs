use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value};

use crate::direction;
use crate::offspring::{self, Air, Child};
use crate::ports;
use crate::star::Stars;

pub fn node() -> NodeType {
    let help = "Sheds sparks from stars as they fly: tails, glitter and fountains. \
                Only the sparks that burn at this frame are made.";
    let rate = Input::float("rate", 40.0, "The sparks that each star sheds.").unit("1/s");
    let speed = Input::float("speed", 3.0, "The speed of the fastest sparks, away from their star.").unit("m/s");
    NodeType::new("sparks", Family::Firework, help, compute)
        .input(Input::geometry("parents", "The stars or shells that shed them."))
        .input(rate.range(0.0, 1e6).slider(0.0, 500.0).field())
        .input(ports::share("from_age", 0.0, "The share of its life after which a star starts to shed."))
        .input(ports::share("to_age", 1.0, "The share of its life at which it stops."))
        .input(ports::seconds("life", 0.8, "How long a spark burns."))
        .input(ports::share("life_jitter", 0.6, "The share by which each spark's life varies, either way."))
        .input(speed.range(0.0, 1e6).slider(0.0, 50.0).field())
        .input(ports::share("jitter", 0.8, "The share by which a spark may be slower."))
        .input(Input::vector("axis", Vec3::Z, "The middle of the spray.").slider(-1.0, 1.0).field())
        .input(ports::degrees("spread", 180.0, "How far from `axis` the sparks go."))
        .input(ports::inherit(0.15))
        .input(ports::drag(3.0))
        .input(ports::gravity())
        .input(ports::shell_wind())
        .input(ports::shell_shutter())
        .input(Input::seed())
        .output(Output::new("stars", PortType::Geometry, "The sparks, as stars with the attributes of their parents."))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let parents: Geometry = ctx.get("parents")?;
    let number = |port| ctx.per_element::<f32>(port, &parents, Domain::Point);
    let (rate, from_age, to_age) = (number("rate")?, number("from_age")?, number("to_age")?);
    let (life, life_jitter, shutter) = (number("life")?, number("life_jitter")?, number("shutter")?);
    let (speed, jitter, spread, inherit) = (number("speed")?, number("jitter")?, number("spread")?, number("inherit")?);
    let (axis, air) = (ctx.per_element::<Vec3>("axis", &parents, Domain::Point)?, Air::of(ctx, &parents)?);
    let (stars, ids) = (Stars::of(&parents)?, offspring::ids(ctx, &parents)?);
    let (now, random) = (ctx.time().seconds(), Random::new("sparks", ctx.get("seed")?));

    // A star's life is cut into slots of 1 / rate seconds with a spark in each, so any of them can be made alone.
    let shedding = |i: usize| {
        let star = stars.get(i as u32);
        [from_age.get(i), to_age.get(i)].map(|age| f64::from(age) * (star.death - star.birth))
    };
    let slots = |i: usize| -> Range<u64> {
        let ([starts, stops], flown) = (shedding(i), now - stars.get(i as u32).birth);
        let oldest = flown - f64::from(shutter.get(i) + life.get(i) * (1.0 + life_jitter.get(i)));
        let rate = f64::from(rate.get(i));
        (starts.max(oldest) * rate) as u64..(stops.min(flown) * rate).ceil() as u64
    };
    offspring::room_for((0..ids.len()).map(slots).map(|slots| slots.end.saturating_sub(slots.start)), "sparks")?;

    let progress = ctx.progress();
    let sparks_of = |i: usize| {
        let (star, [starts, stops], turn) = (stars.get(i as u32), shedding(i), direction::toward(axis.get(i)));
        let (rate, life, life_jitter, shutter) = (rate.get(i), life.get(i), life_jitter.get(i), shutter.get(i));
        let (speed, jitter, spread, inherit) = (speed.get(i), jitter.get(i), spread.get(i), inherit.get(i));
        let family = random.of(ids[i].into());
        // Sparks that a cancel cuts short are not used.
        slots(i).take_while(move |slot| slot % 4096 != 0 || progress.check().is_ok()).filter_map(move |slot| {
            let mut random = family.of(slot as i64);
            let after = (slot as f64 + f64::from(random.unit())) / f64::from(rate);
            let (birth, life) = (star.birth + after, life * (1.0 + life_jitter * random.signed()));
            let is_seen = birth <= now && birth + f64::from(life) >= now - f64::from(shutter);
            (is_seen && (starts..=stops).contains(&after)).then(|| {
                let (flown, away) = (star.span(after), direction::in_cone(spread, random.unit(), random.unit()));
                let own_velocity = turn * away * (speed * (1.0 - jitter * random.unit()));
                Child {
                    parent: i as u32,
                    id: offspring::new_id(&mut random),
                    position: star.position_after(flown),
                    velocity: star.velocity_after(flown) * inherit + own_velocity,
                    birth: birth as f32,
                    life,
                }
            })
        })
    };
    let children: Vec<Child> = (0..ids.len()).into_par_iter().with_min_len(64).flat_map_iter(sparks_of).collect();
    Ok(vec![offspring::stars(&parents, &children, &air, ctx.progress())?.into()])
}
