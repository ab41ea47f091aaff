//! A port's declaration in words, for help of every kind.

use senrin_core::{Input, Output, PortType, Value, Varies};

use crate::Literal;

pub fn input_type(input: &Input) -> String {
    let field = if input.takes_field && input.port_type != PortType::Any { " or field" } else { "" };
    let many = if input.takes_many { ", any number" } else { "" };
    format!("{}{field}{many}", input.port_type)
}

pub fn output_type(output: &Output) -> String {
    match output.varies {
        Varies::Always => format!("{} field", output.port_type),
        Varies::WithInputs if output.port_type != PortType::Any => format!("{} or field", output.port_type),
        _ => output.port_type.to_string(),
    }
}

/// With its unit. `None` for a port that is empty until it is wired.
pub fn default_of(input: &Input) -> Option<String> {
    let text = match &input.default {
        Value::Field(field) => field.to_string(),
        Value::File(path) if path.as_os_str().is_empty() => return None,
        value => Literal::from_value(value)?.to_string(),
    };
    // "2 1/s" would read as a fraction.
    let unit = input.unit.strip_prefix("1/").map_or(input.unit.clone(), |per| format!("/{per}"));
    Some(if unit.is_empty() { text } else { format!("{text} {unit}") })
}

pub fn limits_of(input: &Input) -> Option<String> {
    match (input.min, input.max) {
        _ if !input.options.is_empty() => Some(input.options.join(", ")),
        (Some(min), Some(max)) => Some(format!("{min} to {max}")),
        (Some(min), None) => Some(format!("at least {min}")),
        (None, Some(max)) => Some(format!("at most {max}")),
        (None, None) => None,
    }
}
