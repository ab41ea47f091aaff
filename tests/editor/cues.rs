//! The cue track.

use std::path::Path;

use eframe::egui::{Key, Modifiers, Pos2, vec2};

use crate::artist::*;

/// Ten seconds, with a beat on each. Nothing is shown, so that it is quick.
fn show(rows: &[&str]) -> Artist {
    let lines = [&["time,shell,x"], rows].concat();
    Artist::with(&format!(
        r#"(format: 2, frames: (1, 241), outputs: {{"shots": (from: Wire("cues.shots"))}}, nodes: {{
        "cues": (kind: "cues", ports: {{"sheet": {lines:?}}}), "beats": (kind: "beats", ports: {{"tapped": "1 2 3 4 5 6 7 8 9"}})}})"#
    ))
}

fn rows(artist: &Artist) -> Vec<String> {
    artist.port("cues.sheet").split('"').skip(3).step_by(2).map(String::from).collect()
}

/// In the middle of the shore, on a timeline of so many frames.
fn on_lane(artist: &Artist, cues: &str, seconds: f32, frames: f32) -> Pos2 {
    let lane = artist.rect(&format!("Cue track, with {cues}")).shrink2(vec2(16.0, 0.0));
    lane.lerp_inside([24.0 * seconds / (frames - 1.0), 0.5])
}

#[test]
fn a_shell_that_is_dragged_to_the_timeline_starts_a_show_in_one_step_of_undo() {
    let mut artist = Artist::with("(format: 2, frames: (1, 241))");
    artist.click("Cues");
    artist.press(Key::P);
    artist.wait_until(|artist| artist.sees("Preset peony, with a picture"));
    artist.in_one_step(|artist| {
        artist.drag(artist.at("Preset peony, with a picture"), on_lane(artist, "0 cues", 2.5, 241.0))
    });
    assert_eq!(rows(&artist), ["2.5,peony,0"]);
    assert_eq!(artist.port("scene.smoke"), r#"Wire("cues.smoke")"#);
    assert!(artist.graph().output("image").is_some());
}

#[test]
fn cues_snap_to_beats_and_are_copied_spread_and_deleted_together() {
    let mut artist = show(&["1,peony,0", "2,ring,0", "oops,palm,0"]);
    let at = |artist: &Artist, seconds| on_lane(artist, &format!("{} cues", rows(artist).len()), seconds, 241.0);
    artist.in_one_step(|artist| artist.drag(at(artist, 2.0), at(artist, 3.05)));
    assert_eq!(rows(&artist), ["1,peony,0", "3,ring,0", "oops,palm,0"]);

    artist.drag(at(&artist, 0.5) - vec2(0.0, 20.0), at(&artist, 3.5) + vec2(0.0, 20.0));
    artist.holding(Modifiers::ALT, |artist| artist.drag(at(artist, 1.0), at(artist, 1.95)));
    assert_eq!(rows(&artist)[..4], ["1,peony,0", "2,peony,0", "3,ring,0", "4,ring,0"]);

    artist.point_at(at(&artist, 8.5));
    artist.ctrl(Key::A);
    artist.click("Spread");
    artist.choose("Along the shore, left to right");
    assert_eq!(rows(&artist)[..4], ["1,peony,-300", "2,peony,-100", "3,ring,100", "4,ring,300"]);
    artist.point_at(at(&artist, 8.5));
    artist.in_one_step(|artist| artist.press(Key::Delete));
    assert_eq!(rows(&artist), ["oops,palm,0"]);
}

#[test]
fn dropped_music_lengthens_the_timeline_and_a_dropped_sheet_adds_its_good_rows() {
    let (folder, mut artist) = (tempfile::tempdir().unwrap(), show(&["1,peony,0"]));
    artist.drop_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("graphs/sounds/jingle.ogg"));
    artist.wait_until(|artist| artist.graph().timeline().frames == (1, 360));
    let file = folder.path().join("more.CSV");
    std::fs::write(&file, "\u{feff}Shell;Time;Color\r\nring;0,5;blue\r\nring;later;\r\n").unwrap();
    artist.drop_file(&file);
    assert_eq!(artist.port("cues.sheet"), r#"["time,shell,x,color", "\"0,5\",ring,,blue", "1,peony,0,"]"#);
}

#[test]
fn export_offers_the_linear_layers_for_an_exr_file() {
    let mut artist = Artist::with(
        r#"(format: 2, outputs: {"image": (from: Wire("scene.image"))}, nodes: {"scene": (preset: "night_scene", ports: {"width": 16, "height": 9})})"#,
    );
    let folder = tempfile::tempdir().unwrap();
    artist.ctrl(Key::E);
    artist.retype("File", &folder.path().join("a.exr").display().to_string());
    artist.click("Start");
    artist.wait_until(|_| folder.path().join("a.exr").exists());
    let bytes = std::fs::read(folder.path().join("a.exr")).unwrap();
    assert!(bytes.windows(12).any(|name| name == b"reflection.R"));
}

#[test]
fn an_unknown_shell_is_named_beside_the_track_and_a_renamed_one_keeps_its_cues() {
    let mut artist = Artist::with(
        r#"(format: 2, outputs: {"trails": (from: Wire("cues.trails"))}, nodes: {"logo": (preset: "ring"),
        "cues": (kind: "cues", ports: {"shells": Wire("logo.trails"), "sheet": ["time,shell", "1,logo", "2,peonny"]})})"#,
    );
    artist.wait_until(|artist| artist.sees("row 3: unknown preset"));
    artist.select("logo");
    artist.press(Key::F2);
    artist.in_one_step(|artist| artist.enter("brand"));
    assert_eq!(rows(&artist), ["1,brand", "2,peonny"]);
}

#[test]
fn a_file_name_can_be_typed_into_export_a_letter_at_a_time() {
    let mut artist = Artist::with(
        r#"(format: 2, outputs: {"image": (from: Wire("scene.image"))}, nodes: {"scene": (preset: "night_scene", ports: {"width": 16, "height": 9})})"#,
    );
    artist.ctrl(Key::E);
    artist.retype("File", "k");
    ".mp4".chars().for_each(|letter| artist.send(eframe::egui::Event::Text(letter.into())));
    artist.wait_until(|artist| artist.sees("Writes k.mp4, with the graph's music"));
}

#[test]
fn keys_over_the_timeline_tap_a_beat_and_copy_cues_to_the_current_frame() {
    let mut artist = show(&["1,peony,40"]);
    artist.click_at(on_lane(&artist, "1 cue", 6.0, 241.0));
    artist.ctrl(Key::A);
    artist.ctrl(Key::D);
    artist.send(eframe::egui::Event::Paste("Shell\tTime\nring\t20\npalm\t20.5".into()));
    artist.frames(2);
    assert_eq!(rows(&artist), ["1,peony,40", "6,peony,40", "6,ring,", "6.5,palm,"]);
    // The timeline has grown, to hold the new cues.
    artist.click_at(on_lane(&artist, "4 cues", 9.5, artist.graph().timeline().frames.1 as f32));
    artist.press(Key::B);
    assert_eq!(artist.port("beats.tapped"), r#""1 2 3 4 5 6 7 8 9 9.5""#);
}
