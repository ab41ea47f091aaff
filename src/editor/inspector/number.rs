//! The field that a number is dragged or typed in.

use eframe::egui::{self, Id, Response, Ui};
use senrin_core::{Color, Input, PortType};

use crate::document::typed;
use crate::editor::{theme, typing};

const TYPED_COLOR: &str = "typed color";

/// A whole colour that was typed into one of its fields. Call after them.
pub fn take_color(ui: &Ui) -> Option<Color> {
    ui.data_mut(|data| data.remove_temp::<Option<Color>>(Id::new(TYPED_COLOR))).flatten()
}

fn read(ctx: &egui::Context, text: &str, input: &Input) -> Option<f64> {
    if input.port_type != PortType::Color || !text.trim().starts_with('#') {
        return typing::read(ctx, text, input);
    }
    let color = typed::color(text).inspect_err(|error| typing::complain(ctx, text, error)).ok();
    ctx.data_mut(|data| data.insert_temp(Id::new(TYPED_COLOR), color));
    None
}

/// Drags past the slider's range, and stops only at the hard limits.
pub fn field(ui: &mut Ui, input: &Input, number: &mut f64, width: f32, unit: &str) -> Response {
    let (is_whole, has_auto) = (input.port_type == PortType::Int, typed::is_automatic_at_zero(input));
    let widest = if is_whole { f64::from(i32::MAX) } else { f64::from(f32::MAX) };
    let span = input.slider.map_or(number.abs().max(2.0), |(from, to)| to - from);
    let suffix = match unit {
        _ if has_auto && *number == 0.0 => String::new(),
        "" | "°" => unit.to_owned(),
        _ => format!(" {}", unit.trim_start_matches('1')),
    };
    let ctx = ui.ctx().clone();
    let field = egui::DragValue::new(number)
        .range(input.min.unwrap_or(-widest)..=input.max.unwrap_or(widest))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(span / f64::from(width.max(200.0)))
        .custom_formatter(|number, _| match number {
            0.0 if has_auto => "Auto".to_owned(),
            _ if is_whole => format!("{number:.0}"),
            _ => (number as f32).to_string(),
        })
        .custom_parser(move |text| read(&ctx, text, input))
        .suffix(suffix);
    ui.spacing_mut().button_padding.x = 2.0;
    let response = ui.add_sized([width, theme::ROW_HEIGHT], if is_whole { field.fixed_decimals(0) } else { field });
    if is_whole {
        *number = number.round();
    }
    response
}
