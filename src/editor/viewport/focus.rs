//! Picks the distance that the camera is focused at, with a click.

use eframe::egui::{Align2, CursorIcon, Key, Pos2, Response, vec2};
use senrin_core::glam::Vec3;
use senrin_core::{Camera, PortRole, Value};

use super::orbit::Projection;
use super::pick;
use crate::editor::engine::Scene;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::{theme, widgets};

/// A lens that had no aperture gets one that blurs the far distance by this share of the picture's height.
const USUAL_BLUR: f32 = 0.04;

/// Of the camera's node, or of the preset that it is in: the port with this role, and its value.
fn port(session: &Session, scene: &Scene, role: PortRole) -> Option<(Port, Option<Value>)> {
    let name = session.scope().local_name(&scene.camera_node.as_ref()?.0)?.split('/').next()?;
    let resolved = session.snapshot();
    let node = resolved.node(name)?;
    let mut inputs = node.definition.iter().flat_map(|definition| definition.inputs()).zip(&node.sources);
    let (input, source) = inputs.find(|(input, _)| input.role == Some(role))?;
    Some((Port::of(name, &input.name), session.scope().value_of(source, input, session.frame)))
}

/// Says why not, if the focus cannot be picked.
pub fn can_pick(session: &mut Session, scene: Option<&Scene>) -> bool {
    let Some((scene, (name, _))) = scene.and_then(|scene| Some((scene, scene.camera_node.as_ref()?))) else {
        session.complain("The graph has no camera. Set camera from view adds one.");
        return false;
    };
    let has_port = port(session, scene, PortRole::Focus).is_some();
    if !has_port {
        session.complain(format!(
            "`{name}` has no focus that can be set here. Go inside its preset, or wire it to `instead` of a `camera`."
        ));
    }
    has_port
}

fn place_under(scene: &Scene, projection: &Projection, pointer: Pos2) -> Option<Vec3> {
    let point = scene.geometry.positions()[pick::point(scene, projection, pointer)?];
    let is_on_point = projection.point(point).is_some_and(|seen| seen.distance(pointer) < 16.0);
    Some(pick::place(&scene.geometry, projection, pointer).filter(|_| !is_on_point).unwrap_or(point))
}

/// Returns whether it is still picking.
pub fn work(response: &Response, session: &mut Session, scene: Option<&Scene>, projection: &Projection) -> bool {
    let painter = response.ctx.layer_painter(response.layer_id).with_clip_rect(response.rect);
    let hint = "Click what should be sharp. Escape leaves the focus as it was.";
    widgets::caption(&painter, response.rect.center_top() + vec2(0.0, 10.0), Align2::CENTER_TOP, hint, theme::ACCENT);
    if response.hovered() {
        response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    if response.ctx.input(|input| input.key_pressed(Key::Escape)) {
        return false;
    }
    let clicked = scene.zip(response.interact_pointer_pos()).filter(|_| response.clicked());
    let Some((scene, pointer)) = clicked else { return true };
    let found = scene.true_camera.zip(place_under(scene, projection, pointer));
    match found.map(|(camera, place)| (camera, camera.view_from_world(place).z)).filter(|found| found.1 > 0.0) {
        Some((camera, depth)) => !focus_at(session, scene, &camera, depth),
        None => {
            session.inform("There is nothing there in front of the camera");
            true
        }
    }
}

fn focus_at(session: &mut Session, scene: &Scene, camera: &Camera, depth: f32) -> bool {
    let brief = |number: f32| Value::from(widgets::brief(number).parse().unwrap_or(number));
    let Some((focus, _)) = port(session, scene, PortRole::Focus) else { return false };
    let mut edits = Vec::from_iter(session.setting(&focus, &brief(depth)));
    let mut report = format!("Focused at {} m", widgets::brief(depth));
    if let Some((aperture, _)) = port(session, scene, PortRole::Aperture).filter(|own| own.1 == Some(0f32.into())) {
        let metres = USUAL_BLUR * camera.size()[1] as f32 / camera.pixels_per_metre(depth);
        edits.extend(session.setting(&aperture, &brief(metres)));
        report += &format!(", and opened the `aperture` to {} m", widgets::brief(metres));
    }
    let is_set = session.edit(edits);
    if is_set {
        session.inform(report);
    }
    is_set
}
