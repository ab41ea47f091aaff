//! Frames of geometry as the disk cache and frozen caches hold them.

mod frame;
pub mod frozen;

pub use frame::Frame;
