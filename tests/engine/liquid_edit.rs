//! The `liquid_edit` preset over many frames.

use senrin::Document;
use senrin::node::glam::{Vec3, vec3};
use senrin::node::{Domain, Geometry};

use crate::support::*;

/// A pool in cells of a metre, which drifts 0.4 of a cell a frame, and is pulled up 6 at frame 51.
const CURRENT: &str = r#""tank": (kind: "tank", ports: {"size": (64, 28, 30), "resolution": 64}),
    "pool": (kind: "box", ports: {"size": (80, 60, 24)}), "time": (kind: "time"),
    "water": (kind: "liquid", ports: {"tank": Wire("tank.tank"), "geometry": Wire("pool.geometry"), "velocity": (9.6, 0, 0), "start_frame": 999}),
    "drift": (kind: "expression", ports: {"formula": "vec(0.4 * (a - 1), 0, 0)", "a": Wire("time.frame")}),
    "marked": (kind: "expression", ports: {"formula": "length(position - a) < 0.6 ? a : position", "a": (20, 14, 12)}),
    "moving": (kind: "set_position", ports: {"geometry": Wire("water.particles"), "position": Wire("marked.value"), "offset": Wire("drift.value")}),
    "given": (kind: "remove_attribute", ports: {"geometry": Wire("moving.geometry"), "name": "nothing"}),
    "drag": (kind: "drag_control", ports: {"from": (40, 14, 12), "to": (40, 14, 18)}),
    "edit": (preset: "liquid_edit", ports: {"particles": Wire("given.geometry"), "tank": Wire("tank.tank"), "controls": Wire("drag.controls"), "keyframe": 51})"#;

fn vectors(geometry: &Geometry, name: &str) -> Vec<Vec3> {
    geometry.values_on(name, Domain::Point).unwrap().unwrap().to_vec()
}

