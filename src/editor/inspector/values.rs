//! A control for each type of value. Each fills the width that it is given.

use std::path::Path;

use eframe::egui::{self, Color32, Id, Rect, RichText, Ui, vec2};
use senrin_core::glam::Vec3;
use senrin_core::{Color, Input, PortRole, PortType, Value};

use super::{formula, number, spline};
use crate::editor::session::ports::Port;
use crate::editor::session::{Request, Session};
use crate::editor::wording::name_of;
use crate::editor::{theme, widgets};

pub fn is_formula(input: &Input) -> bool {
    input.port_type == PortType::Text && input.name == "formula"
}

pub fn edit(ui: &mut Ui, session: &mut Session, port: &Port, input: &Input, value: &Value, label: Id) {
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    let is_typed = !matches!(input.port_type, PortType::Numeric | PortType::Any);
    let changed: Option<Value> = match value {
        Value::Float(_) | Value::Vector(_) if !is_typed => one_or_three(ui, input, value, label),
        Value::Bool(flag) => checkbox(ui, *flag, label).map(Value::from),
        Value::Int(count) => slider(ui, input, (*count).into(), label).map(|count| (count as i32).into()),
        Value::Float(number) => slider(ui, input, exact(*number), label).map(|number| (number as f32).into()),
        Value::Vector(components) => vector(ui, input, *components, label).map(Value::from),
        Value::Color(Color(components)) => color(ui, input, *components, label).map(|rgb| Color(rgb).into()),
        Value::Text(text) if input.port_type == PortType::Choice => choice(ui, input, text, label),
        Value::Text(text) if input.role == Some(PortRole::CueSheet) => {
            let count = widgets::counted(text.lines().count().saturating_sub(1), "cue");
            ui.add_sized(size, egui::Label::new(RichText::new(format!("{count}, on the timeline")).color(theme::DIM)));
            None
        }
        Value::Text(text) if is_formula(input) => formula::edit(ui, input, text, Id::new(port), label),
        Value::Text(text) => typed_text(ui, text, Id::new(port), label),
        Value::File(path) => file(ui, session, port, input, path),
        Value::Curve(curve) => spline::curve(ui, curve).map(Value::from),
        Value::Ramp(ramp) => spline::ramp(ui, ramp).map(Value::from),
        Value::Field(field) => {
            let source = field.to_string().split(", or").next().unwrap_or_default().replace('`', "");
            let button = egui::Button::new(RichText::new(format!("From {source}")).color(theme::DIM))
                .right_text("Set…")
                .truncate();
            let response =
                ui.add_sized(size, button).on_hover_text("Read from the geometry. Click to set one value instead.");
            // What the field gives where there is nothing to read.
            let lone_point = senrin_core::Geometry::from_points(vec![Vec3::ZERO]);
            let usual = || field.evaluate(&lone_point, senrin_core::Domain::Point, Default::default()).ok();
            response.clicked().then(|| {
                usual().map_or(input.port_type.blank(), |column| senrin_core::each_column!(&column, v => v[0].into()))
            })
        }
        _ => {
            ui.add_sized(size, egui::Label::new(RichText::new("Not wired").color(theme::FAINT)));
            None
        }
    };
    let changed = number::take_color(ui).map(Value::from).or(changed);
    changed.filter(|changed| changed != value).inspect(|changed| session.set_on_selection(port, value, changed));
}

/// 0.1, not 0.10000000149.
fn exact(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn checkbox(ui: &mut Ui, mut flag: bool, label: Id) -> Option<bool> {
    ui.checkbox(&mut flag, "").labelled_by(label).changed().then_some(flag)
}

fn one_or_three(ui: &mut Ui, input: &Input, value: &Value, label: Id) -> Option<Value> {
    let (three, one) = (value.get::<Vec3>().ok(), value.get::<f32>().unwrap_or_default());
    let width = ui.available_width() - 38.0;
    let edited = ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| {
        ui.set_width(width);
        match three {
            Some(components) => vector(ui, input, components, label).map(Value::from),
            None => slider(ui, input, exact(one), label).map(|number| (number as f32).into()),
        }
    });
    let toggle = egui::Button::selectable(three.is_some(), RichText::new("xyz").small().color(theme::DIM));
    let flips = ui.add(toggle).on_hover_text("One number, or three").clicked();
    if flips { Some(three.map_or(Vec3::splat(one).into(), |components| components.x.into())) } else { edited.inner }
}

