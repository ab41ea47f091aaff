//! Baking, freezing and the disk cache, through the command line.

use std::fs;

use senrin::node::{Domain, Geometry, glam::Vec3};

use crate::command_line::Folder;
use crate::support::*;

/// A point that moves a metre a second.
const MOVING: &str = r#"(format: 1, fps: 10, frames: (1, 5), outputs: {"out": (from: Wire("cache.geometry"))}, nodes: {
    "dot": (kind: "points", ports: {"count": 1}), "time": (kind: "time"),
    "move": (kind: "transform", ports: {"geometry": Wire("dot.geometry"), "translate": Wire("time.seconds")}),
    "cache": (kind: "sim_cache", ports: {"geometry": Wire("move.geometry")}),
    "slow": (kind: "time_shift", ports: {"value": Wire("cache.geometry"), "speed": 0.25}),
})"#;

fn computed(folder: &Folder, node: &str, arguments: &str) -> u64 {
    let report = folder.json(&format!("{arguments} --cache c --json"));
    report["nodes"].as_array().unwrap().iter().find(|row| row["name"] == node).unwrap()["computed"].as_u64().unwrap()
}

fn point(folder: &Folder, file: &str) -> f32 {
    senrin_io::read_geometry(&folder.0.path().join(file)).unwrap().geometry.positions()[0].x
}

#[test]
fn a_cache_is_empty_then_current_then_outdated_and_retimes_from_whole_frames() {
    let folder = Folder::new();
    write(&folder.0, "g.ron", MOVING);
    assert_says(folder.run(0, "cache info g.ron --cache c").0, &["`cache` is empty"]);
    assert_says(folder.run(0, "cache bake g.ron --cache c").0, &["`cache` is current: frames 1-5"]);
    assert_eq!(computed(&folder, "move", "run g.ron --frames 6 -o slow.value=a.ply"), 0);
    assert!((point(&folder, "a.ply") - 0.125).abs() < 1e-6);
    assert_says(folder.run(0, "cache info g.ron --cache c --set dot.count=2").0, &["`cache` is outdated"]);
}

#[test]
fn a_frozen_cache_outlives_the_graph_and_the_cache_moves_with_a_pack_and_names_its_damage() {
    let folder = Folder::new();
    write(&folder.0, "g.ron", MOVING);
    folder.run(0, "run g.ron --cache c -o take.simcache");
    folder.run(0, "pack g.ron moved --set cache.frozen=take.simcache --set move.translate=9,9,9");
    folder.run(0, "cache clear --cache c");
    let mut bytes = folder.read("take.simcache");
    fs::remove_file(folder.0.path().join("take.simcache")).unwrap();
    assert_says(folder.run(0, "cache info moved/g.ron --cache c").0, &["frames: 0", "`cache` is frozen: frames 1-5"]);
    assert_says(
        folder.run(0, "run moved/g.ron --cache c --frames 7 -o a.ply").1,
        &["outside the cache, which has 1 to 5"],
    );
    assert_eq!(point(&folder, "a.ply"), 0.4);

    *bytes.last_mut().unwrap() ^= 1;
    write(&folder.0, "bad.simcache", &bytes);
    write(&folder.0, "cut.simcache", &bytes[..bytes.len() - 1]);
    for (file, cause) in [("bad.simcache", "frame 5 is damaged"), ("cut.simcache", "cut short")] {
        folder.run(0, &format!("run g.ron --set cache.frozen={file} --frames 4 -o a.ply"));
        assert_says(
            folder.run(1, &format!("run g.ron --set cache.frozen={file} --frames 5 -o a.ply")).1,
            &[file, cause],
        );
    }
    assert_says(folder.run(1, "run g.ron --set cache.frozen=bad.simcache -o bad.simcache").1, &["not written over"]);
}

