//! The shell presets, and the show that is made of them.

use std::collections::HashSet;

use senrin::node::glam::Vec3;
use senrin::node::{Domain, Geometry, Image};

use crate::support::*;

const IN_THE_AIR: [&str; 11] = [
    "peony",
    "chrysanthemum",
    "pistil",
    "willow",
    "palm",
    "ring",
    "crossette",
    "strobe",
    "crackle",
    "senrin",
    "pattern",
];

fn on_points<T: senrin::node::Element>(geometry: &Geometry, name: &str) -> Vec<T> {
    geometry.values_on(name, Domain::Point).unwrap().unwrap().to_vec()
}

#[test]
fn a_number_5_shell_bursts_at_190_m_with_a_radius_of_85_m() {
    for preset in IN_THE_AIR {
        let document = document(&format!(r#""it": (preset: "{preset}", ports: {{"number": 5}})"#));
        let recorder = Recorder::default();
        let stars: Geometry = recorder.get(&document, "it.stars", 130.0);
        let height = stars.positions()[0].z;
        // Of what is drawn, over the shell's whole life. Gravity makes the level reach the measure.
        let drawn = (120..300).step_by(4).map(|frame| recorder.get::<Geometry>(&document, "it.trails", frame.into()));
        let reach =
            |trails: Geometry| trails.positions().iter().map(|point| point.with_z(0.0).length()).fold(0.0, f32::max);
        let radius = drawn.map(reach).fold(0.0, f32::max);
        assert!((height / 190.0 - 1.0).abs() < 0.05, "{preset} bursts at {height} m");
        // The farthest point of the heart is its tip, which points down.
        assert!(
            (radius / 85.0 - 1.0).abs() < if preset == "pattern" { 0.1 } else { 0.05 },
            "{preset} reaches {radius} m"
        );
    }
}

#[test]
fn no_shell_is_cut_off_while_it_still_shines() {
    for preset in IN_THE_AIR.into_iter().chain(["comet", "mine", "fountain"]) {
        let (document, recorder) = (document(&format!(r#""it": (preset: "{preset}")"#)), Recorder::default());
        let light = |frame: i32| {
            let trails: Geometry = recorder.get(&document, "it.trails", frame.into());
            if trails.is_empty() { 0.0 } else { on_points::<f32>(&trails, "brightness").iter().sum() }
        };
        let is_over = |frame: &i32| recorder.get::<Geometry>(&document, "it/launch.shells", (*frame).into()).is_empty();
        let end = (2..600).find(is_over).unwrap();
        let brightest = (1..end).step_by(12).map(light).fold(0.0, f32::max);
        assert!(light(end - 1) < 0.002 * brightest, "{preset} ends with {} of {brightest}", light(end - 1));
    }
}

#[test]
fn a_pattern_takes_the_shape_of_text() {
    let document = document(r#""it": (preset: "pattern", ports: {"text": "WIDE"})"#);
    let stars: Geometry = get(&document, "it.stars", 150.0);
    let size = on_points::<Vec3>(&stars, "velocity").into_iter().fold(Vec3::ZERO, |size, way| size.max(way.abs()));
    assert!(size.x > 2.5 * size.z && size.x > 4.0 * size.y, "{size}");
}

#[test]
fn the_show_has_over_a_hundred_shells_in_half_a_minute() {
    let (show, recorder) = (open(in_repository("graphs/show.ron")), Recorder::default());
    let (plan, (first, last)) = (recorder.evaluator.plan(&show), show.graph().timeline().frames);
    assert!((28.0..35.0).contains(&(f64::from(last - first) / show.graph().timeline().fps)));
    let mut shells = HashSet::new();
    for (node, _) in plan.nodes().filter(|(_, kind)| *kind == "launch") {
        for frame in (first..=last).step_by(24) {
            let flying: Geometry =
                recorder.evaluator.evaluate_one(&plan, &format!("{node}.shells"), frame.into()).unwrap().get().unwrap();
            shells.extend(on_points::<i32>(&flying, "id").into_iter().map(|id| (node, id)));
        }
    }
    assert!(shells.len() >= 100, "{}", shells.len());
}

#[test]
fn a_frame_of_the_show_is_the_same_alone_as_in_a_range() {
    let mut show = open(in_repository("graphs/show.ron"));
    [("width", "160"), ("height", "90")].into_iter().for_each(|(name, value)| show.set(name, value).unwrap());
    let recorder = Recorder::default();
    let range = Vec::from_iter([700, 558, 559, 560].map(|frame| recorder.get::<Image>(&show, "image", frame.into())));
    assert!(
        range[3].pixels() == get::<Image>(&show, "image", 560.0).pixels() && range[2].pixels() != range[3].pixels()
    );
}

#[test]
fn a_lone_shell_of_any_size_is_in_bloom_at_its_presets_frame() {
    let age_at_frame = |number: f32| {
        let stars: Geometry =
            get(&document(&format!(r#""it": (preset: "peony", ports: {{"number": {number}}})"#)), "it.stars", 154.0);
        (153.0 / 24.0 - on_points::<f32>(&stars, "birth")[0]) / on_points::<f32>(&stars, "shell_life")[0]
    };
    assert!([2.5, 5.0, 10.0].map(age_at_frame).iter().all(|age| (age - 0.62).abs() < 0.03));
}
