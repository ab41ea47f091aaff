use std::fs;
use std::process::Command;

use eframe::egui::Key;
use senrin::editor::Startup;

use crate::artist::*;

#[test]
fn a_firework_built_from_nothing_gives_the_same_picture_on_the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with("(format: 1)");
    artist.add("sphere", artist.canvas(0.1, 0.1));
    artist.add("scatter", artist.canvas(0.4, 0.1));
    artist.add("emit", artist.canvas(0.7, 0.1));
    artist.add("trails", artist.canvas(0.1, 0.5));
    artist.wire("sphere.geometry", "points_on_faces.geometry");
    artist.wire("points_on_faces.geometry", "emit_stars.points");
    artist.wire("emit_stars.stars", "trails.stars");
    artist.drag(artist.at("Output trails.trails"), artist.canvas(0.5, 0.6));
    artist.enter("photo");
    artist.set("Width", "120");
    artist.set("Height", "90");
    artist.select("points_on_faces");
    artist.set("Count", "77");
    assert_eq!(
        [artist.port("photograph.trails"), artist.port("points_on_faces.count")],
        ["Wire(\"trails.trails\")", "77"]
    );

    artist.ctrl(Key::S);
    artist.enter(folder.path().join("mine").to_str().unwrap());
    artist.ctrl(Key::E);
    artist.click("Start");
    artist.settle();
    let mut command = Command::new(env!("CARGO_BIN_EXE_senrin"));
    assert!(command.args(["run", "mine.ron", "-o", "batch.png"]).current_dir(&folder).status().unwrap().success());
    let [from_editor, from_batch] = ["mine.png", "batch.png"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(from_editor == from_batch && from_editor.len() > 3000);
}

#[test]
fn the_window_opens_on_a_firework_that_is_playing() {
    let mut artist = Artist::start(builder(), Startup { graph: None, ..startup(Default::default()) });
    let first = artist.text();
    artist.wait_until(|artist| artist.window.state().frame() >= 10);
    artist.press(Key::Space);
    let paused = artist.window.state().frame();
    artist.frames(30);
    assert_eq!((artist.window.state().frame(), artist.text()), (paused, first));
    assert!(artist.sees("Node burn"));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_program_points_to_the_command_line() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_senrin"));
    let done =
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap();
    let message = String::from_utf8(done.stderr).unwrap();
    assert!(
        done.status.code() == Some(1) && message.contains("no display") && message.contains("senrin run"),
        "{message}"
    );
}
