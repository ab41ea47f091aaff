//! The kinds of control. Each adds itself to a chain, and they all act together.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use senrin_core::{
    Camera, Context, Family, Geometry, Input, NodeRole, NodeType, Output, PortRole, PortType, Result, Value, bail,
};

use super::ports;
use crate::edit::controls::{Control, Move, Shape, Stroke, added};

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

fn reach() -> Input {
    width(
        "reach",
        "The radius of influence: how far around this control the liquid moves. 0 takes the edit's `radius`.",
    )
}

fn moving(ctx: &Context<'_>, kinds: impl IntoIterator<Item = Move>) -> Result<Vec<Value>> {
    let reach = ctx.get("reach")?;
    added(ctx, kinds.into_iter().map(|kind| Control::Move { kind, reach }))
}

pub fn drag() -> NodeType {
    declared("drag_control", "Pulls one point of a surface to another place.", |ctx| {
        moving(ctx, [Move::Drag { from: ctx.get("from")?, to: ctx.get("to")? }])
    })
    .role(NodeRole::Drag)
    .input(
        place("from", Vec3::ZERO, "Where the drag starts. It grabs the nearest point of the surface.")
            .role(PortRole::Held),
    )
    .input(
        place(
            "to",
            Vec3::Z * 0.3,
            "Where the grabbed point is pulled to. If a solid is in the way, the point slides along it.",
        )
        .role(PortRole::Moved),
    )
    .input(reach())
}

pub fn pin() -> NodeType {
    declared("pin_control", "Holds a point still while other controls move the liquid.", |ctx| {
        moving(ctx, [Move::Pin(ctx.get("position")?)])
    })
    .role(NodeRole::Pin)
    .input(place("position", Vec3::ZERO, "The point to hold still.").role(PortRole::Held))
    .input(reach())
}

/// Points with spaces between them, and commas between their numbers.
fn points_in<const AXES: usize>(text: &str, form: &str) -> Result<Vec<[f32; AXES]>> {
    let point = |numbers: &str| {
        let number = |text: &str| text.parse().ok().filter(|number: &f32| number.abs() < 1e9);
        let Some(point) =
            numbers.split(',').map(number).collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok())
        else {
            bail!("{form}")
        };
        Ok(point)
    };
    if text.split_whitespace().nth(MOST_STROKE_POINTS).is_some() {
        bail!("a stroke has at most {MOST_STROKE_POINTS} points");
    }
    text.split_whitespace().map(point).collect()
}

fn stroke_points(text: &str) -> Result<Vec<Vec2>> {
    let form = "a stroke is pairs of numbers with spaces between, such as `-0.1,0 0,0.05 0.1,0`";
    let points = Vec::from_iter(points_in(text, form)?.into_iter().map(Vec2::from));
    if points.iter().any(|point| point.abs().max_element() >= 1e3) {
        bail!("{form}");
    }
    Ok(points)
}

fn dabs(text: &str) -> Result<Vec<Vec3>> {
    let form = "the places are three numbers each, with spaces between, such as `0,0,1 0.1,0,1`";
    Ok(points_in(text, form)?.into_iter().map(Vec3::from).collect())
}

pub fn stroke() -> NodeType {
    let help = "Pulls a liquid's surface to a stroke drawn in the viewport. The stroke's depth comes from where its \
                two ends touch the surface.";
    let points = "The stroke's screen points, each as `x,y`, with spaces between them. They are metres to the right \
                  and up, on a plane 1 m in front of `eye`.";
    declared("stroke_control", help, |ctx| {
        let (axes, points) = (Camera::axes(ctx.get("direction")?), stroke_points(&ctx.get::<Arc<str>>("points")?)?);
        let rays = Vec::from_iter(points.into_iter().map(|point| axes * point.extend(1.0)));
        let stroke = Stroke { eye: ctx.get("eye")?, rays, width: ctx.get("width")?, is_level: ctx.get("upright")? };
        let stroke = Some(stroke).filter(|stroke| !stroke.rays.is_empty());
        if ctx.get("closed")? {
            added(ctx, stroke.map(Control::Outline))
        } else {
            moving(ctx, stroke.map(Move::Stroke))
        }
    })
    .role(NodeRole::Stroke)
    .input(width(
        "width",
        "How wide the stroke's ribbon is, along the direction of view. 0 takes it from the stroke's size.",
    ))
    .input(
        Input::bool(
            "upright",
            false,
            "Stands the stroke upright, and extends its width horizontally instead of along the view. Use it for \
             strokes drawn from above.",
        )
        .role(PortRole::StrokeUpright),
    )
    .input(Input::text("points", "", points).syntax(|text| stroke_points(text).map(drop)).role(PortRole::StrokePoints))
    .input(
        Input::vector("eye", Vec3::new(0.0, -5.0, 0.0), "The position of the camera when the stroke was drawn.")
            .unit("m")
            .range(-1e9, 1e9)
            .slider(-10.0, 10.0)
            .role(PortRole::StrokeEye),
    )
    .input(
        Input::vector("direction", Vec3::Y, "The direction of the camera when the stroke was drawn.")
            .role(PortRole::StrokeDirection),
    )
    .input(
        Input::bool("closed", false, "Closes the stroke into an outline, which the liquid gathers into and fills.")
            .role(PortRole::StrokeClosed),
    )
    .input(reach().only_when("closed", [false]))
}

