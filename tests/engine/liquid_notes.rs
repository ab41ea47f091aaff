//! A director's notes, carried out with a `liquid_edit` at its defaults.

use senrin::node::glam::{Vec3, vec3};
use senrin::node::{Domain, Geometry};
use senrin::{Document, Graph, Library};

use crate::liquid_laws::assert_within;
use crate::support::*;

const CELL: f32 = 0.05;
const DEPTH: f32 = 0.4;
const KEY: f64 = 20.0;

/// A pool of 32 by 20 cells that is 8 deep. `nodes` has one named `note`, and may add to the liquid as `more`.
fn shot_of_format(format: u32, nodes: &str) -> Document {
    let more = if nodes.contains(r#""more":"#) { r#", Wire("more.geometry")"# } else { "" };
    let text = format!(
        r#"(format: {format}, nodes: {{{nodes},
        "tank": (kind: "tank", ports: {{"size": (1.6, 1, 1.5), "corner": (-0.8, -0.5, 0), "resolution": 32}}),
        "pool": (kind: "box", ports: {{"size": (2, 2, 0.8)}}), "all": (kind: "merge", ports: {{"parts": [Wire("pool.geometry"){more}]}}),
        "water": (kind: "liquid", ports: {{"tank": Wire("tank.tank"), "geometry": Wire("all.geometry")}}),
        "edit": (preset: "liquid_edit", ports: {{"particles": Wire("water.particles"), "tank": Wire("tank.tank"),
            "controls": Wire("note.controls"), "keyframe": {KEY}}}),
        "skin": (kind: "liquid_surface", ports: {{"particles": Wire("edit.particles"), "tank": Wire("tank.tank")}})}})"#
    );
    Document::new(Graph::parse(&text).unwrap(), Library::standard())
}

fn shot(nodes: &str) -> Document {
    shot_of_format(2, nodes)
}

const LIFT: &str = r#""note": (kind: "drag_control", ports: {"from": (0, 0, 0.4), "to": (0, 0, 0.7)})"#;
const BALL: &str = r#""ball": (kind: "sphere", ports: {"radius": 0.22, "center": (0, 0, 0.85), "subdivisions": 4}),
    "note": (kind: "shape_control", ports: {"shape": Wire("ball.geometry"), "fit": false})"#;

/// Through places in the plane y = 0, seen from 4 m in front and 2 m up.
fn stroke(places: impl Iterator<Item = (f32, f32)>, is_closed: bool) -> String {
    let points = Vec::from_iter(places.map(|(x, z)| format!("{},{}", x / 4.0, (z - 2.0) / 4.0))).join(" ");
    format!(
        r#""note": (kind: "stroke_control", ports: {{"points": "{points}", "eye": (0, -4, 2), "upright": true, "closed": {is_closed}}})"#
    )
}

fn curl(height: f32) -> String {
    let rise = |v: f32| height * (std::f32::consts::PI * v).sin().powi(2);
    stroke((0..=40).map(|step| step as f32 / 40.0).map(|v| (v - 0.5 + 3.5 * rise(v).powi(2), DEPTH + rise(v))), false)
}

fn heart() -> String {
    let place =
        |t: f32| (0.36 * t.sin().powi(3), 0.95 + 0.29 * t.cos() - 0.11 * (2.0 * t).cos() - 0.045 * (3.0 * t).cos());
    stroke((0..60).map(|step| place(step as f32 * std::f32::consts::TAU / 60.0)), true)
}

fn velocities(particles: &Geometry) -> Vec<Vec3> {
    particles.values_on("velocity", Domain::Point).unwrap().unwrap().to_vec()
}

fn over_the_pool(particles: &Geometry) -> Vec<Vec3> {
    particles.positions().iter().copied().filter(|point| point.z > DEPTH + 3.0 * CELL).collect()
}

/// Tells whether any of some points is within `reach` of a place.
fn is_near(points: &[Vec3], reach: f32) -> impl Fn(&&Vec3) -> bool {
    move |place| points.iter().any(|point| point.distance_squared(**place) < reach * reach)
}

