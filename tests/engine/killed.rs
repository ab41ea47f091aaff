//! The program is killed at random moments. Each file must then be whole: as it was, or as it was to become.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use senrin::Graph;
use senrin::node::random::Random;

use crate::command_line::Folder;
use crate::support::*;

const KILLS: usize = 34;

/// Runs a command to its end, and then kills it again and again within the time that took. `check` follows each run.
fn kill_often(command: impl Fn() -> Command, mut check: impl FnMut()) {
    let (started, mut random) = (Instant::now(), Random::new("kills", 0));
    assert!(command().stdout(Stdio::null()).status().unwrap().success());
    let whole = started.elapsed();
    for _ in 0..KILLS {
        check();
        let mut process = command().stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole.mul_f32(random.unit()));
        process.kill().and_then(|()| process.wait()).unwrap();
    }
    check();
}

#[test]
fn exports_are_whole() {
    let folder = Folder::new();
    let whole = ["a.usda", "a.simcache", "a.abc", "a.vat.png"];
    let sequences = ["glb", "ply", "usda", "vdb", "obj", "vtk", "bgeo"].map(|extension| format!("a.##.{extension}"));
    let of_trails = whole.map(String::from).into_iter().chain(sequences).map(|file| ("trails", file));
    let of_image = ["a.##.exr", "a.##.png", "a.##.jpg", "a.gif", "a.apng"].map(|file| ("image", file.to_owned()));
    let all = Vec::from_iter(of_trails.chain(of_image));
    let outputs = Vec::from_iter(all.iter().map(|(output, file)| format!("-o {output}={file}"))).join(" ");
    let beside = ["a.clips.usda", "a.vat.json", "a.vat.glb"].map(String::from);
    let files = Vec::from_iter(all.iter().map(|(_, file)| file.replace("##", "03")).chain(beside));
    let mut first = None;
    kill_often(
        || folder.command(&format!("run firework_animated --set stars=150 --size 64x48 --frames 2-4 {outputs}")),
        || {
            let now = Vec::from_iter(files.iter().map(|file| folder.read(file)));
            assert!(*first.get_or_insert(now.clone()) == now);
        },
    );
}

#[test]
fn a_bake_goes_on_to_the_same_result() {
    resumes_alike("dam_break --set resolution=14 --frames 8");
}

#[test]
fn a_simulation_group_goes_on_to_the_same_result() {
    resumes_alike("bouncing_sparks --set sparks.substeps=2 --frames 20");
}

fn resumes_alike(shot: &str) {
    let (folder, mut first) = (Folder::new(), None);
    let run = |file: &str| format!("run {shot} --cache c -o particles={file}");
    kill_often(
        || folder.command(&run("killed.ply")),
        || {
            folder.run(0, &run("resumed.ply"));
            assert!(*first.get_or_insert_with(|| folder.read("resumed.ply")) == folder.read("resumed.ply"));
            fs::remove_dir_all(folder.0.path().join("c")).unwrap();
        },
    );
}

/// It runs itself as the process that saves.
#[test]
fn a_saved_graph_is_one_version_or_the_other() {
    let versions = ["show", "firework"]
        .map(|name| Graph::parse(&fs::read_to_string(in_repository(&format!("graphs/{name}.ron"))).unwrap()).unwrap());
    if let Some(file) = std::env::var_os("SAVE_OFTEN") {
        return versions.iter().cycle().take(40).for_each(|graph| graph.save(std::path::Path::new(&file)).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let saver = || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("a_saved_graph_is_one_version").env("SAVE_OFTEN", folder.path().join("shot.ron"));
        command
    };
    kill_often(saver, || {
        let text = fs::read_to_string(folder.path().join("shot.ron")).unwrap();
        assert!(versions.iter().any(|version| version.to_string() == text));
    });
}
