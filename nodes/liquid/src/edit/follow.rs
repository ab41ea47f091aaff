//! Where the liquid that an edit takes hold of was at an earlier frame.

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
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

pub fn near(particles: &Geometry, deformation: &Deformation, shift: DVec3) -> Vec<usize> {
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
    let points = particles.positions();
    (0..points.len()).into_par_iter().with_min_len(4096).filter(|&index| is_near(points[index])).collect()
}

/// Those of `wanted` that are among `ids`, each as its index in both.
pub fn found(wanted: &[i32], ids: &[i32]) -> Vec<(usize, usize)> {
    // A simulation keeps its particles in order of their ids.
    let sorted = wanted.iter().enumerate().map(|(own, id)| Some((own, ids.binary_search(id).ok()?)));
    sorted.collect::<Option<_>>().unwrap_or_else(|| {
        let wanted: FxHashMap<i32, usize> = wanted.iter().copied().zip(0..).collect();
        ids.par_iter()
            .with_min_len(4096)
            .enumerate()
            .filter_map(|(index, id)| Some((*wanted.get(id)?, index)))
            .collect()
    })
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
            let found = found(&Vec::from_iter(held.iter().map(|&index| then[index])), &ids);
            if !found.is_empty() {
                let shifts = found.iter().map(|&(own, index)| now.positions()[index] - at_key.positions()[held[own]]);
                let indices = Vec::from_iter(found.iter().map(|pair| pair.1));
                return Ok(Drift { shift: mean(shifts, deformation), velocity: velocity(&now, &indices)? });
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
