//! The ray tracer. Vectors and colours alike are `Vec3A`.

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
mod shape;
mod smooth;
mod world;

pub use camera_path::Seen;
pub use shape::Shape;
pub use world::{Lit, World};
