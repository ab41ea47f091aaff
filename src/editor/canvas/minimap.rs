//! The whole of a large graph in a corner, while some of it is out of view.

use eframe::egui::emath::TSTransform;
use eframe::egui::{self, Color32, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::layout::rect_of;
use super::model::Model;
use crate::editor::theme;

const LARGEST: Vec2 = vec2(190.0, 120.0);
const MARGIN: f32 = 6.0;
const FEWEST_NODES: usize = 12;

/// `whole` and `seen` are in the graph's space. Returns the point there that the view is being moved to.
pub fn show(ui: &Ui, painter: &Painter, model: &Model, whole: Rect, seen: Rect) -> Option<Pos2> {
    let (panel, id) = (painter.clip_rect(), ui.id().with("minimap"));
    let is_needed = model.cards.len() >= FEWEST_NODES && !seen.contains_rect(whole);
    if !(is_needed || ui.ctx().is_being_dragged(id)) || (panel.size() / LARGEST).min_elem() < 2.0 {
        return None;
    }
    let scale = (LARGEST / whole.size()).min_elem();
    let size = whole.size() * scale + Vec2::splat(2.0 * MARGIN);
    let plate = Rect::from_min_size(panel.max - size - Vec2::splat(10.0), size);
    let map_from_graph = TSTransform::new(plate.center().to_vec2() - whole.center().to_vec2() * scale, scale);

    let painter = painter.with_clip_rect(plate);
    painter.rect(plate, 4, theme::CHROME.gamma_multiply(0.92), (1.0, theme::RAISED), StrokeKind::Inside);
    let mut boxes = egui::Mesh::default();
    for frame in &model.source.graph.annotations {
        boxes.add_colored_rect(map_from_graph * rect_of(frame), Color32::from_white_alpha(10));
    }
    for card in &model.cards {
        let color = if card.problem.is_some() { theme::ERROR } else { card.color };
        let rect = map_from_graph * card.rect();
        boxes.add_colored_rect(Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.5))), color);
    }
    painter.add(boxes);
    painter.rect(map_from_graph * seen, 1, Color32::from_white_alpha(8), (1.0, theme::TEXT), StrokeKind::Inside);

    let response = ui.interact(plate, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap"));
    response.interact_pointer_pos().map(|pointer| map_from_graph.inverse() * plate.clamp(pointer))
}
