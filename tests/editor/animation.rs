//! The Curves panel, the timeline's zoom, and keys on the graph's inputs.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use senrin::node::Geometry;
use senrin::node::glam::Vec3;

use crate::artist::*;

fn with_curves(keys: &str) -> Artist {
    let mut artist = Artist::with(&format!(
        r#"(format: 1, frames: (1, 41), nodes: {{"v": (kind: "value", ports: {{"value": Keys({keys})}})}})"#
    ));
    artist.press(Key::K);
    artist
}

#[test]
fn each_axis_has_a_row_and_a_drag_changes_only_that_axis() {
    let mut artist = with_curves("[(1, (0, 0, 0)), (21, (4, 6, 8)), (41, (8, 12, 16))]");
    let [low, middle] = [1, 21].map(|frame| artist.at(&format!("Key of v.value.y at {frame}")));
    artist.in_one_step(|artist| artist.drag(middle, vec2(middle.x + 0.5 * (middle.x - low.x), low.y).to_pos2()));
    assert_eq!(evaluate::<Vec3>(&artist, "v.value", 31.0).round(), Vec3::new(4.0, 0.0, 8.0));
    artist.click("Channel v.value.z");
    assert!(!artist.sees("Channel v.value.x"));
}

#[test]
fn many_keys_are_boxed_moved_scaled_and_deleted() {
    let mut artist = with_curves("[(1, 0), (11, 2), (16, 4), (41, 8)]");
    let frame = (artist.at("Key of v.value at 11").x - artist.at("Key of v.value at 1").x) / 10.0;
    artist.drag(
        artist.at("Key of v.value at 11") + vec2(-20.0, 20.0),
        artist.at("Key of v.value at 16") + vec2(20.0, -20.0),
    );
    artist.in_one_step(|artist| {
        artist.holding(Modifiers::SHIFT, |artist| artist.drag_by("Key of v.value at 11", vec2(4.0 * frame, 7.0)))
    });
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (15, 2), (20, 4), (41, 8)])");
    artist.in_one_step(|artist| artist.drag_by("End of the selected keys", vec2(10.0 * frame, 0.0)));
    let two_up = artist.at("Key of v.value at 30") - artist.at("Key of v.value at 15");
    artist.in_one_step(|artist| artist.drag_by("Top of the selected keys in v.value", vec2(0.0, two_up.y)));
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (15, 2), (30, 6), (41, 8)])");
    artist.in_one_step(|artist| artist.press(Key::Delete));
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (41, 8)])");
}

#[test]
fn a_key_that_a_drag_only_passes_over_survives() {
    let mut artist = with_curves("[(1, 0), (11, 2), (21, 2), (41, 8)]");
    let [from, over] = [11, 21].map(|frame| artist.at(&format!("Key of v.value at {frame}")));
    artist.drag(from, from + 2.0 * (over - from));
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (21, 2), (31, 2), (41, 8)])");
}

#[test]
fn a_tangent_overshoots_stays_in_line_unless_broken_and_can_be_made_automatic() {
    let plain = r#"[(1, 0, "smooth"), (21, 4, "smooth"), (41, 4, "smooth")]"#;
    let mut artist = with_curves(plain);
    let value = |artist: &Artist, frame| evaluate::<f32>(artist, "v.value", frame);
    let slopes =
        |artist: &Artist| [value(artist, 21.0) - value(artist, 20.99), value(artist, 21.01) - value(artist, 21.0)];
    artist.click("Key of v.value at 21");
    artist.in_one_step(|artist| artist.drag_by("Handle after v.value at 21", vec2(0.0, -30.0)));
    let [before, after] = slopes(&artist);
    assert!(value(&artist, 28.0) > 4.1 && (before / after - 1.0).abs() < 0.02, "{before} {after}");
    artist.holding(Modifiers::COMMAND, |artist| artist.drag_by("Handle after v.value at 21", vec2(0.0, 80.0)));
    assert!(slopes(&artist)[0] == before && slopes(&artist)[1] < 0.0);
    artist.click("Automatic");
    assert_eq!(artist.port("v.value"), format!("Keys({plain})"));
}

#[test]
fn a_double_click_adds_a_key_on_the_curve_and_its_numbers_can_be_typed() {
    let mut artist = with_curves("[(1, 0), (41, 8)]");
    let middle = artist.at("Key of v.value at 1").lerp(artist.at("Key of v.value at 41"), 0.5);
    artist.in_one_step(|artist| artist.double_click_at(middle + vec2(0.0, 30.0)));
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (21, 4), (41, 8)])");
    artist.set("At", "3*8");
    artist.set("Value", "1/4");
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (24, 0.25), (41, 8)])");
}

#[test]
fn the_timeline_zooms_about_the_pointer_pans_and_shows_all_again() {
    let mut artist = with_curves("[(19, 0), (21, 8)]");
    let places = |artist: &Artist| [19, 21].map(|frame| artist.at(&format!("Key at frame {frame}")).x);
    let (whole, pointer) = (places(&artist), artist.at("Key at frame 21") - vec2(0.0, 14.0));
    artist.point_at(pointer);
    artist.scroll(vec2(0.0, 400.0));
    let zoomed = places(&artist);
    assert!((zoomed[1] - whole[1]).abs() < 1.0 && zoomed[1] - zoomed[0] > 2.0 * (whole[1] - whole[0]));
    artist.drag_with(PointerButton::Middle, pointer, pointer + vec2(100.0, 0.0));
    assert!((places(&artist)[1] - zoomed[1] - 100.0).abs() < 1.0 && artist.window.state().frame() == 1);
    artist.press(Key::Home);
    assert_eq!(places(&artist), whole);
}

#[test]
fn an_input_of_the_graph_takes_keys_from_its_own_row_or_from_a_port_that_reads_it() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.in_one_step(|artist| artist.click("Expose count as an input"));
    artist.in_one_step(|artist| artist.click("Key count"));
    artist.click_at(artist.canvas(0.1, 0.9));
    artist.chord(Modifiers::SHIFT, Key::ArrowRight);
    artist.in_one_step(|artist| artist.set("Count", "90"));
    assert_eq!(artist.port("dots.count"), r#"Input("count")"#);
    assert_eq!([1.0, 48.0].map(|frame| evaluate::<Geometry>(&artist, "points", frame).positions().len()), [40, 90]);
    assert!(artist.sees("Key at frame 48"));
    artist.press(Key::K);
    assert!(artist.sees("Key of count at 48"));
}

#[test]
fn keys_are_cut_and_pasted_at_the_current_frame_and_their_node_stays() {
    let mut artist = with_curves("[(1, 0), (11, 2), (41, 8)]");
    artist.select("v");
    artist.click("Key of v.value at 11");
    artist.in_one_step(|artist| artist.send(Event::Cut));
    assert_eq!(artist.port("v.value"), "Keys([(1, 0), (41, 8)])");
    artist.chord(Modifiers::SHIFT, Key::ArrowRight);
    artist.press(Key::ArrowLeft);
    artist.in_one_step(|artist| artist.send(Event::Paste("1 key".into())));
    artist.chord(Modifiers::SHIFT, Key::ArrowLeft);
    artist.chord(Modifiers::SHIFT, Key::D);
    assert_eq!(artist.port("v.value"), "Keys([(1, 2), (40, 2), (41, 8)])");
}
