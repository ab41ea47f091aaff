//! Nodes that work along polylines.

mod frames;
pub mod length;
mod resample;
mod tubes;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![resample::node(), tubes::node()]
}

/// Consecutive pieces of the given lengths, so that each polyline can fill its own in parallel.
fn pieces<T>(mut whole: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    lengths.map(|len| whole.split_off_mut(..len).expect("the lengths add up to the whole")).collect()
}