#[test]
fn speed_carries_through_the_keyframe() {
    for nodes in [LIFT.to_owned(), curl(0.35)] {
        let (shot, recorder) = (shot(&nodes), Recorder::default());
        let [before, at, after] =
            [-1.0, 0.0, 1.0].map(|by| recorder.get::<Geometry>(&shot, "edit.particles", KEY + by));
        let lifted = Vec::from_iter((0..at.positions().len()).filter(|&i| at.positions()[i].z > DEPTH + 4.0 * CELL));
        let mean = |value: &dyn Fn(usize) -> Vec3| lifted.iter().map(|&i| value(i)).sum::<Vec3>() / lifted.len() as f32;
        let arriving = 24.0 * mean(&|i| at.positions()[i] - before.positions()[i]);
        let leaving = 24.0 * mean(&|i| after.positions()[i] - at.positions()[i]);
        let own = velocities(&at);
        // Gravity acts for a frame, and the pressure, which that causes, does no more.
        let falling = 9.81 / 24.0;
        assert!(arriving.z > 0.5 && leaving.distance(arriving - falling * Vec3::Z) < falling, "{arriving} {leaving}");
        assert!(mean(&|i| own[i]).distance(arriving) < 0.15 * arriving.length());
    }
}

#[test]
fn nothing_changes_before_the_window_and_it_lasts_about_as_long_as_a_fall() {
    for nodes in [LIFT, BALL] {
        let (shot, recorder) = (shot(nodes), Recorder::default());
        let start = f64::from(recorder.get::<i32>(&shot, "edit.start", 1.0));
        let is_same = |frame| {
            recorder.get::<Geometry>(&shot, "edit.particles", frame) == recorder.get(&shot, "water.particles", frame)
        };
        assert!(start > 1.0 && is_same(1.0) && is_same(start) && !is_same(start + 1.0));
    }
    let falling = 24.0 * (2.0 * 0.3 / 9.81f64).sqrt();
    assert!((falling..1.5 * falling).contains(&(KEY - f64::from(get::<i32>(&shot(LIFT), "edit.start", 1.0)))));
}

#[test]
fn a_window_starts_after_an_earlier_edit() {
    let later = r#""other": (kind: "drag_control", ports: {"from": (0.5, 0, 0.4), "to": (0.5, 0, 0.9)}),
        "later": (preset: "liquid_edit", ports: {"particles": Wire("edit.particles"), "tank": Wire("tank.tank"), "controls": Wire("other.controls"), "keyframe": 23})"#;
    assert_eq!(get::<i32>(&shot(&format!("{LIFT}, {later}")), "later.start", 1.0), 20);
}

#[test]
fn an_edit_of_format_1_keeps_its_window_and_comes_to_rest() {
    let (shot, recorder) = (shot_of_format(1, LIFT), Recorder::default());
    let top = |frame| recorder.get::<Geometry>(&shot, "edit.particles", frame).bounds().unwrap().max.z;
    let whole = top(KEY) - top(1.0);
    for frame in [6.0, 11.0, 16.0, 19.0] {
        let share = (frame as f32 - 1.0) / 19.0;
        assert!((top(frame) - top(1.0) - whole * share * share * (3.0 - 2.0 * share)).abs() < 0.5 * CELL, "{frame}");
    }
}

#[test]
fn a_shape_is_filled_with_little_astray_is_held_while_it_flows_and_falls() {
    let text = r#""word": (kind: "text", ports: {"text": "H"}), "note": (kind: "shape_control", ports: {"shape": Wire("word.geometry")})"#;
    for nodes in [BALL.to_owned(), heart(), text.to_owned()] {
        let (shot, recorder) = (shot(&nodes), Recorder::default());
        let shape: Geometry = recorder.get(&shot, "edit/shapes.points", KEY);
        let (shape, count) = (shape.positions(), shape.positions().len() as f32);
        for frame in [KEY, KEY + 10.0] {
            let particles: Geometry = recorder.get(&shot, "edit.particles", frame);
            let raised = over_the_pool(&particles);
            let filled = shape.iter().filter(is_near(&raised, 0.5 * CELL)).count() as f32 / count;
            let astray = (raised.len() - raised.iter().filter(is_near(shape, 0.75 * CELL)).count()) as f32 / count;
            println!("{count} places at {frame}: {filled:.3} filled, {astray:.3} astray");
            assert!(filled > 0.9 && astray < 0.1);
            let moving = particles.positions().iter().zip(velocities(&particles));
            let speeds = moving.filter(|(point, _)| point.z > DEPTH + 3.0 * CELL).map(|(_, own)| own.length());
            assert!(speeds.sum::<f32>() / count > 0.05, "it still flows");
        }
        let fallen = over_the_pool(&recorder.get(&shot, "edit.particles", KEY + 28.0));
        assert!((shape.iter().filter(is_near(&fallen, 0.5 * CELL)).count() as f32) < 0.1 * count);
    }
}

