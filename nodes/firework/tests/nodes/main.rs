//! Runs the nodes through their ports, as a graph does.

#[macro_use]
#[path = "../../../../tests/common/node_tests.rs"]
mod common;

#[macro_use]
mod support;

mod burn;
mod emit_stars;
mod every_node;
mod flight;
mod shells;
mod shots;
mod sparks;
mod trails;
