//! A FLIP liquid, grids of distances, and the editing of one frame. Inside, lengths are in cells.

#![doc(hidden)]

mod edit;
mod filter;
mod grid;
mod lattice;
mod nodes;
mod outline;
mod setup;
mod simulate;
mod solver;
mod spacing;
mod tank;

pub use nodes::nodes;
pub use outline::outline_of;
