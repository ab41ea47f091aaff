//! Each error names the place and the cause.

use std::path::Path;

use senrin::{Document, Graph, Library};

use crate::support::*;

/// The first thing that is wrong with a file, whether it stops the load or not.
fn first_problem(path: impl AsRef<Path>) -> String {
    let problem = Graph::load(path).map(|graph| Document::new(graph, Library::standard()).problems()[0].clone());
    problem.unwrap_or_else(|problem| problem).to_string()
}

fn problem_with(text: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    first_problem(write(&folder, "bad.ron", text))
}

#[test]
fn a_mistake_in_a_node_is_found_and_spares_the_other_nodes() {
    let ball = |ports: &str| format!(r#"(kind: "sphere", ports: {{{ports}}})"#);
    let cases: [(String, &[&str]); _] = [
        (r#"(kind: "spehre")"#.into(), &["unknown kind", "did you mean `sphere`"]),
        (r#"(kind: "sphere", version: 99)"#.into(), &["version 99", "newer"]),
        (r#"(preset: "fotograph")"#.into(), &["did you mean `photograph`"]),
        (r#"(graph: "absent.ron")"#.into(), &["absent.ron", "cannot read"]),
        (r#"(graph: "bad.ron")"#.into(), &["includes itself"]),
        (r#"(kind: "transform", ports: {"geometry": Wire("x.geometry")})"#.into(), &["cycle"]),
        (r#"(kind: "read_mesh", ports: {"file": File("absent.obj")})"#.into(), &["absent.obj", "cannot read"]),
        (ball(r#""radious": 1"#), &["port `radious`", "did you mean `radius`"]),
        (ball(r#""radius": "big""#), &["port `radius`", "expected a number"]),
        (ball(r#""radius": Wire("good.geometry")"#), &["takes number", "gives geometry"]),
        (ball(r#""radius": Wire("goood.geometry")"#), &["no node `goood`", "did you mean `good`"]),
        (ball(r#""radius": Wire("good.size")"#), &["no output `size`"]),
        (ball(r#""radius": Input("size")"#), &["no input `size`"]),
        (ball(r#""radius": -1"#), &["below the minimum of 0"]),
        (ball(r#""radius": NaN"#), &["port `radius`", "NaN is not a finite number"]),
        (ball(r#""radius": 1e39"#), &["too large"]),
        (ball(r#""center": (0, -inf, 0)"#), &["port `center`", "not a finite number"]),
        (ball(r#""radius": Keys([(NaN, 1)])"#), &["NaN"]),
        (ball(r#""radius": Keys([(1, 1), (5, NaN)])"#), &["frame 5", "NaN"]),
        (ball(r#""radius": Keys([])"#), &["at least one key"]),
        (ball(r#""subdivisions": 1.5"#), &["not a whole number"]),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (node, cause) in cases {
        let path = write(&folder, "bad.ron", graph_text(&format!("\"good\": (kind: \"points\"),\n\"x\": {node}")));
        assert_says(first_problem(&path), &[&["bad.ron:2: node `x`"], cause].concat());
        assert_says(evaluate(&open(&path), "x.geometry", 1.0).unwrap_err(), &["bad.ron:2: node `x`"]);
        assert!(evaluate(&open(&path), "good.geometry", 1.0).is_ok(), "{node}");
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let with_port = |value: &str| graph_text(&format!("\n\"x\": (kind: \"value\", ports: {{\"value\": {value}}})"));
    let cases: [(String, &[&str]); _] = [
        (String::new(), &["empty"]),
        (" \n".into(), &["empty"]),
        ("v 0 0 0\n".into(), &["not a Senrin graph"]),
        ("(format: 99, layers: [Layer(1)])".into(), &["format 99", "newer"]),
        ("(format: 99)".into(), &["format 99", "newer"]),
        ("(format: 1, fps: NaN)".into(), &["fps", "NaN"]),
        ("(\nformat: 1,\nnodse: {},\n)".into(), &[":3:", "did you mean `nodes`"]),
        ("(format: 1,\nnodse: {})".into(), &[":2:", "did you mean `nodes`"]),
        ("(format: 1,\nfps: \"fast\")".into(), &[":2: column 6"]),
        ("(format: 1,\nfps:\u{a0}30)".into(), &[":2: column 5", "no-break space"]),
        ("(format: 1,\nnote: “Hello”)".into(), &[":2: column 7", "curly quote"]),
        (graph_text("\"x\": (kind: \"time\"),\n\"x\": (kind: \"time\")"), &[":2:", "already used on line 1"]),
        (with_port("even"), &[":2:", "port `value`", "quotes"]),
        (with_port("Wire(\"y\")"), &[":2:", "a node and its output"]),
        (with_port("Keys([(1, 0, \"smoth\")])"), &[":2:", "did you mean `smooth`"]),
        (with_port(&("[".repeat(100_000) + &"]".repeat(100_000))), &[":2:", "nested too deeply"]),
        (with_port(&("(".repeat(100_000) + &")".repeat(100_000))), &[":2:", "nested too deeply"]),
    ];
    for (text, cause) in cases {
        assert_says(problem_with(text), &[&["bad.ron"], cause].concat());
    }
    assert_says(first_problem(in_repository("absent.ron")), &["absent.ron", "cannot read"]);
    assert_says(first_problem(in_repository("graphs")), &["graphs", "not a file"]);
}

#[test]
fn a_file_cut_at_any_offset_is_reported_as_cut_off() {
    let whole = std::fs::read(in_repository("tests/fixtures/format_1.ron")).unwrap();
    for end in 1..whole.trim_ascii_end().len() {
        let problem = Graph::parse(&String::from_utf8_lossy(&whole[..end])).unwrap_err();
        assert!(problem.line.is_some() && problem.cause.contains("cut off"), "at {end}: {problem}");
    }
}

#[test]
fn a_cycle_names_its_nodes_and_fails_what_reads_it() {
    let link = |name, from| format!(r#""{name}": (kind: "value", ports: {{"value": Wire("{from}.value")}}),"#);
    let text = graph_text(&[link("a", "c"), link("b", "a"), link("c", "b"), link("after", "b")].concat());
    let document = Document::new(Graph::parse(&text).unwrap(), Library::standard());
    assert_eq!(document.problems().len(), 1);
    assert_says(evaluate(&document, "after.value", 1.0).unwrap_err(), &["cycle through `a`, `b`, `c`"]);
}

#[test]
fn graphs_cannot_nest_in_a_ring_too_deeply_or_too_widely() {
    let nest = |levels: usize, copies: usize, last: &str| {
        let folder = tempfile::tempdir().unwrap();
        for level in 0..levels {
            let copy = |copy| format!(r#""n{copy}": (graph: "{}.ron"),"#, level + 1);
            write(&folder, &format!("{level}.ron"), graph_text(&(0..copies).map(copy).collect::<String>()));
        }
        write(&folder, &format!("{levels}.ron"), graph_text(last));
        first_problem(folder.path().join("0.ron"))
    };
    assert_says(nest(2, 1, r#""back": (graph: "./0.ron")"#), &["2.ron:1: node `back`", "includes itself"]);
    assert_says(nest(100, 1, ""), &["node `n0`", "nested more than 32 deep"]);
    assert_says(nest(12, 10, ""), &["node `n", "over 250000 nodes"]);
}

#[test]
fn a_count_that_cannot_fit_in_memory_is_refused() {
    let document = document(
        r#""many": (kind: "points", ports: {"count": 1000000}),
           "copies": (kind: "copy_to_points",
                      ports: {"geometry": Wire("many.geometry"), "points": Wire("many.geometry")})"#,
    );
    assert_says(evaluate(&document, "copies.geometry", 1.0).unwrap_err(), &["node `copies`", "GB of memory"]);
}

#[test]
fn a_request_for_no_frame_or_no_output_is_refused() {
    let document = document(r#""clock": (kind: "time")"#);
    assert_says(evaluate(&document, "clock.frame", f64::NAN).unwrap_err(), &["frame NaN"]);
    assert_says(evaluate(&document, "clock.second", 1.0).unwrap_err(), &["did you mean `seconds`"]);
    assert_says(evaluate(&document, "image", 1.0).unwrap_err(), &["no output `image`"]);
}

#[test]
fn a_group_refuses_the_fields_that_it_would_lose() {
    let text = graph_text(r#""inner": (group: (fps: 30))"#);
    assert_says(senrin::Graph::parse(&text).unwrap_err(), &["group `inner`", "timeline"]);
}