#[test]
fn a_frozen_cache_of_format_1_opens_whole() {
    let mut document = document(r#""cache": (kind: "sim_cache")"#);
    document.set("cache.frozen", in_repository("tests/fixtures/format_1.simcache").to_str().unwrap()).unwrap();
    for frame in [2.0, 2.5, 3.0] {
        let cube: Geometry = get(&document, "cache.geometry", frame);
        assert!(cube.bounds().unwrap().center().abs_diff_eq(Vec3::splat(frame as f32), 1e-6));
        assert_eq!(
            (cube.triangles().len(), cube.polylines().len(), cube.signed_volume(Vec3::ZERO).round()),
            (12, 1, 1.0)
        );
        assert_eq!(cube.values_on::<f32>("age", Domain::Point).unwrap().unwrap()[0], frame as f32);
    }
}

#[test]
fn the_cache_keeps_to_its_budget_and_a_long_bake_to_its_memory() {
    let folder = Folder::new();
    let mut run = folder.command("run dam_break --set resolution=16 --frames 40 --cache c -o particles=a.ply");
    assert!(run.env("SENRIN_CACHE_GB", "0.0002").output().unwrap().status.success());
    let frames = fs::read_dir(folder.0.path().join("c")).unwrap().next().unwrap().unwrap().path();
    let bytes: u64 = fs::read_dir(&frames).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!(bytes <= 200_000 && frames.join("40.frame").exists(), "{bytes}");

    let evaluator = senrin::Evaluator::default().with_disk_cache(Some(folder.0.path().join("long")));
    let nodes = r#""dot": (kind: "points"), "tank": (kind: "tank", ports: {"resolution": 2}),
        "drop": (kind: "liquid", ports: {"tank": Wire("tank.tank"), "geometry": Wire("dot.geometry")})"#;
    let plan = evaluator.plan(&document(nodes));
    let held = [300.0, 900.0]
        .map(|frame| evaluator.evaluate_one(&plan, "drop.particles", frame).map(|_| evaluator.cached_bytes()).unwrap());
    assert_eq!(held[0], held[1]);
}

#[test]
fn a_sequence_is_packed_whole_and_read_again_when_it_grows() {
    let folder = Folder::new();
    write(
        &folder.0,
        "g.ron",
        r#"(format: 1, outputs: {"out": (from: Wire("cache.geometry"))}, nodes: {
        "read": (kind: "read_particles", ports: {"file": File("p.##.xyz")}),
        "cache": (kind: "sim_cache", ports: {"geometry": Wire("read.geometry")})})"#,
    );
    write(&folder.0, "p.1.xyz", "1 0 0");
    write(&folder.0, "p.5.xyz", "5 0 0");
    folder.run(0, "check g.ron");
    folder.run(0, "pack g.ron moved");
    folder.run(0, "run moved/g.ron --frames 2 -o a.ply");
    folder.run(0, "run g.ron --frames 2 -o b.ply");
    write(&folder.0, "p.2.xyz", "7 0 0");
    folder.run(0, "run g.ron --frames 2 -o c.ply");
    assert_eq!(["a.ply", "b.ply", "c.ply"].map(|file| point(&folder, file)), [2.0, 2.0, 7.0]);
}

#[test]
fn a_bake_is_kept_resumed_mended_and_cleared() {
    let folder = Folder::new();
    let simulated = |frame: u8, file: &str, more: &str| {
        computed(
            &folder,
            "water",
            &format!("run dam_break --set resolution=12 --frames {frame} -o particles={file}{more}"),
        )
    };
    assert_eq!(
        [simulated(4, "a.ply", ""), simulated(7, "b.ply", ""), simulated(7, "c.ply", " --set surface.level=0.4")],
        [4, 3, 0]
    );
    let frames = fs::read_dir(folder.0.path().join("c")).unwrap().next().unwrap().unwrap().path();
    let mut damaged = fs::read(frames.join("7.frame")).unwrap();
    damaged[900] ^= 1;
    fs::write(frames.join("7.frame"), damaged).unwrap();
    fs::copy(frames.join("2.frame"), frames.join("6.frame")).unwrap();
    fs::write(frames.join("5.frame"), "").unwrap();
    assert_eq!([simulated(7, "d.ply", ""), simulated(7, "e.ply", " --fps 30")], [3, 7]);
    assert_says(folder.run(0, "cache info --cache c").0, &["simulations: 2", "frames: 14"]);
    folder.run(0, "cache clear --cache c");
    assert_eq!(simulated(7, "f.ply", ""), 7);
    assert!(["c.ply", "d.ply", "f.ply"].iter().all(|file| folder.read(file) == folder.read("b.ply")));
    assert_says(
        folder.run(1, "run dam_break --cache in/t.obj -o particles=g.ply").1,
        &["node `water`", "in the cache", "t.obj"],
    );
}

