//! What single edits do.

use senrin::{Binding, Document, Edit, Graph, Library};

use crate::support::*;

const PAIR: &str = r#""first": (kind: "value", ports: {"value": 3}),
    "second": (kind: "math", ports: {"operation": "multiply", "a": Wire("first.value"), "b": 2}),
    "ball": (kind: "sphere")"#;

fn bind(node: &str, port: &str, binding: Binding) -> Edit {
    Edit::Bind { node: node.into(), port: port.into(), binding: Some(binding) }
}

#[test]
fn changing_one_value_changes_one_line() {
    for (name, value, line) in [("gain", "2.5", "default: 2.5,"), ("line.end", "0,0.1,-4", r#""end": (0, 0.1, -4),"#)] {
        let mut document = open(in_repository("tests/fixtures/format_1.ron"));
        let before = document.graph().to_string();
        document.set(name, value).unwrap();
        let after = document.graph().to_string();
        let changed: Vec<_> = before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
        assert_eq!((changed.len(), before.lines().count()), (1, after.lines().count()));
        assert_says(changed[0].1, &[line]);
    }
}

#[test]
fn a_default_is_not_stored() {
    let mut document = document(PAIR);
    document.set("first.value", "0").unwrap();
    assert_eq!(document.graph().node("first").unwrap().binding("value"), None);
}

#[test]
fn unsound_edits_are_refused() {
    let mut document = document(PAIR);
    for (edit, cause) in [
        (bind("first", "value", Binding::wire("second", "value")), "cycle"),
        (bind("first", "value", Binding::wire("first", "value")), "cycle"),
        (bind("first", "value", Binding::wire("ball", "geometry")), "gives geometry"),
        (bind("ball", "radious", Binding::wire("first", "value")), "did you mean `radius`"),
        (Edit::RenameNode { from: "first".into(), to: "ball".into() }, "another node has this name"),
        (Edit::RenameNode { from: "first".into(), to: "a.b".into() }, "cannot contain '.'"),
    ] {
        assert_says(document.apply([edit]).unwrap_err(), &[cause]);
    }
    assert!(!document.undo());
}

#[test]
fn wires_follow_a_rename_and_go_with_a_removal() {
    let mut document = document(PAIR);
    document.apply([Edit::RenameNode { from: "first".into(), to: "三".into() }]).unwrap();
    assert_eq!(get::<f32>(&document, "second.value", 1.0), 6.0);
    document.apply([Edit::RemoveNodes(vec!["三".into()])]).unwrap();
    assert_eq!(get::<f32>(&sound(document), "second.value", 1.0), 0.0);
}

#[test]
fn a_drag_is_one_step_of_undo() {
    let mut document = document(PAIR);
    let move_to = |x| [Edit::MoveNode { node: "ball".into(), position: [x, 0.0] }];
    document.apply(move_to(1.0)).unwrap();
    document.amend(move_to(2.0)).unwrap();
    assert!(document.undo() && !document.undo() && document.redo());
    assert_eq!(document.graph().node("ball").unwrap().position, Some([2.0, 0.0]));
}

#[test]
fn ports_keep_the_value_of_a_removed_input() {
    let text = r#"(format: 1,
        inputs: {"how": (type: "choice", options: ["subtract"]), "zero": (type: "number"),
                 "x": (type: "number", default: 5)},
        nodes: {"line": (kind: "line", ports: {"end": Input("zero")}),
                "m": (kind: "math", ports: {"operation": Input("how"), "a": 7, "b": Input("x")})})"#;
    let mut document = Document::new(Graph::parse(text).unwrap(), Library::standard());
    let line = evaluate(&document, "line.geometry", 1.0);
    document.apply(["how", "zero", "x"].map(|name| Edit::RemoveInput(name.into()))).unwrap();
    assert_eq!(get::<f32>(&document, "m.value", 1.0), 2.0);
    assert_eq!(evaluate(&document, "line.geometry", 1.0), line);
}

#[test]
fn a_wire_can_be_set_from_text() {
    let mut document = document(r#""two": (kind: "value", ports: {"value": 2}), "it": (kind: "value")"#);
    document.set("it.value", r#"Wire("two.value")"#).unwrap();
    assert_eq!(get::<f32>(&document, "it.value", 1.0), 2.0);
}

#[test]
fn a_setting_takes_units_arithmetic_and_hexadecimal_colours() {
    let mut document = document(r#""lamp": (kind: "point_light"), "eye": (kind: "camera")"#);
    for (name, typed, held) in [
        ("lamp.radius", "7mm", "0.007"),
        ("lamp.radius", "2 ft", "0.6096"),
        ("lamp.position", "1km, max(1, 2), 3in", "(1000, 2, 0.0762)"),
        ("lamp.color", "#f80", "(1, 0.2462, 0)"),
        ("lamp.intensity", "50%", "0.5"),
        ("eye.focal_length", "3.5cm", "35"),
        ("eye.width", "1920/2", "960"),
    ] {
        document.set(name, typed).unwrap();
        let (node, port) = name.split_once('.').unwrap();
        assert_eq!(document.graph().node(node).unwrap().binding(port).unwrap().to_string(), held);
    }
    for (name, typed, cause) in [
        ("lamp.radius", "7s", "cannot be turned into m"),
        ("lamp.intensity", "7mm", "has no unit"),
        ("lamp.color", "#ff88", "3 or 6"),
        ("lamp.radius", "2*time", "has no value here"),
    ] {
        assert_says(document.set(name, typed).unwrap_err(), &[cause]);
    }
}
