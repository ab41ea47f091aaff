//! The ray tracer. Vectors and colours alike are `Vec3A`.
//!
//! A path from the camera is followed through glass and in polished metal. Where it lands, light is gathered from the
//! lights, and from other surfaces, which count as matte.

mod camera_path;
mod clearance;
mod dipole;
mod emitter;
mod form;
mod gather;
mod glass;
mod guide;
mod lamps;
mod lighting;
mod media;
mod mesh;
mod motion;
mod orient;
mod path;
mod place;
mod random_walk;
mod relief;
mod shade;
mod shape;
mod smooth;
mod strands;
mod surface;
mod wall;
mod world;

pub use camera_path::{Landing, Seen};
pub use dipole::Recent;
pub use motion::Keys;
pub use shape::Shape;
pub use world::{Lit, Options, Tracer, World};
