//! Groups, presets and variations.

use std::fs;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton};
use senrin::{Graph, Library, NodeKind};

use crate::artist::*;

pub const DOTS: &str = r#"(format: 1,
    inputs: {"count": (type: "integer", default: 7), "place": (type: "vector")},
    outputs: {"geometry": (from: Wire("dots.geometry"))},
    nodes: {"dots": (kind: "points", ports: {"count": Input("count"), "position": Input("place")})},
)"#;

const INSTANCE: &str = r#"(format: 1,
    outputs: {"geometry": (from: Wire("it.geometry"))},
    nodes: {"it": (preset: "dots", ports: {"place": (1, 2, 3)})},
)"#;

#[test]
fn a_group_is_entered_changed_left_and_ungrouped() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.ctrl(Key::G);
    assert_eq!(artist.port("group.geometry"), r#"Wire("ball.geometry")"#);
    artist.double_click_at(artist.node("group"));
    assert!(artist.sees("Node dots") && !artist.sees("Node ball"));
    artist.select("dots");
    artist.set("Count", "55");
    assert_shows(&mut artist, "55");

    artist.click("Untitled");
    artist.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!(
        (artist.port("dots.count"), artist.port("dots.geometry")),
        ("55".into(), r#"Wire("ball.geometry")"#.into())
    );
}

#[test]
fn undoing_a_group_from_inside_it_goes_back_out() {
    let mut artist = Artist::with(SCATTER);
    let before = artist.text();
    artist.select("dots");
    artist.ctrl(Key::G);
    artist.press(Key::I);
    artist.ctrl(Key::Z);
    assert!(artist.sees("Node ball") && artist.text() == before);
}

#[test]
fn a_group_gets_inputs_with_an_order_a_range_and_help_and_becomes_a_preset_for_another_graph() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = artist_in(folder.path(), SCATTER);
    artist.select("dots");
    artist.ctrl(Key::G);
    artist.press(Key::I);
    artist.select("dots");
    artist.click("More for count");
    artist.click("Expose as group input");
    artist.click_at(artist.canvas(0.05, 0.9));
    artist.click("More for count");
    for (label, text) in [("Limit to", "500"), ("Unit", "dots")] {
        artist.click_at(artist.field(Role::TextInput, label));
        artist.ctrl(Key::A);
        artist.enter(text);
    }
    artist.click_at(artist.at("Name") + eframe::egui::vec2(90.0, 0.0));
    artist.ctrl(Key::A);
    artist.send(Event::Text("amount".into()));
    artist.click_at(artist.field(Role::MultilineTextInput, "Help"));
    artist.ctrl(Key::A);
    artist.send(Event::Text("How many.".into()));
    artist.click("Move up");
    artist.press(Key::Escape);
    artist.click("Untitled");
    artist.set("Amount", "12");
    artist.ctrl(Key::P);
    artist.enter("sprinkle");
    assert_eq!(artist.graph().node("sprinkle").unwrap().kind, NodeKind::Preset("sprinkle".into()));

    let preset = senrin::Document::new(Graph::load(folder.path().join("sprinkle.ron")).unwrap(), Library::standard());
    let count = &preset.inputs()[0];
    assert_eq!((&*count.name, &*count.help, &*count.unit, count.max), ("amount", "How many.", "dots", Some(500.0)));
    assert_eq!(count.default, 12.into());

    let mut tomorrow = artist_in(folder.path(), SCATTER);
    tomorrow.add("sprink", tomorrow.canvas(0.8, 0.8));
    tomorrow.wire("ball.geometry", "sprinkle.geometry");
    tomorrow.select("sprinkle");
    tomorrow.press(Key::V);
    assert_shows(&mut tomorrow, "12");
}

