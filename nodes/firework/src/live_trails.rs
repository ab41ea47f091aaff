use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, Migration, NodeType, Output, PerElement, Polyline, PortRole, PortType,
    Result, Value, memory, names,
};

use crate::star::{self, ACCELERATION, AIM, DRAG, FLAWS, GAIN, SHUTTER, Stars, USUAL_SHUTTER, WIND};
use crate::tracks::Tracks;
use crate::{flaws, followed, offspring, ports};

/// With `embers` at 1: the share of a tail that breaks up in a second, and the m/s at which its pieces stray and sink.
const BREAKING: f32 = 4.0;
const STRAYING: f32 = 0.7;
const SINKING: f32 = 3.0;

pub fn node() -> NodeType {
    let help = "The streak that each star draws in this frame, with a tail that fades behind it.";
    let detail = "The number of points per second of trail, which stay in place between frames so that the trail does \
                  not crawl. Simulated particles get one for each frame and each bounce instead.";
    let output =
        "A polyline for each star that is alight, with the star's attributes, and `t` and `gain` on each point.";
    NodeType::new("live_trails", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars, sparks, shells or particles.").instances_as_points())
        .input(ports::shell_shutter())
        .input(ports::seconds("tail", 0.0, "How long a star's path glows after it has passed."))
        .input(ports::share("tail_gain", 0.5, "The brightness at the start of the tail, as a share of the star's."))
        .input(ports::by_flaws("embers", "How soon the tail breaks up into embers, which sink."))
        .input(Input::float("detail", 24.0, detail).unit("1/s").range(0.0, 1e4).slider(4.0, 120.0))
        .input(Input::bool(
            "follow_points",
            true,
            "Draws the trails of ordinary points from their motion between frames. When off, they are treated as stars \
             that start to fall at time 0.",
        ))
        .migration(Migration::new(2).old_value("follow_points", false).in_format(2))
        .output(Output::new("trails", PortType::Geometry, output).role(PortRole::Trails))
        .uses_time()
}

/// The part of one star's flight that is seen.
struct Streak {
    star: u32,
    start: f64,
    end: f64,
    /// The first tick of the clock after `start`.
    first_tick: f64,
    points: u64,
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let stars: Geometry = ctx.get("stars")?;
    let plain = ctx.get("follow_points")? && !stars.is_empty() && followed::are_plain(&stars, ctx.is_animated("stars"));
    let is_followed = followed::which(&stars, plain)?;
    Ok(vec![
        match is_followed {
            PerElement::Uniform(false) => of_flights(ctx, &stars, &is_followed)?,
            _ => Geometry::merge(&[of_tracks(ctx, &stars, plain)?, of_flights(ctx, &stars, &is_followed)?])?,
        }
        .into(),
    ])
}

fn of_tracks(ctx: &Context<'_>, stars: &Geometry, plain: bool) -> Result<Geometry> {
    let numbers = |points: &Geometry| -> Result<_> {
        let number = |port| ctx.per_element::<f32>(port, points, Domain::Point);
        Ok((number("shutter")?, number("tail")?, number("tail_gain")?))
    };
    let (shutter, tail, _) = numbers(stars)?;
    // With no particles left to measure a field on, the tails of the last ones are still fading.
    let longest = |own: &PerElement<f32>, usual: f32| match own {
        PerElement::Uniform(seconds) => *seconds,
        PerElement::Varying(all) => all.iter().copied().reduce(f32::max).unwrap_or(usual),
    };
    let tracks = Tracks::on_port(ctx, "stars", (longest(&shutter, USUAL_SHUTTER) + longest(&tail, 1.0)).into(), plain)?;
    let ((shutter, tail, tail_gain), now) = (numbers(&tracks.points)?, ctx.time().seconds() as f32);
    let gain = star::read(&tracks.points, GAIN, Domain::Point, 1f32)?;
    let (mut lines, mut chosen, mut positions, mut times, mut gains) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (point, path) in tracks.paths(|i| now - shutter.get(i) - tail.get(i)) {
        let i = point as usize;
        lines.push(Polyline { start: positions.len() as u32, len: path.len() as u32, closed: false });
        chosen.push(point);
        positions.extend(path.iter().map(|knot| knot.1));
        times.extend(path.iter().map(|knot| knot.0));
        gains.extend(
            path.iter().map(|knot| gain.get(i) * fade(now - knot.0, shutter.get(i), tail.get(i), tail_gain.get(i))),
        );
    }
    Ok(finished(
        &Stars::of(&tracks.points)?,
        &chosen,
        Geometry::from_points(positions).with_polylines(lines),
        times,
        gains,
    ))
}

fn of_flights(ctx: &Context<'_>, geometry: &Geometry, is_followed: &PerElement<bool>) -> Result<Geometry> {
    let number = |port| ctx.per_element::<f32>(port, geometry, Domain::Point);
    let (shutter, tail, tail_gain) = (number("shutter")?, number("tail")?, number("tail_gain")?);
    let (stars, gain) = (Stars::of(geometry)?, star::read(geometry, GAIN, Domain::Point, 1f32)?);
    let (now, detail) = (ctx.time().seconds(), f64::from(ctx.get::<f32>("detail")?));

    let (embers, ids, of_embers) = (number("embers")?, offspring::ids(ctx, geometry)?, Random::new("embers", 0));

    let streak_of = |index: u32| {
        let (star, i) = (stars.get(index), index as usize);
        let (start, end) = (star.birth.max(now - f64::from(shutter.get(i) + tail.get(i))), star.death.min(now));
        let first_tick = (start * detail).floor() + 1.0;
        let points = 2 + ((end * detail).ceil() - first_tick) as u64;
        (start < end && !is_followed.get(i)).then_some(Streak { star: index, start, end, first_tick, points })
    };
    let streaks: Vec<Streak> = (0..geometry.positions().len() as u32).filter_map(streak_of).collect();
    let total = memory::ensure(streaks.iter().map(|streak| streak.points).sum(), 64, "trail points")?;
    let (mut lines, mut owners) = (Vec::with_capacity(streaks.len()), Vec::with_capacity(total));
    for (streak, index) in streaks.iter().zip(0u32..) {
        lines.push(Polyline { start: owners.len() as u32, len: streak.points as u32, closed: false });
        owners.extend(std::iter::repeat_n(index, streak.points as usize));
    }

    ctx.progress().check()?;
    let samples: Vec<(Vec3, f32, f32)> = memory::filled(total, |point| {
        let (streak, line) = (&streaks[owners[point] as usize], lines[owners[point] as usize]);
        let time = match point as u32 - line.start {
            0 => streak.start,
            step if step + 1 == line.len => streak.end,
            step => (streak.first_tick + f64::from(step - 1)) / detail,
        };
        let (star, i) = (stars.get(streak.star), streak.star as usize);
        let faded = fade((now - time) as f32, shutter.get(i), tail.get(i), tail_gain.get(i));
        let place = star.position_after(star.span(time - star.birth));
        let cooling = (((now - time) as f32 - shutter.get(i)) * embers.get(i)).max(0.0);
        if cooling == 0.0 {
            return (place, time as f32, gain.get(i) * faded);
        }
        let tick = (time * detail).round() as i64;
        let (glow, stray) = flaws::ember(of_embers.of(ids[i].into()).of(tick), BREAKING * cooling);
        (place + (STRAYING * stray - SINKING * Vec3::Z) * cooling, time as f32, gain.get(i) * faded * glow)
    });
    ctx.progress().check()?;
    let last_of = |line: &Polyline| samples[line.points().end - 1].0;
    lines.iter().zip(&streaks).try_for_each(|(line, streak)| star::check_finite(last_of(line), streak.star))?;

    let (positions, times, gains): (Vec<_>, Vec<_>, Vec<_>) = samples.into_iter().collect();
    let chosen: Vec<u32> = streaks.iter().map(|streak| streak.star).collect();
    Ok(finished(&stars, &chosen, Geometry::from_points(positions).with_polylines(lines), times, gains))
}

/// `chosen` has the star of each polyline.
fn finished(stars: &Stars<'_>, chosen: &[u32], trails: Geometry, times: Vec<f32>, gains: Vec<f32>) -> Geometry {
    let of_flight = [names::VELOCITY, names::NORMAL, ACCELERATION, DRAG, AIM, WIND, SHUTTER, GAIN, FLAWS];
    let left_out = [&of_flight[..], &[names::STEPPED, names::HIT_POSITION, names::HIT_TIME]].concat();
    let trails = stars.pass_on(chosen, trails, Domain::Polyline, &left_out);
    trails.with_attribute(names::TIME, Domain::Point, times).with_attribute(GAIN, Domain::Point, gains)
}

/// The share of a star's light that is seen where it passed `ago` seconds before.
fn fade(ago: f32, shutter: f32, tail: f32, tail_gain: f32) -> f32 {
    if ago <= shutter || tail <= 0.0 { 1.0 } else { tail_gain * (1.0 - (ago - shutter) / tail).max(0.0).powi(2) }
}
