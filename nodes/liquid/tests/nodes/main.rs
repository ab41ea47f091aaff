//! Runs the nodes through their ports, as a graph does.

mod editing;
mod flow;
mod grids;
mod sources;
mod support;
mod surface;
