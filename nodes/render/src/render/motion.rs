//! The motion of a scene's objects, from their `velocity` or from the scene at nearby frames.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use senrin_core::{Context, Geometry, Result, Value, memory, names};

use crate::scene::{Object, Scene};
use crate::shutter::{Followed, Shutter};
use crate::trace::Keys;

/// The scene at each key. Empty if no object needs that.
pub struct Nearby(Vec<Arc<Scene>>);

/// Tells whether a render would be of the same motion, and keeps no scene alive.
#[derive(Clone)]
pub struct NearbyId(Vec<Weak<Scene>>);

impl PartialEq for NearbyId {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().map(Weak::as_ptr).eq(other.0.iter().map(Weak::as_ptr))
    }
}

fn has_velocity(geometry: &Geometry) -> bool {
    geometry.attribute(names::VELOCITY).is_some()
}

/// A mesh with `velocity`, such as a liquid's, has other points in each frame, and is slow to make again.
fn needs_other_frames(object: &Object) -> bool {
    object.is_animated && (object.geometry.triangles().is_empty() || !has_velocity(&object.geometry))
}

impl Nearby {
    pub fn read(ctx: &Context<'_>, scene: &Scene, shutter: Shutter) -> Result<Self> {
        let is_needed = shutter.frames > 0.0 && scene.objects().any(|object| needs_other_frames(object));
        let scenes: Vec<Value> = if is_needed { shutter.read(ctx, "scene")? } else { Vec::new() };
        Ok(Self(scenes.iter().map(Scene::of).collect()))
    }

    pub fn id(&self) -> NearbyId {
        NearbyId(self.0.iter().map(Arc::downgrade).collect())
    }

    /// For each object. The second result is the number of an `object` node whose motion could not be followed.
    pub fn keys(&self, scene: &Scene, shutter: Shutter) -> Result<(Vec<Option<Keys>>, Option<u32>)> {
        let by_identity = |scene| FxHashMap::from_iter(Scene::objects(scene).map(|own| (own.identity, &own.geometry)));
        let (others, mut lost) = (Vec::from_iter(self.0.iter().map(|own| by_identity(&**own))), None);
        let mut keys_of = |object: &Arc<Object>| {
            let (geometry, is_paired) = (&object.geometry, needs_other_frames(object));
            if shutter.frames == 0.0 || !(is_paired || has_velocity(geometry)) {
                return Ok(None);
            }
            let at_key =
                Vec::from_iter(others.iter().map(|all| all.get(&object.identity).copied().filter(|_| is_paired)));
            let followed = shutter.follow(geometry, &at_key)?;
            lost = lost.or(followed.is_lost.then_some(object.identity.0));
            let turns = turns(object, &followed, &at_key);
            let is_still = followed.positions.iter().all(|own| own == geometry.positions())
                && turns.iter().all(|own| *own == turns[0]);
            Ok((!is_still).then_some(Keys { positions: followed.positions, turns }))
        };
        let keys = scene.objects().map(&mut keys_of).collect::<Result<_>>()?;
        Ok((keys, lost))
    }
}

/// The rotation and the scale of each instance at each key.
fn turns(object: &Object, followed: &Followed, at_key: &[Option<&Geometry>]) -> Vec<Vec<(glam::Quat, glam::Vec3)>> {
    let Some(own) = &object.instances else { return Vec::new() };
    let of_key = |(key, partners): (usize, &Vec<Option<u32>>)| {
        let others = at_key.get(key).copied().flatten().and_then(Geometry::instances);
        memory::filled(own.len(), |point| {
            let paired =
                partners[point].zip(others.as_ref()).map(|(partner, others)| others.placement(partner as usize));
            let placement = paired.unwrap_or_else(|| own.placement(point));
            (placement.rotation, placement.scale)
        })
    };
    followed.partners.iter().enumerate().map(of_key).collect()
}