#[test]
fn an_edit_moves_with_a_current_with_ids_or_without() {
    let (mut document, recorder) = (document(CURRENT), Recorder::default());
    let start: Geometry = recorder.get(&document, "water.particles", 1.0);
    let gap = |index: &usize| start.positions()[*index].distance(vec3(20.0, 14.0, 12.0));
    let held = (0..start.positions().len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
    for removed in ["nothing", "id"] {
        document.set("given.name", removed).unwrap();
        let (mut worst_lift, mut worst_speed) = (0f32, 0f32);
        for frame in [11.0, 26.0, 40.0, 51.0] {
            let [before, now] =
                [frame - 1.0, frame].map(|frame| recorder.get::<Geometry>(&document, "edit.particles", frame));
            let share = (frame as f32 - 1.0) / 50.0;
            worst_lift =
                worst_lift.max((vectors(&now, "offset")[held].z - 6.0 * share * share * (3.0 - 2.0 * share)).abs());
            let step = now.positions()[held] - before.positions()[held];
            worst_speed = worst_speed.max((vectors(&now, "velocity")[held] / 24.0).distance(step) / 0.4);
        }
        println!("without {removed}: lift within {worst_lift:.2}, velocity within {:.1}%", 100.0 * worst_speed);
        assert!(worst_lift < 0.3 && worst_speed < 0.05);
    }
}

fn small_pool(more: &str) -> Document {
    document(&format!(
        r#""tank": (kind: "tank", ports: {{"size": (2.4, 1.2, 2), "resolution": 24}}), "pool": (kind: "box", ports: {{"size": (9, 9, 1.6)}}),
        "water": (kind: "liquid", ports: {{"tank": Wire("tank.tank"), "geometry": Wire("pool.geometry")}}),
        "drag": (kind: "drag_control", ports: {{"from": (0.8, 0.6, 0.8), "to": (0.8, 0.6, 1.2)}}),
        "edit": (preset: "liquid_edit", ports: {{"particles": Wire("water.particles"), "tank": Wire("tank.tank"), "controls": Wire("drag.controls"), "keyframe": 8, "window": 5}}),
        {more}"#
    ))
}

fn top(particles: &Geometry, x: f32) -> f32 {
    particles.positions().iter().filter(|point| (point.x - x).abs() < 0.15).map(|point| point.z).fold(0.0, f32::max)
}

#[test]
fn edits_chain_and_simulate_nothing_before_their_keyframe_again() {
    let second = r#""other": (kind: "drag_control", ports: {"from": (1.8, 0.6, 0.8), "to": (1.8, 0.6, 1.3)}),
        "later": (preset: "liquid_edit", ports: {"particles": Wire("edit.particles"), "tank": Wire("tank.tank"), "controls": Wire("other.controls"), "keyframe": 14, "window": 4})"#;
    let (mut document, recorder) = (small_pool(second), Recorder::default());
    let at = |document: &Document, output, frame| recorder.get::<Geometry>(document, output, frame);
    assert!((top(&at(&document, "later.particles", 8.0), 0.8) - 1.2).abs() < 0.06);
    assert!((top(&at(&document, "later.particles", 14.0), 1.8) - 1.3).abs() < 0.1);
    assert!(top(&at(&document, "later.particles", 14.0), 0.8) < 1.1, "the first mound falls");
    assert!(at(&document, "later.particles", 3.0) == at(&document, "water.particles", 3.0));
    assert!(top(&at(&document, "water.particles", 8.0), 0.8) < 0.82, "the original is untouched");

    recorder.computed();
    document.set("other.to", "1.8,0.6,1.2").unwrap();
    let last = at(&document, "later.particles", 17.0);
    let computed = recorder.computed();
    assert!(!computed.iter().any(|node| node == "water" || node.starts_with("edit/")), "{computed:?}");
    assert_eq!(last.attribute("id"), at(&document, "water.particles", 1.0).attribute("id"));
}

#[test]
fn an_imported_sequence_is_edited_and_a_keyframe_outside_it_is_named() {
    let (folder, pool) = (tempfile::tempdir().unwrap(), get::<Geometry>(&small_pool(""), "water.particles", 1.0));
    let text: String = pool.positions().iter().map(|point| format!("{} {} {}\n", point.x, point.y, point.z)).collect();
    (1..=4).for_each(|frame| drop(write(&folder, &format!("p.{frame:04}.xyz"), &text)));
    let mut document = small_pool(&format!(
        r#""read": (kind: "read_particles", ports: {{"file": File({:?})}}),
        "own": (preset: "liquid_edit", ports: {{"particles": Wire("read.geometry"), "controls": Wire("drag.controls"), "keyframe": 4}})"#,
        folder.path().join("p.####.xyz")
    ));
    assert!((top(&get(&document, "own.particles", 4.0), 0.8) - 1.2).abs() < 0.06);
    assert_says(evaluate(&document, "own.particles", 5.0).unwrap_err(), &["past the keyframe", "tank"]);
    document.set("own.keyframe", "9").unwrap();
    let recorder = Recorder::default();
    recorder.get::<Geometry>(&document, "own.particles", 3.0);
    assert_says(recorder.warnings.lock().unwrap(), &["keyframe, is outside the cache, which has 1 to 4", "no `id`"]);
    document.set("own.keyframe", "1").unwrap();
    assert_says(evaluate(&document, "own.particles", 1.0).unwrap_err(), &["needs earlier frames"]);
}

/// The benchmark `edit` measures the same on a wider tank, over the whole window.
#[test]
fn a_finer_liquid_follows_a_crest() {
    let (mut document, recorder) = (open(in_repository("tests/graphs/guided_crest.ron")), Recorder::default());
    [("width", "4"), ("key", "21")].into_iter().for_each(|(name, value)| document.set(name, value).unwrap());
    let [rms, worst] =
        ["mean_square", "worst_square"].map(|output| recorder.get::<f32>(&document, output, 21.0).sqrt());
    let [before, after] = [1.0, 21.0].map(|frame| recorder.get::<Geometry>(&document, "surface", frame));
    let change = after.signed_volume(Vec3::ZERO) / before.signed_volume(Vec3::ZERO) - 1.0;
    assert!(rms < 0.3 && worst < 1.0 && change.abs() < 0.01, "{rms} {worst} {change}");
    assert!(after.bounds().unwrap().max.z > 19.0 * 0.05);
}

#[test]
fn a_tank_of_another_resolution_is_named_and_the_edit_still_holds() {
    for (resolution, is_warned) in [(16, true), (24, false), (40, true)] {
        let mut document = small_pool(r#""other": (kind: "tank", ports: {"size": (2.4, 1.2, 2)})"#);
        document.set("other.resolution", &resolution.to_string()).unwrap();
        document.set("edit.tank", r#"Wire("other.tank")"#).unwrap();
        let recorder = Recorder::default();
        assert!((top(&recorder.get(&document, "edit.particles", 8.0), 0.8) - 1.2).abs() < 0.08);
        let warnings = recorder.warnings.lock().unwrap();
        assert_eq!(warnings.contains("`resolution` to about 24"), is_warned, "{resolution}: {warnings}");
    }
}

#[test]
fn a_surface_in_a_finer_tank_than_its_particles_had_says_so() {
    for (resolution, is_warned) in [(24, false), (36, true), (72, true)] {
        let mut document = small_pool(
            r#""other": (kind: "tank", ports: {"size": (2.4, 1.2, 2)}),
            "skin": (kind: "liquid_surface", ports: {"particles": Wire("water.particles"), "tank": Wire("other.tank")})"#,
        );
        document.set("other.resolution", &resolution.to_string()).unwrap();
        let recorder = Recorder::default();
        recorder.get::<Geometry>(&document, "skin.geometry", 1.0);
        let warnings = recorder.warnings.lock().unwrap();
        assert_eq!(warnings.contains("about 0.05"), is_warned, "{resolution}: {warnings}");
    }
}