pub fn curve() -> NodeType {
    declared("curve_control", "Pulls a liquid's surface to curves that are wired in as geometry.", |ctx| {
        let (curves, across, width): (Geometry, _, _) = (ctx.get("curve")?, ctx.get("across")?, ctx.get("width")?);
        if curves.polylines().is_empty() {
            ctx.warn("`curve` has no polylines");
        }
        let points = |line: &senrin_core::Polyline| {
            (0..=line.segment_count())
                .map(|step| curves.positions()[line.start as usize + step % line.len as usize])
                .collect()
        };
        moving(ctx, curves.polylines().iter().map(|line| Move::Curve { points: points(line), across, width }))
    })
    .input(Input::geometry("curve", "Polylines that come near the surface somewhere."))
    .input(width("width", "The width of the ribbon that each curve pulls the surface to. 0 takes 8 cells."))
    .input(Input::vector(
        "across",
        Vec3::ZERO,
        "The direction of the ribbon's width. At zero, it is horizontal and at right angles to the curve.",
    ))
    .input(reach())
}

pub fn patch() -> NodeType {
    declared("patch_control", "Lifts a surface to a mesh, or presses it down to one.", |ctx| {
        moving(ctx, [Move::Patch { mesh: ctx.get("mesh")?, position: ctx.get("position")?, size: ctx.get("size")? }])
    })
    .role(NodeRole::Patch)
    .input(Input::geometry(
        "mesh",
        "An open mesh that faces the surface. With nothing wired, a horizontal square is used.",
    ))
    .input(
        place("position", Vec3::ZERO, "The centre of the square, or how far the mesh is moved.").role(PortRole::Moved),
    )
    .input(width("size", "The side of the square. 0 takes 8 cells."))
    .input(reach())
}

pub fn shape() -> NodeType {
    let fit = "Scales the shape to fit the tank, and places it just above the liquid. Turn it off if the \
               shape is already in place.";
    declared("shape_control", "Gathers the liquid into a mesh, some text or an outline.", |ctx| {
        let shape = Shape {
            geometry: ctx.get("shape")?,
            is_fitted: ctx.get("fit")?,
            scale: ctx.get("scale")?,
            position: ctx.get("position")?,
            thickness: ctx.get("thickness")?,
        };
        added(ctx, [Control::Shape(shape)])
    })
    .input(Input::geometry(
        "shape",
        "A closed mesh is filled. A flat one or a closed curve is puffed up, and an open curve becomes a rope.",
    ))
    .input(Input::bool("fit", true, fit))
    .input(
        Input::float("scale", 1.0, "Scales the shape about the centre of its base.").range(1e-3, 1e3).slider(0.2, 2.0),
    )
    .input(
        Input::vector("position", Vec3::ZERO, "Moves the shape, after `fit` and `scale`.")
            .unit("m")
            .range(-1e9, 1e9)
            .slider(-1.0, 1.0),
    )
    .input(width("thickness", "The thickness given to a flat shape or a curve. 0 takes one that suits the shape."))
}

pub fn erase() -> NodeType {
    let help = "Erases the liquid that a brush touches, on earlier frames too, back to when it left the main body. A \
                separate blob is erased whole.";
    let places = "The brush positions on the liquid at the keyframe, each as `x,y,z`, with spaces between them.";
    declared("erase_control", help, |ctx| {
        added(ctx, [Control::Erase { dabs: dabs(&ctx.get::<Arc<str>>("points")?)?, radius: ctx.get("radius")? }])
    })
    .role(NodeRole::Erase)
    .input(Input::text("points", "", places).syntax(|text| dabs(text).map(drop)).role(PortRole::Dabs))
    .input(width("radius", "The radius of the brush. It is never less than 1.5 cells.").role(PortRole::BrushRadius))
}
