//! Nodes that start a field.

mod get_attribute;
pub mod noise;
mod polyline_fraction;
pub mod random;
mod sources;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    let others = [get_attribute::node(), polyline_fraction::node(), random::node(), noise::node()];
    sources::nodes().into_iter().chain(others).collect()
}
