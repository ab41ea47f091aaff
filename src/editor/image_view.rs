//! Shows a rendered output.

use std::sync::Arc;

use eframe::egui::{
    self, Align2, Color32, ColorImage, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::engine::{Picture, PictureOptions, Results};
use super::session::{Request, Session, describe};
use super::{theme, widgets, wording};
use crate::editor::typing;

#[derive(Default)]
pub struct ImageView {
    stops: f32,
    /// The screen pixels to a pixel of the picture, and its centre's offset. `None` fits the panel.
    placement: Option<(f32, Vec2)>,
    texture: Option<(Arc<ColorImage>, TextureHandle)>,
}

impl ImageView {
    pub fn options(&self, ctx: &egui::Context) -> PictureOptions {
        PictureOptions { stops: self.stops, longest_side: ctx.input(|input| input.max_texture_side) }
    }

    pub fn fit(&mut self) {
        self.placement = None;
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results) {
        widgets::toolbar(ui, |ui| self.toolbar(ui, session, results.picture.as_deref()));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let rect = response.rect;
        painter.rect_filled(rect, 0, theme::WELL);
        match &results.picture {
            Some(picture) => self.paint(&response, &painter, picture),
            None if results.is_rendering || results.picture_problem.is_some() => {}
            None => widgets::placeholder(
                &painter,
                rect,
                "No picture is on show. Wire trails into a `photograph` node or a mesh into a `studio`, and press V on that.",
            ),
        }
        let top = rect.center_top() + vec2(0.0, 10.0);
        if let Some(problem) = &results.picture_problem {
            widgets::caption(&painter, top, Align2::CENTER_TOP, &describe(problem), theme::ERROR);
        } else if results.is_rendering && !session.is_playing {
            widgets::caption(&painter, top, Align2::CENTER_TOP, "Rendering…", theme::DIM);
        } else if let Some(warning) = results
            .picture
            .as_ref()
            .filter(|_| !session.is_playing)
            .and_then(|picture| results.activity.of(picture.source.as_deref()?).warnings.pop())
        {
            widgets::caption(&painter, top, Align2::CENTER_TOP, &wording::sentence(&warning), theme::WARNING);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, picture: Option<&Picture>) {
        if ui.selectable_label(self.placement.is_none(), "Fit").clicked() {
            self.fit();
        }
        if ui.selectable_label(self.placement.is_some_and(|(zoom, _)| zoom == 1.0), "100%").clicked() {
            self.placement = Some((1.0, Vec2::ZERO));
        }
        ui.add_space(8.0);
        let label = ui.weak("Exposure").on_hover_text("Changes only what is shown here, not what is saved.");
        let stops = typing::number(ui.ctx(), &mut self.stops).speed(0.03).range(-20.0..=20.0).fixed_decimals(1);
        ui.add(stops.suffix(" stops")).labelled_by(label.id);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.add_enabled(picture.is_some(), egui::Button::new("Save picture…")).clicked() {
                session.is_playing = false;
                session.requests.push(Request::SaveImage);
            }
            if let Some(Picture { image, output, .. }) = picture {
                ui.weak(format!("{} × {}", image.width(), image.height()));
                ui.add(
                    egui::Label::new(egui::RichText::new(output.replace('.', " › ")).color(theme::VIEWED)).truncate(),
                );
            }
        });
    }

    fn paint(&mut self, response: &egui::Response, painter: &egui::Painter, picture: &Picture) {
        let (ctx, rect, image) = (&response.ctx, response.rect, &picture.image);
        let unzoomed = vec2(image.width() as f32, image.height() as f32) / ctx.pixels_per_point();
        let (mut zoom, mut offset) = self.placement.unwrap_or(((rect.size() / unzoomed).min_elem(), Vec2::ZERO));
        let magnified = (zoom * widgets::zoom_over(response)).clamp(zoom.min(0.02), zoom.max(64.0)) / zoom;
        if magnified != 1.0 || response.dragged() {
            let fixed = response.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - rect.center());
            (zoom, offset) = (zoom * magnified, fixed + (offset - fixed) * magnified + response.drag_delta());
            self.placement = Some((zoom, offset));
        }
        let placed = Rect::from_center_size(rect.center() + offset, unzoomed * zoom);

        self.texture.take_if(|(pixels, _)| !Arc::ptr_eq(pixels, &picture.for_screen));
        let (_, texture) = self.texture.get_or_insert_with(|| {
            let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
            (picture.for_screen.clone(), ctx.load_texture("picture", picture.for_screen.clone(), options))
        });
        painter.image(texture.id(), placed, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);

        if let Some(pointer) = response.hover_pos().filter(|&pointer| placed.contains(pointer)) {
            let share = (pointer - placed.min) / placed.size();
            let index = |share: f32, len: usize| ((share * len as f32) as usize).min(len - 1);
            let (x, y) = (index(share.x, image.width()), index(share.y, image.height()));
            let [r, g, b, a] = image.pixel(x, y).to_array().map(widgets::brief);
            let text = format!("{:.0}%     x {x}  y {y}     R {r}   G {g}   B {b}   A {a}", 100.0 * zoom);
            widgets::caption(painter, rect.left_bottom() + vec2(10.0, -10.0), Align2::LEFT_BOTTOM, &text, theme::TEXT);
        }
    }
}
