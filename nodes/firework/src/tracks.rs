//! The recent paths of points that are followed from frame to frame.

use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::names::usual::FOREVER;
use senrin_core::{Context, Domain, Geometry, PerElement, Result, Time, memory, names};

use crate::followed;
use crate::offspring::with;
use crate::star::{self, BIRTH, LIFE};

const MOST_FRAMES: f64 = 2000.0;

/// A time, and a place.
pub type Knot = (f32, Vec3);

pub struct Tracks {
    /// Each as it was last seen.
    pub points: Geometry,
    /// Each with its point, in the order of the points and then of time.
    knots: Vec<(u32, Knot)>,
}

impl Tracks {
    /// Of the points on a port, over the last `seconds`. `plain` is whether points that are not particles count.
    pub fn on_port(ctx: &Context<'_>, port: &str, seconds: f64, plain: bool) -> Result<Self> {
        let (now, is_animated) = (ctx.time(), ctx.is_animated(port));
        if seconds * now.fps > MOST_FRAMES && is_animated {
            ctx.warn(format!("points are followed for at most {MOST_FRAMES} frames, so the trails are cut short"));
        }
        let oldest = (now.frame - (seconds * now.fps).min(MOST_FRAMES)).floor();
        let earlier = (oldest as i64..now.frame.ceil() as i64).rev().map(|frame| frame as f64);
        let frames =
            Vec::from_iter([now.frame].into_iter().chain(earlier.filter(|&frame| is_animated || frame == oldest)));
        // Every frame is asked for before the first that is missing returns.
        let sightings = Vec::from_iter(frames.iter().map(|&frame| ctx.get_at::<Geometry>(port, frame)));
        let sightings = sightings.into_iter().collect::<Result<Vec<_>>>()?;
        memory::ensure(
            sightings.iter().map(|points| points.positions().len() as u64).sum(),
            100,
            "points on the paths",
        )?;

        let (mut numbers, mut parts, mut knots) = (FxHashMap::default(), Vec::new(), Vec::new());
        let has_births = sightings[0].attribute(BIRTH).is_some();
        for (points, &frame) in sightings.iter().zip(&frames) {
            ctx.progress().check()?;
            let [time, time_before] = [frame, frame.ceil() - 1.0].map(|frame| Time { frame, ..now }.seconds() as f32);
            // The points that a simulation starts from are born as it does.
            let identities = followed::identities(ctx, points, if has_births { time } else { 0.0 })?;
            let is_followed =
                followed::which(points, (plain || has_births) && followed::are_plain(points, is_animated))?;
            let (sighting, mut new) = (Sighting::of(points, time, time_before)?, Vec::new());
            for (i, identity) in identities.into_iter().enumerate().filter(|(i, _)| is_followed.get(*i)) {
                let count = numbers.len() as u32;
                let number = *numbers.entry(identity).or_insert(count);
                new.extend((number == count).then_some(i as u32));
                knots.extend(sighting.knots(i).map(|knot| (number, knot)));
            }
            parts.push(living_forever(ctx, points)?.picked_points(&new));
        }
        knots.reverse();
        knots.sort_by_key(|knot| knot.0);
        Ok(Self { points: Geometry::merge(&parts)?.with_prototypes(Vec::new()), knots })
    }

    /// Each point's index, and its knots from `since(index)` on. There are at least two.
    pub fn paths(&self, since: impl Fn(usize) -> f32) -> impl Iterator<Item = (u32, Vec<Knot>)> {
        self.knots.chunk_by(|a, b| a.0 == b.0).filter_map(move |own| {
            let (point, start) = (own[0].0, since(own[0].0 as usize));
            let mut path = Vec::<Knot>::with_capacity(own.len());
            for (&(_, from), &(_, to)) in own.iter().zip(&own[1..]).filter(|(from, to)| to.1.0 > start.max(from.1.0)) {
                if path.is_empty() {
                    path.push(if from.0 < start {
                        (start, from.1.lerp(to.1, (start - from.0) / (to.0 - from.0)))
                    } else {
                        from
                    });
                }
                path.push(to);
            }
            (!path.is_empty()).then_some((point, path))
        })
    }
}

fn living_forever(ctx: &Context<'_>, points: &Geometry) -> Result<Geometry> {
    let ids = crate::offspring::ids(ctx, points)?;
    let points = points.clone().with_attribute(names::ID, Domain::Point, senrin_core::Column::Int(ids));
    Ok(if points.attribute(LIFE).is_some() { points } else { with(points, LIFE, |_| FOREVER) })
}

/// The points at one frame.
struct Sighting<'a> {
    positions: &'a [Vec3],
    time_before: f32,
    times: PerElement<f32>,
    births: PerElement<f32>,
    velocities: PerElement<Vec3>,
    hits: PerElement<i32>,
    hit_times: PerElement<f32>,
    hit_positions: PerElement<Vec3>,
}

impl<'a> Sighting<'a> {
    fn of(points: &'a Geometry, time: f32, time_before: f32) -> Result<Self> {
        // A particle's own time differs from the frame's where it has been retimed, and then its events cannot be placed.
        let own_times =
            points.values_on::<f32>(names::TIME, Domain::Point)?.filter(|_| points.attribute(names::STEPPED).is_some());
        let is_in_step = own_times
            .as_ref()
            .is_some_and(|times| times.iter().any(|own| (own - time).abs() <= 1e-3 * (time - time_before)));
        let events = if is_in_step { points } else { &Geometry::default() };
        Ok(Self {
            positions: points.positions(),
            time_before,
            times: star::read(events, names::TIME, Domain::Point, time)?,
            births: star::read(events, BIRTH, Domain::Point, f32::MIN)?,
            velocities: star::read(events, names::VELOCITY, Domain::Point, Vec3::ZERO)?,
            hits: star::read(events, names::HITS, Domain::Point, 0)?,
            hit_times: star::read(events, names::HIT_TIME, Domain::Point, 0.0)?,
            hit_positions: star::read(events, names::HIT_POSITION, Domain::Point, Vec3::ZERO)?,
        })
    }

    /// Where a point is, and then where it bounced or was born since the frame before.
    fn knots(&self, i: usize) -> impl Iterator<Item = Knot> {
        let (time, birth, place) = (self.times.get(i), self.births.get(i), self.positions[i]);
        let is_recent = |knot: &Knot| self.time_before < knot.0 && knot.0 < time;
        let bounce = Some((self.hit_times.get(i), self.hit_positions.get(i)))
            .filter(|knot| self.hits.get(i) > 0 && is_recent(knot));
        let born = || Some((birth, place - self.velocities.get(i) * (time - birth))).filter(is_recent);
        [(time, place)].into_iter().chain(bounce.or_else(born))
    }
}
