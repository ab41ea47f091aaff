//! Nodes that start a field.

mod align_rotation;
mod blur;
mod cell_noise;
mod get_attribute;
mod island;
mod noise;
mod polyline_fraction;
pub mod random;
mod running_sum;
mod sources;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    let others = [
        get_attribute::node(),
        polyline_fraction::node(),
        random::node(),
        noise::node(),
        noise::curl(),
        cell_noise::node(),
        blur::node(),
        running_sum::node(),
        island::node(),
        align_rotation::node(),
    ];
    sources::nodes().into_iter().chain(others).collect()
}
