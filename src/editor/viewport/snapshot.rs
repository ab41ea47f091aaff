//! A view that is kept, to wipe between it and the present one.

use eframe::egui::{self, Align2, Painter, Rect, Sense, TextureHandle, Ui, vec2};

use super::gpu::KeptTexture;
use super::{fitted, paint_texture};
use crate::editor::{theme, widgets};

pub enum Pixels {
    Rendered(TextureHandle),
    Drawn(KeptTexture),
}

pub struct Snapshot {
    pixels: Pixels,
    size: egui::Vec2,
    /// The share of the panel's width that it covers, from the left.
    wipe: f32,
}

impl Snapshot {
    pub fn new(pixels: Pixels, size: egui::Vec2) -> Self {
        Self { pixels, size, wipe: 0.5 }
    }

    pub fn show(&mut self, ui: &Ui, painter: &Painter, panel: Rect) {
        let x = egui::lerp(panel.x_range(), self.wipe);
        let covered = painter.with_clip_rect(panel.with_max_x(x));
        covered.rect_filled(panel, 0, theme::WELL);
        let texture = match &self.pixels {
            Pixels::Rendered(handle) => handle.id(),
            Pixels::Drawn(kept) => kept.id,
        };
        paint_texture(&covered, texture, fitted(self.size, panel));

        let line = Rect::from_x_y_ranges(x - 6.0..=x + 6.0, panel.y_range()).intersect(panel);
        let handle =
            ui.interact(line, ui.id().with("wipe"), Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Wipe"));
        self.wipe = (self.wipe + handle.drag_delta().x / panel.width()).clamp(0.0, 1.0);
        painter.vline(x, panel.y_range(), (1.0, theme::ACCENT));
        let foot = egui::pos2(x, panel.bottom() - 40.0);
        widgets::caption(painter, foot - vec2(6.0, 0.0), Align2::RIGHT_BOTTOM, "Snapshot", theme::TEXT);
        widgets::caption(painter, foot + vec2(6.0, 0.0), Align2::LEFT_BOTTOM, "Now", theme::TEXT);
    }
}
