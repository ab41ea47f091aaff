//! Where the liquid that an edit takes hold of was at an earlier frame.

use std::collections::HashMap;

use glam::{DVec3, Vec3};
use senrin_core::{Bounds, Context, Domain, Geometry, Result, Time, bail, names};

use super::deformation::Deformation;

/// In cells: how near a source the particles that are followed lie.
const NEAR: f32 = 2.5;
/// The most frames that are read to trace a liquid with no ids.
const MOST_TRACED: f64 = 8.0;

/// In cells and seconds.
#[derive(Clone, Copy, Default)]
pub struct Drift {
    /// From where it is at the keyframe.
    pub shift: DVec3,
    pub velocity: DVec3,
}

fn near(particles: &Geometry, deformation: &Deformation, shift: DVec3) -> Vec<usize> {
    let sources = Vec::from_iter(
        deformation
            .sources
            .iter()
            .step_by(1 + deformation.sources.len() / 48)
            .map(|source| deformation.world(*source + shift)),
    );
    let reach = NEAR * deformation.space.cell;
    let around = Bounds::of(sources.iter().copied());
    let (low, high) = (around.min - reach, around.max + reach);
    let is_near = |point: Vec3| {
        point.cmpgt(low).all()
            && point.cmplt(high).all()
            && sources.iter().any(|source| source.distance_squared(point) < reach * reach)
    };
    (0..particles.positions().len()).filter(|&index| is_near(particles.positions()[index])).collect()
}

fn mean(vectors: impl ExactSizeIterator<Item = Vec3>, deformation: &Deformation) -> DVec3 {
    let count = vectors.len().max(1) as f64;
    vectors.map(|vector| vector.as_dvec3()).sum::<DVec3>() / count / f64::from(deformation.space.cell)
}

/// Reads the particles on `port`.
pub fn drift(ctx: &Context<'_>, port: &str, deformation: &Deformation, key: f64) -> Result<Drift> {
    let Time { frame, fps } = ctx.time();
    let [at_key, now] = [key, frame].map(|frame| ctx.get_at::<Geometry>(port, frame));
    let (at_key, now) = (at_key?, now?);
    if at_key.is_empty() {
        bail!("there is no liquid at the keyframe, {key}");
    }
    let velocity = |of: &Geometry, indices: &[usize]| -> Result<DVec3> {
        let all = of.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
        Ok(all.map_or(DVec3::ZERO, |all| mean(indices.iter().map(|&index| all[index]), deformation)))
    };
    let (held, ids) =
        (near(&at_key, deformation, DVec3::ZERO), |of: &Geometry| of.values_on::<i32>(names::ID, Domain::Point));
    let mut drift = Drift { shift: DVec3::ZERO, velocity: velocity(&at_key, &held)? };
    match (ids(&at_key)?, ids(&now)?) {
        (Some(_), _) if frame == key => return Ok(drift),
        (Some(then), Some(ids)) => {
            let places: HashMap<i32, Vec3> =
                held.iter().map(|&index| (then[index], at_key.positions()[index])).collect();
            let found = Vec::from_iter((0..ids.len()).filter(|&index| places.contains_key(&ids[index])));
            if !found.is_empty() {
                let shift = mean(found.iter().map(|&index| now.positions()[index] - places[&ids[index]]), deformation);
                return Ok(Drift { shift, velocity: velocity(&now, &found)? });
            }
        }
        _ if at_key.attribute(names::VELOCITY).is_some() => {
            ctx.warn("the particles have no `id`, so the edit follows their velocities back, which reads more frames and is less exact");
        }
        _ => {
            ctx.warn("the particles have no `id` and no `velocity`, so the edit fades in where it is, and does not move with the liquid");
            return Ok(drift);
        }
    }
    // Fixed frames, so that the path is the same whichever frame is asked for.
    let stride = (f64::from(ctx.get::<i32>("window")?) / MOST_TRACED).ceil().max(1.0);
    let frames = Vec::from_iter(
        (1..=((key - frame) / stride).ceil() as u32).map(|step| (key - f64::from(step) * stride).max(frame)),
    );
    let earlier = Vec::from_iter(frames.iter().map(|frame| ctx.get_at::<Geometry>(port, *frame)));
    let mut later = key;
    for (frame, particles) in frames.into_iter().zip(earlier) {
        let (particles, seconds) = (particles?, (std::mem::replace(&mut later, frame) - frame) / fps);
        let velocity = velocity(&particles, &near(&particles, deformation, drift.shift - drift.velocity * seconds))?;
        drift = Drift { shift: drift.shift - drift.velocity.midpoint(velocity) * seconds, velocity };
    }
    Ok(drift)
}
