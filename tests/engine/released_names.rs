//! Saved graphs and scripts name nodes, ports and options, so all of these stay. Defaults may change with a migration,
//! which `tests/released` checks.

use std::collections::BTreeSet;

use senrin::node::{Input, Output};
use senrin::{Document, Library};

/// A line for each fact. Lines may be added to it, and never taken away.
const RELEASED: &str = include_str!("../fixtures/released_names.txt");

fn facts(name: &str, inputs: &[Input], outputs: &[Output]) -> Vec<String> {
    let mut facts = Vec::from_iter(outputs.iter().map(|own| format!("{name} gives {}: {}", own.name, own.port_type)));
    for input in inputs {
        facts.push(format!("{name} takes {}: {}", input.name, input.port_type));
        facts.extend(input.options.iter().map(|option| format!("{name} takes {} as {option}", input.name)));
    }
    facts
}

#[test]
fn every_released_name_is_still_there_and_every_name_is_listed() {
    let library = Library::standard();
    let nodes = library.node_types().flat_map(|node| facts(node.name, &node.inputs, &node.outputs));
    let graphs = library.presets().map(|name| format!("presets/{name}")).chain(library.examples().map(String::from));
    let graphs = graphs.flat_map(|name| {
        let document = Document::new(library.graph(&name).unwrap().unwrap(), library.clone());
        facts(&name, document.inputs(), document.outputs())
    });
    let (now, released) = (BTreeSet::from_iter(nodes.chain(graphs)), RELEASED.lines().map(String::from).collect());
    let lines =
        |these: &BTreeSet<String>, not: &BTreeSet<String>| Vec::from_iter(these.difference(not).cloned()).join("\n");
    assert!(now.is_superset(&released), "these were released, and must stay:\n{}", lines(&released, &now));
    assert!(now.is_subset(&released), "add these to released_names.txt:\n{}\n", lines(&now, &released));
}
