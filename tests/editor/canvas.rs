use std::collections::HashSet;

use eframe::egui::{Event, Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use senrin::Graph;

use crate::artist::*;

#[test]
fn a_wire_that_would_make_a_cycle_is_refused_with_the_reason() {
    let mut artist = Artist::with(SCATTER);
    artist.wire("dots.geometry", "move.geometry");
    let before = artist.text();
    artist.wire("move.geometry", "dots.geometry");
    assert!(artist.sees("would make a cycle"));
    assert_eq!(artist.text(), before);
}

#[test]
fn a_wire_of_the_wrong_type_is_refused_with_the_reason() {
    let mut artist = Artist::with(SCATTER);
    artist.add("camera", artist.canvas(0.1, 0.8));
    artist.wire("camera.camera", "dots.geometry");
    assert!(artist.sees("takes geometry"));
    assert_eq!(artist.port("dots.geometry"), "Wire(\"ball.geometry\")");
}

#[test]
fn a_node_opens_under_a_wire_to_offer_its_other_pins() {
    let mut artist = Artist::with(SCATTER);
    artist.add("time", artist.canvas(0.1, 0.8));
    assert!(!artist.sees("Input move.scale"));
    artist.hold(PointerButton::Primary, artist.at("Output time.seconds"), artist.node("move"));
    let pin = artist.at("Input move.scale");
    artist.point_at(pin);
    artist.button(pin, PointerButton::Primary, false);
    assert_eq!(artist.port("move.scale"), "Wire(\"time.seconds\")");
}

#[test]
fn a_wire_dropped_on_nothing_offers_only_the_nodes_that_fit() {
    let mut artist = Artist::with(SCATTER);
    artist.drag(artist.at("Output ball.geometry"), artist.canvas(0.1, 0.6));
    assert!(artist.sees("Add tubes") && !artist.sees("Add glow") && !artist.sees("Add sphere"));
    artist.enter("tbs");
    assert_eq!(artist.port("tubes.geometry"), "Wire(\"ball.geometry\")");
}

#[test]
fn a_node_dropped_on_a_wire_goes_into_it_as_one_step() {
    let mut artist = Artist::with(SCATTER);
    let before = artist.text();
    artist.drag(artist.node("move"), artist.node("ball").lerp(artist.node("dots"), 0.5));
    assert_eq!(
        [artist.port("move.geometry"), artist.port("dots.geometry")],
        ["Wire(\"ball.geometry\")", "Wire(\"move.geometry\")"]
    );
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), before);
}

#[test]
fn an_inserted_node_makes_room_for_itself() {
    let mut artist = Artist::with(&SCATTER.replace("(480, 0)", "(200, 0)"));
    artist.drag(artist.node("move"), artist.node("ball").lerp(artist.node("dots"), 0.5));
    let lefts = ["ball", "move", "dots"].map(|name| artist.graph().node(name).unwrap().position.unwrap()[0]);
    let width = artist.rect("Node ball").width();
    assert!(lefts[1] > lefts[0] + width && lefts[2] > lefts[1] + width, "{lefts:?}");
}

#[test]
fn a_wire_is_pulled_off_or_moved_by_its_end() {
    let mut artist = Artist::with(SCATTER);
    artist.drag(artist.at("Input dots.geometry"), artist.at("Input move.geometry"));
    assert_eq!([artist.port("dots.geometry"), artist.port("move.geometry")], ["default", "Wire(\"ball.geometry\")"]);
    artist.drag(artist.at("Input move.geometry"), artist.canvas(0.1, 0.9));
    assert_eq!(artist.port("move.geometry"), "default");
}

