//! `senrin nodes`: the short list, and the reference that `docs/nodes.md` holds.

use std::collections::BTreeMap;
use std::path::Path;

use senrin_core::{Family, Input, NodeType, Output, first_sentence};

use crate::document::Shelf;
use crate::port_text::{default_of, input_type, limits_of, output_type};
use crate::{Document, Graph, Library};

fn by_family(library: &Library) -> BTreeMap<Family, Vec<&NodeType>> {
    let mut families: BTreeMap<Family, Vec<&NodeType>> = BTreeMap::new();
    library.node_types().for_each(|node| families.entry(node.family).or_default().push(node));
    families
}

fn graphs<'a>(library: &Library, folder: &str, names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, Graph)> {
    names.filter_map(|name| Some((name, library.graph(&format!("{folder}{name}"))?.ok()?))).collect()
}

pub fn list(library: &Library, shelf: &Shelf) -> String {
    let row = |name: &str, help: &str| format!("  {name:<22} {}\n", first_sentence(help));
    let mut text = String::new();
    for (family, nodes) in by_family(library) {
        text += &format!("{}\n", family.title());
        text.extend(nodes.iter().map(|node| row(node.name, node.help)));
    }
    for folder in [None].into_iter().chain(shelf.folders.iter().map(|folder| Some(folder.as_path()))) {
        text += &folder.map_or("Presets\n".to_owned(), |folder| format!("Presets in {}\n", folder.display()));
        let here = shelf.visible().filter(|preset| preset.file.as_deref().and_then(Path::parent) == folder);
        let rows = here.map(|preset| match preset.load(library) {
            Ok(graph) => row(&preset.name, &graph.note),
            Err(problem) => row(&preset.name, &format!("Cannot be used: {}", problem.cause)),
        });
        text += &rows.reduce(|rows, row| rows + &row).unwrap_or_else(|| "  (none)\n".to_owned());
    }
    text += "Examples\n";
    text.extend(graphs(library, "", library.examples()).iter().map(|(name, graph)| row(name, &graph.note)));
    text + "\n`senrin describe NAME` shows the ports of any of these.\n"
}

pub fn markdown(library: &Library) -> String {
    let mut text = "# Node reference\n\nMade from the declarations by `senrin nodes --markdown > docs/nodes.md`. \
                    A port that takes a field can vary from element to element.\n\n"
        .to_owned();
    let (families, presets) = (by_family(library), graphs(library, "presets/", library.presets()));
    let links = |names: Vec<&str>| names.iter().map(|name| format!("[{name}](#{name})")).collect::<Vec<_>>().join(", ");
    for (family, nodes) in &families {
        text += &format!("- {}: {}\n", family.title(), links(nodes.iter().map(|node| node.name).collect()));
    }
    text += &format!("- Presets: {}\n", links(library.presets().collect()));
    for (family, nodes) in &families {
        text += &format!("\n## {}\n", family.title());
        for node in nodes {
            let version = if node.version == 1 { String::new() } else { format!(" Version {}.", node.version) };
            text += &entry(node.name, &format!("{}{version}", node.help), &node.inputs, &node.outputs);
        }
    }
    text += "\n## Presets\n";
    for (name, graph) in presets {
        let document = Document::new(graph, library.clone());
        text += &entry(name, &document.graph().note, document.inputs(), document.outputs());
    }
    text
}

fn entry(name: &str, help: &str, inputs: &[Input], outputs: &[Output]) -> String {
    let row =
        |cells: &[String]| cells.iter().map(|c| format!("| {} ", c.replace('|', "\\|"))).collect::<String>() + "|\n";
    let mut text = format!("\n### {name}\n\n{help}\n");
    if !inputs.is_empty() {
        text += "\n| input | type | default | limits | |\n|---|---|---|---|---|\n";
    }
    for input in inputs {
        let (default, limits) = (default_of(input).unwrap_or_default(), limits_of(input).unwrap_or_default());
        text += &row(&[format!("`{}`", input.name), input_type(input), default, limits, input.help.clone()]);
    }
    text += "\n| output | type | |\n|---|---|---|\n";
    text.extend(outputs.iter().map(|o| row(&[format!("`{}`", o.name), output_type(o), o.help.clone()])));
    text
}
