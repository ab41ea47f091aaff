//! A FLIP liquid, grids of distances, and the editing of one frame. Inside, lengths are in cells.

#![doc(hidden)]

mod body;
mod carried;
mod cells;
mod edit;
mod filter;
mod gathering;
mod grid;
mod lattice;
mod layer;
mod nodes;
mod outline;
mod setup;
mod simulate;
mod solids;
mod solver;
mod spacing;
mod substance;
mod surface;
mod tank;
mod whitewater;

pub use nodes::nodes;
pub use outline::outline_of;