#[test]
fn copied_nodes_are_a_graph_that_pastes_here_or_into_another_window() {
    let mut artist = Artist::with(SCATTER);
    artist.drag(artist.canvas(0.01, 0.02), artist.node("dots"));
    artist.send(Event::Copy);
    let copied = artist.clipboard.clone();
    assert_eq!(Graph::parse(&copied).unwrap().nodes().map(|node| &*node.name).collect::<Vec<_>>(), ["ball", "dots"]);
    artist.send(Event::Paste(copied.clone()));
    assert_eq!([artist.port("dots_2.geometry"), artist.port("dots_2.count")], ["Wire(\"ball_2.geometry\")", "40"]);

    let mut other = Artist::with("(format: 1)");
    other.send(Event::Paste(copied));
    assert_eq!(other.port("dots.geometry"), "Wire(\"ball.geometry\")");
    other.send(Event::Paste("a shopping list".into()));
    assert!(other.sees("holds no nodes") && other.graph().nodes().len() == 2);
}

#[test]
fn a_pasted_node_keeps_the_values_of_inputs_that_the_new_graph_lacks() {
    let mut artist = Artist::with(include_str!("../../graphs/firework.ron"));
    artist.select("flight");
    artist.send(Event::Copy);
    let mut other = Artist::with("(format: 1)");
    other.send(Event::Paste(artist.clipboard.clone()));
    assert_eq!([other.port("flight.gravity"), other.port("flight.stars")], ["(0, 0, -9.81)", "default"]);
}

#[test]
fn keys_duplicate_bypass_rename_and_delete() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.ctrl(Key::D);
    artist.press(Key::B);
    assert!(
        artist.graph().node("dots_2").unwrap().bypassed && artist.port("dots_2.geometry") == "Wire(\"ball.geometry\")"
    );
    artist.select("ball");
    artist.press(Key::F2);
    artist.enter("шар");
    assert_eq!(artist.port("dots.geometry"), "Wire(\"шар.geometry\")");
    artist.press(Key::Delete);
    assert!(artist.graph().node("шар").is_none() && artist.port("dots.geometry") == "default");
}

#[test]
fn a_name_that_is_being_typed_is_kept_when_another_node_is_clicked() {
    let mut artist = Artist::with(SCATTER);
    artist.select("ball");
    artist.press(Key::F2);
    artist.send(Event::Text("globe".into()));
    artist.select("dots");
    assert_eq!(artist.port("dots.geometry"), "Wire(\"globe.geometry\")");
    artist.click_at(artist.field(eframe::egui::accesskit::Role::SpinButton, "Count"));
    artist.send(Event::Text("12".into()));
    artist.select("move");
    assert_eq!(artist.port("dots.count"), "12");
}

