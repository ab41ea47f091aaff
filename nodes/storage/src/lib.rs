//! How Senrin keeps things on disk: cached frames, frozen caches, atomic writes, and which files a file depends on.
//! It has no nodes, so the document, the evaluator and every family may use it.

#![doc(hidden)]

pub mod atomic;
pub mod file;
mod frame;
pub mod frozen;
pub mod litter;
mod packing;
pub mod references;
pub mod sequence;
mod stamp;
mod state;
mod tables;

pub use atomic::write_atomically;
pub use frame::Frame;
pub use frozen::Frozen;
pub use stamp::Stamp;
pub use state::State;
