//! A click in the view selects the node that made what is under the pointer.

use eframe::egui::{self, Align2, Color32, FontId, Id, Rect, Response, Sense, Ui, Vec2, vec2};
use senrin_core::{PortRole, PortType, Value};

use super::orbit::Projection;
use super::pick;
use crate::editor::engine::{Probe, Scene};
use crate::editor::session::{Item, Request, Session};
use crate::editor::theme;

pub fn follow_click(
    response: &Response,
    session: &mut Session,
    scene: Option<&Scene>,
    projection: &Projection,
    probe: &Probe,
) {
    let extends = response.ctx.input(|input| input.modifiers.shift);
    if let Some((scene, pointer)) = scene.zip(response.interact_pointer_pos()).filter(|_| response.clicked()) {
        match pick::point(scene, projection, pointer) {
            Some(point) => probe.seek_makers(scene, point),
            None => session.selection.retain(|_| extends),
        }
    }
    let Some(makers) = probe.found_makers() else { return };
    let here = makers.iter().filter_map(|name| session.scope().local_name(name)?.split('/').next());
    let mut nodes = Vec::from_iter(here.filter(|name| session.graph().node(name).is_some()).map(str::to_owned));
    nodes.dedup();
    // Each click on the same thing goes on to the next node that changed it.
    let next = nodes.iter().position(|node| session.active_node() == Some(node)).map_or(0, |place| place + 1);
    match nodes.get(next).or(nodes.first()) {
        Some(node) => select(session, node, extends),
        None => session.inform("That is made outside this group"),
    }
}

fn select(session: &mut Session, node: &str, extends: bool) {
    session.selection.retain(|item| extends && *item != Item::Node(node.to_owned()));
    session.selection.insert(Item::Node(node.to_owned()));
    session.requests.push(Request::ShowSelection);
}

/// Lights and cameras have no geometry, so each gets a mark to click.
pub fn marks(ui: &Ui, session: &mut Session, projection: &Projection) {
    let resolved = session.snapshot();
    for node in resolved.nodes.iter().filter(|node| !node.bypassed) {
        let is_marked =
            node.outputs.first().is_some_and(|own| matches!(own.port_type, PortType::Scene | PortType::Camera));
        let mut inputs = node.definition.iter().filter(|_| is_marked).flat_map(|own| own.inputs()).zip(&node.sources);
        let Some((input, source)) = inputs.find(|(input, _)| input.is_position && input.role != Some(PortRole::Aim))
        else {
            continue;
        };
        let Some(Value::Vector(position)) = session.scope().value_of(source, input, session.frame) else { continue };
        let Some(at) = projection.point(position).filter(|at| projection.panel.contains(*at)) else { continue };
        if session.active_node() == Some(&node.name) {
            continue;
        }
        let mark =
            ui.interact(Rect::from_center_size(at, Vec2::splat(18.0)), Id::new(("mark", &node.name)), Sense::CLICK);
        mark.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Select {}", node.name)));
        let color = if mark.hovered() { Color32::WHITE } else { theme::type_color(node.outputs[0].port_type) };
        ui.painter().circle(at, 4.5, theme::CHROME, (1.5, color));
        ui.painter().text(at + vec2(9.0, 0.0), Align2::LEFT_CENTER, &node.name, FontId::proportional(11.5), color);
        if mark.clicked() {
            select(session, &node.name, ui.input(|input| input.modifiers.shift));
        }
    }
}
