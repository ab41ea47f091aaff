//! A better default reaches new graphs, and a saved one stays as it was approved.

use std::fs;

use senrin::node::random::Random;
use senrin::node::{Family, Input, Migration, NodeType, Output, PortType};
use senrin::{Binding, Document, Edit, Graph, Library, Literal, Node, NodeKind};

use crate::command_line::Folder;
use crate::support::*;

/// A node as three releases had it: `size` went from 1 to 2 to 3, and the last added `bonus`.
fn library(release: u32) -> Library {
    let compute =
        |ctx: &senrin::node::Context<'_>| Ok(vec![(ctx.get::<f32>("size")? + ctx.get::<f32>("bonus")?).into()]);
    let node = NodeType::new("flake", Family::Math, "", compute)
        .input(Input::float("size", release as f32, ""))
        .input(Input::float("bonus", if release == 3 { 100.0 } else { 0.0 }, ""))
        .output(Output::new("value", PortType::Float, ""));
    let migrations =
        [Migration::new(2).old_value("size", 1.0), Migration::new(3).old_value("size", 2.0).old_value("bonus", 0.0)];
    let node = migrations.into_iter().take(release as usize - 1).fold(node, NodeType::migration);
    Library::standard().with(node).with_preset_folder(in_repository("tests/fixtures"))
}

fn opened(text: &str, release: u32) -> Document {
    sound(Document::new(Graph::parse(text).unwrap(), library(release)))
}

fn with_new(mut document: Document, name: &str, kind: NodeKind) -> Document {
    document.apply([Edit::AddNodes(vec![Node::new(name, kind)])]).unwrap();
    document
}

fn value(document: &Document, node: &str) -> f32 {
    get(document, &format!("{node}.value"), 1.0)
}

#[test]
fn a_node_gives_what_it_gave_in_the_release_that_made_it_however_often_it_is_saved() {
    let mut random = Random::new("upgrades", 0);
    for format in [1, 2].repeat(20) {
        let (mut text, mut expected) = (format!("(format: {format})"), Vec::new());
        for release in [1, 1, 2, 2, 3, 3].into_iter().filter(|_| random.unit() < 0.6) {
            let name = format!("n{}", expected.len());
            let document = with_new(opened(&text, release), &name, NodeKind::Node("flake".into()));
            expected.push((name, [1.0, 2.0, 103.0][release as usize - 1]));
            text = document.graph().to_string();
        }
        let document = opened(&text, 3);
        expected.iter().for_each(|(name, wanted)| assert_eq!(value(&document, name), *wanted, "{text}"));
    }
}

