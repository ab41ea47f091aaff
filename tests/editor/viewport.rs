//! Handles, selecting by a click, and drawing curves.

use eframe::egui::{Key, Modifiers, Pos2, vec2};
use senrin::node::glam::Vec3;
use senrin::node::{Camera, Geometry};

use crate::artist::*;

/// Seen through a camera from -Y, in which a metre at the origin is a tenth of the view's height.
fn from_the_front(output: &str, nodes: &str) -> Artist {
    let mut artist = Artist::with(&format!(
        r#"(format: 2, outputs: {{"out": (from: Wire("{output}"))}}, nodes: {{{nodes},
            "view": (kind: "camera", ports: {{"position": (0, -5, 0), "field_of_view": 90, "width": 100, "height": 400}})}})"#
    ));
    artist.settle();
    artist.press(Key::Num0);
    artist.settle();
    artist
}

fn seen(artist: &Artist, x: f32, z: f32) -> Pos2 {
    artist.at("3D view") + vec2(x, -z) * artist.rect("3D view").height() / 10.0
}

const BAR: &str = r#""bar": (kind: "box", ports: {"size": (2, 0.2, 0.2), "center": (1, 0, 0)}),
    "move": (kind: "transform", ports: {"geometry": Wire("bar.geometry")})"#;

/// Takes the ring that faces the viewer a quarter of the way round, against the clock.
fn quarter_turn(artist: &mut Artist, ring: &str, middle: Pos2) {
    let (button, from) = (eframe::egui::PointerButton::Primary, artist.at(ring));
    let to = middle + (from - middle).rot90();
    artist.hold(button, from, to);
    artist.button(to, button, false);
}

#[test]
fn a_ring_turns_a_geometry_the_way_that_the_pointer_goes() {
    let mut artist = from_the_front("move.geometry", BAR);
    artist.select("move");
    artist.press(Key::R);
    artist.in_one_step(|artist| {
        artist.holding(Modifiers::COMMAND, |artist| quarter_turn(artist, "Rotate about Y", seen(artist, 0.0, 0.0)))
    });
    let middle = evaluate::<Geometry>(&artist, "out", 1.0).bounds().unwrap().center();
    assert!(middle.distance(Vec3::Z) < 1e-5, "{middle} {}", artist.port("move.rotate"));
}

#[test]
fn a_box_scales_a_tank_along_one_axis_or_all() {
    let mut artist = from_the_front("bar.geometry", &format!(r#"{BAR}, "tank": (kind: "tank")"#));
    artist.select("tank");
    artist.press(Key::S);
    let arm = artist.at("Scale along Z") - artist.at("Scale evenly");
    artist.in_one_step(|artist| artist.drag_by("Scale along Z", arm));
    assert_eq!(artist.port("tank.size"), "(2, 1, 3)");
    artist.drag_by("Scale evenly", vec2(64.0, -64.0));
    assert_eq!(artist.port("tank.size"), "(4, 2, 6)");
    artist.press(Key::R);
    assert!(!artist.sees("Rotate about"));
}

#[test]
fn lights_and_cameras_are_clicked_turned_and_scaled() {
    let nodes = r#""lamp": (kind: "area_light", ports: {"position": (1.5, 0, 0), "target": (3, 0, 0)}), "sun": (kind: "distant_light"),
        "other": (kind: "camera", ports: {"position": (0.2, 0, 0), "target": (0.2, 9, 0)})"#;
    let mut artist = Artist::with(&format!(
        r#"(format: 2, outputs: {{"out": (from: Wire("bar.geometry"))}}, nodes: {{{BAR}, {nodes}}})"#
    ));
    artist.settle();
    artist.click("Select lamp");
    artist.press(Key::R);
    artist.in_one_step(|artist| artist.drag_by("Rotate up or down", vec2(20.0, 20.0)));
    artist.press(Key::S);
    artist.drag_by("Scale evenly", vec2(64.0, -64.0));
    assert_eq!(
        [artist.port("lamp.width"), artist.port("lamp.height"), artist.port("lamp.position")],
        ["4", "4", "(1.5, 0, 0)"]
    );

    let middle = artist.at("Select other");
    artist.click_at(middle);
    artist.press(Key::R);
    artist.holding(Modifiers::COMMAND, |artist| quarter_turn(artist, "Rotate about its aim", middle));
    let up = evaluate::<Camera>(&artist, "other.camera", 1.0).world_from_view().y_axis;
    assert!(up.distance(Vec3::NEG_X) < 1e-5, "{up}");

    artist.select("sun");
    artist.in_one_step(|artist| artist.drag_by("Rotate about Z", vec2(30.0, 0.0)));
    assert!(artist.port("sun.azimuth") != "default" && artist.port("sun.elevation") == "default", "{}", artist.text());
}

#[test]
fn a_click_selects_what_made_a_thing_and_then_what_changed_it() {
    let nodes = r#""ball": (kind: "sphere", ports: {"center": (-2, 0, 0)}), "rod": (kind: "line", ports: {"start": (0, 0, 2), "end": (0, 0, 4)}),
        "all": (kind: "merge", ports: {"parts": [Wire("ball.geometry"), Wire("move.geometry"), Wire("rod.geometry")]})"#;
    let mut artist = from_the_front("all.geometry", &format!("{BAR}, {nodes}"));
    for (place, port) in
        [([-2.4, -0.4], "Subdivisions"), ([0.0, 3.0], "Start"), ([1.8, 0.0], "Size"), ([0.3, 0.0], "Pivot")]
    {
        artist.click_at(seen(&artist, place[0], place[1]));
        artist.wait_until(|artist| artist.sees(port) && !artist.window.state().is_busy());
    }
    artist.click_at(seen(&artist, 3.0, -3.0));
    assert!(artist.sees("Outputs"));
}

#[test]
fn a_click_on_a_shell_of_a_show_selects_its_preset() {
    let mut artist = Artist::with(
        r#"(format: 2, frames: (1, 200), frame: 154, outputs: {"image": (from: Wire("photo.image"))}, nodes: {"shell": (preset: "peony"),
            "photo": (preset: "photograph", ports: {"trails": Wire("shell.trails")})})"#,
    );
    artist.settle();
    artist.click("3D view");
    artist.settle();
    assert!(artist.sees("peony"));
}

