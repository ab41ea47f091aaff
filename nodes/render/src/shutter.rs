//! Where things are while a shutter is open, for both renderers.

use glam::Vec3;
use senrin_core::{Camera, Context, Domain, FromValue, Geometry, Input, Result, memory, names};

pub fn port(help: &str) -> Input {
    Input::float("shutter", 0.0, help).range(0.0, 8.0).slider(0.0, 1.0)
}

/// Even steps through a stretch of time that is centred on the frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Shutter {
    /// Its length.
    pub frames: f32,
    pub steps: usize,
    pub fps: f64,
}

impl Shutter {
    /// Each key's frames from the middle.
    fn offsets(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|key| f64::from(self.frames) * (key as f64 / self.steps as f64 - 0.5))
    }

    /// A port at each key. All are asked for at once.
    pub fn read<T: FromValue>(&self, ctx: &Context<'_>, port: &str) -> Result<Vec<T>> {
        Vec::from_iter(self.offsets().map(|offset| ctx.get_at(port, ctx.time().frame + offset))).into_iter().collect()
    }

    /// The camera at each key. Empty if it stands still.
    pub fn cameras(&self, ctx: &Context<'_>) -> Result<Vec<Camera>> {
        let cameras: Vec<Camera> =
            if self.frames > 0.0 && ctx.is_animated("camera") { self.read(ctx, "camera")? } else { Vec::new() };
        let moves = cameras.iter().any(|own| *own != cameras[0]);
        Ok(if moves && cameras.iter().all(|own| own.size() == cameras[0].size()) { cameras } else { Vec::new() })
    }

    /// The points at each key. Each goes where its partner is in that key's geometry, or else follows its `velocity`.
    pub fn follow(&self, geometry: &Geometry, at_key: &[Option<&Geometry>]) -> Result<Followed> {
        let (own, velocities) = (geometry.positions(), geometry.values_on::<Vec3>(names::VELOCITY, Domain::Point)?);
        memory::ensure(own.len() as u64 * (self.steps as u64 + 1), 160, "moving points")?;
        let mut followed = Followed { positions: Vec::new(), partners: Vec::new(), is_lost: false };
        for (key, offset) in self.offsets().enumerate() {
            let (other, seconds) = (at_key.get(key).copied().flatten(), (offset / self.fps) as f32);
            let partners = match other {
                Some(other) if !other.shares_everything_with(geometry) => geometry.partners_in(other)?,
                _ => vec![None; own.len()],
            };
            let changes = other.is_some_and(|other| other.positions() != own);
            followed.is_lost |= changes && velocities.is_none() && partners.iter().all(Option::is_none);
            followed.positions.push(memory::filled(own.len(), |point| {
                let flown = || own[point] + velocities.as_ref().map_or(Vec3::ZERO, |all| all[point] * seconds);
                let paired = partners[point].zip(other).map(|(partner, other)| other.positions()[partner as usize]);
                Some(paired.unwrap_or_else(flown))
                    .filter(|place| place.abs().max_element() < 1e12 && place.is_finite())
                    .unwrap_or(own[point])
            }));
            followed.partners.push(partners);
        }
        Ok(followed)
    }
}

/// By key, then by point.
pub struct Followed {
    pub positions: Vec<Vec<Vec3>>,
    pub partners: Vec<Vec<Option<u32>>>,
    /// Whether the geometry changes in a way that could not be followed.
    pub is_lost: bool,
}

/// The camera at a time from 0 to 1. There are at least two keys.
pub fn camera_at(keys: &[Camera], time: f32) -> Camera {
    let instant = senrin_space::Instant::new(time, keys.len());
    keys[instant.key].toward(&keys[instant.key + 1], instant.share)
}
