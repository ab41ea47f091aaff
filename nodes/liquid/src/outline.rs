//! What a viewport can draw of this family's own values.

use glam::{DVec2, Vec3};
use senrin_core::{Geometry, Polyline, Result, Value};

use crate::edit::controls::{Control, Move, Stroke};
use crate::edit::deformation::Deformation;
use crate::grid::Grid;
use crate::setup::Setup;

/// A tank's edges and meshes, a grid's surface, the lines of controls, or a deformation's reach. `None` for any other value.
pub fn outline_of(value: &Value) -> Option<Result<Geometry>> {
    let Value::Opaque(opaque) = value else { return None };
    let controls = || Some(Geometry::merge(&Vec::from_iter(opaque.content::<Vec<Control>>()?.iter().map(of_control))));
    (opaque.content::<Grid>().map(|grid| Ok(grid.surface())))
        .or_else(|| Some(of_tank(&*opaque.content()?)))
        .or_else(|| Some(of_deformation(&*opaque.content()?)))
        .or_else(controls)
}

fn line(points: impl IntoIterator<Item = Vec3>, closed: bool) -> Geometry {
    let points = Vec::from_iter(points);
    let whole = Polyline { start: 0, len: points.len() as u32, closed };
    Geometry::from_points(points).with_polylines(vec![whole])
}

/// A stroke has no depth until it meets a liquid, and is drawn a metre from its eye.
fn of_control(control: &Control) -> Geometry {
    match control {
        Control::Move { kind, .. } => of_move(kind),
        Control::Outline(Stroke { eye, rays, .. }) => line(rays.iter().map(|ray| eye + ray), true),
        Control::Shape(shape) => shape.geometry.clone(),
        Control::Erase { dabs, .. } => Geometry::from_points(dabs.clone()),
    }
}

fn of_move(kind: &Move) -> Geometry {
    match kind {
        Move::Drag { from, to } => line([*from, *to], false),
        Move::Pin(place) => Geometry::from_points(vec![*place]),
        Move::Stroke(Stroke { eye, rays, .. }) => line(rays.iter().map(|ray| eye + ray), false),
        Move::Curve { points, .. } => line(points.iter().copied(), false),
        Move::Patch { mesh, position, .. } if mesh.is_empty() => Geometry::from_points(vec![*position]),
        Move::Patch { mesh, position, .. } => {
            mesh.clone().with_positions(Vec::from_iter(mesh.positions().iter().map(|point| point + position)))
        }
    }
}

/// For each primitive, a level ring at its radius and a line along its wind.
fn of_deformation(deformation: &Deformation) -> Result<Geometry> {
    let parts = deformation.primitives.iter().flat_map(|own| {
        let ring = (0..48).map(|step| {
            own.centre + own.radius * DVec2::from_angle(f64::from(step) / 48.0 * std::f64::consts::TAU).extend(0.0)
        });
        [
            line(ring.map(|point| deformation.world(point)), true),
            line([own.centre, own.centre + own.wind].map(|point| deformation.world(point)), false),
        ]
    });
    Geometry::merge(&Vec::from_iter(parts))
}

fn of_tank(Setup { tank, inflows, drains, bodies, .. }: &Setup) -> Result<Geometry> {
    let corner = |bits: u32| tank.world(tank.size * glam::UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3a());
    let edges = (0..8).flat_map(|from| {
        [1, 2, 4].into_iter().filter(move |bit| from & bit == 0).flat_map(move |bit| [from, from | bit])
    });
    let lines = (0..12).map(|edge| Polyline { start: 2 * edge, len: 2, closed: false });
    let frame = Geometry::from_points(Vec::from_iter(edges.map(corner))).with_polylines(lines.collect());
    let poses = Vec::from_iter(bodies.iter().map(|body| body.first_pose(tank)));
    let bodies = crate::body::as_geometry(bodies, &poses, tank).realized(Default::default())?;
    let regions = inflows.iter().flatten().map(|inflow| &inflow.region).chain(drains).map(|region| region.mesh.clone());
    Geometry::merge(&Vec::from_iter([frame, tank.obstacles.mesh.clone(), bodies].into_iter().chain(regions)))
}
