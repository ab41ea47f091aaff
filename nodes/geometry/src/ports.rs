//! Ports that several nodes declare alike.

use glam::Vec3;
use senrin_core::{Domain, Input, Output, PortType};

pub fn center() -> Input {
    position("center", Vec3::ZERO, "Where the middle of the shape goes.")
}

pub fn position(name: &str, default: Vec3, help: &str) -> Input {
    Input::position(name, default, help).slider(-10.0, 10.0)
}

pub fn distance(name: &str, default: f32, help: &str) -> Input {
    Input::float(name, default, help).unit("m").min(0.0).slider(0.0, 10.0 * f64::from(default))
}

pub fn count(name: &str, default: i32, least: i32, help: &str) -> Input {
    Input::int(name, default, help).min(least.into()).slider(least.into(), f64::from(4 * default).max(32.0))
}

/// Read it with [`crate::rotation::from_degrees`].
pub fn rotate() -> Input {
    Input::vector("rotate", Vec3::ZERO, "Turns about X, then Y, then Z.").unit("°").slider(-180.0, 180.0)
}

pub fn scale() -> Input {
    Input::vector("scale", Vec3::ONE, "Stretches along each axis, before turning. Negative values mirror.")
        .slider(0.0, 10.0)
}

pub fn selection(help: &str) -> Input {
    Input::bool("selection", true, help).field()
}

pub fn domain(help: &str) -> Input {
    Input::choice("domain", Domain::OPTIONS, help)
}

/// Takes a boolean, integer, number, vector or colour, single or as a field.
pub fn numeric(name: &str, default: f32, help: &str) -> Input {
    Input::new(name, PortType::Numeric, help).default(default).slider(-10.0, 10.0).field()
}

/// The usual result of a maths node.
pub fn value(port_type: PortType, help: &str) -> Output {
    Output::new("value", port_type, help).follows_inputs()
}
