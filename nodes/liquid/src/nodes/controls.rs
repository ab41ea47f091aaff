//! The five kinds of control. Each adds itself to a chain, and they all act together.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use senrin_core::{
    Camera, Context, Family, Geometry, Input, NodeRole, NodeType, Output, PortRole, PortType, Result, Value, bail,
};

use super::ports;
use crate::edit::controls::{Control, added};

const MOST_STROKE_POINTS: usize = 10_000;

fn declared(name: &'static str, help: &'static str, compute: fn(&Context<'_>) -> Result<Vec<Value>>) -> NodeType {
    NodeType::new(name, Family::Liquid, help, compute)
        .input(ports::controls("Other controls, which act together with this one."))
        .output(Output::new(
            "controls",
            PortType::Controls,
            "For a `liquid_edit`, a `fit_deformation` or another control.",
        ))
}

fn place(name: &str, default: Vec3, help: &str) -> Input {
    Input::position(name, default, help).range(-1e9, 1e9).slider(-5.0, 5.0)
}

fn width(name: &str, help: &str) -> Input {
    Input::float(name, 0.0, help).unit("m").range(0.0, 1e6).slider(0.0, 3.0)
}

pub fn drag() -> NodeType {
    declared("drag_control", "Pulls one point of a surface to another place.", |ctx| {
        added(ctx, [Control::Drag { from: ctx.get("from")?, to: ctx.get("to")? }])
    })
    .role(NodeRole::Drag)
    .input(place("from", Vec3::ZERO, "It takes hold of the surface nearest here.").role(PortRole::Held))
    .input(place("to", Vec3::Z * 0.3, "Where that point goes.").role(PortRole::Moved))
}

pub fn pin() -> NodeType {
    declared("pin_control", "Holds a point still while other controls move the liquid.", |ctx| {
        added(ctx, [Control::Pin(ctx.get("position")?)])
    })
    .role(NodeRole::Pin)
    .input(place("position", Vec3::ZERO, "The point.").role(PortRole::Held))
}

fn stroke_points(text: &str) -> Result<Vec<Vec2>> {
    let point = |pair: &str| {
        let parsed = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
        let Some(point) = parsed.filter(|point| point.abs().cmplt(Vec2::splat(1e3)).all()) else {
            bail!("a stroke is pairs of numbers with spaces between, such as `-0.1,0 0,0.05 0.1,0`")
        };
        Ok(point)
    };
    if text.split_whitespace().nth(MOST_STROKE_POINTS).is_some() {
        bail!("a stroke has at most {MOST_STROKE_POINTS} points");
    }
    text.split_whitespace().map(point).collect()
}

pub fn stroke() -> NodeType {
    let help = "Brings a surface to a line that was drawn on the screen. Its two ends, where they meet the surface, set its depth.";
    let points = "Pairs `x,y` with spaces between: how far right and up each point is, for each metre ahead of `eye`.";
    declared("stroke_control", help, |ctx| {
        let (axes, points) = (Camera::axes(ctx.get("direction")?), stroke_points(&ctx.get::<Arc<str>>("points")?)?);
        let rays = Vec::from_iter(points.into_iter().map(|point| axes * point.extend(1.0)));
        let stroke = Control::Stroke {
            eye: ctx.get("eye")?,
            rays: rays.clone(),
            width: ctx.get("width")?,
            is_level: ctx.get("upright")?,
        };
        added(ctx, (!rays.is_empty()).then_some(stroke))
    })
    .role(NodeRole::Stroke)
    .input(width("width", "How far it reaches along the view. 0 takes 8 cells."))
    .input(
        Input::bool(
            "upright",
            false,
            "Stands it upright and spreads it level, and not along the view. That suits a view from above.",
        )
        .role(PortRole::StrokeUpright),
    )
    .input(Input::text("points", "", points).syntax(|text| stroke_points(text).map(drop)).role(PortRole::StrokePoints))
    .input(
        Input::vector("eye", Vec3::new(0.0, -5.0, 0.0), "Where it was drawn from.")
            .unit("m")
            .range(-1e9, 1e9)
            .slider(-10.0, 10.0)
            .role(PortRole::StrokeEye),
    )
    .input(Input::vector("direction", Vec3::Y, "The way that the view faced.").role(PortRole::StrokeDirection))
}

pub fn curve() -> NodeType {
    declared("curve_control", "Brings a surface to curves from the graph.", |ctx| {
        let (curves, across, width): (Geometry, _, _) = (ctx.get("curve")?, ctx.get("across")?, ctx.get("width")?);
        if curves.polylines().is_empty() {
            ctx.warn("`curve` has no polylines");
        }
        let points = |line: &senrin_core::Polyline| {
            (0..=line.segment_count())
                .map(|step| curves.positions()[line.start as usize + step % line.len as usize])
                .collect()
        };
        added(ctx, curves.polylines().iter().map(|line| Control::Curve { points: points(line), across, width }))
    })
    .input(Input::geometry("curve", "Polylines that come near the surface somewhere."))
    .input(width("width", "How wide a ribbon each becomes. 0 takes 8 cells."))
    .input(Input::vector(
        "across",
        Vec3::ZERO,
        "The way that the ribbon spreads. 0 takes the level way across the curve.",
    ))
}

pub fn patch() -> NodeType {
    declared("patch_control", "Lifts a surface to a mesh, or presses it down to one.", |ctx| {
        added(ctx, [Control::Patch { mesh: ctx.get("mesh")?, position: ctx.get("position")?, size: ctx.get("size")? }])
    })
    .role(NodeRole::Patch)
    .input(Input::geometry("mesh", "An open mesh that faces the surface. With none, it is a level square."))
    .input(
        place("position", Vec3::ZERO, "The centre of the square, or how far the mesh is moved.").role(PortRole::Moved),
    )
    .input(width("size", "The side of the square. 0 takes 8 cells."))
}
