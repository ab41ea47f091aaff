//! Finding one's way, and working on many nodes at once.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers, vec2};
use senrin::{Document, Evaluator, Library, NodeKind};

use crate::artist::*;

const HEAT: &str = r#"(format: 2, outputs: {"out": (from: Wire("paint.geometry"))},
    nodes: {
        "ball": (kind: "sphere", ports: {"radius": 3}),
        "heat": (kind: "expression", ports: {"formula": "position.z"}),
        "twice": (kind: "math", ports: {"operation": "multiply", "a": Wire("heat.value"), "b": 2}),
        "paint": (kind: "set_attribute", ports: {"geometry": Wire("ball.geometry"), "name": "warmth", "value": Wire("twice.value")}),
    },
    layout: {"ball": (0, 0), "heat": (0, 160), "twice": (240, 160), "paint": (480, 0)},
)"#;

fn many_nodes() -> Artist {
    let nodes = String::from_iter((0..60).map(|index| format!(r#""n{index}": (kind: "math"),"#)));
    let layout =
        String::from_iter((0..60).map(|index| format!(r#""n{index}": ({}, {}),"#, index % 10 * 300, index / 10 * 300)));
    Artist::with(&format!(
        r#"(format: 2, nodes: {{{nodes} "far": (group: (nodes: {{"deep": (kind: "torus")}}))}}, layout: {{{layout}}})"#
    ))
}

#[test]
fn a_node_is_found_by_its_name_or_by_its_kind_inside_a_group() {
    let mut artist = many_nodes();
    artist.ctrl(Key::F);
    artist.enter("n47");
    assert!(artist.at("Node n47").distance(artist.at("Canvas")) < 2.0 && !artist.sees("Node n0"));
    artist.ctrl(Key::F);
    artist.enter("torus");
    assert!(artist.sees("Node deep") && artist.sees("Tube radius"));
}

#[test]
fn the_minimap_comes_when_some_nodes_are_out_of_view_and_goes_to_them() {
    let mut artist = many_nodes();
    assert!(!artist.sees("Minimap"));
    artist.ctrl(Key::F);
    artist.enter("n59");
    artist.click_at(artist.rect("Minimap").left_top() + vec2(8.0, 8.0));
    assert!(artist.sees("Node n0") && !artist.sees("Node n59"));
}

#[test]
fn a_reroute_changes_no_key_and_leaves_the_wire_when_it_is_deleted() {
    let mut artist = Artist::with(HEAT);
    let key = |artist: &Artist| {
        Evaluator::default().plan(&Document::new(artist.graph().clone(), Library::standard())).key_of("paint")
    };
    let (before, old_key) = (artist.text(), key(&artist));
    let on_wire = artist.at("Output heat.value").lerp(artist.at("Input twice.a"), 0.5);
    artist.in_one_step(|artist| artist.double_click_at(on_wire));
    assert_eq!((artist.port("twice.a"), key(&artist)), (r#"Wire("reroute.value")"#.into(), old_key));
    artist.drag_by("Node reroute", vec2(0.0, 60.0));
    assert!(artist.at("Node reroute").distance(on_wire + vec2(0.0, 60.0)) < 2.0);
    artist.press(Key::Delete);
    assert_eq!(artist.text(), before);
}

#[test]
fn pointing_at_a_pin_or_a_wire_says_what_it_carries() {
    let mut artist = Artist::with(HEAT);
    artist.settle();
    let on_wire = artist.at("Output heat.value").lerp(artist.at("Input twice.a"), 0.5);
    for (place, words) in [
        (artist.at("Output twice.value"), "From -6 to 6"),
        (on_wire, "From -3 to 3"),
        (artist.at("Output paint.geometry"), "warmth"),
    ] {
        artist.point_at(place);
        artist.wait_until(|artist| artist.sees(words));
    }
}

#[test]
fn a_field_that_is_sent_to_the_viewport_lies_on_its_geometry() {
    let mut artist = Artist::with(HEAT);
    artist.double_click_at(artist.node("heat"));
    assert_shows(&mut artist, "field");
}

#[test]
fn a_bad_attribute_is_blamed_on_the_formula_and_moves_no_row() {
    let mut artist = Artist::with(HEAT);
    artist.select("heat");
    let row = artist.field(Role::SpinButton, "A");
    artist.click_at(artist.field(Role::MultilineTextInput, "Formula"));
    artist.ctrl(Key::A);
    artist.send(eframe::egui::Event::Text("@hot * 2".into()));
    artist.settle();
    assert!(artist.sees("Node heat: in paint, attribute hot") && artist.field(Role::SpinButton, "A") == row);
    artist.select("paint");
    artist.click("Stopped by a mistake in heat");
    assert!(artist.sees("Formula"));
    artist.press(Key::Home);
    artist.select("ball");
    artist.click_at(artist.rect("Timeline").left_bottom() + vec2(0.0, 18.0));
    assert!(artist.sees("Formula"), "the message in the status bar goes there too");
}

#[test]
fn values_keys_and_resets_reach_every_selected_node() {
    let mut artist = Artist::with(
        r#"(format: 2, nodes: {"a": (kind: "sphere", ports: {"center": (1, 2, 3)}), "b": (kind: "circle"), "c": (kind: "sphere")})"#,
    );
    let both = |artist: &Artist, port: &str| ["a", "b"].map(|node| artist.port(&format!("{node}.{port}")));
    artist.select("a");
    artist.holding(Modifiers::SHIFT, |artist| artist.select("b"));
    artist.in_one_step(|artist| artist.set("Center", "9"));
    assert_eq!(both(&artist, "center"), ["(9, 2, 3)", "(9, 0, 0)"]);
    artist.in_one_step(|artist| artist.click("Key radius"));
    assert_eq!(both(&artist, "radius"), [r#"Keys([(1, 1, "smooth")])"#; 2]);
    artist.click("More for center");
    artist.in_one_step(|artist| artist.click("Reset to default"));
    assert_eq!(
        (both(&artist, "center"), artist.port("c.radius")),
        (["default"; 2].map(String::from), "default".into())
    );
}

#[test]
fn every_selected_preset_is_embedded_in_one_step() {
    let mut artist =
        Artist::with(r#"(format: 2, nodes: {"a": (preset: "wax"), "b": (kind: "sphere"), "c": (preset: "jade")})"#);
    artist.ctrl(Key::A);
    artist.click("Preset");
    artist.in_one_step(|artist| artist.choose("Embed preset"));
    assert_eq!(artist.graph().nodes().filter(|node| matches!(node.kind, NodeKind::Group(_))).count(), 2);
}

#[test]
fn the_search_knows_the_words_of_other_programs() {
    for (word, kind) in
        [("proximity", "nearest"), ("scatter", "points_on_faces"), ("polywire", "tubes"), ("fuse", "weld")]
    {
        let mut artist = Artist::with("(format: 2)");
        artist.add(word, artist.canvas(0.5, 0.5));
        assert!(artist.graph().node(kind).is_some(), "{word}: {}", artist.text());
    }
}

#[test]
fn cards_are_wired_by_their_sides_when_zoomed_out() {
    let mut artist = many_nodes();
    assert!(!artist.sees("Output n0.value"));
    artist.in_one_step(|artist| artist.drag(artist.rect("Node n0").right_center(), artist.at("Node n11")));
    assert_eq!(artist.port("n11.a"), r#"Wire("n0.value")"#);
}

#[test]
fn a_frame_is_found_by_its_title_and_copied_with_its_nodes() {
    let mut artist = Artist::with(HEAT);
    artist.select("ball");
    artist.ctrl(Key::J);
    artist.enter("Act one");
    artist.select("paint");
    artist.ctrl(Key::F);
    artist.enter("act o");
    artist.in_one_step(|artist| artist.ctrl(Key::D));
    assert!(artist.graph().node("ball_2").is_some() && artist.graph().nodes().len() == 5);
}

#[test]
fn tidied_frames_follow_the_wires_between_them() {
    let mut artist = Artist::with(&HEAT.replace(r#""paint": (480, 0)"#, r#""paint": (-400, -300)"#));
    artist.select("paint");
    artist.ctrl(Key::J);
    artist.enter("End");
    artist.press(Key::L);
    assert!(artist.rect("Node twice").right() < artist.rect("Node paint").left());
}

#[test]
fn the_panel_under_the_pointer_takes_the_window_and_gives_it_back() {
    let mut artist = Artist::with(HEAT);
    let usual = artist.rect("Canvas");
    artist.point_at(usual.center());
    artist.ctrl(Key::B);
    assert!(artist.rect("Canvas").area() > 3.0 * usual.area());
    artist.ctrl(Key::B);
    assert_eq!(artist.rect("Canvas"), usual);
}

#[test]
fn a_look_at_another_node_does_not_move_the_saved_output() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with(&HEAT.replace(r#"outputs: {"out": (from: Wire("paint.geometry"))},"#, ""));
    artist.save_as(&folder.path().join("shot.ron"));
    artist.select("ball");
    artist.press(Key::V);
    artist.ctrl(Key::S);
    assert!(artist.sees("with paint as its output"));
}
