//! Holds each later Senrin to what its releases promised. A folder beside `src` holds what each release made.

use senrin::node::Input;
use senrin::{Binding, Document, Graph, Library, Literal};

/// A line for each port of each built-in node and graph: the value that it has in a file of `format` that leaves it alone.
pub fn defaults_in_format(format: u32) -> Vec<String> {
    let library = Library::standard();
    let mut lines = Vec::new();
    for node in library.node_types() {
        lines.extend(defaults_of("kind", node.name, &node.inputs, format));
    }
    let presets = library.presets().map(|name| (name, format!("presets/{name}")));
    // As a node, a name that both have is the preset.
    let examples = library.examples().filter(|name| !library.presets().any(|preset| preset == *name));
    for (name, full_name) in presets.chain(examples.map(|name| (name, name.to_owned()))) {
        let graph = library.graph(&full_name).expect("it is listed").expect("it is sound");
        lines.extend(defaults_of("preset", name, Document::new(graph, library.clone()).inputs(), format));
    }
    lines
}

fn defaults_of(field: &str, name: &str, inputs: &[Input], format: u32) -> Vec<String> {
    let text = format!(r#"(format: {format}, nodes: {{"it": ({field}: "{name}")}})"#);
    let document = Document::new(Graph::parse(&text).expect("it is sound"), Library::standard());
    let node = document.graph().node("it").expect("it is written above");
    let line = |input: &Input| {
        let usual = Literal::from_value(&input.default).map(Binding::Value);
        let value = node.binding(&input.name).cloned().or(usual)?;
        Some(format!("{field} {name}.{} = {value}", input.name))
    };
    inputs.iter().filter_map(line).collect()
}
