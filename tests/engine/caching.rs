//! What is in a key, and what is computed again.

use senrin::node::{Family, Geometry, NodeType, Output, PortType};
use senrin::{Document, Edit, Evaluator, Library};

use crate::support::*;

const DIAMOND: &str = r#"
    "top": (kind: "value", ports: {"value": 1}),
    "left": (kind: "math", ports: {"operation": "add", "a": Wire("top.value"), "b": 10}),
    "right": (kind: "math", ports: {"operation": "multiply", "a": Wire("top.value"), "b": 100}),
    "sum": (kind: "math", ports: {"operation": "add", "a": Wire("left.value"), "b": Wire("right.value")}),"#;

fn key(document: &Document, node: &str) -> [u8; 32] {
    Evaluator::default().plan(document).key_of(node).unwrap()
}

#[test]
fn changing_one_value_recomputes_only_what_is_downstream() {
    let (mut document, recorder) = (document(DIAMOND), Recorder::default());
    assert_eq!(recorder.get::<f32>(&document, "sum.value", 1.0), 111.0);
    assert_eq!(recorder.computed(), ["left", "right", "sum", "top"]);

    document.set("left.b", "20").unwrap();
    assert_eq!(recorder.get::<f32>(&document, "sum.value", 1.0), 121.0);
    assert_eq!(recorder.computed(), ["left", "sum"]);

    document.undo();
    assert_eq!(recorder.get::<f32>(&document, "sum.value", 1.0), 111.0);
    assert_eq!(recorder.computed(), [""; 0]);
}

#[test]
fn names_positions_and_notes_are_not_in_keys() {
    let mut document = document(DIAMOND);
    let before = key(&document, "sum");
    let edits = [
        Edit::MoveNode { node: "sum".into(), position: [5.0, 6.0] },
        Edit::SetNote { node: "left".into(), note: "Adds ten.".into() },
        Edit::RenameNode { from: "top".into(), to: "source".into() },
        Edit::RenameNode { from: "sum".into(), to: "total".into() },
    ];
    document.apply(edits).unwrap();
    assert_eq!(key(&document, "total"), before);
}

#[test]
fn the_version_and_the_output_read_are_in_keys() {
    let key_for = |version, output: &str| {
        let number = |name| Output::new(name, PortType::Float, "");
        let pair = NodeType::new("pair", Family::Math, "", |_| unreachable!()).output(number("x")).output(number("y"));
        let nodes = format!(r#""p": (kind: "pair"), "v": (kind: "value", ports: {{"value": Wire("p.{output}")}})"#);
        key(&document_in(Library::standard().with(pair.version(version)), &nodes), "v")
    };
    assert_ne!(key_for(1, "x"), key_for(2, "x"));
    assert_ne!(key_for(1, "x"), key_for(1, "y"));
}

#[test]
fn a_files_content_is_in_the_key_and_its_name_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, recorder) = (document(r#""mesh": (kind: "read_mesh")"#), Recorder::default());
    let mut area_of = |name, side| {
        document.set("mesh.file", write(&folder, name, triangle(side)).to_str().unwrap()).unwrap();
        (recorder.get::<Geometry>(&document, "mesh.geometry", 1.0).area(), recorder.computed().len())
    };
    assert_eq!(area_of("a.obj", 2), (2.0, 1));
    // The same length, and maybe the same time of change.
    assert_eq!(area_of("a.obj", 4), (8.0, 1));
    assert_eq!(area_of("b.obj", 4), (8.0, 0));
}

#[test]
fn a_file_that_changes_after_planning_is_not_cached_under_its_old_key() {
    let folder = tempfile::tempdir().unwrap();
    let (mut document, recorder) = (document(r#""mesh": (kind: "read_mesh")"#), Recorder::default());
    document.set("mesh.file", write(&folder, "a.obj", triangle(2)).to_str().unwrap()).unwrap();
    let plan = recorder.evaluator.plan(&document);
    write(&folder, "a.obj", triangle(40));
    assert_says(recorder.evaluator.evaluate_one(&plan, "mesh.geometry", 1.0).unwrap_err(), &["a.obj", "changed"]);
    write(&folder, "a.obj", triangle(2));
    assert_eq!(recorder.get::<Geometry>(&document, "mesh.geometry", 1.0).area(), 2.0);
}

#[test]
fn the_byte_budget_holds_and_does_not_change_results() {
    let document = document(
        r#""points": (kind: "points", ports: {"count": Keys([(1, 1000), (21, 3000)])}),
           "count": (kind: "count", ports: {"geometry": Wire("points.geometry")})"#,
    );
    for budget in [0, 20_000, 100_000] {
        let recorder = Recorder::with_cache_bytes(budget);
        for frame in 1..=21 {
            assert_eq!(recorder.get::<i32>(&document, "count.points", frame.into()), 900 + 100 * frame);
            assert!((budget / 100..=budget).contains(&recorder.evaluator.cached_bytes()));
        }
        recorder.computed();
        recorder.get::<Geometry>(&document, "points.geometry", 1.0);
        assert_eq!(recorder.computed(), ["points"], "the oldest frame is evicted");
    }
}
