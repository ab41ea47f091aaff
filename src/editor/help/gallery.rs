//! Every example, with its picture.

use std::collections::HashMap;

use eframe::egui::{self, Align2, ColorImage, FontId, Rect, Sense, TextureHandle, Ui, Vec2, vec2};

use super::Choice;
use crate::Library;
use crate::builtin::PICTURES;
use crate::editor::{theme, widgets};

const PICTURE: Vec2 = vec2(192.0, 120.0);
const TITLE_HEIGHT: f32 = 26.0;
const GAP: f32 = 10.0;
const MOST_COLUMNS: f32 = 7.0;

#[derive(Default)]
pub struct Gallery {
    pictures: HashMap<String, Option<TextureHandle>>,
}

impl Gallery {
    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, library: &Library, choice: &mut Option<Choice>) -> bool {
        let room = ctx.content_rect().size() - vec2(80.0, 180.0);
        let width = (room.x / (PICTURE.x + GAP)).floor().clamp(1.0, MOST_COLUMNS) * (PICTURE.x + GAP);
        let mut is_done = false;
        let is_dismissed = widgets::dialog(ctx, "Examples", width, |ui| {
            let list = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            list.show(ui, |ui| {
                let all = library.examples().map(|name| Choice { graph: name.into(), node: None });
                *choice = self.cards(ui, library, all);
            });
            widgets::button_row(ui, |ui| is_done = ui.button("Close").clicked());
        });
        !(is_done || is_dismissed)
    }

    /// In rows. Returns the one that was clicked.
    pub fn cards(&mut self, ui: &mut Ui, library: &Library, all: impl Iterator<Item = Choice>) -> Option<Choice> {
        let rows = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            all.filter(|own| self.card(ui, library, &own.graph)).last()
        });
        rows.inner
    }

    fn card(&mut self, ui: &mut Ui, library: &Library, name: &str) -> bool {
        let title = match name.strip_prefix("presets/") {
            Some(preset) => format!("The preset {preset}"),
            None => widgets::title_of(name),
        };
        let picture = self.pictures.entry(name.into()).or_insert_with(|| load(ui.ctx(), name));
        let size = vec2(PICTURE.x, TITLE_HEIGHT + if picture.is_some() { PICTURE.y } else { 0.0 });
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &title));
        ui.painter().rect_filled(rect, 5, if response.hovered() { theme::SLIDER } else { theme::RAISED });
        if let Some(picture) = picture {
            let corners = egui::CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
            egui::Image::new(&*picture).corner_radius(corners).paint_at(ui, Rect::from_min_size(rect.min, PICTURE));
        }
        let (place, font) =
            (rect.center_bottom() - vec2(0.0, 0.5 * TITLE_HEIGHT), FontId::proportional(theme::TEXT_SIZE));
        ui.painter().text(place, Align2::CENTER_CENTER, title, font, theme::TEXT);
        let response = response.on_hover_ui(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            library.graph(name).and_then(Result::ok).map(|graph| widgets::say(ui, theme::TEXT, graph.note()));
        });
        response.clicked()
    }
}

fn load(ctx: &egui::Context, name: &str) -> Option<TextureHandle> {
    let decoded = image::load_from_memory(PICTURES.iter().find(|own| own.0 == name)?.1).ok()?.into_rgb8();
    let pixels = ColorImage::from_rgb([decoded.width() as usize, decoded.height() as usize], &decoded);
    Some(ctx.load_texture(name, pixels, egui::TextureOptions::LINEAR))
}
