//! A FLIP liquid, and grids of distances. Inside, lengths are in cells.

mod filter;
mod grid;
mod lattice;
mod nodes;
mod outline;
mod setup;
mod simulate;
mod solver;
mod tank;

pub use nodes::nodes;
pub use outline::outline_of;
