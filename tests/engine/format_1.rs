//! A file of format 1 must open, and mean the same, in every later version. Never edit its fixture.

use senrin::node::glam::Vec3;
use senrin::node::{Color, Geometry, Image};

use crate::support::*;

#[test]
fn the_fixture_opens_whole() {
    let document = sound(open(in_repository("tests/fixtures/format_1.ron")));
    let (graph, gain) = (document.graph(), &document.inputs()[0]);
    let timeline = graph.timeline();
    assert_eq!((timeline.fps, timeline.frames, timeline.frame), (10.0, (-2, 20), 6));
    assert_eq!((gain.min, gain.max, gain.slider), (Some(0.0), Some(10.0), Some((1.0, 4.0))));
    assert_eq!((&*gain.unit, &*gain.help), ("m/s²", "Scales the \"keys\"."));
    assert_eq!(document.inputs()[1].options, ["add", "multiply"]);
    assert_eq!(document.outputs()[0].help, "The keys, times the gain, doubled.");
    let clock = graph.node("時計").unwrap();
    assert_eq!((graph.nodes().len(), &*clock.note, clock.position), (12, "Two\nlines.", Some([-220.0, 0.5])));
}

#[test]
fn the_fixture_evaluates_to_known_values() {
    let document = open(in_repository("tests/fixtures/format_1.ron"));
    // Halfway along each kind of key the values are 1, 4 and 8. The gain is 3.
    assert_eq!([2.0, 4.0, 6.0, 20.0].map(|frame| get::<f32>(&document, "number", frame)), [6.0, 24.0, 48.0, 60.0]);
    // Frame 6 is half a second, where the curve gives 0.25.
    assert_eq!(get::<Color>(&document, "color", 6.0), Color::new(0.75, 0.0, 0.25));
    assert_eq!(get::<Geometry>(&document, "line", 1.0).positions(), [0.0, 1.0, 2.0].map(|z| Vec3::Z * z));
    assert_eq!(get::<Geometry>(&document, "mesh", 1.0).positions(), [Vec3::ZERO, Vec3::X * 2.0, Vec3::Z * 2.0]);
    assert_eq!(get::<Image>(&document, "photo.image", 1.0).pixels().len(), 8 * 6);
    assert_eq!(["grouped.y", "varied.value"].map(|output| get::<f32>(&document, output, 2.0)), [12.0, 7.0]);
    assert!(get::<bool>(&document, "flag", 1.0));
}
