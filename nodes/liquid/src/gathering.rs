//! Steers the liquid nearest a shape into it. It is chosen and paired anew at each frame, so nothing need be remembered.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Bounds, Context, Domain, Geometry, Progress, Result, Time, memory, names};
use senrin_space::{Target, pairing};

use crate::cells::Sorted;
use crate::tank::Tank;

/// The frames over which its hold fades out.
pub const LETTING_GO: i32 = 3;
/// In frames: the soonest that a particle aims to arrive. A force that is read once a frame would overshoot with less.
const SOONEST: f32 = 3.0;
/// In frames: it aims to arrive this early, since the last of the way takes longest.
const EARLY: f32 = 5.0;
/// In frames: the time that other liquid round it is given to fall back.
const FALLING: f32 = 3.0;
/// In frames before the keyframe: from then on liquid keeps to the shape, and aims no more than so many cells ahead.
const SETTLING: f32 = 4.0;
const SETTLED_WAY: f32 = 1.5;
/// Of the currents in a shape: their speed in cells a frame, their length in cells, and how fast they turn, in radians a frame.
const CURRENT: f32 = 0.12;
const EDDY: f32 = 9.0;
const CHURN: f32 = 0.4;

#[derive(Clone)]
pub struct Gathering {
    pub points: Geometry,
    /// Between them, in metres.
    pub spacing: f32,
    /// The frames after which it starts, at which the shape is whole, and after which it is let go.
    pub frames: [i32; 3],
    /// The strength of the currents.
    pub flow: f32,
}

impl Gathering {
    /// Changes the accelerations, in m/s², of the particles that it takes in the step to this frame. Where there are
    /// none yet, each is `steady`.
    pub fn steer(
        &self,
        ctx: &Context<'_>,
        tank: &Tank,
        particles: &Geometry,
        steady: Vec3,
        pushes: &mut Vec<Vec3>,
    ) -> Result<()> {
        let (Time { frame, fps }, [start, key, release]) = (ctx.time(), self.frames.map(f64::from));
        let strength = (1.0 - (frame - release) as f32 / (LETTING_GO + 1) as f32).min(1.0);
        if frame <= start || strength <= 0.0 || particles.is_empty() {
            return Ok(());
        }
        let (places, points) = (self.places(tank)?, particles.positions());
        if places.len() > points.len() {
            ctx.warn(
                "the shape holds more than all of the liquid, so it stays partly empty; make it smaller or thinner",
            );
        }
        let shape = Target::new(&Geometry::from_points(places), Domain::Point, ctx.progress())?;
        let chosen = nearest(points, &shape);
        let from = Vec::from_iter(chosen.iter().map(|&index| points[index]));
        let ways = smooth_ways(tank, &from, &shape, (key - frame) < f64::from(SETTLING), ctx.progress())?;
        let flow = self.flow * stoutness(&shape, tank.cell);
        let buoyed = Buoyed::new(tank, points, &from);
        let velocities = particles.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
        let seconds = ((key - frame) as f32 + 1.0 - EARLY).max(SOONEST) / fps as f32;
        if pushes.is_empty() {
            *pushes = memory::filled(points.len(), |_| steady);
        }
        // What the chosen liquid drags up with it is turned back, or it would hang round the shape.
        let falling = FALLING / fps as f32;
        pushes.par_iter_mut().with_min_len(4096).enumerate().for_each(|(index, push)| {
            let Some(height) = buoyed.height_of(tank.local(points[index])) else { return };
            if chosen.binary_search(&index).is_err() {
                let rising = velocities.as_ref().map_or(0.0, |all| all[index].z);
                let down = 2.0 * (height * tank.cell / falling + rising) / falling + steady.z;
                push.z -= strength * height.min(1.0) * down.max(0.0);
            }
        });
        for (&index, way) in chosen.iter().zip(ways) {
            let place = tank.local(points[index]);
            let current = current(place, frame as f32) * flow * tank.cell * fps as f32;
            let velocity = velocities.as_ref().map_or(Vec3::ZERO, |all| all[index]) - current;
            // The gentlest push that brings it to rest at its partner on time.
            let wanted = 6.0 * way / (seconds * seconds) - 4.0 * velocity / seconds;
            pushes[index] += strength * (wanted - steady * (1.0 - buoyed.share_at(place)));
        }
        Ok(())
    }

    /// One for each particle of this tank that the shape holds.
    fn places(&self, tank: &Tank) -> Result<Vec<Vec3>> {
        let points = self.points.positions();
        let count = (points.len() as f64 * f64::from(2.0 * self.spacing / tank.cell).powi(3)).round().max(1.0);
        let (count, random) = (memory::ensure(count as u64, 200, "places in the shape")?, Random::new("shape", 0));
        let spread = if count > points.len() { 0.5 * self.spacing } else { 0.0 };
        Ok(memory::filled(count, |index| {
            let mut random = random.of(index as i64);
            points[index * points.len() / count] + spread * Vec3::new(random.signed(), random.signed(), random.signed())
        }))
    }
}

/// Less than 1 for a shape of thin parts, which full currents would bend.
fn stoutness(shape: &Target, cell: f32) -> f32 {
    let places = shape.geometry.positions();
    let sample = places.iter().step_by((places.len() / 200) | 1);
    let is_deep = |place: &&Vec3| {
        let mut around = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        around.all(|way| shape.nearest(**place + 1.5 * cell * way, 0.4 * cell, &mut 0).is_some())
    };
    (0.2 + 2.5 * sample.clone().filter(is_deep).count() as f32 / sample.count() as f32).min(1.0)
}

