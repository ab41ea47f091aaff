//! SVG.

use std::f64::consts::PI;

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry};

use crate::scenes::call;
use crate::support::*;

pub const BADGE: &str = include_str!("models/badge.svg");
/// The badge is an inch wide, and 10 of its own units.
const UNIT: f64 = 0.00254;

fn part(name: &str, form: &str) -> Geometry {
    call("read_mesh", &Folder::new().put("a.svg", BADGE), 1.0, &[("parts", name.into()), ("svg", form.into())])
        .unwrap()
        .get()
        .unwrap()
}

#[test]
fn each_shape_has_the_area_and_the_colour_that_can_be_seen_of_it() {
    let (dot, frame) = (PI * 4.0, 16.0 - 4.0);
    let wanted = [
        ("field", 60.0 - dot - frame, [1.0, 0.0, 0.0]),
        ("frame", frame, [0.0, 0.0, 1.0]),
        ("dot", dot, [0.0, 1.0, 0.0]),
        ("rule", 5.0, [1.0, 1.0, 0.0]),
    ];
    for (name, area, color) in wanted {
        let shape = part(name, "shapes");
        // Edges stray from the circle by at most 0.002 units, all along it.
        assert!((-area_vector(&shape).y / UNIT / UNIT - area).abs() < 0.002 * 4.0 * PI, "{name}");
        assert_near(stored::<Color>(&shape, "color", Domain::Point)[0].0, color);
    }
    assert!(part("rule", "shapes").bounds().unwrap().max.z < part("marks", "shapes").bounds().unwrap().min.z);
}

#[test]
fn a_gradient_shows_between_the_corners() {
    let ramp = part("ramp", "shapes");
    let (textured, corners) = (ramp.textured().unwrap(), ramp.corners(ramp.triangles()[0]));
    let across = corners.iter().map(|corner| corner.x).sum::<f32>() / 3.0 / (10.0 * UNIT as f32);
    let shown = textured.color(0, Vec3::splat(1.0 / 3.0)).unwrap();
    assert!((shown.x - Color::from_srgb(Vec3::splat(across)).0.x).abs() < 2.0 / 255.0);
}

#[test]
fn paths_come_as_curves() {
    let curves = part("", "curves");
    assert!(curves.triangles().is_empty());
    assert_eq!(
        Vec::from_iter(curves.polylines().iter().map(|line| line.closed)),
        [true, true, true, true, true, false]
    );
}

#[test]
fn what_is_left_out_is_named() {
    assert!(
        Folder::new().import("a.svg", BADGE.replace("</svg>", "<text>A</text></svg>")).warnings[0].contains("text")
    );
    assert_refused(
        "a.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg"><text>A</text></svg>"#,
        "convert its text to paths",
    );
    assert_refused("a.svg", &BADGE[..300], "cut short");
    assert_refused("a.svg", "<g>".repeat(100_000), "nested");
}

#[test]
fn shapes_without_names_are_numbered() {
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/><circle id="dot" r="1"/><circle r="0.5"/></svg>"#;
    let shapes: Geometry = call("read_mesh", &Folder::new().put("a.svg", drawing), 1.0, &[]).unwrap().get().unwrap();
    assert_eq!(shapes.part_names(), ["shape_1", "dot", "shape_3"]);
}
