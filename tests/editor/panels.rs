use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use senrin::node::glam::Vec3;
use senrin::node::{Camera, Geometry};

use crate::artist::*;

#[test]
fn a_port_is_exposed_set_through_the_graph_and_reset() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.click("More for count");
    artist.click("Expose as graph input");
    artist.click_at(artist.canvas(0.1, 0.9));
    artist.set("Count", "12");
    assert_eq!(
        (artist.port("dots.count").as_str(), evaluate::<Geometry>(&artist, "points", 1.0).positions().len()),
        ("Input(\"count\")", 12)
    );
    artist.select("dots");
    artist.click("More for count");
    artist.click("Reset to default");
    assert_eq!(artist.port("dots.count"), "default");
}

#[test]
fn a_slider_stops_at_the_hard_limit() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.slide("Count", -200.0);
    assert_eq!(artist.port("dots.count"), "0");
}

#[test]
fn keys_are_set_in_the_inspector_and_moved_on_the_timeline() {
    let mut artist = Artist::with(SCATTER);
    artist.select("ball");
    artist.click("Key radius");
    artist.chord(Modifiers::SHIFT, Key::ArrowRight);
    artist.set("Radius", "3");
    assert_eq!(artist.port("ball.radius"), r#"Keys([(1, 1, "smooth"), (48, 3, "smooth")])"#);
    let [first, last] = [1, 48].map(|frame| artist.at(&format!("Key at frame {frame}")));
    artist.drag(last, first.lerp(last, 20.0 / 47.0));
    artist.click_with(PointerButton::Secondary, first);
    artist.click("Linear");
    assert_eq!(artist.port("ball.radius"), r#"Keys([(1, 1), (21, 3, "smooth")])"#);
}

#[test]
fn a_click_adds_a_stop_to_a_curve_or_a_ramp() {
    let mut artist = Artist::with(r#"(format: 1, nodes: {"c": (kind: "curve"), "r": (kind: "color_ramp")})"#);
    artist.select("c");
    artist.click_at(artist.rect("Curve").center() - vec2(0.0, 30.0));
    assert!(artist.port("c.curve").contains("(0.5, 0.9"), "{}", artist.port("c.curve"));
    artist.select("r");
    artist.click("Ramp");
    assert!(artist.port("r.ramp").contains("(0.5, (0.5, 0.5, 0.5))"), "{}", artist.port("r.ramp"));
}

#[test]
fn the_gizmo_moves_a_position_along_one_axis_as_one_step() {
    let mut artist = Artist::with(SCATTER);
    artist.select("ball");
    artist.settle();
    let (center, handle) = (artist.at("Move center freely"), artist.at("Move center along Z"));
    artist.drag(handle, handle + vec2(15.0, -80.0));
    let moved = evaluate::<Geometry>(&artist, "ball.geometry", 1.0).bounds().unwrap().center();
    assert!(moved.truncate().length() < 1e-6 && moved.z > 0.1, "{moved}");
    assert!(artist.at("Move center freely").distance(center - vec2(0.0, 80.0)) < 4.0);
    artist.ctrl(Key::Z);
    assert_eq!(artist.port("ball.center"), "default");
}

#[test]
fn setting_the_camera_from_its_own_view_changes_nothing_that_it_sees() {
    let mut artist = Artist::with(include_str!("../../graphs/firework_animated.ron"));
    artist.settle();
    let framed: Camera = evaluate(&artist, "camera.camera", 1.0);
    artist.click("Set from view");
    let placed: Camera = evaluate(&artist, "camera.camera", 1.0);
    assert!(artist.port("camera.position") != "default" && artist.port("light.camera") == "Wire(\"camera.camera\")");
    let pixel = |camera: &Camera| camera.pixel_from_view(camera.view_from_world(Vec3::new(90.0, 20.0, -70.0)));
    assert!(pixel(&framed).distance(pixel(&placed)) < 1.0 && framed.size() == placed.size());

    artist.settle();
    artist.drag(artist.rect("3D view").lerp_inside([0.2, 0.2]), artist.rect("3D view").lerp_inside([0.2, 0.3]));
    assert_eq!(evaluate::<Camera>(&artist, "camera.camera", 1.0), placed);
    artist.click("Set from view");
    assert!(evaluate::<Camera>(&artist, "camera.camera", 1.0).forward().z < -0.2);
}

#[test]
fn the_table_scrolls_to_the_last_of_a_million_rows() {
    let mut artist =
        Artist::with(r#"(format: 1, nodes: {"l": (kind: "line", ports: {"count": 1000000, "end": (0, 0, 7)})})"#);
    artist.click("Attributes");
    artist.settle();
    assert!(artist.sees("1,000,000 points") && !artist.sees("7.0000"));
    artist.point_at(artist.at("position.x") + vec2(0.0, 200.0));
    artist.scroll(vec2(0.0, -1e8));
    assert!(artist.sees("999999") && artist.sees("7.0000"));
}

#[test]
fn delete_takes_the_stop_or_the_key_under_the_pointer_and_not_the_node() {
    let mut artist = Artist::with(
        r#"(format: 1, nodes: {"r": (kind: "color_ramp"), "s": (kind: "sphere", ports: {"radius": Keys([(1, 2), (9, 3)])})})"#,
    );
    artist.select("r");
    artist.click("Ramp");
    artist.press(Key::Delete);
    artist.select("s");
    artist.click("Key at frame 9");
    artist.press(Key::Delete);
    assert_eq!([artist.port("r.ramp"), artist.port("s.radius")], ["default", "Keys([(1, 2)])"]);
}

#[test]
fn escape_cancels_the_drag_of_a_slider() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    let from = artist.field(eframe::egui::accesskit::Role::SpinButton, "Count");
    artist.hold(PointerButton::Primary, from, from + vec2(40.0, 0.0));
    assert_ne!(artist.port("dots.count"), "40");
    artist.press(Key::Escape);
    artist.point_at(from + vec2(60.0, 0.0));
    assert_eq!(artist.port("dots.count"), "40");
}