#[test]
fn two_processes_bake_into_one_cache() {
    let folder = Folder::new();
    let bake = |file: &str| {
        folder
            .command(&format!("run dam_break --set resolution=20 --frames 30 --cache c -o particles={file}"))
            .spawn()
            .unwrap()
    };
    assert!(["a.ply", "b.ply"].map(bake).iter_mut().all(|process| process.wait().unwrap().success()));
    assert!(folder.read("a.ply") == folder.read("b.ply"));
    assert_says(folder.run(0, "cache info --cache c").0, &["frames: 30"]);
}

#[test]
fn a_cache_after_an_edit_has_every_frame_on_disk_and_none_twice() {
    let folder = Folder::new();
    let nodes = r#""tank": (kind: "tank", ports: {"resolution": 8}), "block": (kind: "box", ports: {"center": (0.5, 0.5, 0.5)}),
        "water": (kind: "liquid", ports: {"tank": Wire("tank.tank"), "geometry": Wire("block.geometry")}),
        "pull": (kind: "drag_control", ports: {"from": (0.5, 0.5, 1), "to": (0.5, 0.5, 1.2)}),
        "edit": (preset: "liquid_edit", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank"),
            "controls": Wire("pull.controls"), "keyframe": 4}),
        "cache": (kind: "sim_cache", ports: {"geometry": Wire("edit.particles")})"#;
    write(&folder.0, "g.ron", graph_text(nodes));
    let baked = folder.run(0, "cache bake g.ron --cache c --frames 1-6 --for cache.geometry").0;
    assert_says(baked, &["`cache` is current: frames 1-6", "`edit/resume` is current: frames 5-6"]);
    // Six of the liquid, two of the resumed one, and the four before them.
    assert_says(folder.run(0, "cache info --cache c").0, &["frames: 12"]);
    assert_eq!(computed(&folder, "edit/blend", "run g.ron --frames 1-6 -o cache.geometry=a.##.ply"), 0);
}

#[test]
fn two_evaluations_at_once_simulate_each_frame_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut document = senrin::Document::new(
        senrin::Library::standard().graph("dam_break").unwrap().unwrap(),
        senrin::Library::standard(),
    );
    document.set("resolution", "16").unwrap();
    // As a bake, which takes the frames in order, and a viewport that wants the last.
    let simulate = |frames: std::ops::RangeInclusive<i32>| {
        let mut recorder = Recorder::default();
        recorder.evaluator = senrin::Evaluator::default().with_disk_cache(Some(folder.path().into()));
        frames.for_each(|frame| drop(recorder.get::<Geometry>(&document, "particles", frame.into())));
        recorder.computed().iter().filter(|node| *node == "water").count()
    };
    let counts = std::thread::scope(|scope| {
        [1..=30, 30..=30].map(|frames| scope.spawn(|| simulate(frames))).map(|own| own.join().unwrap())
    });
    assert_eq!(counts[0] + counts[1], 30);
}

#[test]
fn the_frames_of_the_first_release_are_never_resumed_from_but_are_cleared() {
    let (folder, released) = (Folder::new(), in_repository("tests/released/ce7664f"));
    for file in walkdir::WalkDir::new(released.join("disk_cache"))
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
    {
        let name = file.strip_prefix(released.join("disk_cache")).unwrap().to_str().unwrap();
        write(folder.0.path().join("c"), name, fs::read(&file).unwrap());
    }
    write(&folder.0, "g.ron", fs::read(released.join("graphs/frozen.ron")).unwrap());
    assert_says(folder.run(0, "cache info --cache c").0, &["frames: 4"]);
    assert_eq!(computed(&folder, "water", "run g.ron --set cache.frozen= --frames 5"), 5);
    folder.run(0, "cache clear --cache c");
    assert_eq!(fs::read_dir(folder.0.path().join("c")).unwrap().count(), 0);
}
