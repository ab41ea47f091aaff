//! Boxes that scale a thing along its own axes, and one that scales it evenly.

use eframe::egui::{self, Id, Rect, Sense, StrokeKind, Ui, Vec2};
use senrin_core::glam::Vec3;
use senrin_core::{PortRole, Value};

use super::{ARM, Held, Outcome, Thing, lit};
use crate::editor::viewport::orbit::Projection;
use crate::editor::{theme, widgets};

/// The power of the factor that each part of a port is multiplied by. An `axis` of `None` scales evenly.
fn powers(held: &Held, axis: Option<usize>) -> Vec3 {
    match (held.input.role, axis) {
        (Some(PortRole::Size | PortRole::Width | PortRole::Height), None) => Vec3::ONE,
        (Some(PortRole::Width), Some(0)) | (Some(PortRole::Height), Some(1)) => Vec3::ONE,
        (Some(PortRole::InverseSize), None) => Vec3::NEG_ONE,
        (Some(PortRole::Size), Some(axis)) if matches!(held.value, Value::Vector(_)) => Vec3::AXES[axis],
        _ => Vec3::ZERO,
    }
}

/// `pulled` is how far the drag has gone from `thing`, in arms.
pub fn show(ui: &Ui, thing: &Thing, center: Vec3, projection: &Projection, pulled: &mut f32) -> Outcome {
    let scaled_by = |axis| thing.ports.iter().filter(move |held| powers(held, axis) != Vec3::ZERO);
    let mut outcome = if scaled_by(None).next().is_none() { Outcome::Unable } else { Outcome::Idle };
    let Some(middle) = projection.point(center) else { return outcome };
    let reach = ARM * projection.metres_per_point(center);
    for axis in [Some(0), Some(1), Some(2), None].into_iter().filter(|axis| scaled_by(*axis).next().is_some()) {
        let tip = axis.and_then(|axis| projection.point(center + thing.axes().col(axis) * reach)).unwrap_or(middle);
        if axis.is_some() && tip.distance(middle) < 16.0 {
            continue;
        }
        let name = axis.map_or("evenly", |axis| ["along X", "along Y", "along Z"][axis]);
        let area = Rect::from_center_size(tip, Vec2::splat(20.0)).intersect(projection.panel);
        let handle = ui.interact(area, Id::new(("scale", name)), Sense::DRAG);
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Scale {name}")));
        let color = lit(&handle, axis.map_or(theme::ACCENT, |axis| theme::AXES[axis]));
        if axis.is_some() {
            ui.painter().line_segment([middle + 9.0 * (tip - middle).normalized(), tip], (2.0, color));
            ui.painter().rect_filled(Rect::from_center_size(tip, Vec2::splat(9.0)), 1, color);
        } else {
            ui.painter().rect_stroke(
                Rect::from_center_size(tip, Vec2::splat(14.0)),
                1,
                (2.0, color),
                StrokeKind::Middle,
            );
        }
        if handle.drag_delta() == Vec2::ZERO {
            continue;
        }
        let arm = if axis.is_some() { tip - middle } else { Vec2::new(ARM, -ARM) };
        *pulled += handle.drag_delta().dot(arm) / arm.length_sq();
        // It shrinks toward nothing, and never through it.
        let factor = if *pulled >= 0.0 { 1.0 + *pulled } else { pulled.exp() };
        let factor =
            if ui.input(|input| input.modifiers.command) { ((factor * 10.0).round() / 10.0).max(0.1) } else { factor };
        let scaled = |held: &Held| {
            let (old, powers) = (held.parts(), powers(held, axis));
            let new =
                (old * powers.map(|power| factor.powf(power))).map(|part| widgets::brief(part).parse().unwrap_or(part));
            held.with(Vec3::select(powers.cmpeq(Vec3::ZERO), old, new))
        };
        outcome = Outcome::Changes(scaled_by(axis).map(scaled).collect());
    }
    outcome
}
