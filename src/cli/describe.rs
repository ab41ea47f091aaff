//! `senrin describe`.

use std::path::Path;

use senrin_core::{Input, Output, PortType, Value, Varies, did_you_mean};

use super::Failure;
use crate::{Document, Library, Literal, Timeline};

pub(super) fn describe(subject: &Path, library: Library) -> Result<String, Failure> {
    if let Some(name) = super::as_bare_name(subject).filter(|name| library.graph(name).is_none()) {
        let Some(node) = library.node_type(name) else {
            let known = library.node_types().map(|node| node.name).chain(library.examples()).chain(library.presets());
            return Err(Failure::Problem(format!(
                "there is no file, graph or node `{name}`{}",
                did_you_mean(name, known)
            )));
        };
        return Ok(page(name, node.help, &node.inputs, &node.outputs));
    }
    let document = Document::new(super::open(subject, &library)?, library);
    document.problems().iter().for_each(|problem| super::say("warning", problem));
    let Timeline { fps, frames: (first, last), frame } = document.graph().timeline();
    let title = format!("{} (frames {first} to {last} at {fps} fps, now at {frame})", subject.display());
    Ok(page(&title, &document.graph().note, document.inputs(), document.outputs()))
}

fn page(title: &str, help: &str, inputs: &[Input], outputs: &[Output]) -> String {
    let entry = |heading: String, help: &str| format!("  {heading}\n{}", wrapped(help, "      "));
    let input = |input: &Input| {
        let default = default_of(input).map(|default| format!(" = {default}")).unwrap_or_default();
        let facts: Vec<String> = [Some(input_type(input)), limits_of(input)].into_iter().flatten().collect();
        entry(format!("{}{default}  [{}]", input.name, facts.join(", ")), &input.help)
    };
    let output = |output: &Output| entry(format!("{}  [{}]", output.name, output_type(output)), &output.help);
    let section = |heading, body: String| if body.is_empty() { body } else { format!("\n{heading}\n{body}") };
    let inputs = section("Inputs", inputs.iter().map(input).collect());
    let outputs = section("Outputs", outputs.iter().map(output).collect());
    format!("{title}\n{}{inputs}{outputs}", wrapped(help, "  "))
}

fn wrapped(text: &str, indent: &str) -> String {
    let layout = textwrap::Options::new(100).initial_indent(indent).subsequent_indent(indent);
    if text.is_empty() { String::new() } else { textwrap::fill(text, layout) + "\n" }
}

pub(super) fn input_type(input: &Input) -> String {
    let field = if input.takes_field && input.port_type != PortType::Any { " or field" } else { "" };
    format!("{}{field}", input.port_type)
}

pub(super) fn output_type(output: &Output) -> String {
    match output.varies {
        Varies::Always => format!("{} field", output.port_type),
        Varies::WithInputs if output.port_type != PortType::Any => format!("{} or field", output.port_type),
        _ => output.port_type.to_string(),
    }
}

/// With its unit. `None` for a port that is empty until it is wired.
pub(super) fn default_of(input: &Input) -> Option<String> {
    let text = match &input.default {
        Value::Field(field) => field.to_string(),
        Value::File(path) if path.as_os_str().is_empty() => return None,
        value => Literal::from_value(value)?.to_string(),
    };
    Some(if input.unit.is_empty() { text } else { format!("{text} {}", input.unit) })
}

pub(super) fn limits_of(input: &Input) -> Option<String> {
    match (input.min, input.max) {
        _ if !input.options.is_empty() => Some(input.options.join(", ")),
        (Some(min), Some(max)) => Some(format!("{min} to {max}")),
        (Some(min), None) => Some(format!("at least {min}")),
        (None, Some(max)) => Some(format!("at most {max}")),
        (None, None) => None,
    }
}
