//! Where presets are found, and what an instance keeps.

use std::fs;

use senrin::node::Geometry;
use senrin::{Binding, Document, Graph, Library, Literal};

use crate::support::*;

/// Gives `a + b`.
fn sum(a: i32, b_name: &str, b: i32) -> String {
    format!(
        r#"(format: 1, inputs: {{"a": (type: "number", default: {a}), "{b_name}": (type: "number", default: {b})}},
        outputs: {{"sum": (from: Wire("add.value"))}},
        nodes: {{"add": (kind: "math", ports: {{"a": Input("a"), "b": Input("{b_name}")}})}})"#
    )
}

const INSTANCE: &str = r#""it": (preset: "sum", ports: {"b": 2})"#;

#[test]
fn the_nearest_preset_wins_however_its_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let shot = write(&folder, "shot/a.ron", graph_text(r#""it": (preset: "peony", ports: {"b": 2})"#));
    let library = Library::standard().with_user_folder(folder.path().join("user"));
    let library = library.with_preset_folder(folder.path().join("studio"));
    for (file, a) in [("user/peony.ron", 10), ("studio/peony.RON", 20), ("shot/presets/peony.ron", 30)] {
        write(&folder, file, format!("\u{feff}{}", sum(a, "b", 0).replace('\n', "\r\n")));
        let document = sound(Document::new(Graph::load(&shot).unwrap(), library.clone()));
        assert_eq!(get::<f32>(&document, "it.sum", 1.0), a as f32 + 2.0);
    }
}

#[test]
fn an_instance_keeps_its_overrides_and_follows_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "presets/sum.ron", sum(10, "b", 2));
    let shot = write(&folder, "a.ron", graph_text(r#""it": (preset: "sum")"#));
    let mut document = open(&shot);
    // An override that equals today's default is an override still.
    document.set("it.b", "2").unwrap();
    document.graph().save(&shot).unwrap();
    write(&folder, "presets/sum.ron", sum(50, "b", 7));
    assert_eq!(get::<f32>(&sound(open(&shot)), "it.sum", 1.0), 52.0);

    open(&shot).graph().save(folder.path().join("elsewhere/b.ron")).unwrap();
    assert_eq!(get::<f32>(&sound(open(folder.path().join("elsewhere/b.ron"))), "it.sum", 1.0), 52.0);
}

#[test]
fn a_port_that_has_gone_is_reported_and_its_value_kept() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "presets/sum.ron", sum(10, "c", 5));
    let shot = write(&folder, "a.ron", graph_text(INSTANCE));
    let document = open(&shot);
    assert_says(&document.problems()[0], &["a.ron:1", "node `it`", "`b`", "kept"]);
    assert_eq!(get::<f32>(&document, "it.sum", 1.0), 15.0);
    document.graph().save(&shot).unwrap();
    write(&folder, "presets/sum.ron", sum(10, "b", 5));
    assert_eq!(get::<f32>(&sound(open(&shot)), "it.sum", 1.0), 12.0);
}

#[test]
fn a_missing_preset_saves_back_unharmed() {
    let folder = tempfile::tempdir().unwrap();
    let preset = write(&folder, "presets/sum.ron", sum(10, "b", 5));
    let shot = write(
        &folder,
        "a.ron",
        graph_text(&format!(r#"{INSTANCE}, "after": (kind: "value", ports: {{"value": Wire("it.sum")}})"#)),
    );
    let whole = sound(open(&shot)).graph().to_string();
    fs::remove_file(preset).unwrap();
    let document = open(&shot);
    assert_says(evaluate(&document, "after.value", 1.0).unwrap_err(), &["unknown preset `sum`"]);
    document.graph().save(&shot).unwrap();
    assert_eq!(fs::read_to_string(shot).unwrap(), whole);
}

#[test]
fn an_embedded_instance_keeps_its_overrides_and_its_files_and_no_longer_changes() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "presets/sum.ron", sum(10, "b", 5));
    write(&folder, "presets/parts/t.obj", triangle(3));
    let outer = r#"(format: 1, inputs: {"b": (type: "number")},
        outputs: {"sum": (from: Wire("inner.sum")), "mesh": (from: Wire("mesh.geometry"))},
        nodes: {"inner": (preset: "sum", ports: {"b": Input("b")}), "mesh": (kind: "read_mesh", ports: {"file": File("parts/t.obj")})})"#;
    let outer = write(&folder, "presets/outer.ron", outer);
    let shot = write(&folder, "a.ron", graph_text(r#""it": (preset: "outer", ports: {"b": 2})"#));
    let mut document = open(&shot);
    document.embed("it").unwrap();
    document.graph().save(&shot).unwrap();
    write(&folder, "presets/sum.ron", sum(99, "b", 99));
    fs::remove_file(outer).unwrap();

    let document = sound(open(&shot));
    assert_eq!(document.graph().node("it").unwrap().binding("b"), Some(&Binding::Value(Literal::Number(2.0))));
    assert_eq!(get::<f32>(&document, "it.sum", 1.0), 12.0);
    assert_eq!(get::<Geometry>(&document, "it.mesh", 1.0).triangles().len(), 1);
}

#[test]
fn a_preset_may_build_on_the_one_that_it_hides_but_not_on_itself() {
    let folder = tempfile::tempdir().unwrap();
    let wrapping = |name: &str| {
        format!(
            r#"(format: 1, outputs: {{"stars": (from: Wire("old.stars"))}}, nodes: {{"old": (preset: "{name}", ports: {{"stars": 3}})}})"#
        )
    };
    for name in ["peony", "snake"] {
        write(&folder, &format!("presets/{name}.ron"), wrapping(name));
    }
    let using = |name: &str| open(write(&folder, "a.ron", graph_text(&format!(r#""it": (preset: "{name}")"#))));
    assert_eq!(get::<Geometry>(&sound(using("peony")), "it.stars", 130.0).positions().len(), 3);
    assert_says(&using("snake").problems()[0], &["includes itself"]);
}
