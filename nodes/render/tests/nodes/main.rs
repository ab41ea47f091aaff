//! Runs the nodes through their ports, as a graph does.

#[macro_use]
#[path = "../../../../tests/common/node_tests.rs"]
mod common;

#[macro_use]
mod support;

#[macro_use]
mod studio;

mod cameras;
mod compositing;
mod every_node;
mod hard_meshes;
mod images;
mod lens;
mod lights;
mod long_exposure;
mod many;
mod materials;
mod media;
mod strands;
mod subsurface;
mod water;
