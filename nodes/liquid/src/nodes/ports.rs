//! The ports that several nodes have.

use senrin_core::{Context, Geometry, Input, Output, PortType, Result};

use crate::grid::spacing_of;
use crate::tank::Tank;

pub fn tank() -> Input {
    Input::new("tank", PortType::Tank, "From a `tank`, or from the last node that adds to it.")
}

pub fn tank_output() -> Output {
    Output::new("tank", PortType::Tank, "For a `liquid`, or for another node that adds to it.")
}

pub fn grid(help: &str) -> Input {
    Input::new("grid", PortType::Grid, help)
}

pub fn grid_output(help: &str) -> Output {
    Output::new("grid", PortType::Grid, help)
}

pub fn frame(name: &str, default: i32, help: &str) -> Input {
    Input::int(name, default, help).range(-1e6, 1e6).slider(1.0, 100.0)
}

pub fn spacing() -> Input {
    let help = "How far apart the particles are. 0 takes half of the tank's cell, or with no tank measures each frame.";
    Input::float("spacing", 0.0, help).unit("m").range(0.0, 1e6).slider(0.0, 0.1)
}

/// `None` if there is nothing to measure it by.
pub fn spacing_on(ctx: &Context<'_>, particles: &Geometry, tank: Option<&Tank>) -> Result<Option<f32>> {
    let given = Some(ctx.get::<f32>("spacing")?).filter(|spacing| spacing.is_normal());
    Ok(given.or(tank.map(|tank| 0.5 * tank.cell)).or_else(|| spacing_of(particles.positions())))
}

pub fn controls(help: &str) -> Input {
    Input::new("controls", PortType::Controls, help)
}

pub fn deformation() -> Input {
    Input::new("deformation", PortType::Deformation, "From a `fit_deformation`.")
}

pub fn key(help: &str) -> Input {
    frame("key", 50, help)
}
