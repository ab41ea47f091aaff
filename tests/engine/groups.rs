//! Grouping and ungrouping.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use senrin::node::{Geometry, Value};
use senrin::{Binding, Document, Edit, Graph, Library, NodeKind};

use crate::support::*;

fn built_in(name: &str) -> Document {
    let library = Library::standard();
    Document::new(library.graph(name).unwrap().unwrap(), library)
}

fn names(document: &Document) -> Vec<String> {
    document.graph().nodes().map(|node| node.name.clone()).collect()
}

fn reopened(document: &Document) -> Document {
    sound(Document::new(Graph::parse(&document.graph().to_string()).unwrap(), Library::standard()))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn grouping_any_nodes_and_ungrouping_leave_the_output_the_same(
        name in proptest::sample::select(&["firework_from_scratch", "firework_animated", "crossette", "pattern"][..]),
        selections in proptest::collection::vec(proptest::collection::vec(any::<proptest::sample::Index>(), 1..6), 1..4),
    ) {
        let mut document = built_in(name);
        document.set("stars", "12").unwrap();
        let frame = document.graph().timeline().frame.into();
        let trails = |document: &Document| get::<Geometry>(document, "trails", frame);
        let (before, mut groups) = (trails(&document), Vec::new());
        prop_assert!(!before.is_empty());
        for selection in selections {
            let (all, group) = (names(&document), format!("group_{}", groups.len()));
            let mut chosen: Vec<String> = selection.iter().map(|index| index.get(&all).clone()).collect();
            // A node that lies between the others is named, so that it can be selected too.
            while let Err(refusal) = document.group(&Vec::from_iter(chosen.iter().map(String::as_str)), &group) {
                assert_says(&refusal, &["lies between"]);
                chosen.push(refusal.cause.split('`').nth(1).unwrap().to_owned());
            }
            groups.push(group);
            prop_assert!(trails(&reopened(&document)) == before);
        }
        for group in groups.iter().rev() {
            document.ungroup(group).unwrap();
            prop_assert!(trails(&reopened(&document)) == before);
        }
        prop_assert_eq!(names(&document).len(), names(&built_in(name)).len());
    }
}

#[test]
fn an_ungrouped_or_embedded_preset_gives_what_its_instance_gave() {
    for preset in ["peony", "senrin", "pattern", "fountain"] {
        let nodes = format!(
            r#""it": (preset: "{preset}", ports: {{"stars": 9, "number": Keys([(1, 3), (200, 5)]), "color": 0.5}}),
            "after": (kind: "transform", ports: {{"geometry": Wire("it.trails")}})"#
        );
        let before: Geometry = get(&document(&nodes), "after.geometry", 150.0);
        for change in [Document::ungroup, Document::embed] {
            let mut changed = document(&nodes);
            change(&mut changed, "it").unwrap();
            assert!(
                !before.is_empty() && get::<Geometry>(&reopened(&changed), "after.geometry", 150.0) == before,
                "{preset}"
            );
            assert!(changed.undo() && *changed.graph() == *document(&nodes).graph());
        }
    }
}

#[test]
fn ungrouping_keeps_the_conversion_that_an_input_made() {
    let mut document = document(
        r#""half": (kind: "value", ports: {"value": 2.75}),
        "it": (group: (inputs: {"n": (type: "integer")}, outputs: {"out": (from: Wire("twice.value"))},
            nodes: {"twice": (kind: "math", ports: {"a": Input("n"), "b": Input("n")})}), ports: {"n": Wire("half.value")}),
        "after": (kind: "value", ports: {"value": Wire("it.out")})"#,
    );
    assert_eq!(get::<i32>(&document, "after.value", 1.0), 4);
    document.ungroup("it").unwrap();
    assert_eq!(get::<i32>(&document, "after.value", 1.0), 4);
}

#[test]
fn the_wires_outside_follow_a_change_inside() {
    let mut document = document(
        r#""x": (kind: "value", ports: {"value": 4}),
        "add": (kind: "math", ports: {"a": Wire("x.value"), "b": 1}),
        "after": (kind: "value", ports: {"value": Wire("add.value")})"#,
    );
    document.group(&["add"], "it").unwrap();
    let inside = |edit| Edit::InGroup { group: "it".into(), edit: Box::new(edit) };
    let renames = [
        Edit::RenameInput { from: "a".into(), to: "number".into() },
        Edit::RenameOutput { from: "value".into(), to: "next".into() },
    ];
    document.apply(renames.map(inside)).unwrap();
    assert_eq!(document.graph().node("it").unwrap().binding("number"), Some(&Binding::wire("x", "value")));
    assert_eq!(
        ["after.value", "it/add.value"].map(|name| evaluate(&document, name, 1.0)),
        [5.0, 5.0].map(|sum| Ok(Value::Float(sum)))
    );

    let wrong =
        Edit::Bind { node: "add".into(), port: "operation".into(), binding: Some(Binding::Input("number".into())) };
    assert_says(document.apply([inside(wrong)]).unwrap_err(), &["it/add", "operation"]);
}

#[test]
fn groups_nest_eight_deep_and_no_deeper() {
    let mut document = document(r#""g0": (kind: "sphere")"#);
    (1..=8).for_each(|depth| document.group(&[&format!("g{}", depth - 1)], &format!("g{depth}")).unwrap());
    assert!(matches!(reopened(&document).graph().node("g8").unwrap().kind, NodeKind::Group(_)));
    assert_says(document.group(&["g8"], "g9").unwrap_err(), &["at most 8 deep"]);
}
