//! Simulation groups: their steps, and their frames on disk.

use senrin::node::glam::Vec3;
use senrin::node::{Geometry, Value};
use senrin::{Document, Evaluator, Graph, Library};

use crate::command_line::Folder;
use crate::support::*;

/// `x` grows by `rate` times itself each second, in Euler's steps. `at` is the time of the last step.
fn growth(ports: &str) -> Document {
    let next = formula("a * (1 + b * c)", r#""a": Input("x"), "b": Input("rate"), "c": Wire("step.seconds")"#);
    let nodes = format!(r#""step": (kind: "time_step"), "next": {next}, "now": {}"#, formula("time", ""));
    document(&format!(
        r#""sim": {}"#,
        zone(
            "simulation",
            "x: number, rate: number",
            "x: next.value, at: now.value",
            &nodes,
            &format!(r#""x": 1, "rate": 2, {ports}"#)
        )
    ))
}

#[test]
fn each_frame_takes_its_substeps_from_the_start_frame_on() {
    for (substeps, start) in [(1, 1), (7, 1), (3, -4), (2, 20)] {
        let document = growth(&format!(r#""substeps": {substeps}, "start_frame": {start}"#));
        let expected = (1.0 + 2.0 / (24.0 * f64::from(substeps))).powi(substeps * (25 - start));
        assert!((f64::from(get::<f32>(&document, "sim.x", 25.0)) / expected - 1.0).abs() < 1e-4, "{substeps} {start}");
        assert_eq!(get::<f32>(&document, "sim.at", 25.0), 1.0);
        assert_eq!(get::<f32>(&document, "sim.x", f64::from(start) - 3.0), 1.0);
    }
}

#[test]
fn between_frames_it_is_blended_and_inside_it_is_seen_at_the_last_substep() {
    let document = growth(r#""substeps": 3"#);
    let [before, between, after] = [4.0, 4.25, 5.0].map(|frame| get::<f32>(&document, "sim.x", frame));
    assert_eq!((between, get::<f32>(&document, "sim/next.value", 5.0)), (0.75 * before + 0.25 * after, after));
}

#[test]
fn a_new_process_goes_on_from_the_frames_on_disk() {
    let (folder, document) = (tempfile::tempdir().unwrap(), growth(r#""substeps": 2"#));
    let fresh = || Recorder::with_disk_cache(folder.path());
    fresh().get::<f32>(&document, "sim.x", 10.0);
    let resumed = fresh();
    assert_eq!(resumed.get::<f32>(&document, "sim.x", 12.0), get::<f32>(&document, "sim.x", 12.0));
    assert_eq!(resumed.computed().iter().filter(|name| *name == "sim/next").count(), 4);
}

#[test]
fn it_gives_the_same_bytes_in_any_order_of_frames_and_on_any_threads() {
    let mut document = sound(open(in_repository("graphs/bouncing_sparks.ron")));
    document.set("sparks.substeps", "2").unwrap();
    let frames_in = |order: &[f64], threads: usize| {
        let evaluator = Evaluator::with_cache_bytes(if threads == 1 { 200_000 } else { 1 << 30 });
        let (plan, pool) =
            (evaluator.plan(&document), rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
        let mut results: Vec<(f64, Value)> = order
            .iter()
            .map(|&frame| (frame, pool.install(|| evaluator.evaluate_one(&plan, "particles", frame)).unwrap()))
            .collect();
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        results
    };
    let forward = frames_in(&[3.0, 12.5, 30.0], 1);
    assert!(forward == frames_in(&[30.0, 3.0, 12.5], 5));
    assert!(on_points::<i32>(&forward[2].1.get().unwrap(), "hits").iter().sum::<i32>() > 1000);
}

#[test]
fn it_is_baked_frozen_and_farmed_as_a_liquid_is() {
    let folder = Folder::new();
    let shot = r#""sparks": (preset: "bouncing_sparks"), "cache": (kind: "sim_cache", ports: {"geometry": Wire("sparks.particles")})"#;
    write(folder.0.path(), "shot.ron", graph_text_giving("cache.geometry", shot));
    folder.run(0, "cache bake shot.ron --frames 1-8 --cache c");
    let report = folder.json("run shot.ron --frames 8 --cache c -o live.ply --json");
    assert!(
        report["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|node| node["name"] != "sparks/sparks/move" || node["computed"] == 0)
    );
    folder.run(0, "run shot.ron --frames 1-8 --cache c -o kept.simcache");
    folder.run(0, "run shot.ron --frames 8 --set sparks.rate=0 --set cache.frozen=kept.simcache -o frozen.ply");
    assert!(folder.read("live.ply") == folder.read("frozen.ply"));
    assert_says(folder.run(0, "job bouncing_sparks --cache c -o f.####.png --format openjd").0, &["bake"]);
}

#[test]
fn a_simulation_inside_a_loop_has_its_own_past_in_each_iteration() {
    let up = r#""up": (kind: "transform", ports: {"geometry": Input("g"), "translate": Input("by")})"#;
    let sim = zone(
        "simulation",
        "g: geometry, by: vector",
        "g: up.geometry",
        up,
        r#""g": Input("g"), "by": Wire("i.index")"#,
    );
    let each = zone(
        "for_each",
        "g: geometry",
        "g: sim.g",
        &format!(r#""i": (kind: "iteration"), "sim": {sim}"#),
        r#""g": Wire("three.geometry")"#,
    );
    let (document, folder) = (
        document(&format!(r#""three": (kind: "points", ports: {{"count": 3}}), "each": {each}"#)),
        tempfile::tempdir().unwrap(),
    );
    let recorder = Recorder::with_disk_cache(folder.path());
    assert_eq!(recorder.get::<Geometry>(&document, "each.g", 6.0).positions(), [0.0, 5.0, 10.0].map(Vec3::splat));
    recorder.computed();
    recorder.get::<Geometry>(&document, "each.g", 7.0);
    assert_eq!(recorder.computed().iter().filter(|name| name.ends_with("/up")).count(), 3);
}

#[test]
fn errors_name_the_frame_and_a_field_is_no_state() {
    let mut document = growth(r#""substeps": 2"#);
    document.set("sim.rate", "Keys([(6, 0), (7, 1e30)])").unwrap();
    assert_says(evaluate(&document, "sim.x", 40.0).unwrap_err(), &["`sim`", "not a finite", "frame 7, substep 1"]);
    let text = graph_text(&format!(
        r#""sim": {}"#,
        zone("simulation", "x: vector", "x: place.value", r#""place": (kind: "position")"#, "")
    ));
    assert_says(
        &Document::new(Graph::parse(&text).unwrap(), Library::standard()).problems()[0],
        &["sim/x", "`set_attribute`"],
    );
}
