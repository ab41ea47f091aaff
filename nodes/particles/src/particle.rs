//! A particle is a point with a velocity, a birth and a life. Its position is that at its own time `t`.

use std::sync::Arc;

use glam::Vec3;
use senrin_core::names::usual::FOREVER;
use senrin_core::{Context, Domain, Element, Geometry, Result, Time, memory, names};

/// Vector, radians a second: the axis that a particle turns about, times how fast.
pub const SPIN: &str = "spin";
pub const IMPACT_SPEED: &str = "impact_speed";

/// The step of the simulation that a node is in.
#[derive(Clone, Copy)]
pub struct Step {
    /// The frame that it starts at.
    pub first_frame: f64,
    /// In seconds.
    pub start: f64,
    pub end: f64,
}

impl Step {
    pub fn of(ctx: &Context<'_>) -> Result<Self> {
        let frames = ctx.step_frames()?.unwrap_or_else(|| {
            ctx.warn("it is in no simulation group, so it takes only one step, and nothing builds up");
            1.0
        });
        let now = ctx.time();
        // As the last step's own frame was worked out, so that the two agree to the last bit and share their results.
        let (whole, substeps) = (now.frame.ceil() - 1.0, frames.recip().round());
        let done = (now.frame - whole) * substeps - 1.0;
        let first_frame =
            if (done - done.round()).abs() < 1e-6 { whole + done.round() / substeps } else { now.frame - frames };
        Ok(Self { first_frame, start: Time { frame: first_frame, ..now }.seconds(), end: now.seconds() })
    }

    pub fn seconds(self) -> f64 {
        self.end - self.start
    }
}

pub fn column<T: Element>(particles: &Geometry, name: &str) -> Result<Arc<Vec<T>>> {
    let zeros = || memory::zeroed(particles.positions().len()).into();
    Ok(particles.values_on(name, Domain::Point)?.unwrap_or_else(zeros))
}

pub fn with<T: Element>(points: Geometry, name: &str, value: impl Fn(usize) -> T + Sync + Send) -> Geometry {
    let values = memory::filled(points.positions().len(), value);
    points.with_attribute(name, Domain::Point, values)
}

/// Any points become particles. What they lack is filled in: they are born as the step starts, at rest, and never die.
pub fn prepared(points: Geometry, step: Step) -> Result<Geometry> {
    fn or<T: Element>(points: Geometry, name: &str, value: impl Fn(usize) -> T + Sync + Send) -> Geometry {
        if points.attribute(name).is_some() { points } else { with(points, name, value) }
    }
    let points = or(points, names::ID, |i| i as i32);
    let points = or(points, names::VELOCITY, |_| Vec3::ZERO);
    let points = or(or(points, names::BIRTH, |_| step.start as f32), names::LIFE, |_| FOREVER);
    let is_stepped = column::<bool>(&points, names::STEPPED)?;
    if is_stepped.iter().all(|&own| own) && points.attribute(names::TIME).is_some() {
        return Ok(or(points, names::STEPPED, |_| true));
    }
    let (births, times) = (column::<f32>(&points, names::BIRTH)?, points.values_on::<f32>(names::TIME, Domain::Point)?);
    let time =
        |i: usize| times.as_ref().filter(|_| is_stepped[i]).map_or(births[i].max(step.start as f32), |times| times[i]);
    Ok(with(with(points, names::TIME, time), names::STEPPED, |_| true))
}
