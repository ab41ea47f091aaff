use glam::{DMat3, DVec3, Vec3};
use senrin_core::{Context, Domain, Family, Geometry, Input, Migration, NodeType, Output, PortType, Result, Value};

use super::telling;

/// Whether views are tried.
const METHODS: &[(&str, bool)] = &[("telling", true), ("broadside", false)];

pub fn node() -> NodeType {
    let help = "The direction from which a mesh is easiest to recognise.";
    let method = "`telling` tries views from all sides, and picks the one that shows most of the shape. `broadside` \
                  looks horizontally at the longest side, or from above if the mesh lies flat.";
    let angle = |name, help| Input::float(name, 0.0, help).unit("°");
    NodeType::new("best_view", Family::Render, help, compute)
        .migration(Migration::new(2).old_value("method", "broadside").in_format(2))
        .input(Input::geometry("geometry", "The mesh to look at.").instances())
        .input(Input::choice("method", METHODS, method))
        .input(angle("turn", "Orbits the view around the mesh, to the right.").slider(-180.0, 180.0))
        .input(angle("tilt", "Raises the viewer, to look down on the mesh.").range(-180.0, 180.0).slider(-90.0, 90.0))
        .output(Output::new("direction", PortType::Vector, "The way to look, of unit length."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    // Many instances are judged by where they stand.
    let geometry =
        if geometry.real_len(Domain::Point) < 1_000_000 { geometry.realized(ctx.progress())? } else { geometry };
    let spread = covariance(&geometry);
    let (mut turn, mut tilt) = broadside(spread, is_boxy(&geometry));
    // A drawing or a relief has only the one side, and a ball is the same from all.
    if ctx.choice("method", METHODS)? && geometry.area() > 0.0 && !is_sheet(spread) && !is_ball(&geometry) {
        (turn, tilt) = telling::view(&geometry, ctx.progress())?;
    }
    let turn = turn + f64::from(ctx.get::<f32>("turn")?).to_radians();
    let tilt = tilt + f64::from(ctx.get::<f32>("tilt")?).to_radians();
    // Short of straight up or down, where a level camera would not know which way it had turned.
    let tilt = tilt.clamp(-89.9f64.to_radians(), 89.9f64.to_radians());
    Ok(vec![telling::direction(turn, tilt).into()])
}

/// Whether it is under about a seventh as thick as it is wide, and not merely long.
fn is_sheet(spread: DMat3) -> bool {
    let (x, y, z) = (spread.x_axis, spread.y_axis, spread.z_axis);
    // With variances a > b > c along its own axes, these are about a, ab and abc.
    let (one, two, three) = (x.x + y.y + z.z, y.cross(z).x + z.cross(x).y + x.cross(y).z, spread.determinant());
    three * one < 0.02 * two * two
}

/// Whether it is a whole sphere, to within 1% of its radius.
fn is_ball(mesh: &Geometry) -> bool {
    let Some(bounds) = mesh.bounds() else { return false };
    let radius = 0.5 * bounds.size().max_element();
    let is_on_it = |point: &Vec3| (point.distance(bounds.center()) / radius - 1.0).abs() < 0.01;
    let whole = 4.0 * std::f64::consts::PI * f64::from(radius).powi(2);
    mesh.positions().iter().all(is_on_it) && (mesh.area() / whole - 1.0).abs() < 0.01
}

/// The turn from looking along +Y, and the tilt, in radians.
fn broadside(spread: DMat3, is_boxy: bool) -> (f64, f64) {
    let (xx, yy, xy, zz) = (spread.x_axis.x, spread.y_axis.y, spread.x_axis.y, spread.z_axis.z);
    let (mean, lean) = (0.5 * (xx + yy), (0.5 * (xx - yy)).hypot(xy));
    if zz < 0.08 * (mean - lean) {
        return (0.0, std::f64::consts::FRAC_PI_2);
    }
    // A mesh that is about as wide every way is seen from the front, as it was modelled. A box would be only a square.
    if lean.is_nan() || lean <= 0.1 * mean {
        return if is_boxy { (0.55, 0.35) } else { (0.0, 0.0) };
    }
    // Of the two broadsides, the one nearer the front. Rounding must not choose between two equal ones.
    let turn = 0.5 * (2.0 * xy).atan2(xx - yy);
    (if turn < -1.4 { turn + std::f64::consts::PI } else { turn }, 0.0)
}

/// Whether nearly all of the surface faces along the axes.
fn is_boxy(mesh: &Geometry) -> bool {
    let faces = mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle));
    faces.map(|face| face.abs().max_element()).sum::<f64>() > 0.99 * mesh.area()
}

/// Of the surface, so that it does not matter where the mesh is finely divided; else of the points.
fn covariance(geometry: &Geometry) -> DMat3 {
    let origin = geometry.bounds().map_or(DVec3::ZERO, |bounds| bounds.center().as_dvec3());
    let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
    let (mut total, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
    let mut add = |place: DVec3, weight: f64| {
        total += weight;
        first += (place - origin) * weight;
        second += outer(place - origin) * weight;
    };
    if geometry.area() > 0.0 {
        // The midpoints of its edges integrate a quadratic over a triangle exactly.
        for &triangle in geometry.triangles() {
            let ([a, b, c], area) =
                (geometry.corners(triangle).map(|p| p.as_dvec3()), geometry.area_vector(triangle).length());
            [a + b, b + c, c + a].into_iter().for_each(|sum| add(0.5 * sum, area));
        }
    } else {
        geometry.positions().iter().for_each(|point| add(point.as_dvec3(), 1.0));
    }
    if total > 0.0 { second * (1.0 / total) - outer(first / total) } else { DMat3::ZERO }
}
