//! The buttons at the end of a port's row: its key, its link to an input of the graph, and its menu.

use eframe::egui::{self, Color32, Stroke, Ui, vec2};
use senrin_core::{Input, PortType, Value};

use crate::Binding;
use crate::editor::session::Session;
use crate::editor::session::ports::{Port, bind};
use crate::editor::{theme, widgets};

/// What keys give at the current frame, without the digits that would only fill the field.
pub fn shown_value(session: &Session, port: &Port) -> Option<Value> {
    let track = session.channel(&session.holder(port))?.track;
    match track.at(session.frame.into()) {
        Value::Float(between) if !track.values.contains(&between.into()) => {
            widgets::brief(between).parse::<f32>().ok().map(Value::from)
        }
        value => Some(value),
    }
}

fn can_be_keyed(input: &Input, value: &Value) -> bool {
    (value.port_type().is_numeric() && !matches!(value, Value::Field(_))) || input.port_type == PortType::Choice
}

pub fn key(ui: &mut Ui, session: &mut Session, port: &Port, input: &Input, value: Option<&Value>) {
    let Some(value) = value.filter(|value| can_be_keyed(input, value)) else {
        ui.allocate_space(egui::Vec2::splat(theme::ROW_HEIGHT));
        return;
    };
    let (color, is_on_key) =
        (if session.keys_of(port).is_some() { theme::ACCENT } else { theme::FAINT }, session.is_on_key(port));
    let button =
        widgets::icon_button(ui, "", color, &format!("{} {}", if is_on_key { "Unkey" } else { "Key" }, input.name));
    let fill = if is_on_key { color } else { Color32::TRANSPARENT };
    ui.painter().add(widgets::diamond(button.rect.center(), 5.0, fill, Stroke::new(1.2, color)));
    if button.clicked() {
        session.is_playing = false;
        session.toggle_key(port, value);
    }
}

fn can_be_exposed(binding: Option<&Binding>) -> bool {
    matches!(binding, None | Some(Binding::Value(_) | Binding::Keys(_)))
}

fn exposing(session: &Session) -> &'static str {
    if session.scope().outer_node().is_some() { "Expose as group input" } else { "Expose as graph input" }
}

pub fn link(
    ui: &mut Ui,
    session: &mut Session,
    node: &str,
    input: &Input,
    binding: Option<&Binding>,
    value: Option<&Value>,
) {
    let (tip, color) = match binding {
        Some(Binding::Input(name)) => (format!("Set by the input “{name}”"), theme::VIEWED),
        _ if can_be_exposed(binding) => {
            (format!("Expose {} as an input", input.name), theme::FAINT.gamma_multiply(0.7))
        }
        _ => return ui.add_space(theme::ROW_HEIGHT),
    };
    let button = widgets::icon_button(ui, "", color, &tip);
    for side in [-3.0, 3.0] {
        let link = egui::Rect::from_center_size(button.rect.center() + vec2(side, 0.0), vec2(9.0, 6.0));
        ui.painter().rect_stroke(link, 3, (1.0, color), egui::StrokeKind::Middle);
    }
    if !can_be_exposed(binding) {
        egui::Popup::menu(&button).show(|ui| menu(ui, session, node, input, binding, value));
    } else if button.clicked() {
        session.expose(node, input, value);
    }
}

pub fn menu(
    ui: &mut Ui,
    session: &mut Session,
    node: &str,
    input: &Input,
    binding: Option<&Binding>,
    value: Option<&Value>,
) {
    let mut entry = |is_enabled, text| ui.add_enabled(is_enabled, egui::Button::new(text)).clicked();
    let is_wired = matches!(binding, Some(Binding::Wire { .. }));
    if entry(binding.is_some(), if is_wired { "Disconnect" } else { "Reset to default" }) {
        let has_it = |node: &&String| session.binding(node, &input.name).is_some();
        let edits = Vec::from_iter(
            session.with_selection(node).iter().filter(has_it).map(|node| bind(node, &input.name, None)),
        );
        session.edit(edits);
    }
    let is_linked = matches!(binding, Some(Binding::Input(_)));
    let freeze = if is_linked { "Unlink from the graph's input" } else { "Remove all keys" };
    if entry(is_linked || matches!(binding, Some(Binding::Keys(_))), freeze) {
        let keys = session.keys_of(&Port::of(node, &input.name)).filter(|_| is_linked);
        let held = keys.map(|keys| Binding::Keys(keys.into())).or_else(|| session.literal(value?).map(Binding::Value));
        let outside = session.outer_binding(node, &input.name);
        let outside = outside.filter(|given| matches!(given, Binding::Value(_) | Binding::Keys(_))).cloned();
        session.edit([bind(node, &input.name, outside.or(held))]);
    }
    if entry(can_be_exposed(binding), exposing(session)) {
        session.expose(node, input, value);
    }
    let resolved = session.snapshot();
    let mut fitting = resolved.inputs.iter().filter(|own| input.port_type.accepts(own.port_type)).peekable();
    ui.add_enabled_ui(fitting.peek().is_some(), |ui| {
        ui.menu_button("Link to an input", |ui| {
            for own in fitting.filter(|own| ui.button(&own.name).clicked()) {
                session.edit([bind(node, &input.name, Some(Binding::Input(own.name.clone())))]);
            }
        });
    });
}
