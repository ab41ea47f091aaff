use glam::Vec3;
use rustc_hash::FxHashSet;
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Fetch, Field, Geometry, Input, NodeType, Output, Polyline, PortType, Result, Value,
    memory, names,
};
use senrin_space::flight::in_cone;

use crate::star::{LIFE, Star, Stars};
use crate::{followed, offspring, ports};

/// The puffs along a star's whole path, and in the cloud at one of its ends.
const PUFFS_ON_A_PATH: usize = 18;
const PUFFS_IN_A_CLOUD: usize = 40;
/// The stars are looked for this often. A shell is in the air for longer.
const SECONDS_BETWEEN_LOOKS: f64 = 1.0;
/// The part of `life` over which smoke fades away.
const FADING: f32 = 0.6;

pub fn node() -> NodeType {
    let help = "Leaves smoke along the paths of stars, including stars that have burnt out. Wire it to `drift_smoke`, \
                or to the `smoke` input of a scene preset.";
    let area =
        |name, default, help| Input::float(name, default, help).unit("m²").range(0.0, 1e9).slider(0.0, 500.0).field();
    let metres =
        |name, default, help| Input::float(name, default, help).unit("m").range(0.0, 1e5).slider(0.0, 10.0).field();
    let amount = Input::float("amount", 1.0, "Multiplies all the smoke.").range(0.0, 1e6).slider(0.0, 3.0).field();
    let life = Input::float("life", 14.0, "How long it is until a puff has faded away.").unit("s");
    let share =
        "The fraction of the stars that leave smoke. Lower it for fewer, denser lines with the same total smoke.";
    NodeType::new("shed_smoke", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars or shells.").instances_as_points().fetch(Fetch::OnRequest))
        .input(amount)
        .input(area(
            "trail",
            8.0,
            "How much smoke each star leaves along its whole path, as the area of light that it blocks. \
             Raise it for denser smoke.",
        ))
        .input(area(
            "at_birth",
            0.0,
            "How much smoke is in a cloud where each star starts, such as at a mortar. It is the area of light \
             that the cloud blocks.",
        ))
        .input(area(
            "at_end",
            0.0,
            "How much smoke is in a cloud where each star ends, such as at a burst. It is the area of light \
             that the cloud blocks.",
        ))
        .input(metres("radius", 0.6, "The radius of a new puff."))
        .input(metres("cloud_radius", 7.0, "The radius of the `at_birth` and `at_end` clouds."))
        .input(ports::share("share", 0.3, share))
        .input(life.range(0.0, 120.0).slider(0.0, 30.0))
        .output(Output::new(
            "smoke",
            PortType::Geometry,
            "Polylines and points, with `smoke`, `radius` and the time `t`.",
        ))
        .uses_time()
}

/// A star that smokes.
struct Source {
    star: Star,
    random: Random,
    trail: f32,
    clouds: [f32; 2],
    radius: f32,
    cloud_radius: f32,
}

#[derive(Default)]
struct Puffs {
    positions: Vec<Vec3>,
    times: Vec<f32>,
    amounts: Vec<f32>,
    radii: Vec<f32>,
    lines: Vec<Polyline>,
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (now, life) = (ctx.time().seconds(), ctx.get::<f32>("life")?);
    if ctx.get::<Field>("amount")?.as_constant() == Some(0f32.into()) {
        return Ok(vec![Geometry::default().into()]);
    }
    let sources = sources(ctx, now - f64::from(life))?;
    let most =
        sources.iter().map(|own| PUFFS_ON_A_PATH + 1 + if own.clouds == [0.0; 2] { 0 } else { 2 * PUFFS_IN_A_CLOUD });
    memory::ensure(most.sum::<usize>() as u64, 64, "puffs")?;
    let mut puffs = Puffs::default();
    for source in &sources {
        ctx.progress().check()?;
        puffs.add_path(source, now);
        puffs.add_clouds(source, now);
    }
    let Puffs { positions, times, mut amounts, radii, lines } = puffs;
    for (amount, time) in amounts.iter_mut().zip(&times) {
        let left = ((life - (now as f32 - time)) / (FADING * life).max(1e-6)).clamp(0.0, 1.0);
        *amount *= left * left * (3.0 - 2.0 * left);
    }
    let smoke =
        Geometry::from_points(positions).with_polylines(lines).with_attribute(names::TIME, Domain::Point, times);
    Ok(vec![
        smoke
            .with_attribute(names::SMOKE, Domain::Point, amounts)
            .with_attribute(names::RADIUS, Domain::Point, radii)
            .into(),
    ])
}

/// Each star that has burnt since a time. Every frame looks at the same earlier moments, so those are computed once.
fn sources(ctx: &Context<'_>, since: f64) -> Result<Vec<Source>> {
    let time = ctx.time();
    let looks =
        (since / SECONDS_BETWEEN_LOOKS).floor() as i64..=(time.seconds() / SECONDS_BETWEEN_LOOKS).floor() as i64;
    let earlier =
        looks.filter(|_| ctx.is_animated("stars")).map(|look| 1.0 + look as f64 * SECONDS_BETWEEN_LOOKS * time.fps);
    let seen = Vec::from_iter(earlier.chain([time.frame]).map(|frame| ctx.get_at::<Geometry>("stars", frame)));
    let (mut known, mut sources, of_smoke) = (FxHashSet::default(), Vec::new(), Random::new("smoke", 0));
    for geometry in seen.into_iter().collect::<Result<Vec<_>>>()? {
        if geometry.is_empty() {
            continue;
        }
        if geometry.attribute(LIFE).is_none()
            || !matches!(followed::which(&geometry, false)?, senrin_core::PerElement::Uniform(false))
        {
            ctx.warn("only stars from `launch`, `burst`, `sparks` or `emit_stars` leave smoke");
            continue;
        }
        let number = |port| ctx.per_element::<f32>(port, &geometry, Domain::Point);
        let (amount, trail, at_birth, at_end) =
            (number("amount")?, number("trail")?, number("at_birth")?, number("at_end")?);
        let (radius, cloud_radius, share) = (number("radius")?, number("cloud_radius")?, number("share")?);
        let (stars, ids) = (Stars::of(&geometry)?, offspring::ids(ctx, &geometry)?);
        for (i, &id) in ids.iter().enumerate() {
            let (star, mut random) = (stars.get(i as u32), of_smoke.of(id.into()));
            let has_burnt = star.birth < time.seconds().min(star.death) && star.death > since;
            if has_burnt && random.unit() < share.get(i) && known.insert((id, star.birth.to_bits())) {
                let gain = (amount.get(i) / share.get(i)).min(1e12);
                let (trail, clouds) = (gain * trail.get(i), [gain * at_birth.get(i), gain * at_end.get(i)]);
                sources.push(Source {
                    star,
                    random,
                    trail,
                    clouds,
                    radius: radius.get(i),
                    cloud_radius: cloud_radius.get(i),
                });
            }
        }
    }
    Ok(sources)
}

impl Puffs {
    fn push(&mut self, position: Vec3, time: f64, amount: f32, radius: f32) {
        self.positions.push(if position.is_finite() { position } else { Vec3::ZERO });
        self.times.push(time as f32);
        self.amounts.push(if position.is_finite() { amount } else { 0.0 });
        self.radii.push(radius);
    }

    fn add_path(&mut self, Source { star, random, trail, radius, .. }: &Source, now: f64) {
        let (start, life, flown) = (self.positions.len(), star.death - star.birth, now - star.birth);
        // Closer in time at the start, where a star is fast.
        let share_at = |puff: usize| (puff as f64 / PUFFS_ON_A_PATH as f64).powi(2);
        for puff in 0..=PUFFS_ON_A_PATH {
            let [from, to] = [puff, (puff + 1).min(PUFFS_ON_A_PATH)].map(|puff| (life * share_at(puff)).min(flown));
            // Neighbours trade smoke, which makes a line lumpy and keeps its sum.
            let trade = 0.8 * random.of(puff as i64 / 2).signed() * if puff % 2 == 0 { 1.0 } else { -1.0 };
            let traded = life * (share_at(puff / 2 * 2 + 1) - share_at(puff / 2 * 2)) * f64::from(trade);
            let whole = life * (share_at(puff + 1) - share_at(puff));
            let amount = trail * ((to - from) / life * (1.0 + traded / whole)) as f32;
            self.push(star.position_after(star.span(from)), star.birth + from, amount, *radius);
            if from >= flown {
                break;
            }
        }
        self.lines.push(Polyline { start: start as u32, len: (self.positions.len() - start) as u32, closed: false });
    }

    fn add_clouds(&mut self, Source { star, random, clouds, cloud_radius, .. }: &Source, now: f64) {
        for (end, (time, amount)) in [star.birth, star.death].into_iter().zip(*clouds).enumerate() {
            if amount == 0.0 || time > now {
                continue;
            }
            let (middle, mut random) = (star.position_after(star.span(time - star.birth)), random.of(-1 - end as i64));
            // It is thrown out at once, and soon stopped by the air.
            let reach = cloud_radius * (1.0 - 0.8 * (-7.0 * (now - time) as f32).exp());
            for _ in 0..PUFFS_IN_A_CLOUD {
                let offset = in_cone(180.0, random.unit(), random.unit()) * random.unit().sqrt() * reach;
                self.push(
                    middle + offset,
                    time,
                    amount / PUFFS_IN_A_CLOUD as f32,
                    reach * (0.1 + 0.25 * random.unit()),
                );
            }
        }
    }
}
