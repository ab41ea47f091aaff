//! Runs the nodes through their ports, as a graph does.

#[macro_use]
mod support;

mod cameras;
mod every_node;
mod images;
mod long_exposure;
mod water;
