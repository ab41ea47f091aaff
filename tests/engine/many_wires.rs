//! Ports that take any number of wires.

use senrin::node::Geometry;
use senrin::{Document, Edit, Graph, Library};

use crate::support::*;

/// Points at x = 0, 1, 2 and so on, merged by these ports.
fn merging(count: usize, ports: &str) -> Document {
    let points = String::from_iter(
        (0..count).map(|i| format!(r#""p{i}": (kind: "points", ports: {{"position": ({i}, 0, 0)}}),"#)),
    );
    document(&format!(
        r#"{points} "all": (kind: "merge", ports: {{{ports}}}), "after": (kind: "pass", ports: {{"value": Wire("all.geometry")}})"#
    ))
}

fn order(document: &Document) -> Vec<usize> {
    let reopened = sound(Document::new(Graph::parse(&document.graph().to_string()).unwrap(), Library::standard()));
    let [merged, again] = [document, &reopened].map(|own| get::<Geometry>(own, "after.value", 1.0));
    assert_eq!(merged, again);
    merged.positions().iter().map(|point| point.x as usize).collect()
}

#[test]
fn hundreds_of_wires_keep_their_order_after_the_named_ports() {
    let wires = String::from_iter((1..300).rev().map(|i| format!(r#"Wire("p{i}.geometry"),"#)));
    let document = merging(300, &format!(r#""parts": [{wires}], "c": Wire("p0.geometry")"#));
    assert_eq!(order(&document), Vec::from_iter([0].into_iter().chain((1..300).rev())));
}

#[test]
fn edits_treat_each_wire_as_any_other() {
    let mut document = merging(4, r#""parts": [Wire("p0.geometry"), Wire("p1.geometry"), Wire("p2.geometry")]"#);
    document
        .apply([Edit::RemoveNodes(vec!["p0".into()]), Edit::RenameNode { from: "p1".into(), to: "one".into() }])
        .unwrap();
    document.set("all.parts#4", r#"Wire("p3.geometry")"#).unwrap();
    document.group(&["all", "p2"], "both").unwrap();
    assert_eq!(order(&document), [1, 2, 3]);
    document.ungroup("both").unwrap();
    document.apply([Edit::SetBypassed { node: "all".into(), bypassed: true }]).unwrap();
    assert_eq!(order(&document), [1]);
}

#[test]
fn a_port_that_takes_one_wire_refuses_a_list() {
    let text = graph_text(
        r#""p": (kind: "points"), "it": (kind: "fit", ports: {"geometry": [Wire("p.geometry"), Wire("p.geometry")]})"#,
    );
    assert_says(
        &Document::new(Graph::parse(&text).unwrap(), Library::standard()).problems()[0],
        &["`geometry` takes one wire"],
    );
}
