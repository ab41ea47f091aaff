//! The ray tracer. Vectors and colours alike are `Vec3A`.

pub mod bvh;
mod camera_path;
mod clearance;
mod dipole;
mod gather;
mod lighting;
pub mod lobe;
pub mod mesh;
mod orient;
mod random_walk;
pub mod sampler;
mod smooth;
mod world;

pub use camera_path::Seen;
pub use world::{Lit, Shape, World};