#[test]
fn a_curve_is_clicked_out_drawn_on_and_edited() {
    let mut artist = from_the_front("bar.geometry", BAR);
    let points = |artist: &Artist| {
        let curve = evaluate::<Geometry>(artist, "spline.geometry", 1.0);
        Vec::from_iter(
            curve
                .positions()
                .iter()
                .step_by(12)
                .map(|point| (*point * 10.0).round().to_array().map(|part| part as i32)),
        )
    };
    artist.press(Key::C);
    artist.in_one_step(|artist| artist.click_at(seen(artist, -3.0, 1.0)));
    artist.select("spline");
    artist.in_one_step(|artist| artist.drag(seen(artist, -1.0, 3.0), seen(artist, 3.0, 3.0)));
    assert_eq!(points(&artist), [[-30, 0, 10], [-10, 0, 30], [30, 0, 30]]);
    artist.in_one_step(|artist| artist.click_at(seen(artist, 1.0, 3.0)));
    artist.in_one_step(|artist| artist.drag(artist.at("Curve point 3"), seen(artist, 1.0, 2.0)));
    artist.in_one_step(|artist| artist.holding(Modifiers::COMMAND, |artist| artist.click("Curve point 1")));
    assert_eq!(points(&artist), [[-10, 0, 30], [10, 0, 20], [30, 0, 30]]);
    artist.press(Key::Escape);
    assert!(!artist.sees("Curve point") && artist.sees("Move point#3 freely") && !artist.sees("Move point#4"));
}

#[test]
fn a_ghost_comes_and_goes_and_changes_no_file() {
    let mut artist = Artist::with(SCATTER);
    let before = artist.text();
    artist.select("ball");
    artist.chord(Modifiers::SHIFT, Key::V);
    assert!(artist.sees("1 ghost") && artist.text() == before);
    artist.press(Key::Delete);
    assert!(!artist.sees("1 ghost"));
}

#[test]
fn a_click_focuses_the_camera_on_a_surface_and_opens_a_closed_lens() {
    let mut artist = from_the_front("move.geometry", BAR);
    artist.click("Focus");
    artist.settle();
    let before = artist.text();
    artist.click_at(seen(&artist, 1.0, 4.0));
    assert_eq!(artist.text(), before);
    artist.in_one_step(|artist| artist.click_at(seen(artist, 1.0, 0.0)));
    assert_eq!((artist.port("view.focus_distance"), artist.port("view.aperture")), ("4.9".into(), "0.392".into()));
}
