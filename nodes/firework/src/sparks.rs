use glam::Vec3;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortType, Result, Time, Value};

use crate::ports;
use crate::shedding::{Moment, Shedding};

/// Sparks that are older than this many samples come from the parents as they were then.
const MOST_SAMPLES: f64 = 4000.0;

pub fn node() -> NodeType {
    let help = "Emits sparks from stars as they fly, for tails, glitter and fountains. Each spark starts from where \
                its parent was at the spark's birth. Only the sparks that burn at this frame are made.";
    let rate = Input::float("rate", 40.0, "How many sparks each star emits per second.").unit("1/s");
    let speed = Input::float("speed", 3.0, "The speed of the fastest sparks, away from their star.").unit("m/s");
    NodeType::new("sparks", Family::Firework, help, compute)
        .input(
            Input::geometry(
                "parents",
                "The stars, shells or particles that emit the sparks. Ordinary points emit without \
                 end, and may be animated.",
            )
            .instances_as_points(),
        )
        .input(rate.range(0.0, 1e6).slider(0.0, 500.0).field())
        .input(ports::share(
            "from_age",
            0.0,
            "The age at which a star starts to emit sparks, from 0 at its birth to 1 at its end.",
        ))
        .input(ports::share(
            "to_age",
            1.0,
            "The age at which a star stops emitting sparks, from 0 at its birth to 1 at its end.",
        ))
        .input(ports::seconds("life", 0.8, "How long a spark burns."))
        .input(ports::life_jitter(0.6, "spark"))
        .input(speed.range(0.0, 1e6).slider(0.0, 50.0).field())
        .input(ports::share(
            "jitter",
            0.8,
            "Random variation in each spark's speed. 0.1 is up to 10% slower than `speed`.",
        ))
        .input(
            Input::vector("axis", Vec3::Z, "The direction in which the sparks are sprayed.").slider(-1.0, 1.0).field(),
        )
        .input(ports::degrees(
            "spread",
            180.0,
            "The angle between `axis` and the edge of the spray. 180 sprays in all directions.",
        ))
        .input(ports::inherit(0.15))
        .input(ports::drag(3.0))
        .input(ports::gravity())
        .input(ports::shell_wind())
        .input(ports::shell_shutter())
        .input(Input::seed())
        .input(
            Input::int(
                "samples",
                1,
                "How many times per frame animated parents are sampled, like substeps. Raise it for an \
                 emitter that spins fast.",
            )
            .range(1.0, 16.0),
        )
        .output(Output::new("stars", PortType::Geometry, "The sparks, as stars with the attributes of their parents."))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (now, samples) = (ctx.time(), f64::from(ctx.get::<i32>("samples")?));
    let latest = Moment::at(ctx, now.frame)?;
    if !Moment::may_change(ctx) {
        return Ok(vec![Shedding::new(ctx, &latest)?.sparks(ctx, [f64::MIN, f64::MAX], None)?.into()]);
    }
    let moments = recent_moments(ctx, &latest, samples)?;
    let seconds = |moment: &Moment| Time { frame: moment.frame, ..now }.seconds();
    // Each run of moments that are all alike is one stretch, so parents that seldom change cost little.
    let runs = Vec::from_iter(moments.chunk_by(|a, b| a.is_like(b)));
    let (mut parts, mut before) = (Vec::new(), None::<(Shedding, f64)>);
    for run in runs {
        let (shedding, first, last) = (Shedding::new(ctx, &run[0])?, seconds(&run[0]), seconds(&run[run.len() - 1]));
        if let Some((earlier, since)) = &before {
            parts.push(shedding.sparks(ctx, [*since, first], Some(earlier))?);
        }
        if run.len() > 1 || before.is_none() {
            parts.push(shedding.sparks(ctx, [if before.is_some() { first } else { f64::MIN }, last], None)?);
        }
        before = Some((shedding, last));
    }
    // With no sparks, their attributes are still there.
    let none = parts.last().filter(|_| parts.iter().all(Geometry::is_empty)).cloned();
    Ok(vec![none.map_or_else(|| Geometry::merge(&parts), Ok)?.into()])
}

/// In order, back to the birth of the oldest spark that may still be seen. They are the same moments at every frame.
fn recent_moments(ctx: &Context<'_>, latest: &Moment, samples: f64) -> Result<Vec<Moment>> {
    let now = ctx.time();
    let (last, mut reach, mut moments) =
        ((now.frame * samples).ceil(), latest.longest_sight(ctx)?, Vec::<Moment>::new());
    loop {
        // Nothing is asked for before the shot starts.
        let first = ((now.frame - reach * now.fps) * samples).floor().max(last - MOST_SAMPLES).max(samples).min(last);
        let missing =
            (first as i64..=last as i64 - moments.len() as i64).map(|sample| Moment::at(ctx, sample as f64 / samples));
        let older = Vec::from_iter(missing).into_iter().collect::<Result<Vec<_>>>()?;
        if older.is_empty() {
            return Ok(moments);
        }
        // Parents that have gone may have shed sparks that live longer.
        for run in older.chunk_by(|a, b| a.is_like(b)).filter(|run| !run[0].parents.is_empty()) {
            reach = reach.max(run[0].longest_sight(ctx)?);
        }
        moments.splice(..0, older);
    }
}
