//! Arrows that move a node's positions.

use eframe::egui::{self, Align2, Color32, FontId, Id, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2};
use senrin_core::Value;
use senrin_core::glam::Vec3;

use super::{ARM, Held, Thing};
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::theme;
use crate::editor::viewport::orbit::Projection;

/// Of a curve's many points, only the `last_moved` has arrows.
pub fn show(ui: &Ui, session: &mut Session, thing: &Thing, projection: &Projection, last_moved: &mut Option<Port>) {
    let mut labels: Vec<Pos2> = Vec::new();
    // The first is drawn last, so that it is the one picked where two lie together.
    for held in thing.ports.iter().filter(|held| held.input.is_position).rev() {
        let Value::Vector(position) = held.value else { continue };
        let Some(center) = projection.point(position) else { continue };
        let has_arrows = !held.input.takes_many || last_moved.as_ref() == Some(&held.port);
        if let Some(moved) = handles(ui, held, position, center, has_arrows, projection) {
            session.set(&held.port, &moved.into());
            *last_moved = Some(held.port.clone());
        }
        if has_arrows {
            let stacked = labels.iter().filter(|other| other.distance(center) < 12.0).count() as f32;
            let at = center + egui::vec2(-12.0, 10.0 + 14.0 * stacked);
            ui.painter().text(at, Align2::RIGHT_TOP, &held.input.name, FontId::proportional(12.0), theme::TEXT);
            labels.push(center);
        }
    }
}

/// An arrow for each axis, and a centre that moves across the view. Returns the new position during a drag.
fn handles(
    ui: &Ui,
    held: &Held,
    position: Vec3,
    center: Pos2,
    has_arrows: bool,
    projection: &Projection,
) -> Option<Vec3> {
    let (mut moved, id, name) = (None, Id::new(&held.port), &held.input.name);
    let metres_per_point = projection.metres_per_point(position);
    for (index, axis) in [Some(Vec3::X), Some(Vec3::Y), Some(Vec3::Z), None].into_iter().enumerate() {
        let tip = axis.and_then(|axis| projection.point(position + axis * ARM * metres_per_point)).unwrap_or(center);
        let arm = tip - center;
        if axis.is_some() && (arm.length() < 12.0 || !has_arrows) {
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
