//! Graphs used as nodes.

use senrin::node::Image;

use crate::support::*;

const SCALE: &str = r#"(format: 1,
    inputs: {"x": (type: "number", default: 1), "times": (type: "integer", default: 2, min: 0, max: 10)},
    outputs: {"y": (from: Wire("product.value")), "times": (from: Input("times"))},
    nodes: {"product": (kind: "math", ports: {"operation": "multiply", "a": Input("x"), "b": Input("times")})},
)"#;

#[test]
fn a_graph_file_is_a_node_with_overrides() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "parts/scale.ron", SCALE);
    let nodes = r#"
        "plain": (graph: "parts/scale.ron"),
        "keyed": (graph: "parts/scale.ron", ports: {"x": Wire("plain.y"), "times": Keys([(1, 1), (9, 9)])}),
        "skipped": (graph: "parts/scale.ron", bypassed: true, ports: {"x": 7})"#;
    let path = write(&folder, "outer.ron", graph_text(nodes));
    let (mut document, recorder) = (sound(open(&path)), Recorder::default());
    assert_eq!(recorder.get::<f32>(&document, "keyed.y", 5.0), 10.0);
    assert!(recorder.computed().ends_with(&["keyed/product".into(), "plain/product".into()]));
    assert_eq!(recorder.get::<f32>(&document, "skipped.y", 1.0), 7.0);

    document.set("plain.x", "4").unwrap();
    assert_eq!(recorder.get::<f32>(&document, "keyed.y", 5.0), 40.0);
    assert_says(document.set("plain.times", "11").unwrap_err(), &["`plain`", "`times`", "maximum of 10"]);

    // It is used by reference.
    write(&folder, "parts/scale.ron", SCALE.replace("multiply", "add"));
    assert_eq!(recorder.get::<f32>(&open(&path), "keyed.y", 5.0), 8.0);
}

#[test]
fn a_graphs_input_keeps_its_type_and_limits_when_wired() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "scale.ron", SCALE);
    let nodes = r#""clock": (kind: "time"), "part": (graph: "scale.ron", ports: {"times": Wire("clock.frame")})"#;
    let document = sound(open(write(&folder, "outer.ron", graph_text(nodes))));
    assert_eq!(get::<f32>(&document, "part.y", 3.25), 3.0);
    assert_eq!(get::<i32>(&document, "part.times", 3.25), 3);
    let problem = evaluate(&document, "part.y", 11.0).unwrap_err();
    assert_says(problem, &["outer.ron:1: node `part`: port `times`: 11 is above the maximum of 10"]);
}

#[test]
fn a_preset_is_a_node_with_overrides() {
    let document = document(
        r#""ring": (kind: "circle"),
           "photo": (preset: "photograph", ports: {"trails": Wire("ring.geometry"), "width": 24, "height": 16})"#,
    );
    let image: Image = get(&document, "photo.image", 1.0);
    assert_eq!((image.width(), image.height()), (24, 16));
}

#[test]
fn an_error_inside_names_the_inner_file_and_both_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let inner = r#"(format: 1, outputs: {"y": (from: Wire("sum.value"))},
        nodes: {"sum": (kind: "expression", ports: {"formula": "1 +"})})"#;
    write(&folder, "inner.ron", inner);
    let document = open(write(&folder, "outer.ron", graph_text(r#""part": (graph: "inner.ron")"#)));
    assert_says(evaluate(&document, "part.y", 1.0).unwrap_err(), &["inner.ron:2", "`part/sum`"]);
}

#[test]
fn a_programs_own_node_takes_the_place_of_a_built_in_one() {
    use senrin::node::{Family, NodeType, Output, PortType};
    let own = NodeType::new("smooth", Family::Math, "Seven.", |_| Ok(vec![7.into()])).output(Output::new(
        "value",
        PortType::Int,
        "7.",
    ));
    assert_eq!(
        get::<i32>(&document_in(senrin::Library::standard().with(own), r#""it": (kind: "smooth")"#), "it.value", 1.0),
        7
    );
}