#[test]
fn a_value_that_was_set_stays_and_a_reset_port_takes_todays_default() {
    let mut document = opened(&graph_text(r#""a": (kind: "flake", ports: {"size": 7})"#), 3);
    assert_eq!(value(&document, "a"), 7.0);
    document.apply([Edit::Bind { node: "a".into(), port: "bonus".into(), binding: None }]).unwrap();
    assert_eq!([&document, &opened(&document.graph().to_string(), 3)].map(|own| value(own, "a")), [107.0; 2]);
    assert!(document.undo() && !document.undo(), "the migration is no step of undo");
    assert_eq!(value(&document, "a"), 7.0);
}

#[test]
fn nodes_in_groups_and_in_other_files_are_migrated_and_no_file_is_rewritten() {
    let folder = tempfile::tempdir().unwrap();
    let inside = r#"outputs: {"value": (from: Wire("a.value"))}, nodes: {"a": (kind: "flake")}"#;
    let texts = [
        ("part.ron", format!("(format: 1, {inside})")),
        ("shot.ron", graph_text(&format!(r#""grouped": (group: ({inside})), "used": (graph: "part.ron")"#))),
    ];
    let files = texts.each_ref().map(|(name, text)| write(&folder, name, text));
    let mut document = sound(Document::new(Graph::load(&files[1]).unwrap(), library(3)));
    assert_eq!(["grouped", "used"].map(|node| value(&document, node)), [1.0; 2]);
    assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), texts.map(|(_, text)| text));

    document.embed("used").unwrap();
    let again = opened(&document.graph().to_string(), 3);
    assert_eq!(["grouped", "used"].map(|node| value(&again, node)), [1.0; 2]);
}

#[test]
fn a_newer_node_is_refused_and_saved_as_it_was() {
    let text = with_new(opened("(format: 2)", 3), "a", NodeKind::Node("flake".into())).graph().to_string();
    let document = Document::new(Graph::parse(&text).unwrap(), library(2));
    assert_says(&document.problems()[0], &["version 3 of `flake`", "newer Senrin"]);
    assert_eq!(document.graph().to_string(), text);

    let preset =
        Document::new(Graph::parse(&graph_text(r#""a": (preset: "peony", version: 99)"#)).unwrap(), library(1));
    assert_says(&preset.problems()[0], &["version 99 of `peony`", "may look different"]);
    let own = Graph::parse(&graph_text(r#""a": (preset: "format_2", version: 4)"#)).unwrap();
    assert_says(&Document::new(own, library(1)).problems()[0], &["format_2.ron has version 3"]);
}

#[test]
fn a_preset_of_format_2_opens_whole_and_gives_each_old_node_its_values() {
    let file = in_repository("tests/fixtures/format_2.ron");
    assert_eq!(Graph::load(&file).unwrap().to_string(), fs::read_to_string(&file).unwrap());
    for (format, version, wanted) in [(1, "", 1.0), (2, "", 2.0), (2, "version: 1", 1.0), (1, "version: 3", 103.0)] {
        let old = opened(&format!(r#"(format: {format}, nodes: {{"old": (preset: "format_2", {version})}})"#), 1);
        let document = with_new(old, "new", NodeKind::Preset("format_2".into()));
        let mut again = opened(&document.graph().to_string(), 1);
        assert_eq!(["old", "new"].map(|node| value(&again, node)), [wanted, 103.0]);
        again.embed("old").unwrap();
        assert_eq!(value(&opened(&again.graph().to_string(), 1), "old"), wanted);
    }
}

#[test]
fn a_pack_keeps_an_old_presets_look() {
    let folder = Folder::new();
    let old = opened(&graph_text(r#""old": (preset: "format_2")"#), 1);
    let packed = old.pack(&folder.0.path().join("pack"), "shot").unwrap();
    assert_eq!(value(&sound(open(packed)), "old"), 1.0);
}

#[test]
fn migrations_follow_their_inputs_and_their_mistakes_are_named() {
    let mut preset = sound(open(in_repository("tests/fixtures/format_2.ron")));
    preset
        .apply([Edit::RenameInput { from: "gain".into(), to: "level".into() }, Edit::RemoveInput("offset".into())])
        .unwrap();
    assert_says(preset.graph(), &[r#"(version: 3, old_values: {"level": 2}),"#]);
    assert_eq!(preset.graph().node("sum").unwrap().binding("b"), Some(&Binding::Value(Literal::Number(100.0))));

    for (format, migration, cause) in [
        (1, "(version: 2)", "needs `format: 2`"),
        (2, "(version: 3), (version: 2)", "must rise"),
        (2, "(version: 2, format: 1)", "2 or more"),
        (2, r#"(version: 2, old_values: {"gian": 1})"#, "did you mean `gain`"),
        (2, r#"(version: 2, old_values: {"mesh": File("a.obj")})"#, "cannot name a file"),
    ] {
        let inputs = r#"{"gain": (type: "number"), "mesh": (type: "file")}"#;
        let text = format!("(format: {format}, migrations: [{migration}], inputs: {inputs})");
        assert_says(Graph::parse(&text).unwrap_err(), &["the migration to version", cause]);
    }
}

#[test]
fn a_preset_shows_its_version_and_an_old_value_that_its_input_refuses() {
    let folder = Folder::new();
    let text = fs::read_to_string(in_repository("tests/fixtures/format_2.ron")).unwrap();
    write(&folder.0, "p.ron", text.replace("default: 3,", "default: 3, min: 2,"));
    assert_says(folder.run(0, "describe p.ron").0, &["`version: 3`"]);
    assert_says(folder.run(1, "check p.ron").1, &["input `gain`", "migration to version 2", "below the minimum"]);
}

#[test]
fn every_built_in_migration_says_its_format() {
    for node in Library::standard().node_types() {
        assert!(node.migrations.iter().all(|own| own.format.is_some_and(|format| format > 1)), "{}", node.name);
    }
}

#[test]
fn the_fixture_of_filing_renames_and_handles_opens_whole() {
    let file = in_repository("tests/fixtures/format_2_filed.ron");
    let saved = sound(open(&file)).graph().to_string();
    assert_eq!(saved, std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n"));
    // Half way, a Bézier curve has three quarters of its handles' height.
    assert!((get::<f32>(&open(&file), "value", 7.0) - 3.0).abs() < 1e-4);
    let older = document(&format!(
        r#""it": (graph: {file:?}, ports: {{"size": 5}}), "read": {}"#,
        formula("a", r#""a": Wire("it.out")"#)
    ));
    assert_eq!(get::<f32>(&older, "read.value", 1.0), 5.0);
}
