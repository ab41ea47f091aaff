use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, Polyline, PortRole, PortType, Result, Value, memory,
    names,
};

use crate::ports;
use crate::star::{self, ACCELERATION, AIM, DRAG, GAIN, SHUTTER, Stars, WIND};

pub fn node() -> NodeType {
    let help = "The streak that each star draws in this frame, with a tail that fades behind it.";
    let detail = "The points on a second of trail. They stay where they are from frame to frame, so nothing crawls.";
    let output = "A polyline for each star in sight, with the star's attributes, and `t` and `gain` on each point.";
    NodeType::new("live_trails", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars, sparks or shells."))
        .input(ports::shell_shutter())
        .input(ports::seconds("tail", 0.0, "How long a star's path glows after it has passed."))
        .input(ports::share("tail_gain", 0.5, "The brightness at the start of the tail, as a share of the star's."))
        .input(Input::float("detail", 24.0, detail).unit("1/s").range(0.0, 1e4).slider(4.0, 120.0))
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
    let geometry: Geometry = ctx.get("stars")?;
    let number = |port| ctx.per_element::<f32>(port, &geometry, Domain::Point);
    let (shutter, tail, tail_gain) = (number("shutter")?, number("tail")?, number("tail_gain")?);
    let (stars, gain) = (Stars::of(&geometry)?, star::read(&geometry, GAIN, Domain::Point, 1f32)?);
    let (now, detail) = (ctx.time().seconds(), f64::from(ctx.get::<f32>("detail")?));

    let streak_of = |index: u32| {
        let (star, i) = (stars.get(index), index as usize);
        let (start, end) = (star.birth.max(now - f64::from(shutter.get(i) + tail.get(i))), star.death.min(now));
        let first_tick = (start * detail).floor() + 1.0;
        let points = 2 + ((end * detail).ceil() - first_tick) as u64;
        (start < end).then_some(Streak { star: index, start, end, first_tick, points })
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
        (star.position_after(star.span(time - star.birth)), time as f32, gain.get(i) * faded)
    });
    ctx.progress().check()?;
    let last_of = |line: &Polyline| samples[line.points().end - 1].0;
    lines.iter().zip(&streaks).try_for_each(|(line, streak)| star::check_finite(last_of(line), streak.star))?;

    let (positions, times, gains): (Vec<_>, Vec<_>, Vec<_>) = samples.into_iter().collect();
    let chosen: Vec<u32> = streaks.iter().map(|streak| streak.star).collect();
    let left_out = [names::VELOCITY, names::NORMAL, ACCELERATION, DRAG, AIM, WIND, SHUTTER, GAIN];
    let trails = Geometry::from_points(positions).with_polylines(lines);
    let trails = stars.pass_on(&chosen, trails, Domain::Polyline, &left_out);
    Ok(vec![trails.with_attribute(names::TIME, Domain::Point, times).with_attribute(GAIN, Domain::Point, gains).into()])
}

/// The share of a star's light that is seen where it passed `ago` seconds before.
fn fade(ago: f32, shutter: f32, tail: f32, tail_gain: f32) -> f32 {
    if ago <= shutter || tail <= 0.0 { 1.0 } else { tail_gain * (1.0 - (ago - shutter) / tail).max(0.0).powi(2) }
}
