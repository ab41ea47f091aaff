use glam::{DAffine3, DVec3, Vec3};
use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, NodeType, Output, Polyline, PortType, Result, Value, bail, names,
};

use super::ports;
use crate::edit::controls::{self, Control, Shape};
use crate::edit::shapes::{Filled, places_in};
use crate::edit::surface::Surface;
use crate::grid::Grid;
use crate::tank::Tank;

/// The share of the room over the liquid that a fitted shape takes along its tightest axis.
const ROOM: f32 = 0.75;
/// The most of the liquid that a fitted shape takes.
const MOST_OF_LIQUID: f32 = 0.2;
/// In cells: how far over the liquid it stands.
const LIFT: f32 = 4.0;

pub fn node() -> NodeType {
    let help =
        "Fills an edit's shapes and closed strokes with target points, one for each liquid particle that fits inside.";
    NodeType::new("shape_targets", Family::Liquid, help, compute)
        .input(ports::controls("The edit's controls. Only shapes and closed strokes are used."))
        .input(ports::grid("The liquid at the keyframe, with its tank.").fetch(Fetch::OnRequest))
        .output(Output::new("points", PortType::Geometry, "The target points, half a cell apart, for a `shape_force`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let shapes = Vec::from_iter(controls::on_port(ctx)?.into_iter().filter(Control::is_shape));
    if shapes.is_empty() {
        return Ok(vec![Geometry::default().into()]);
    }
    let grid = Grid::on_port(ctx, "grid")?;
    let Some(tank) = &grid.tank else { bail!("a shape is simulated, so it needs the liquid's `tank`") };
    let (surface, mut places) = (Surface::of(&grid, None), Vec::new());
    for (control, number) in shapes.iter().zip(1..) {
        let name = if shapes.len() == 1 { "the shape".to_owned() } else { format!("shape {number}") };
        let (shape, Filled { places: inside, is_emboldened }) =
            filled(ctx, control, &surface, tank).or_else(|cause| bail!("{name} {cause}"))?;
        let free = Vec::from_iter(inside.iter().filter(|place| tank.clearance(tank.local(**place)) > 0.2));
        let leaves_tank = |end: Vec3| tank.local(end).min(tank.size - tank.local(end)).min_element() < -1.0;
        if shape.bounds().is_some_and(|bounds| leaves_tank(bounds.min) || leaves_tank(bounds.max))
            || free.len() < inside.len() * 9 / 10
        {
            ctx.warn(format!("{name} lies partly in a solid or outside the tank, and that part is left out"));
        } else if free.is_empty() {
            ctx.warn(format!("{name} is too small to hold any liquid; make it larger, or raise `resolution`"));
        } else if is_emboldened {
            ctx.warn(format!(
                "{name} is under two cells thick, and is made bolder; make it larger, or raise `resolution`"
            ));
        }
        places.extend(free.into_iter().copied());
    }
    // Shapes that overlap share their places.
    let spot = |place: &Vec3| (2.0 * tank.local(*place)).floor().as_ivec3().to_array();
    places.sort_by_key(spot);
    places.dedup_by_key(|place| spot(place));
    let radii = vec![0.25 * tank.cell; places.len()];
    Ok(vec![Geometry::from_points(places).with_attribute(names::RADIUS, Domain::Point, radii).into()])
}

/// The shape where it stands, and the places in it.
fn filled(ctx: &Context<'_>, control: &Control, surface: &Surface<'_>, tank: &Tank) -> Result<(Geometry, Filled)> {
    let fill = |shape: Geometry, thickness| places_in(&shape, thickness, tank, ctx.progress()).map(|all| (shape, all));
    match control {
        Control::Outline(stroke) => {
            let Some(line) = surface.outline_of(stroke) else { bail!("encloses nothing, or has no liquid before it") };
            let outline = Polyline { start: 0, len: line.len() as u32, closed: true };
            let places = Vec::from_iter(line.into_iter().map(|place| tank.world(place)));
            fill(Geometry::from_points(places).with_polylines(vec![outline]), stroke.width)
        }
        Control::Shape(shape) => {
            let (foot, mut scale) = standing(shape, surface, tank)?;
            if shape.is_fitted {
                let liquid = 8 * surface.grid.distances.iter().filter(|distance| **distance < 0.0).count();
                let wanted = fill(placed(&shape.geometry, foot, scale)?, shape.thickness)?.1.places.len();
                scale *= (MOST_OF_LIQUID * liquid as f32 / wanted.max(1) as f32).cbrt().min(1.0);
            }
            fill(placed(&shape.geometry, foot + shape.position, scale * shape.scale)?, shape.thickness)
        }
        Control::Move { .. } | Control::Erase { .. } => Ok(Default::default()),
    }
}

/// The middle of its underside.
fn foot_of(shape: &Geometry) -> Vec3 {
    shape.bounds().map_or(Vec3::ZERO, |bounds| bounds.center().with_z(bounds.min.z))
}

fn placed(shape: &Geometry, foot: Vec3, scale: f32) -> Result<Geometry> {
    let scaled =
        DAffine3::from_scale(DVec3::splat(scale.into())) * DAffine3::from_translation(-foot_of(shape).as_dvec3());
    shape.transformed(DAffine3::from_translation(foot.as_dvec3()) * scaled)
}

/// Where its foot goes, and how much it is scaled.
fn standing(shape: &Shape, surface: &Surface<'_>, tank: &Tank) -> Result<(Vec3, f32)> {
    let Some(bounds) = shape.geometry.bounds().filter(|_| shape.is_fitted) else {
        return Ok((foot_of(&shape.geometry), 1.0));
    };
    let Some((level, middle)) = surface.level().zip(surface.middle(|_| true)) else {
        bail!("has no liquid to stand over, at the keyframe")
    };
    let floor = level + LIFT.min(0.2 * (tank.size.z - level));
    let size = glam::Vec3A::from(bounds.size()) / tank.cell;
    let scale = (ROOM * tank.size.with_z(tank.size.z - floor) / size.max(glam::Vec3A::splat(1e-9))).min_element();
    // As far from the sides as a shape that fills the room would be.
    let margin = 0.5 * (scale * size + (1.0 - ROOM) * tank.size);
    Ok((tank.world(middle.max(margin).min(tank.size - margin).with_z(floor)), scale.min(1e9)))
}
