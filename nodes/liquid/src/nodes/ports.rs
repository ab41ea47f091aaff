//! The ports that several nodes have.

use senrin_core::{Context, Fetch, Geometry, Input, Output, PortRole, PortType, Result};

use crate::spacing::spacing_of;
use crate::tank::Tank;

pub fn tank() -> Input {
    Input::new("tank", PortType::Tank, "From a `tank`, or from the last node that adds to it.")
}

/// For a node that steps, which asks for its own past first, so that the frames that wait hold no tanks.
pub fn late(tank: Input) -> Input {
    tank.fetch(Fetch::OnRequest)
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
    let help = "The particle separation. 0 takes half of the tank's cell size or, with no tank, measures the \
                particles at each frame.";
    Input::float("spacing", 0.0, help).unit("m").range(0.0, 1e6).slider(0.0, 0.1)
}

/// `None` if there is nothing to measure it by.
pub fn spacing_on(ctx: &Context<'_>, particles: &Geometry, tank: Option<&Tank>) -> Result<Option<f32>> {
    let given = Some(ctx.get::<f32>("spacing")?).filter(|spacing| spacing.is_normal());
    match given.or(tank.map(|tank| 0.5 * tank.cell)) {
        None => spacing_of(particles.positions(), ctx.progress()),
        known => Ok(known),
    }
}

/// `None` if the particles are too few for a measure that is worth a warning.
fn sure_spacing(ctx: &Context<'_>, particles: &Geometry) -> Result<Option<f32>> {
    const FEWEST: usize = 2000;
    let points = particles.positions();
    if points.len() > FEWEST { spacing_of(points, ctx.progress()) } else { Ok(None) }
}

/// Warns of particles that are too far apart to fill cells of `spacing`, as after refining the tank of a frozen cache.
pub fn warn_if_sparser(ctx: &Context<'_>, particles: &Geometry, spacing: f32) -> Result<()> {
    if let Some(measured) = sure_spacing(ctx, particles)?
        && measured > 1.3 * spacing
    {
        ctx.warn(format!(
            "the particles are about {measured:.3} m apart, not {spacing:.3}, so liquid is lost; set `spacing`, or give the tank the `resolution` that made them"
        ));
    }
    Ok(())
}

/// Warns of particles that were not made in this tank. Returns their spacing, if that is what does not suit it.
pub fn misfit(ctx: &Context<'_>, particles: &Geometry, tank: &Tank) -> Option<f32> {
    let points = particles.positions();
    let is_outside =
        |point: &&glam::Vec3| tank.local(**point).min(tank.size - tank.local(**point)).min_element() < -1.0;
    if points.iter().step_by(16).filter(is_outside).count() > points.len() / 320 {
        ctx.warn("many of the particles lie outside the tank; set its `corner` and `size` to hold them");
    }
    // A thin liquid measures too wide.
    let spacing =
        sure_spacing(ctx, particles).ok()?.filter(|spacing| !(0.44..0.66).contains(&(spacing / tank.cell)))?;
    let resolution = (tank.size.max_element() * tank.cell / (2.0 * spacing)).round();
    ctx.warn(format!("the particles are not eight to a cell, so simulating them changes their volume; set the tank's `resolution` to about {resolution}"));
    Some(spacing)
}

pub fn controls(help: &str) -> Input {
    Input::new("controls", PortType::Controls, help)
}

pub fn deformation() -> Input {
    Input::new("deformation", PortType::Deformation, "From a `fit_deformation`.")
}

pub fn key(help: &str) -> Input {
    frame("keyframe", 50, help).role(PortRole::Keyframe)
}

pub fn hold() -> Input {
    let help = "How long the liquid keeps a shape after the keyframe, before it falls.";
    Input::int("hold", 12, help).unit("frames").range(0.0, 1e6).slider(0.0, 72.0)
}

pub fn bodies() -> Input {
    Input::geometry("bodies", "The liquid's `bodies`, if its tank has any.")
        .role(PortRole::Bodies)
        .instances()
        .fetch(Fetch::OnRequest)
}

pub fn distances() -> Input {
    grid("A signed distance field (SDF), such as from `particle_distance` or `mesh_distance`.")
}

pub fn start_frame(help: &str) -> Input {
    frame("start_frame", 1, help).role(senrin_core::PortRole::StartFrame)
}
