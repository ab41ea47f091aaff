//! `senrin describe`.

use std::path::Path;

use senrin_core::{Input, Output};

use super::Failure;
use crate::port_text::{default_of, input_type, limits_of, output_type};
use crate::{Document, Edit, Graph, Library, Timeline, Zone, ZoneKind};

pub(super) fn describe(subject: &Path, library: Library) -> Result<String, Failure> {
    if let Some(name) = super::as_bare_name(subject).filter(|name| super::by_name(name, &library).is_none()) {
        if let Some(kind) = ZoneKind::ALL.into_iter().find(|kind| kind.name() == name) {
            return zone_page(kind, library);
        }
        let Some(node) = library.node_type(name) else {
            let known = library.node_types().map(|node| node.name.to_owned()).chain(super::graph_names(&library));
            return Err(Failure::Problem(format!(
                "there is no file, graph or node `{name}`{}",
                crate::synonyms::hint(name, known)
            )));
        };
        return Ok(page(name, node.help, &node.inputs, &node.outputs));
    }
    let namesake = super::as_bare_name(subject).and_then(|name| library.node_type(name));
    let namesake =
        namesake.map(|node| page(&format!("\nThe node {}", node.name), node.help, &node.inputs, &node.outputs));
    let document = Document::new(library.open(subject)?, library);
    document.problems().iter().for_each(|problem| super::say("warning", problem));
    let Timeline { fps, frames: (first, last), frame } = document.graph().timeline();
    let title = format!("{} (frames {first} to {last} at {fps} fps, now at {frame})", subject.display());
    let page = page(&title, &document.graph().note, document.inputs(), document.outputs());
    let page = match document.graph().version() {
        1 => page,
        version => format!(
            "{page}\nThis is version {version}. A node that uses it has these defaults with `version: {version}`.\n"
        ),
    };
    Ok(page + &namesake.unwrap_or_default())
}

fn zone_page(kind: ZoneKind, library: Library) -> Result<String, Failure> {
    let mut document = Document::new(Graph::default(), library);
    document.apply([Edit::SetZone(Some(Zone::new(kind)))])?;
    Ok(page(&format!("A group with `zone: \"{}\"`", kind.name()), kind.help(), document.inputs(), &[]))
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