#[test]
fn an_open_graph_follows_its_preset_and_keeps_what_the_preset_loses() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dots.ron");
    fs::write(&file, DOTS).unwrap();
    let mut artist = artist_in(folder.path(), INSTANCE);
    let before = artist.text();
    artist.select("it");
    fs::write(&file, DOTS.replace("default: 7", "default: 4321").replace("place", "spot")).unwrap();
    assert_shows(&mut artist, "4,321");
    assert!(artist.sees("place: (1, 2, 3)"));

    fs::remove_file(&file).unwrap();
    artist.wait_until(|artist| artist.sees("Unknown preset"));
    assert!(artist.sees("place: (1, 2, 3)") && artist.text() == before);
    fs::write(&file, DOTS).unwrap();
    artist.wait_until(|artist| !artist.sees("Unknown preset") && !artist.sees("place: (1, 2, 3)"));
}

#[test]
fn a_missing_preset_does_not_move_the_output_that_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (preset, file) = (folder.path().join("dots.ron"), folder.path().join("shot.ron"));
    fs::write(&preset, DOTS).unwrap();
    let mut artist =
        artist_in(folder.path(), r#"(format: 1, nodes: {"ball": (kind: "sphere"), "it": (preset: "dots")})"#);
    artist.save_as(&file);
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("it.geometry") && artist.sees("as its output"), "{saved}");

    fs::remove_file(&preset).unwrap();
    artist.select("it");
    artist.wait_until(|artist| artist.sees("Unknown preset"));
    fs::remove_file(&file).unwrap();
    artist.save_as(&file);
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
}

#[test]
fn undoing_a_shell_that_lengthened_the_timeline_leaves_the_frame_within_it() {
    let mut artist = Artist::with("(format: 1)");
    artist.add("peony", artist.canvas(0.3, 0.3));
    assert_eq!(artist.window.state().frame(), 154);
    artist.ctrl(Key::Z);
    assert_eq!((artist.graph().timeline().frames.1, artist.window.state().frame()), (48, 48));
}

#[test]
fn a_pasted_instance_keeps_its_preset_and_its_overrides() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dots.ron"), DOTS).unwrap();
    let (mut artist, mut other) = (artist_in(folder.path(), INSTANCE), artist_in(folder.path(), SCATTER));
    artist.select("it");
    artist.send(Event::Copy);
    other.send(Event::Paste(artist.clipboard.clone()));
    assert_eq!(other.graph().node("it").unwrap().kind, NodeKind::Preset("dots".into()));
    assert_eq!([other.port("it.place"), other.port("it.count")], ["(1, 2, 3)", "default"]);
}

#[test]
fn the_inside_of_a_built_in_preset_changes_only_once_it_is_embedded() {
    let mut artist = Artist::with(r#"(format: 2, nodes: {"it": (preset: "photograph")})"#);
    let before = artist.text();
    artist.double_click_at(artist.node("it"));
    artist.set("Width", "99");
    assert!(artist.text() == before && artist.sees("Embed it to change it here"));
    artist.click("Embed to edit");
    artist.set("Width", "99");
    assert!(
        matches!(artist.graph().node("it").unwrap().kind, NodeKind::Group(_)) && artist.text().contains("default: 99")
    );
}

#[test]
fn a_variation_sets_the_values_of_a_node_and_leaves_its_wires() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = artist_in(folder.path(), SCATTER);
    artist.select("dots");
    artist.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    artist.enter("peony");
    assert!(artist.sees("is built in"));
    artist.click_at(artist.field(Role::TextInput, "Name"));
    artist.ctrl(Key::A);
    artist.enter("sparse");
    artist.set("Count", "900");
    artist.set("Seed", "4");
    artist.click("Variations");
    artist.click("sparse");
    assert_eq!(
        ["count", "seed", "geometry"].map(|port| artist.port(&format!("dots.{port}"))),
        ["40", "default", r#"Wire("ball.geometry")"#]
    );
    artist.add("sparse", artist.canvas(0.8, 0.8));
    assert_eq!([artist.port("sparse.count"), artist.port("sparse.geometry")], ["40", "default"]);
}

#[test]
fn the_browser_draws_shells_adds_them_and_opens_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = artist_in(folder.path(), "(format: 1)");
    artist.press(Key::P);
    artist.wait_until(|artist| {
        artist.sees("Preset peony, with a picture") && artist.sees("Preset pistil, with a picture")
    });
    artist.drag(artist.at("Preset peony, with a picture"), artist.canvas(0.3, 0.3));
    artist.double_click_at(artist.at("Preset pistil, with a picture"));
    assert_eq!(Vec::from_iter(artist.graph().nodes().map(|node| &*node.name)), ["peony", "pistil"]);
    assert_eq!((artist.graph().timeline().frames.1, artist.window.state().frame()), (192, 154));

    artist.click_with(PointerButton::Secondary, artist.at("Preset peony, with a picture"));
    artist.click("Open a copy");
    artist.click("Don't save");
    artist.set("Stars", "33");
    artist.ctrl(Key::P);
    artist.enter("sparse_peony");
    let saved =
        senrin::Document::new(Graph::load(folder.path().join("sparse_peony.ron")).unwrap(), Library::standard());
    assert_eq!((&*saved.outputs()[0].name, &saved.inputs()[3].default), ("trails", &33.into()));
}