#[test]
fn the_places_in_a_ball_have_its_volume() {
    let count = get::<Geometry>(&shot(BALL), "edit/shapes.points", KEY).positions().len();
    assert_within(0.03, count as f32 * (0.5 * CELL).powi(3), 4.0 / 3.0 * std::f32::consts::PI * 0.22f32.powi(3));
}

#[test]
fn a_symmetric_target_gives_a_symmetric_result() {
    for nodes in [heart(), LIFT.to_owned()] {
        let raised = over_the_pool(&get(&shot(&nodes), "edit.particles", KEY));
        let mirrored = Vec::from_iter(raised.iter().map(|point| *point * vec3(-1.0, 1.0, 1.0)));
        let matched = mirrored.iter().filter(is_near(&raised, 0.75 * CELL)).count() as f32 / raised.len() as f32;
        let middle = raised.iter().sum::<Vec3>() / raised.len() as f32;
        assert!(matched > 0.95 && middle.x.abs() < 0.25 * CELL, "{matched} {middle}");
    }
}

#[test]
fn no_gap_opens_at_the_floor_or_the_walls() {
    let wide = curl(0.2).replace(r#""upright""#, r#""width": 2, "upright""#);
    for nodes in [curl(0.35), wide, heart(), LIFT.to_owned()] {
        let (shot, recorder) = (shot(&nodes), Recorder::default());
        for frame in [KEY - 4.0, KEY - 2.0, KEY] {
            let particles: Geometry = recorder.get(&shot, "edit.particles", frame);
            // Blocks of 2 cells a side, which cover the floor and the foot of the walls. A surface is drawn at half full.
            let mut counts = [[0; 10]; 16];
            for point in particles.positions().iter().filter(|point| point.z < 2.0 * CELL) {
                counts[((point.x + 0.8) / (2.0 * CELL)) as usize][((point.y + 0.5) / (2.0 * CELL)) as usize] += 1;
            }
            assert!(counts.as_flattened().iter().all(|count| *count > 32), "{frame}: {counts:?}");
        }
    }
}

#[test]
fn a_stroke_grows_no_second_hump() {
    let particles: Geometry = get(&shot(&curl(0.35)), "edit.particles", KEY);
    let beside = particles.positions().iter().filter(|point| point.x.abs() > 0.6);
    assert!(beside.map(|point| point.z).fold(0.0, f32::max) < DEPTH + CELL);
}

/// A ball that starts under the surface, and is thrown out of it.
fn thrown(note: &str) -> Document {
    let mut shot = shot(&format!(
        r#"{note}, "throw": (kind: "expression", ports: {{"formula": "vec(0, 0, 6) * (length(position - vec(0, 0, 0.36)) < 0.1)"}})"#
    ));
    shot.set("water.velocity", r#"Wire("throw.value")"#).unwrap();
    shot.set("water.start_frame", "13").unwrap();
    shot
}

#[test]
fn a_stroke_leaves_a_blob_beside_it_alone() {
    let blob = r#""more": (kind: "sphere", ports: {"radius": 0.1, "center": (-0.4, 0, 1)})"#;
    let mut shot = shot(&format!("{}, {blob}", curl(0.35)));
    shot.set("water.start_frame", "99").unwrap();
    let [old, new] = ["water.particles", "edit.particles"].map(|output| get::<Geometry>(&shot, output, KEY));
    let moves = old.positions().iter().zip(new.positions()).filter(|(old, _)| old.z > 0.8);
    let farthest = moves.map(|(old, new)| old.distance(*new)).fold(0.0, f32::max);
    assert!(farthest < CELL, "{farthest}");
}

#[test]
fn a_drag_takes_the_whole_width_of_a_jet_and_leaves_the_pool() {
    for radius in [0.07, 0.16] {
        let mut shot = shot(&format!(
            r#""more": (kind: "cylinder", ports: {{"radius": {radius}, "top_radius": {radius}, "height": 1.8}}),
            "note": (kind: "drag_control", ports: {{"from": (0, 0, 0.9), "to": (0, 0, 1.25)}})"#
        ));
        shot.set("water.start_frame", "99").unwrap();
        let [old, new] = ["water.particles", "edit.particles"].map(|output| get::<Geometry>(&shot, output, KEY));
        let lifts = |passes: fn(f32) -> bool| {
            let pairs = old.positions().iter().zip(new.positions()).filter(move |(old, _)| passes(old.z));
            Vec::from_iter(pairs.map(|(old, new)| new.z - old.z))
        };
        assert!(lifts(|z| z > 0.85).iter().all(|lift| *lift > 0.5 * 0.35), "{radius}");
        assert!(lifts(|z| z < DEPTH).iter().all(|lift| lift.abs() < CELL), "{radius}");
    }
}

#[test]
fn an_erased_blob_is_gone_for_all_of_its_flight_and_nothing_else_is() {
    let falling = r#""more": (kind: "sphere", ports: {"radius": 0.12, "center": (0.3, 0, 1.3)}),
        "note": (kind: "erase_control", ports: {"points": "0.3,-0.12,1.09"})"#;
    let (mut shot, recorder) = (shot(falling), Recorder::default());
    shot.set("water.start_frame", "15").unwrap();
    for (frame, guided) in [(1.0, "false"), (KEY, "false"), (KEY + 3.0, "false"), (2.0, "true")] {
        shot.set("edit.guided", guided).unwrap();
        let left: Geometry = recorder.get(&shot, "edit.particles", frame);
        let per_cell = if guided == "true" { 64.0 } else { 8.0 };
        assert_eq!(over_the_pool(&left), [], "{frame}");
        assert_within(0.02, left.positions().len() as f32, per_cell * 32.0 * 20.0 * 8.0);
    }
}

#[test]
fn an_erased_splash_melts_away_under_the_surface() {
    let (mut shot, recorder) =
        (thrown(r#""note": (kind: "erase_control", ports: {"radius": 0.12})"#), Recorder::default());
    let original: Geometry = recorder.get(&shot, "water.particles", KEY);
    let dabs = original
        .positions()
        .iter()
        .filter(|point| point.z > DEPTH + 0.3)
        .map(|at| format!("{},{},{}", at.x, at.y, at.z));
    shot.set("note.points", &Vec::from_iter(dabs).join(" ")).unwrap();
    let frames = Vec::from_iter((1..=20).map(|frame| recorder.get::<Geometry>(&shot, "edit.particles", frame.into())));
    let counts = Vec::from_iter(frames.iter().map(|frame| frame.positions().len()));
    let erased = counts[0] - counts[19];
    assert!(counts[0] == original.positions().len() && erased > 50, "{counts:?}");
    assert!(counts.windows(2).all(|pair| pair[0] - pair[1] <= erased / 3), "no pop: {counts:?}");
    assert!(counts[16] == counts[19] && frames[19].bounds().unwrap().max.z < DEPTH + 0.3, "{counts:?}");
}

#[test]
fn guided_is_one_switch_and_the_fine_liquid_is_let_go_without_a_jump() {
    let (mut shot, recorder) = (shot(LIFT), Recorder::default());
    let coarse: Geometry = recorder.get(&shot, "skin.geometry", KEY);
    shot.set("edit.guided", "true").unwrap();
    let fine: Geometry = recorder.get(&shot, "skin.geometry", KEY);
    assert_within(0.02, fine.signed_volume(Vec3::ZERO) as f32, coarse.signed_volume(Vec3::ZERO) as f32);
    assert_within(0.15, fine.triangles().len() as f32, 4.0 * coarse.triangles().len() as f32);
    assert!((fine.bounds().unwrap().max.z - 0.7).abs() < CELL);

    let frames = [-1.0, 0.0, 1.0].map(|by| recorder.get::<Geometry>(&shot, "edit.particles", KEY + by));
    let [before, at, after] = frames.each_ref().map(|frame| frame.positions());
    let changes = (0..at.len()).filter(|&i| at[i].z > DEPTH).map(|i| (after[i] - 2.0 * at[i] + before[i]).length());
    let (sum, count) = changes.fold((0.0, 0.0), |(sum, count), change| (sum + change, count + 1.0));
    assert!(sum / count < 9.81 / 24.0 / 24.0, "more than a frame of free fall: {}", sum / count);
    assert_eq!(*recorder.warnings.lock().unwrap(), "");
}

#[test]
fn shapes_that_cannot_be_made_say_why() {
    for (change, words) in [(("note.scale", "4"), "outside the tank"), (("note.scale", "0.01"), "too small")] {
        let (mut shot, recorder) = (shot(BALL), Recorder::default());
        shot.set(change.0, change.1).unwrap();
        recorder.get::<Geometry>(&shot, "edit/shapes.points", KEY);
        assert_says(recorder.warnings.lock().unwrap(), &["the shape", words]);
    }
    let bare = shot(r#""note": (kind: "shape_control")"#);
    assert_says(evaluate(&bare, "edit.particles", KEY).unwrap_err(), &["the shape has no faces or curves"]);
    let line = shot(&stroke([(0.0, 0.8), (0.1, 0.8)].into_iter(), true));
    assert_says(evaluate(&line, "edit.particles", KEY).unwrap_err(), &["encloses nothing"]);
}
