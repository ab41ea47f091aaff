//! Small pieces that several panels draw.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Response, RichText, Shape, Stroke, Ui, vec2};
use senrin_core::Ramp;
use senrin_core::glam::Vec3;

use super::theme;
use super::wording::sentence;

/// The strip of controls at the top of a panel.
pub fn toolbar(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(egui::Margin::symmetric(8, 5));
    egui::Panel::top(ui.id().with("toolbar")).frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        egui::ScrollArea::horizontal().show(ui, |ui| ui.horizontal(controls));
    });
}

fn wrapped(painter: &Painter, mut job: egui::text::LayoutJob, width: f32) -> std::sync::Arc<egui::Galley> {
    job.wrap.max_width = width;
    painter.layout_job(job)
}

/// A paragraph of [`prose`].
pub fn say(ui: &mut Ui, color: Color32, text: &str) -> Response {
    ui.label(prose(text, theme::TEXT_SIZE, color))
}

/// Says why a panel is empty.
pub fn placeholder(painter: &Painter, rect: Rect, text: &str) {
    let galley = wrapped(painter, prose(text, 14.0, theme::DIM), rect.width() - 40.0);
    painter.galley(rect.center() - galley.size() / 2.0, galley, theme::DIM);
}

/// Text on a dark plate, which can be read over a picture.
pub fn caption(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) {
    caption_rect(painter, at, align, text, color);
}

/// The same, which returns the plate.
pub fn caption_rect(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) -> Rect {
    let galley = wrapped(painter, prose(text, 13.0, color), painter.clip_rect().width() - 48.0);
    let plate = align.anchor_size(at, galley.size() + vec2(16.0, 8.0));
    painter.rect_filled(plate, 5, theme::CHROME.gamma_multiply(0.85));
    painter.galley(plate.min + vec2(8.0, 4.0), galley, color);
    plate
}

/// A flat button that shows only `glyph`. `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, glyph: &str, color: Color32, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(theme::ROW_HEIGHT), egui::Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, 4, theme::RAISED);
    }
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        glyph,
        FontId::proportional(if glyph == "×" { 21.0 } else { 14.0 }),
        color,
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, name));
    response.on_hover_text(name)
}

/// The button that most people want.
pub fn main_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(text).color(theme::CHROME)).fill(theme::ACCENT))
}

pub fn diamond(center: Pos2, radius: f32, fill: Color32, stroke: Stroke) -> Shape {
    let corners = [vec2(0.0, -radius), vec2(radius, 0.0), vec2(0.0, radius), vec2(-radius, 0.0)];
    Shape::convex_polygon(corners.map(|corner| center + corner).into(), fill, stroke)
}

/// A box that takes over the window. Returns whether Escape or a click outside asked to close it.
pub fn dialog(ctx: &egui::Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(8);
    let shown = egui::Modal::new(egui::Id::new(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        body(ui);
    });
    // A quick click raises the dialog in the same frame as the list that it opens, which would stay behind it.
    let layers = ctx.memory(|memory| memory.areas().visible_layer_ids());
    layers.into_iter().filter(|layer| egui::Popup::is_id_open(ctx, layer.id)).for_each(|layer| ctx.move_to_top(layer));
    shown.should_close()
}

/// The buttons at the foot of a dialog, from the right.
pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(6.0);
    ui.horizontal(|ui| ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons));
}

/// How much the wheel or a pinch magnified this frame.
pub fn zoom_over(response: &Response) -> f32 {
    let zoom = response.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.0025).exp());
    if response.contains_pointer() { zoom } else { 1.0 }
}

/// With about four significant digits.
pub fn brief(number: f32) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        size if !(1e-4..1e7).contains(&size) => format!("{number:.3e}"),
        size => {
            let scale = 10f64.powf((3.0 - f64::from(size).log10().floor()).max(0.0));
            ((f64::from(number) * scale).round() / scale).to_string()
        }
    }
}

/// `1,234 points`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// `shutter_open` as `Shutter open`.
pub fn title_of(name: &str) -> String {
    sentence(&name.replace('_', " "))
}

/// Gives a text field the keyboard, so that typing replaces its text.
pub fn select_all(field: &mut egui::text_edit::TextEditOutput, ui: &Ui) {
    field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
    field.state.clone().store(ui.ctx(), field.response.response.id);
    field.response.response.request_focus();
}

pub fn on_screen(linear: Vec3) -> Color32 {
    egui::Rgba::from_rgb(linear.x, linear.y, linear.z).into()
}

/// Fills `rect` with the part of a ramp that `span` covers.
pub fn gradient(painter: &Painter, rect: Rect, ramp: &Ramp, span: egui::Rangef) {
    const STEPS: u32 = 96;
    let mut strip = egui::Mesh::default();
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        let color = on_screen(ramp.sample(egui::lerp(span, share)));
        [0.0, 1.0].into_iter().for_each(|down| strip.colored_vertex(rect.lerp_inside([share, down]), color));
    }
    (0..2 * STEPS).for_each(|corner| strip.add_triangle(corner, corner + 1, corner + 2));
    painter.add(strip);
}

/// Help, in which backticks mark the names of things.
pub fn prose(text: &str, size: f32, color: Color32) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let font = if index % 2 == 0 { FontId::proportional(size) } else { FontId::monospace(size - 1.5) };
        job.append(
            part,
            0.0,
            egui::TextFormat { valign: egui::Align::Center, ..egui::TextFormat::simple(font, color) },
        );
    }
    job
}

/// Whether Enter was pressed in this dialog, and not in one that lies over it.
pub fn is_entered(ui: &Ui) -> bool {
    let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
    is_on_top && !super::typing::has_just_read(ui.ctx()) && ui.input(|input| input.key_pressed(egui::Key::Enter))
}
