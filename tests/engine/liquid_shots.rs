//! What a shot asks of a liquid, beyond its laws of motion.

use senrin::node::glam::Vec3;
use senrin::node::{Domain, Geometry};

use crate::liquid_laws::{assert_within, floating_box, liquid, mean, places};
use crate::support::*;

const DAM: &str = r#""tank": (kind: "tank", ports: {"size": (2, 0.5, 1), "resolution": 32}),
    "fill": (kind: "box", ports: {"size": (1, 2, 1.5)}),
    "white": (kind: "whitewater", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank")})"#;

#[test]
fn colour_passes_from_a_fill_and_an_inflow_to_the_surface_and_mixing_keeps_its_mean() {
    let mut pour = liquid(
        r#""pool": (kind: "tank", ports: {"size": (0.5, 0.5, 1), "resolution": 20}),
        "low": (kind: "box", ports: {"size": (2, 2, 0.4)}), "spout": (kind: "sphere", ports: {"radius": 0.1, "center": (0.25, 0.25, 0.8)}),
        "fill": (kind: "set_attribute", ports: {"geometry": Wire("low.geometry"), "name": "color", "value": (1, 0, 0)}),
        "blue": (kind: "set_attribute", ports: {"geometry": Wire("spout.geometry"), "name": "color", "value": (0, 0, 1)}),
        "tank": (kind: "inflow", ports: {"tank": Wire("pool.tank"), "geometry": Wire("blue.geometry")}),
        "skin": (kind: "liquid_surface", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank")})"#,
        "",
    );
    let recorder = Recorder::default();
    let on_surface = on_points::<Vec3>(&recorder.get(&pour, "skin.geometry", 5.0), "color");
    assert!([Vec3::X, Vec3::Z].iter().all(|pure| on_surface.iter().any(|own| own.abs_diff_eq(*pure, 0.01))));
    let apart = on_points::<Vec3>(&recorder.get(&pour, "water.particles", 24.0), "color");
    assert!(apart.iter().all(|own| own.max_element() > 0.999));
    pour.set("pool.mixing", "10").unwrap();
    let mixed = on_points::<Vec3>(&recorder.get(&pour, "water.particles", 24.0), "color");
    assert!(mixed.iter().filter(|own| own.max_element() < 0.9).count() > mixed.len() / 4);
    assert_within(0.02, mean(mixed.iter().map(|own| own.z)), mean(apart.iter().map(|own| own.z)));
}

#[test]
fn whitewater_comes_only_from_wild_water_and_changing_it_simulates_no_liquid() {
    let (mut dam, recorder) = (liquid(DAM, ""), Recorder::default());
    let specks: Geometry = recorder.get(&dam, "white.points", 36.0);
    let states = specks.values_on::<i32>("state", Domain::Point).unwrap().unwrap();
    assert!((0..3).all(|state| states.contains(&state)));
    recorder.computed();
    dam.set("white.threshold", "3").unwrap();
    assert!(places(&recorder, &dam, "white.points", 36).len() < states.len() / 2);
    assert!(recorder.computed().iter().all(|node| node == "white"));
    let still = liquid(&DAM.replace("(1, 2, 1.5)", "(9, 2, 0.5)"), "");
    assert_eq!(places(&recorder, &still, "white.points", 24), []);
}

#[test]
fn liquid_leaves_by_an_open_side_and_a_tank_fits_round_things() {
    let (mut dam, recorder) = (liquid(DAM, ""), Recorder::default());
    dam.set("tank.open", "right").unwrap();
    let [first, early, late] = [1, 8, 72].map(|frame| places(&recorder, &dam, "water.particles", frame).len());
    assert!(early == first && late < first / 4, "{first}, {early}, {late}");
    let fitted =
        liquid(&DAM.replace(r#""size": (2, 0.5, 1),"#, r#""around": Wire("fill.geometry"), "margin": 0.5,"#), "");
    assert_eq!(recorder.get::<f32>(&fitted, "tank.cell", 1.0), 4.0 / 32.0);
}

#[test]
fn a_tank_round_a_set_that_moves_warns_unless_its_frames_are_gathered() {
    for (around, warns) in [("jug", true), ("path", false)] {
        let fitted = document(&format!(
            r#""jug": (kind: "box", ports: {{"center": Keys([(1, (0, 0, 0)), (9, (0, 0, 2))])}}),
            "path": (kind: "gather_frames", ports: {{"geometry": Wire("jug.geometry")}}),
            "tank": (kind: "tank", ports: {{"around": Wire("{around}.geometry")}})"#
        ));
        let recorder = Recorder::default();
        recorder.get::<f32>(&fitted, "tank.cell", 1.0);
        assert_eq!(recorder.warnings.lock().unwrap().contains("fits it only at frame 1"), warns);
    }
}

#[test]
fn a_surface_warns_of_its_gap_on_a_sheet_until_that_is_given_a_wall() {
    for (obstacle, warns) in [("sheet", true), ("wall", false)] {
        let pool = liquid(
            &format!(
                r#""flat": (kind: "grid", ports: {{"size_x": 3, "size_y": 3}}),
                "sheet": (kind: "transform", ports: {{"geometry": Wire("flat.geometry"), "translate": (0, 0, 0.2)}}),
                "wall": (kind: "extrude", ports: {{"geometry": Wire("sheet.geometry"), "distance": 0.001, "keep_back": true}}),
                "tank": (kind: "tank", ports: {{"size": (1, 1, 1), "resolution": 16, "obstacles": Wire("{obstacle}.geometry")}}),
                "fill": (kind: "box", ports: {{"size": (1, 1, 0.2), "center": (0.5, 0.5, 0.31)}}),
                "surface": (kind: "liquid_surface", ports: {{"particles": Wire("water.particles"), "tank": Wire("tank.tank")}})"#
            ),
            "",
        );
        let recorder = Recorder::default();
        places(&recorder, &pool, "surface.geometry", 6);
        assert_eq!(recorder.warnings.lock().unwrap().contains("has no thickness"), warns);
    }
}

#[test]
fn slow_motion_by_the_tank_or_by_retiming_scales_the_velocity() {
    let mut fall = liquid(
        r#""tank": (kind: "tank", ports: {"size": (1, 1, 4), "resolution": 32}), "fill": (kind: "sphere", ports: {"radius": 0.3, "center": (0.5, 0.5, 3.5)}),
        "slow": (kind: "time_shift", ports: {"value": Wire("water.particles"), "speed": 0.25})"#,
        "",
    );
    let recorder = Recorder::default();
    let check = |particles: Geometry| {
        assert_within(0.01, 3.5 - mean(particles.positions().iter().map(|place| place.z)), 0.5 * 9.81 * 0.25);
        assert_within(
            0.01,
            mean(on_points::<Vec3>(&particles, "velocity").iter().map(|own| own.z)),
            -9.81 * 0.5 * 0.25,
        );
    };
    check(recorder.get(&fall, "slow.value", 49.0));
    fall.set("tank.time_scale", "0.25").unwrap();
    check(recorder.get(&fall, "water.particles", 49.0));
}

#[test]
fn a_squeezed_liquid_says_that_it_has_lost_volume() {
    let press = liquid(
        r#""lid": (kind: "box", ports: {"size": (3, 3, 1), "center": Keys([(1, (0, 0, 1)), (13, (0, 0, 0.8))])}),
        "tank": (kind: "tank", ports: {"size": (1, 1, 1), "resolution": 16, "obstacles": Wire("lid.geometry")}), "fill": (kind: "box", ports: {"size": (3, 3, 1)})"#,
        "",
    );
    let recorder = Recorder::default();
    places(&recorder, &press, "water.particles", 14);
    assert!(recorder.warnings.lock().unwrap().contains("has lost about"));
}

#[test]
fn everything_at_once_gives_the_same_bytes_on_any_threads_and_after_a_resume() {
    let nodes = floating_box(400.0).replace(
        r#""friction": 1"#,
        r#""surface_tension": 0.5, "mixing": 1, "open": "top", "obstacles": Wire("spoon.geometry")"#,
    );
    let shot = liquid(
        &format!(
            r#"{nodes}, "spoon": (kind: "sphere", ports: {{"radius": 0.12, "center": Keys([(1, (0.15, 0.15, 0.3)), (12, (0.8, 0.15, 0.3))])}}),
            "again": (preset: "liquid_edit", ports: {{"particles": Wire("water.particles"), "bodies": Wire("water.bodies"), "tank": Wire("tank.tank"), "keyframe": 6, "window": 3}})"#
        ),
        r#""viscosity": 0.002"#,
    );
    let on = |threads: usize, node: &str| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let recorder = Recorder::default();
        pool.install(|| ["particles", "bodies"].map(|output| places(&recorder, &shot, &format!("{node}.{output}"), 10)))
    };
    assert!(on(1, "water") == on(5, "again"));
    let guided = places(&Recorder::default(), &shot, "again.guided", 2);
    assert_within(0.1, guided.len() as f32, 0.4 * 80f32.powi(3));
}

#[test]
fn a_thin_glass_that_slides_keeps_its_liquid_and_its_foam_though_ice_leans_on_it() {
    let drink = liquid(
        r#""path": (kind: "value", ports: {"value": Keys([(1, (0, 0, 0), "smooth"), (25, (0.6, 0, 0), "smooth")])}),
        "profile": (kind: "spline", ports: {"point": (0, 0, 0.11), "point#2": (0.3, 0, 0.11), "point#3": (0.3, 0, 1.5), "steps": 1}),
        "still": (kind: "revolve", ports: {"geometry": Wire("profile.geometry")}),
        "glass": (kind: "transform", ports: {"geometry": Wire("still.geometry"), "translate": Wire("path.value")}),
        "room": (kind: "tank", ports: {"size": (1.6, 0.8, 1), "corner": (-0.4, -0.4, 0), "resolution": 40, "obstacles": Wire("glass.geometry")}),
        "ice": (kind: "box", ports: {"size": 0.2, "center": (-0.16, 0, 0.42)}),
        "tank": (kind: "floating_body", ports: {"tank": Wire("room.tank"), "geometry": Wire("ice.geometry"), "density": 917}),
        "fill": (kind: "cylinder", ports: {"radius": 0.29, "top_radius": 0.29, "height": 0.3, "center": (0, 0, 0.27)}),
        "white": (kind: "whitewater", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank"), "threshold": 0.3})"#,
        "",
    );
    let recorder = Recorder::default();
    for output in ["water.particles", "white.points"] {
        let all = places(&recorder, &drink, output, 25);
        let outside = all.iter().filter(|place| (place.x - 0.6).hypot(place.y) > 0.301 || place.z < 0.11).count();
        assert!(outside == 0 && !all.is_empty(), "{outside} of the {} of {output}", all.len());
    }
}

#[test]
fn a_thin_drum_that_turns_keeps_its_liquid_and_its_foam() {
    let drum = liquid(
        r#""still": (kind: "box", ports: {"size": (0.7, 0.5, 0.4)}),
        "drum": (kind: "transform", ports: {"geometry": Wire("still.geometry"), "rotate": Keys([(1, (0, 0, 0)), (25, (0, 360, 0))])}),
        "tank": (kind: "tank", ports: {"size": (1, 1, 1), "corner": (-0.5, -0.5, -0.5), "resolution": 32, "obstacles": Wire("drum.geometry"), "hollow": true}),
        "fill": (kind: "box", ports: {"size": (0.6, 0.4, 0.2), "center": (0, 0, -0.07)}),
        "white": (kind: "whitewater", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank"), "threshold": 0.3})"#,
        "",
    );
    let recorder = Recorder::default();
    for output in ["water.particles", "white.points"] {
        let all = places(&recorder, &drum, output, 25);
        // The solver moves solids off round numbers, by under a hundredth of a cell.
        let inside = Vec3::new(0.35, 0.25, 0.2) + 0.01 / 32.0;
        let outside = all.iter().filter(|place| place.abs().cmpgt(inside).any()).count();
        assert!(outside == 0 && !all.is_empty(), "{outside} of the {} of {output}", all.len());
    }
}

#[test]
fn liquid_dropped_on_a_sheet_keeps_its_depth_wherever_that_lies_in_its_cell() {
    const CELL: f32 = 1.0 / 24.0;
    for within_cell in [0.2, 0.52, 0.6, 0.8] {
        let floor = (4.0 + within_cell) * CELL;
        let pool = liquid(
            &format!(
                r#""flat": (kind: "grid", ports: {{"size_x": 3, "size_y": 3}}),
                "sheet": (kind: "transform", ports: {{"geometry": Wire("flat.geometry"), "translate": (0, 0, {floor})}}),
                "tank": (kind: "tank", ports: {{"size": (0.5, 0.5, 1), "resolution": 24, "obstacles": Wire("sheet.geometry")}}),
                "fill": (kind: "box", ports: {{"size": (0.25, 0.5, 0.34), "center": (0.25, 0.25, 0.5)}})"#
            ),
            "",
        );
        let settled = places(&Recorder::default(), &pool, "water.particles", 48);
        // At eight to a cell, on a floor of 12 by 12. A depth is known to half of the particles' spacing.
        let due = settled.len() as f32 / 8.0 / 144.0;
        let depth = 2.0 * mean(settled.iter().map(|place| (place.z - floor) / CELL));
        assert!((depth - due).abs() < 0.25, "{depth} cells deep, not {due}, at {within_cell}");
    }
}

#[test]
fn no_liquid_soaks_through_a_thin_slope() {
    for degrees in (26..46u8).step_by(2).map(f32::from) {
        let splash = liquid(
            &format!(
                r#""board": (kind: "box", ports: {{"size": (3, 3, 0.003), "center": (0, 0, -0.0015)}}),
                "slope": (kind: "transform", ports: {{"geometry": Wire("board.geometry"), "rotate": (0, -{degrees}, 0), "translate": (0, 0, 0.205)}}),
                "tank": (kind: "tank", ports: {{"size": (0.5, 0.5, 1), "resolution": 32, "friction": 0.5, "obstacles": Wire("slope.geometry")}}),
                "fill": (kind: "box", ports: {{"size": (0.25, 0.25, 0.375), "center": (0.1875, 0.1875, 0.75)}})"#
            ),
            "",
        );
        let later = places(&Recorder::default(), &splash, "water.particles", 48);
        let under = later.iter().filter(|place| place.z < 0.205 + place.x * degrees.to_radians().tan()).count();
        assert!(under == 0 && !later.is_empty(), "{under} of {} at {degrees} degrees", later.len());
    }
}
