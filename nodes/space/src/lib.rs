//! Finding things in space: the one hierarchy for rays and nearest points, places on a geometry, sparse voxels, and noise.
//! It has no nodes, so every family may use it.

#![doc(hidden)]

mod bvh;
mod choosing;
mod closest;
mod discs;
pub mod flight;
mod moving;
pub mod noise;
pub mod pairing;
mod perlin;
pub mod sites;
mod slivers;
mod target;
mod tree;
mod volume;
pub mod voxels;

pub use bvh::{Bvh, Hit};
pub use choosing::WeightedTree;
pub use moving::{Instant, MovingBoxes, MovingBvh};
pub use slivers::clipped;
pub use target::Target;
pub use tree::{Extent, Node, Ray, Tree};
pub use volume::Volume;