#[test]
fn a_frame_carries_its_nodes_and_a_note_keeps_its_text() {
    let mut artist = Artist::with(SCATTER);
    artist.select("ball");
    artist.ctrl(Key::J);
    artist.enter("Source");
    let (title, before) = (artist.rect("Source").lerp_inside([0.5, 0.05]), [artist.node("ball"), artist.node("dots")]);
    artist.drag(title, title + vec2(0.0, 90.0));
    assert!(artist.node("ball").distance(before[0] + vec2(0.0, 90.0)) < 1.0 && artist.node("dots") == before[1]);
    artist.point_at(artist.canvas(0.6, 0.75));
    artist.press(Key::N);
    artist.send(Event::Text("Try \"more\" stars".into()));
    let reread = Graph::parse(&artist.text()).unwrap().to_string();
    assert!(reread.contains(r#"(frame: "Source""#) && reread.contains(r#"(note: "Try \"more\" stars""#), "{reread}");
}

#[test]
fn tidy_runs_wires_from_left_to_right_with_no_overlap() {
    let mut artist = Artist::with(include_str!("../../graphs/firework_from_scratch.ron"));
    artist.ctrl(Key::A);
    artist.press(Key::L);
    artist.press(Key::H);
    let rects: Vec<_> = artist.graph().nodes().map(|node| artist.rect(&format!("Node {}", node.name))).collect();
    assert!(rects.iter().enumerate().all(|(i, a)| rects[..i].iter().all(|b| !a.intersects(*b))));
    assert!(
        ["sphere", "mesh", "fit", "scatter", "stars", "copies", "bend"].map(|name| artist.node(name).x).is_sorted()
    );
}

#[test]
fn panning_zooming_and_looking_do_not_change_the_document() {
    let mut artist = Artist::with(SCATTER);
    let (before, place) = (artist.text(), artist.rect("Node ball"));
    artist.drag_with(PointerButton::Middle, artist.node("ball"), artist.node("ball") + vec2(40.0, 30.0));
    assert!(artist.rect("Node ball").min.distance(place.min + vec2(40.0, 30.0)) < 0.1);
    artist.scroll(vec2(0.0, -200.0));
    assert!(artist.rect("Node ball").width() < 0.8 * place.width());
    artist.select("ball");
    artist.press(Key::V);
    artist.press(Key::F);
    artist.drag(artist.rect("3D view").lerp_inside([0.1, 0.2]), artist.at("3D view"));
    artist.click("Timeline");
    assert_eq!(artist.text(), before);
    artist.ctrl(Key::N);
    assert!(artist.graph().nodes().len() == 0, "nothing was unsaved, so nothing is asked");
}

#[test]
fn a_graph_full_of_mistakes_opens_shows_them_and_keeps_them() {
    let text = r#"(format: 1, outputs: {"out": (from: Wire("future.sparkle"))},
        nodes: {
            "future": (kind: "from_next_year", ports: {"source": Wire("a.geometry"), "zest": 3}),
            "a": (kind: "transform", ports: {"geometry": Wire("b.geometry"), "scale": "big", "nope": Wire("gone.x")}),
            "b": (kind: "transform", ports: {"geometry": Wire("a.geometry"), "pivot": Wire("future.sparkle")}),
            "self": (kind: "fit", ports: {"geometry": Wire("self.geometry")}),
            "far": (graph: "missing.ron", ports: {"x": Wire("b.geometry")}),
        },
        layout: {"future": (0, 0), "a": (0, 150), "b": (250, 150), "self": (250, 0), "far": (3e38, -3e38)},
        annotations: [(frame: "", at: (-3e38, 0), size: (3e38, 1e-30))],
    )"#;
    let mut artist = Artist::with(text);
    artist.settle();
    artist.click_at(artist.window.get_by_label_contains("⚠").rect().center());
    assert!(artist.sees("Node future") && artist.sees("Unknown kind"));
    artist.ctrl(Key::A);
    artist.press(Key::L);
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), Graph::parse(text).unwrap().to_string());
}

#[test]
fn large_graphs_with_no_layout_are_placed() {
    // A long chain, and one whose every node also reads the first.
    for (count, fan) in [(5000, ""), (1400, ""), (1400, r#", "b": Wire("n0.value")"#)] {
        let node = |i: usize| format!(r#""n{i}": (kind: "math", ports: {{"a": Wire("n{}.value"){fan}}}),"#, i - 1);
        let nodes: String = (1..count).map(node).collect();
        let artist = Artist::with(&format!(r#"(format: 1, nodes: {{"n0": (kind: "value"), {nodes}}})"#));
        let places: HashSet<_> = artist.graph().nodes().map(|node| node.position.unwrap().map(f32::to_bits)).collect();
        assert_eq!(places.len(), count);
    }
}

#[test]
fn deleting_closes_the_chain_and_keeps_the_output() {
    let mut artist = Artist::with(SCATTER);
    artist.drag(artist.node("move"), artist.node("ball").lerp(artist.node("dots"), 0.5));
    artist.press(Key::Delete);
    assert_eq!(artist.port("dots.geometry"), "Wire(\"ball.geometry\")");
    artist.select("dots");
    artist.press(Key::Delete);
    assert!(artist.text().contains("from: Wire(\"ball.geometry\")"));
}

#[test]
fn a_pasted_node_is_not_changed_by_an_input_that_only_shares_a_name() {
    let firework = include_str!("../../graphs/firework.ron");
    let (mut artist, mut other) = (Artist::with(firework), Artist::with(firework));
    other.set("Drag", "5");
    artist.select("flight");
    artist.send(Event::Copy);
    other.send(Event::Paste(artist.clipboard.clone()));
    assert_eq!([other.port("flight_2.drag"), other.port("flight_2.wind")], ["2.3", "Input(\"wind\")"]);
}
