//! Between points and sparse voxels.

mod fog_volume;
mod sample_volume;
mod splat;
mod volume_points;

use senrin_core::NodeType;

pub fn nodes() -> Vec<NodeType> {
    vec![fog_volume::node(), sample_volume::node(), volume_points::node()]
}
