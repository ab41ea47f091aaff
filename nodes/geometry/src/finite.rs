//! No node hands on a point at infinity.

use rayon::prelude::*;
use senrin_core::{Geometry, Result, Value, bail};

/// The outputs of a node whose one result is `geometry`, unless its arithmetic overflowed.
pub fn output(geometry: Geometry) -> Result<Vec<Value>> {
    let overflowed = geometry.positions().par_chunks(1 << 14).any(|points| !points.iter().all(|p| p.is_finite()));
    if overflowed {
        bail!("the values are so large that points land at infinity");
    }
    Ok(vec![geometry.into()])
}
