//! Points that are followed from frame to frame, where a star's flight is worked out from its launch.

use rustc_hash::FxHashMap;
use senrin_core::{Context, Domain, Geometry, PerElement, Result, names};

use crate::offspring;
use crate::star::{self, ACCELERATION, BIRTH};

/// Whether nothing says how the points fly. Still ones with a velocity are stars that launch at time 0.
pub fn are_plain(points: &Geometry, is_animated: bool) -> bool {
    let has = |name| points.attribute(name).is_some();
    !has(BIRTH) && !has(ACCELERATION) && (is_animated || !has(names::VELOCITY))
}

/// Particles always are followed, and all the points are if they are `plain`.
pub fn which(points: &Geometry, plain: bool) -> Result<PerElement<bool>> {
    if plain { Ok(PerElement::Uniform(true)) } else { star::read(points, names::STEPPED, Domain::Point, false) }
}

/// What a point is known by in other frames: its id, the bits of its birth, and how many before it have the same.
pub type Identity = (i32, u32, u32);

/// `birth` is for points that have none.
pub fn identities(ctx: &Context<'_>, points: &Geometry, birth: f32) -> Result<Vec<Identity>> {
    let (ids, births) = (offspring::ids(ctx, points)?, star::read(points, BIRTH, Domain::Point, birth)?);
    let own = ids.iter().enumerate().map(|(i, &id)| (id, births.get(i).to_bits()));
    if ids.is_sorted_by(|a, b| a < b) {
        return Ok(own.map(|(id, birth)| (id, birth, 0)).collect());
    }
    let mut seen = FxHashMap::default();
    Ok(own.map(|own| (own.0, own.1, *seen.entry(own).and_modify(|count| *count += 1).or_insert(0))).collect())
}

pub fn warn_if_stepped(ctx: &Context<'_>, stars: &Geometry) {
    if stars.attribute(names::STEPPED).is_some() {
        ctx.warn("these are particles, whose paths are known only frame by frame; use `live_trails`, with a long `shutter` for whole paths");
    }
}