/// A flow with no divergence, in cells a frame (Arnold, Beltrami and Childress).
fn current(place: Vec3A, frame: f32) -> Vec3 {
    let [x, y, z] = (place * std::f32::consts::TAU / EDDY + Vec3A::new(0.6, -0.8, 1.0) * CHURN * frame).to_array();
    CURRENT * Vec3::new(z.sin() + y.cos(), x.sin() + z.cos(), y.sin() + x.cos())
}

/// The indices of the points nearest the places: as many as there are of those, or all.
fn nearest(points: &[Vec3], shape: &Target) -> Vec<usize> {
    let places = shape.geometry.positions();
    let (count, bounds) = (places.len().min(points.len()), Bounds::of(places.iter().copied()));
    let keep_least = |all: &mut Vec<(f32, usize)>, count: usize| {
        let farthest = all.select_nth_unstable_by(count - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).1.0;
        all.truncate(count);
        farthest
    };
    let measured = |some: &[(f32, usize)], reach: f32| -> Vec<(f32, usize)> {
        let distance = |&(_, index): &(f32, usize)| {
            let found = shape.nearest(points[index], reach, &mut 0);
            (found.map_or(f32::MAX, |found| places[found.0 as usize].distance(points[index])), index)
        };
        some.par_iter().with_min_len(256).map(distance).collect()
    };
    // The way to the shape's box is never the longer, so it rules most points out at little cost.
    let to_box = memory::filled(points.len(), |i| (points[i].clamp(bounds.min, bounds.max).distance(points[i]), i));
    let mut likely = to_box.clone();
    keep_least(&mut likely, (2 * count).min(points.len()));
    let reach = 1.001 * keep_least(&mut measured(&likely, f32::MAX), count) + f32::MIN_POSITIVE;
    let mut chosen = measured(&Vec::from_iter(to_box.into_iter().filter(|own| own.0 <= reach)), reach);
    keep_least(&mut chosen, count);
    let mut chosen = Vec::from_iter(chosen.into_iter().map(|own| own.1));
    chosen.sort_unstable();
    chosen
}

/// From each point to its partner among the places, averaged with those round it, since a liquid moves together.
fn smooth_ways(
    tank: &Tank,
    points: &[Vec3],
    shape: &Target,
    is_settling: bool,
    progress: Progress<'_>,
) -> Result<Vec<Vec3>> {
    let places = shape.geometry.positions();
    let partners = pairing::partners(points, places, progress)?;
    let ways = memory::filled(points.len(), |index| {
        let (from, to) = (points[index], places[partners[index] as usize]);
        let is_inside = || shape.nearest(from, 0.75 * tank.cell, &mut 0).is_some();
        let aim = || if is_inside() { from + (to - from).clamp_length_max(SETTLED_WAY * tank.cell) } else { from };
        let is_far = is_settling && from.distance(to) > SETTLED_WAY * tank.cell;
        let closest = is_far.then(|| shape.nearest(aim(), f32::MAX, &mut 0)).flatten();
        closest.map_or(to, |found| places[found.0 as usize]) - from
    });
    let (place, way) = (|index: usize| tank.local(points[index]), |index: usize| ways[index]);
    let sorted = Sorted::new(tank.lattice, &Vec::from_iter(0..points.len()), |index| place(*index), 1)?;
    let sums = sorted.spread(|&index| (place(index), way(index).into()));
    Ok(memory::filled(points.len(), |index| sorted.mean_at(place(index), &sums).map_or(way(index), Vec3::from)))
}

/// The other liquid in the upright box round the chosen particles.
struct Buoyed {
    low: Vec2,
    high: Vec2,
    /// For each layer of cells: how much of their weight it bears already.
    shares: Vec<f32>,
    /// The top of the highest layer that it mostly fills.
    level: f32,
}

impl Buoyed {
    const MARGIN: f32 = 3.0;

    fn new(tank: &Tank, all: &[Vec3], chosen: &[Vec3]) -> Self {
        let bounds = Bounds::of(chosen.iter().copied());
        let low = (tank.local(bounds.min) - Self::MARGIN).max(Vec3A::ZERO).truncate();
        let high = (tank.local(bounds.max) + Self::MARGIN).min(tank.size).truncate();
        let counts = |points: &[Vec3]| {
            let mut counts = vec![0.0f32; tank.lattice.cells.z as usize];
            for place in points.iter().map(|point| tank.local(*point)) {
                if (place.truncate().cmpge(low) & place.truncate().cmple(high)).all() {
                    counts.get_mut(place.z as usize).into_iter().for_each(|count| *count += 1.0);
                }
            }
            counts
        };
        let room = 8.0 * (high - low).element_product();
        let share = |(all, own): (f32, f32)| (2.0 * (all - own) / (room - own).max(1.0) - 0.5).clamp(0.0, 1.0);
        let shares = Vec::from_iter(counts(all).into_iter().zip(counts(chosen)).map(share));
        let level = shares.iter().rposition(|share| *share > 0.5).map_or(0.0, |layer| layer as f32 + 1.0);
        Self { low, high, shares, level }
    }

    /// Of a place in the box, if it is over the level.
    fn height_of(&self, place: Vec3A) -> Option<f32> {
        let is_within = (place.truncate().cmpge(self.low) & place.truncate().cmple(self.high)).all();
        (is_within && place.z > self.level).then_some(place.z - self.level)
    }

    fn share_at(&self, place: Vec3A) -> f32 {
        self.shares.get(place.z as usize).copied().unwrap_or(0.0)
    }
}
