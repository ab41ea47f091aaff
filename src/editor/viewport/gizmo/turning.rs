//! Rings that turn a geometry, a camera or a light.

use std::f32::consts::TAU;

use eframe::egui::{self, Id, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2};
use senrin_core::glam::{EulerRot, Mat3, Vec3};
use senrin_core::{PortRole, Value};

use super::{ARM, Outcome, Thing, lit};
use crate::editor::session::ports::Port;
use crate::editor::theme;
use crate::editor::viewport::orbit::Projection;

const STEPS: usize = 64;
/// With Ctrl, in degrees.
const SNAP: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
enum Ring {
    About(usize),
    Tilt,
    Roll,
}

fn rings(thing: &Thing) -> Vec<Ring> {
    let has = |role| thing.port(role).is_some();
    match thing.facing() {
        _ if has(PortRole::Turn) => vec![Ring::About(0), Ring::About(1), Ring::About(2)],
        None => Vec::new(),
        Some(_) => {
            let tilt = (has(PortRole::Aim) || has(PortRole::Elevation)).then_some(Ring::Tilt);
            [Some(Ring::About(2)), tilt, has(PortRole::Roll).then_some(Ring::Roll)].into_iter().flatten().collect()
        }
    }
}

impl Ring {
    /// Its axis, its place among the colours, and its name.
    fn of(self, thing: &Thing) -> (Vec3, usize, &'static str) {
        match self {
            Self::About(axis) => (Vec3::AXES[axis], axis, ["about X", "about Y", "about Z"][axis]),
            Self::Tilt => (thing.axes().x_axis, 0, "up or down"),
            Self::Roll => (thing.axes().z_axis, 1, "about its aim"),
        }
    }
}

/// A ring on the screen.
struct Seen {
    ring: Ring,
    /// The last is the first again.
    points: Vec<Pos2>,
    is_in_front: Vec<bool>,
    /// The point nearest to the pointer, and how far that is.
    nearest: (usize, f32),
}

impl Seen {
    fn of(ring: Ring, axis: Vec3, center: Vec3, projection: &Projection, pointer: Option<Pos2>) -> Option<Self> {
        let (radius, to_viewer) = (ARM * projection.metres_per_point(center), projection.camera.position() - center);
        let turn = |step: usize| Mat3::from_axis_angle(axis, TAU * (step as f32 + 0.5) / STEPS as f32);
        let spokes = Vec::from_iter((0..=STEPS).map(|step| turn(step) * axis.any_orthonormal_vector()));
        let points: Vec<Pos2> =
            spokes.iter().map(|spoke| projection.point(center + *spoke * radius)).collect::<Option<_>>()?;
        let is_in_front = Vec::from_iter(spokes.iter().map(|spoke| spoke.dot(to_viewer) > -0.3 * to_viewer.length()));
        let distance = |step: usize| (step, pointer.map_or(f32::INFINITY, |pointer| points[step].distance(pointer)));
        let nearest = (0..STEPS).filter(|step| is_in_front[*step]).map(distance).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Self { ring, points, is_in_front, nearest })
    }
}

/// `angle` is how far the drag has turned it from `thing`, in radians.
pub fn show(ui: &Ui, thing: &Thing, center: Vec3, projection: &Projection, angle: &mut f32) -> Outcome {
    let rings = rings(thing);
    let mut outcome = if rings.is_empty() { Outcome::Unable } else { Outcome::Idle };
    let toward_viewer = (projection.camera.position() - center).normalize_or_zero();
    let pointer = ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos()));
    let mut rings = Vec::from_iter(
        rings.into_iter().filter_map(|ring| Seen::of(ring, ring.of(thing).0, center, projection, pointer)),
    );
    // Where two cross, the nearer is on top.
    rings.sort_by(|a, b| b.nearest.1.total_cmp(&a.nearest.1));
    for Seen { ring, points: seen, is_in_front, nearest } in rings {
        let (axis, color, name) = ring.of(thing);
        // A ring is one small handle, which keeps to the pointer while that is near.
        let at_rest = (STEPS / 8..STEPS).step_by(STEPS / 4).find(|step| is_in_front[*step]);
        let step = at_rest.filter(|_| nearest.1 > 9.0).unwrap_or(nearest.0);
        let area = Rect::from_center_size(seen[step], Vec2::splat(18.0)).intersect(projection.panel);
        let handle = ui.interact(area, Id::new(("ring", name)), Sense::DRAG);
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Rotate {name}")));

        let color = lit(&handle, theme::AXES[color]);
        for step in 0..STEPS {
            let stroke =
                if is_in_front[step] { Stroke::new(2.0, color) } else { Stroke::new(1.0, color.gamma_multiply(0.3)) };
            ui.painter().line_segment([seen[step], seen[step + 1]], stroke);
        }
        if let Some(middle) = projection.point(center).filter(|_| handle.drag_delta() != Vec2::ZERO) {
            *angle += swept(&handle, middle, axis.dot(toward_viewer), seen[step + 1] - seen[step]);
            let unit = if ui.input(|input| input.modifiers.command) { SNAP } else { 0.1 };
            let degrees = (angle.to_degrees() / unit).round() * unit;
            outcome = Outcome::Changes(turned(thing, ring, axis, degrees, projection));
        }
    }
    outcome
}

/// The pointer circles a ring that faces the viewer, and slides `along` one that is seen from its edge.
fn swept(handle: &Response, middle: Pos2, facing: f32, along: Vec2) -> f32 {
    let Some(now) = handle.interact_pointer_pos().filter(|_| facing.abs() > 0.3) else {
        return handle.drag_delta().dot(along.normalized()) / ARM;
    };
    let (to, from) = (now - middle, now - handle.drag_delta() - middle);
    // The screen's y runs down.
    (from.y * to.x - from.x * to.y).atan2(from.dot(to)) * facing.signum()
}

fn turned(thing: &Thing, ring: Ring, axis: Vec3, degrees: f32, projection: &Projection) -> Vec<(Port, Value)> {
    let turn = Mat3::from_axis_angle(axis, degrees.to_radians());
    let in_tenths = |angles: Vec3| (angles * 10.0).round() / 10.0;
    let plus = |role| thing.port(role).map(|held| held.with(in_tenths(held.parts() + degrees)));
    let change = match (thing.port(PortRole::Turn), thing.port(PortRole::Aim), ring) {
        (Some(held), ..) => {
            Some(held.with(in_tenths(nearest_angles(turn * thing.axes(), held.parts() + axis * degrees))))
        }
        (.., Ring::Roll) => plus(PortRole::Roll),
        (_, Some(aim), _) => {
            thing.place().map(|place| aim.with(projection.rounded(place + turn * (aim.parts() - place))))
        }
        (.., Ring::Tilt) => plus(PortRole::Elevation),
        _ => plus(PortRole::Azimuth),
    };
    change.into_iter().collect()
}

/// Of the angles that give this rotation, those nearest to `near`, so that a keyed turn does not flip.
fn nearest_angles(rotation: Mat3, near: Vec3) -> Vec3 {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let first = Vec3::new(x, y, z).map(f32::to_degrees);
    let second = Vec3::new(first.x + 180.0, 180.0 - first.y, first.z + 180.0);
    let [first, second] = [first, second].map(|angles| angles + 360.0 * ((near - angles) / 360.0).round());
    if first.distance(near) <= second.distance(near) { first } else { second }
}
