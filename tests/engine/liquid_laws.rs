//! Liquids against closed forms.

use std::f32::consts::TAU;

use senrin::Document;
use senrin::node::glam::{Vec3, Vec3Swizzles};
use senrin::node::{Domain, Geometry};

use crate::support::*;

const G: f32 = 9.81;

/// `nodes` has a `tank` and a `fill`. `ports` are more of the liquid's.
pub fn liquid(nodes: &str, ports: &str) -> Document {
    let ports = format!(r#""tank": Wire("tank.tank"), "geometry": Wire("fill.geometry"), {ports}"#);
    document(&format!(r#"{nodes}, "water": (kind: "liquid", ports: {{{ports}}})"#))
}

pub fn places(recorder: &Recorder, document: &Document, output: &str, frame: i32) -> Vec<Vec3> {
    recorder.get::<Geometry>(document, output, frame.into()).positions().to_vec()
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), own| (sum + f64::from(own), count + 1.0));
    (sum / count) as f32
}

#[track_caller]
pub fn assert_within(share: f32, found: f32, expected: f32) {
    assert!((found / expected - 1.0).abs() < share, "{found}, and not {expected}");
}

#[test]
fn a_cup_with_any_wall_and_of_any_size_keeps_its_level_and_stays_still() {
    for (size, wall) in [(1.0, 0.0), (1.0, 0.004), (0.1, 0.03), (30.0, 0.1)] {
        let profile = [
            (0.0, 0.22),
            (0.33, 0.22),
            (0.33, 0.8),
            (0.33 + wall, 0.8),
            (0.33 + wall, 0.22 - wall),
            (0.0, 0.22 - wall),
        ];
        let points = profile[..if wall > 0.0 { 6 } else { 3 }].iter().zip(1..).map(|((x, z), row)| {
            format!(
                r#""point{}": ({}, 0, {}),"#,
                if row > 1 { format!("#{row}") } else { String::new() },
                x * size,
                z * size
            )
        });
        let (points, half, radius, depth, middle) =
            (String::from_iter(points), -0.5 * size, 0.33 * size, 0.28 * size, 0.36 * size);
        let cup = liquid(
            &format!(
                r#""profile": (kind: "spline", ports: {{{points} "steps": 1}}), "cup": (kind: "revolve", ports: {{"geometry": Wire("profile.geometry")}}),
                "tank": (kind: "tank", ports: {{"size": {size}, "corner": ({half}, {half}, 0), "resolution": 20, "obstacles": Wire("cup.geometry")}}),
                "fill": (kind: "cylinder", ports: {{"radius": {radius}, "top_radius": {radius}, "height": {depth}, "sides": 48, "center": (0, 0, {middle})}})"#
            ),
            "",
        );
        let last: Geometry = Recorder::default().get(&cup, "water.particles", 36.0);
        assert!(last.positions().iter().all(|place| place.z > 0.22 * size && place.xy().length() < radius), "{wall}");
        assert_within(0.05, mean(last.positions().iter().map(|place| place.z / size - 0.22)), 0.14);
        let velocities = last.values_on::<Vec3>("velocity", Domain::Point).unwrap().unwrap();
        assert!(velocities.iter().all(|velocity| velocity.length() < 0.1 * (G * depth).sqrt()), "{wall}");
    }
}

#[test]
fn a_stream_that_strikes_a_thin_chute_gives_no_drop_more_than_bernoullis_head() {
    let pour = document(
        r#""flat": (kind: "grid", ports: {"size_x": 3, "size_y": 3}),
        "chute": (kind: "transform", ports: {"geometry": Wire("flat.geometry"), "rotate": (0, 30, 0), "translate": 0.1}),
        "room": (kind: "tank", ports: {"size": (0.3, 0.2, 0.3), "resolution": 60, "obstacles": Wire("chute.geometry"), "open": "sides bottom"}),
        "spout": (kind: "box", ports: {"size": 0.02, "center": (0.1, 0.1, 0.2)}),
        "tank": (kind: "inflow", ports: {"tank": Wire("room.tank"), "geometry": Wire("spout.geometry"), "velocity": (0, 0, -0.5)}),
        "water": (kind: "liquid", ports: {"tank": Wire("tank.tank")})"#,
    );
    let (recorder, head) = (Recorder::default(), |height: f32, speed: f32| height + speed * speed / (2.0 * G));
    let heads = (2..=24).flat_map(|frame| {
        let drops: Geometry = recorder.get(&pour, "water.particles", frame.into());
        let velocities = on_points::<Vec3>(&drops, "velocity");
        Vec::from_iter(drops.positions().iter().zip(velocities.iter()).map(|(at, own)| head(at.z, own.length())))
    });
    assert_within(0.1, heads.fold(0.0, f32::max), head(0.21, 0.5));
}

#[test]
fn a_moving_wall_raises_the_wave_of_shallow_water_theory() {
    let flume = liquid(
        r#""wall": (kind: "box", ports: {"size": (1, 1, 2), "center": Keys([(1, (-0.3, 0, 0)), (49, (0.3, 0, 0))])}),
        "tank": (kind: "tank", ports: {"size": (3, 0.1, 0.5), "resolution": 120, "friction": 0, "obstacles": Wire("wall.geometry")}),
        "fill": (kind: "box", ports: {"size": (9, 1, 0.4)})"#,
        "",
    );
    let (last, face) = (places(&Recorder::default(), &flume, "water.particles", 37), 0.2 + 0.3 * 1.5);
    assert!(last.iter().all(|place| place.x > face));
    let depth = 2.0 * mean(last.iter().filter(|place| (0.1..0.9).contains(&(place.x - face))).map(|place| place.z));
    assert_within(0.1, depth - 0.2, ((G * 0.2).sqrt() + 0.15).powi(2) / G - 0.2);
}

pub fn floating_box(density: f32) -> String {
    format!(
        r#""pool": (kind: "tank", ports: {{"size": (1, 1, 1), "resolution": 20, "friction": 1}}),
        "raft": (kind: "box", ports: {{"size": (0.5, 0.5, 0.2), "center": (0.5, 0.5, 0.52)}}),
        "tank": (kind: "floating_body", ports: {{"tank": Wire("pool.tank"), "geometry": Wire("raft.geometry"), "density": {density}}}),
        "fill": (kind: "box", ports: {{"size": (2, 2, 0.8)}})"#
    )
}

#[test]
fn a_box_floats_as_archimedes_says_or_sinks_and_raises_the_level_by_its_volume() {
    for density in [250.0, 700.0, 2500.0] {
        let (pool, recorder) = (liquid(&floating_box(density), ""), Recorder::default());
        let middle = mean((73..=96).map(|frame| places(&recorder, &pool, "water.bodies", frame)[0].z));
        let under = 0.2 * (density / 1000.0).min(1.0);
        let level = 0.4 + 0.25 * under;
        let expected = if density < 1000.0 { level - under + 0.1 } else { 0.1 };
        // A third of a cell.
        assert!((middle - expected).abs() < 0.05 / 3.0, "{middle} at {density}, and not {expected}");
        let water = places(&recorder, &pool, "water.particles", 96);
        let moment = 0.5 * level * level - 0.25 * under * (expected - 0.1 + 0.5 * under);
        assert_within(0.03, mean(water.iter().map(|place| place.z)), moment / 0.4);
    }
}

/// Huppert, "The propagation of two-dimensional and axisymmetric viscous gravity currents", 1982.
#[test]
fn a_viscous_heap_spreads_as_huppert_found_and_each_part_by_its_own_viscosity() {
    let heaps = liquid(
        r#""tank": (kind: "tank", ports: {"size": (1, 0.6, 0.15), "corner": (0, -0.3, 0), "resolution": 80}),
        "fill": (kind: "box", ports: {"size": (0.4, 1, 0.2)}),
        "thickness": (kind: "expression", ports: {"formula": "position.y > 0 ? 0.01 : 0.04"})"#,
        r#""viscosity": Wire("thickness.value")"#,
    );
    let last = places(&Recorder::default(), &heaps, "water.particles", 97);
    for (y, viscosity) in [(0.15, 0.01), (-0.15, 0.04)] {
        let found = mean(last.iter().filter(|place| (place.y - y).abs() < 0.04).map(|place| place.x));
        // The mean x of his profile is 0.446 of its front's.
        assert_within(0.12, found, 0.446 * 1.411 * (G * 0.02f32.powi(3) * 4.0 / (3.0 * viscosity)).powf(0.2));
    }
}

#[test]
fn a_weightless_drop_rings_at_rayleighs_period_in_slow_motion() {
    let drop = liquid(
        r#""tank": (kind: "tank", ports: {"size": 0.04, "corner": -0.02, "resolution": 40, "gravity": 0, "substance": "water", "time_scale": 0.1}),
        "fill": (kind: "sphere", ports: {"radius": 0.01, "subdivisions": 4}),
        "push": (kind: "expression", ports: {"formula": "2 * position * vec(-1, -1, 2)"})"#,
        r#""velocity": Wire("push.value")"#,
    );
    let recorder = Recorder::default();
    let stretch = |frame| {
        mean(
            places(&recorder, &drop, "water.particles", frame).iter().map(|at| 3.0 * at.z * at.z - at.length_squared()),
        )
    };
    let round_again = (5..100).find(|frame| stretch(*frame) < 0.0 && stretch(frame + 1) >= 0.0).unwrap();
    let period = TAU / (8.0 * 0.072 / (1000.0 * 0.01f32.powi(3))).sqrt();
    assert_within(0.1, (round_again as f32 - 0.5) / 240.0, period);
}

#[test]
fn a_falling_thread_of_honey_coils_and_one_of_water_does_not() {
    let sway = |substance: &str| {
        let pour = liquid(
            &format!(
                r#""jar": (kind: "tank", ports: {{"size": (0.06, 0.06, 0.1), "corner": (-0.03, -0.03, 0), "resolution": 80, "substance": "{substance}", "open": "sides", "time_scale": 0.5}}),
                "nozzle": (kind: "circle", ports: {{"radius": 0.0045, "fill": true, "center": (0, 0, 0.095)}}), "fill": (kind: "merge"),
                "tank": (kind: "inflow", ports: {{"tank": Wire("jar.tank"), "geometry": Wire("nozzle.geometry"), "velocity": (0, 0, -0.09)}})"#
            ),
            "",
        );
        let recorder = Recorder::default();
        let off_axis = |frame| {
            let mut slice = places(&recorder, &pour, "water.particles", frame);
            slice.retain(|place| (0.018..0.022).contains(&place.z) && place.xy().length() < 0.015);
            (slice.iter().sum::<Vec3>() / slice.len() as f32).xy().length()
        };
        mean((32..48).map(off_axis))
    };
    let (honey, water) = (sway("honey"), sway("custom"));
    let half_a_cell = 0.05 / 80.0;
    assert!(honey > half_a_cell && water < half_a_cell, "{honey} and {water}");
}