fn slider(ui: &mut Ui, input: &Input, mut number: f64, label: Id) -> Option<f64> {
    let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), theme::ROW_HEIGHT));
    ui.painter().rect_filled(rect, 4, theme::WIDGET);
    if let Some((from, to)) = input.slider.filter(|(from, to)| from < to) {
        let x_of = |number: f64| egui::lerp(rect.x_range(), ((number - from) / (to - from)).clamp(0.0, 1.0) as f32);
        let filled = Rect::from_x_y_ranges(egui::Rangef::new(x_of(0.0), x_of(number)).as_positive(), rect.y_range());
        ui.painter_at(filled).rect_filled(rect, 4, theme::SLIDER);
    }
    let widgets = &mut ui.visuals_mut().widgets;
    widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    (widgets.hovered.weak_bg_fill, widgets.active.weak_bg_fill) =
        (Color32::from_white_alpha(12), Color32::from_white_alpha(18));
    number::field(ui, input, &mut number, rect.width(), &input.unit).labelled_by(label).changed().then_some(number)
}

/// Three fields side by side, each marked with its axis's colour.
fn vector(ui: &mut Ui, input: &Input, components: Vec3, label: Id) -> Option<Vec3> {
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
    let unit = if width > 72.0 { input.unit.as_str() } else { "" };
    let mut changed = None;
    for (axis, tint) in theme::AXES.into_iter().enumerate() {
        // Shown briefly, so that it fits. An axis that is not edited keeps all its digits.
        let mut number = widgets::brief(components[axis]).parse().unwrap_or_default();
        let field = number::field(ui, input, &mut number, width, unit).labelled_by(label);
        ui.painter_at(field.rect.with_max_x(field.rect.left() + 2.0)).rect_filled(field.rect, 4, tint);
        if field.changed() {
            changed.get_or_insert(components)[axis] = number as f32;
        }
    }
    changed
}

/// A swatch that opens a picker. Light brighter than white keeps its strength when its hue is picked.
pub fn swatch(ui: &mut Ui, color: Vec3) -> Option<Vec3> {
    let strength = color.max_element().max(1.0);
    let mut rgb = (color.max(Vec3::ZERO) / strength).to_array();
    let is_changed = egui::color_picker::color_edit_button_rgb(ui, &mut rgb).changed();
    is_changed.then(|| (Vec3::from(rgb) * strength).map(|part| (part * 1000.0).round() / 1000.0))
}

fn color(ui: &mut Ui, input: &Input, color: Vec3, label: Id) -> Option<Vec3> {
    let input = if input.slider.is_some() { input.clone() } else { input.clone().slider(0.0, 1.0) };
    swatch(ui, color).or(vector(ui, &input, color, label))
}

fn choice(ui: &mut Ui, input: &Input, chosen: &str, label: Id) -> Option<Value> {
    let mut picked = None;
    let menu = egui::ComboBox::from_id_salt("choice").width(ui.available_width()).height(420.0);
    let shown = menu.selected_text(widgets::title_of(chosen)).show_ui(ui, |ui| {
        for option in &input.options {
            if ui.selectable_label(option == chosen, widgets::title_of(option)).clicked() {
                picked = Some(option.as_str().into());
            }
        }
    });
    shown.response.labelled_by(label);
    picked
}

fn typed_text(ui: &mut Ui, text: &str, id: Id, label: Id) -> Option<Value> {
    let mut text = text.to_owned();
    let field = egui::TextEdit::singleline(&mut text);
    ui.add(field.id(id).desired_width(f32::INFINITY)).labelled_by(label).changed().then(|| text.as_str().into())
}

fn file(ui: &mut Ui, session: &mut Session, port: &Port, input: &Input, path: &Path) -> Option<Value> {
    let is_empty = path.as_os_str().is_empty();
    let width = ui.available_width() - if is_empty { 0.0 } else { theme::ROW_HEIGHT + ui.spacing().item_spacing.x };
    let text = format!("🗁  {}", if is_empty { "Choose…".to_owned() } else { name_of(Some(path)) });
    let button = ui.add_sized([width, theme::ROW_HEIGHT], egui::Button::new(text).truncate());
    if button.clicked() {
        session.requests.push(Request::ChooseFile(port.clone(), input.extensions, input.is_bulky));
    }
    if is_empty {
        return None;
    }
    button.on_hover_text(path.display().to_string());
    widgets::icon_button(ui, "×", theme::DIM, "Use no file").clicked().then(|| Path::new("").into())
}
