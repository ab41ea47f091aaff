//! Handles that move the selected node's positions.

use eframe::egui::{self, Align2, Color32, FontId, Id, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2};
use senrin_core::Value;
use senrin_core::glam::Vec3;

use super::orbit::Projection;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::theme;

const ARM: f32 = 64.0;

pub fn show(ui: &mut Ui, session: &mut Session, projection: &Projection) {
    let resolved = session.snapshot();
    let Some(node) = session.active_node().and_then(|name| resolved.node(name)) else { return };
    let inputs = node.definition.iter().flat_map(|definition| definition.inputs()).zip(&node.sources);
    // The first is drawn last, so that it is the one picked where two lie together.
    let mut labels: Vec<Pos2> = Vec::new();
    for (input, source) in inputs.filter(|(input, _)| input.is_position).collect::<Vec<_>>().into_iter().rev() {
        let Some(Value::Vector(position)) = session.scope().value_of(source, input, session.frame) else { continue };
        if session.outer_binding(&node.name, &input.name).is_some() {
            continue;
        }
        let port = Port::of(&node.name, &input.name);
        let Some(center) = projection.point(position) else { continue };
        if let Some(moved) = handles(ui, Id::new(&port), &input.name, position, center, projection) {
            session.set(&port, &moved.into());
        }
        let stacked = labels.iter().filter(|other| other.distance(center) < 12.0).count() as f32;
        let at = center + egui::vec2(-12.0, 10.0 + 14.0 * stacked);
        ui.painter().text(at, Align2::RIGHT_TOP, &input.name, FontId::proportional(12.0), theme::TEXT);
        labels.push(center);
    }
}

/// An arrow for each axis, and a centre that moves across the view. Returns the new position during a drag.
fn handles(ui: &mut Ui, id: Id, name: &str, position: Vec3, center: Pos2, projection: &Projection) -> Option<Vec3> {
    let mut moved = None;
    let metres_per_point = projection.metres_per_point(position);
    for (index, axis) in [Some(Vec3::X), Some(Vec3::Y), Some(Vec3::Z), None].into_iter().enumerate() {
        let tip = axis.and_then(|axis| projection.point(position + axis * ARM * metres_per_point)).unwrap_or(center);
        let arm = tip - center;
        if axis.is_some() && arm.length() < 12.0 {
            continue;
        }
        let area = Rect::from_two_pos(tip, center + 0.45 * arm).expand(9.0).intersect(projection.panel);
        let handle = ui.interact(area, id.with(index), Sense::DRAG);
        let along = ["along X", "along Y", "along Z", "freely"][index];
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Move {name} {along}")));
        let color = if handle.hovered() || handle.dragged() {
            Color32::WHITE
        } else {
            *theme::AXES.get(index).unwrap_or(&theme::ACCENT)
        };
        if axis.is_some() {
            let (forward, aside) = (arm.normalized(), arm.normalized().rot90());
            ui.painter().line_segment([center + 8.0 * forward, tip], (2.0, color));
            ui.painter().add(Shape::convex_polygon(
                vec![tip + 12.0 * forward, tip - 5.0 * aside, tip + 5.0 * aside],
                color,
                Stroke::NONE,
            ));
        } else {
            ui.painter().circle_stroke(center, 7.0, (2.0, color));
        }

        let drag = handle.drag_delta();
        if drag != Vec2::ZERO {
            let across_view = projection.camera.world_from_view() * Vec3::new(drag.x, -drag.y, 0.0);
            let step = axis.map_or(across_view, |axis| axis * ARM * drag.dot(arm) / arm.length_sq()) * metres_per_point;
            moved = Some(Vec3::select(step.cmpeq(Vec3::ZERO), position, projection.rounded(position + step)));
        }
    }
    moved
}
