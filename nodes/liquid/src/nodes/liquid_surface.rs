use std::sync::Arc;

use glam::Vec3A;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortRole, PortType, Result, Value};

use super::ports;
use crate::filter::ENLARGING_VARIANCE;
use crate::setup::Setup;
use crate::solids::Shape;
use crate::surface::{ALIGNMENT, Recipe, Surface};

/// A share of liquid that the inside of any liquid reaches.
const FULL: f32 = 0.9;
/// A share of the surface.
const NOTICEABLE_GAP: f32 = 0.1;

pub fn node() -> NodeType {
    let level = "The iso value: the fraction of liquid at which the surface lies. 0.5 keeps the volume, and lower \
                 values thicken everything.";
    NodeType::new(
        "liquid_surface",
        Family::Liquid,
        "Builds a smooth, closed surface mesh around liquid particles.",
        compute,
    )
    .input(Input::geometry("particles", "Points that fill a volume."))
    .input(Input::new(
        "tank",
        PortType::Tank,
        "The particles' tank. With it wired, the surface meets the walls, and obstacles that have a thickness, with no gap.",
    ))
    .input(ports::spacing())
    .input(
        Input::float(
            "detail",
            1.0,
            "The mesh's resolution, in cells per particle `spacing`. Raise it for smaller triangles.",
        )
        .range(0.1, 4.0)
        .slider(0.5, 2.0),
    )
    .input(
        Input::float(
            "smoothing",
            1.4,
            "The smoothing radius, as a multiple of `spacing`. Raise it for a less bumpy surface.",
        )
        .range(0.0, 8.0)
        .slider(0.5, 3.0)
        .role(PortRole::SurfaceSetting),
    )
    .input(Input::float("level", 0.5, level).range(0.02, 0.9).role(PortRole::SurfaceSetting))
    .input(
        Input::bool(
            "thin_parts",
            true,
            "Keeps thin sheets, threads and drops that smoothing would remove. It needs a `level` of 0.4 or more.",
        )
        .role(PortRole::SurfaceSetting),
    )
    .input(Input::geometry(
        "bodies",
        "The liquid's floating bodies. The surface meets them with no gap, as it does the tank's obstacles.",
    ))
    .output(Output::geometry(
        "Triangles with smooth normals, and with `velocity`, `color` and other attributes blended from the particles.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (particles, detail, setup): (Geometry, f32, _) =
        (ctx.get("particles")?, ctx.get("detail")?, Setup::if_wired(ctx)?);
    let setup = Setup::for_particles(ctx, setup, &particles)?;
    let tank = setup.as_ref().map(|setup| &*setup.tank);
    let Some(spacing) = ports::spacing_on(ctx, &particles, tank)?.filter(|_| !particles.is_empty()) else {
        return Ok(vec![Geometry::default().into()]);
    };
    // Cells finer than the particles would learn nothing more from them, and come from enlarging.
    let (cell, enlarging) =
        (spacing / detail.min(1.0), (detail.max(1.0) * ALIGNMENT as f32).round() / ALIGNMENT as f32);
    let variance = (ctx.get::<f32>("smoothing")? * spacing / cell).powi(2)
        - if enlarging > 1.0 { ENLARGING_VARIANCE } else { 0.0 };
    let sigma = variance.max(0.25 * (spacing / cell).powi(2)).sqrt();
    let mut solids = Vec::from_iter(tank.and_then(|tank| tank.solids.clone()));
    if let Some(tank) = tank {
        solids.extend(Shape::new(ctx.get("bodies")?, false).solids(tank, ctx.progress())?.map(Arc::new));
    }
    let level: f32 = ctx.get("level")?;
    let recipe = Recipe {
        origin: tank.map_or(Vec3A::ZERO, |tank| tank.corner),
        cell,
        weight: (spacing / cell).powi(3),
        sigma,
        enlarging,
        level,
        keeps_thin_parts: ctx.get::<bool>("thin_parts")? && level >= 0.4,
        tank,
        solids,
    };
    let Surface { mesh, fullest, left_out, off_sheets } = recipe.surface(&particles, ctx.progress())?;
    if left_out > 0 {
        ctx.warn(format!("{left_out} particles are millions of spacings from the origin, and are left out"));
    }
    if off_sheets as f32 > NOTICEABLE_GAP * mesh.positions().len() as f32 {
        ctx.warn(
            "the liquid stops just short of an obstacle that has no thickness, and the gap shows if the liquid is \
             clear; give the obstacle a wall, as `extrude` does with `keep_back`",
        );
    }
    // Measuring the spacing is slow, and needless once some cell is seen to be full.
    if tank.is_some() && fullest < FULL {
        ports::warn_if_sparser(ctx, &particles, spacing)?;
    }
    Ok(vec![mesh.into()])
}