#[test]
fn a_variation_of_ones_own_preset_refers_to_it_by_name_and_a_replaced_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dots.ron"), DOTS).unwrap();
    let mut artist = artist_in(folder.path(), INSTANCE);
    artist.select("it");
    for count in ["21", "22"] {
        artist.set("Count", count);
        artist.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        artist.enter("many");
    }
    artist.click("Replace");
    assert!(fs::read_to_string(folder.path().join("many.ron.bak")).unwrap().contains("21"));
    artist.set("Count", "1");
    artist.click("Variations");
    artist.click("many");
    artist.add("many", artist.canvas(0.8, 0.8));
    assert_eq!([artist.port("it.count"), artist.port("many.count")], ["22", "22"]);
    assert_eq!(artist.graph().node("many").unwrap().kind, NodeKind::Preset("dots".into()));
}

#[test]
fn inside_a_group_ports_follow_what_its_node_sets() {
    let mut artist = Artist::with(
        r#"(format: 1,
        outputs: {"copies": (from: Wire("group.copies"))},
        nodes: {"group": (ports: {"align": true, "place": (0, 0, 1)}, group: (
            inputs: {"align": (type: "boolean", default: false), "place": (type: "vector", default: (0, 0, 0))},
            outputs: {"copies": (from: Wire("copy.geometry"))},
            nodes: {
                "ball": (kind: "sphere", ports: {"center": Input("place"), "subdivisions": 0}),
                "copy": (kind: "copy_to_points", ports: {
                    "geometry": Wire("ball.geometry"), "points": Wire("ball.geometry"), "align": Input("align"),
                }),
            },
        ))},
    )"#,
    );
    artist.double_click_at(artist.node("group"));
    artist.select("copy");
    assert!(artist.sees("More for direction"), "it matters only when `align` is on, which it is from outside");
    artist.select("ball");
    artist.settle();
    assert!(!artist.sees("Move center freely"), "a handle here would move only the unused default");
}

#[test]
fn a_preset_that_is_saved_over_another_keeps_its_migrations() {
    let folder = tempfile::tempdir().unwrap();
    let migrated = DOTS.replace("format: 1,", r#"format: 2, migrations: [(version: 2, old_values: {"count": 7})],"#);
    fs::write(folder.path().join("dots.ron"), migrated).unwrap();
    let mut artist = artist_in(folder.path(), INSTANCE);
    artist.select("it");
    artist.ctrl(Key::P);
    artist.enter("dots");
    artist.click("Replace");
    assert!(folder.path().join("dots.ron.bak").exists());
    assert!(fs::read_to_string(folder.path().join("dots.ron")).unwrap().contains(r#"old_values: {"count": 7}"#));
}
