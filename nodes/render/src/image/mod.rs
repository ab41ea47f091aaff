//! Nodes that take a picture and give a picture.

pub mod exposure;
pub mod glow;
pub mod sky;
pub mod tone_map;
pub mod water;

use senrin_core::{Input, PortType};

fn input(help: &str) -> Input {
    Input::new("image", PortType::Image, help)
}
