//! No node hands on a point at infinity.

use senrin_core::{Domain, Geometry, Result, Value, bail};

/// The outputs of a node whose one result is `geometry`, unless its arithmetic overflowed.
pub fn output(geometry: Geometry) -> Result<Vec<Value>> {
    let overflowed = geometry.positions_on(Domain::Point).first_not_finite();
    if overflowed.is_some() {
        bail!("the values are so large that points land at infinity");
    }
    Ok(vec![geometry.into()])
}
