use eframe::egui::{Key, vec2};

use crate::artist::*;

/// Two walls side by side, of which only the first is kept.
fn with_walls(folder: &std::path::Path) -> Artist {
    let walls =
        "v -9 -5 0\nv 0 -5 0\nv 0 5 0\nv -9 5 0\nv 9 -5 0\nv 9 5 0\no west\nf 1 2 3 4\no east, far\nf 2 5 6 3\n";
    std::fs::write(folder.join("walls.obj"), walls).unwrap();
    let node =
        format!(r#"(kind: "read_mesh", ports: {{"file": File({:?}), "parts": "west"}})"#, folder.join("walls.obj"));
    let mut artist = Artist::with(&format!(r#"(format: 2, nodes: {{"model": {node}}})"#));
    artist.settle();
    artist.click("Pick parts");
    artist.settle();
    artist.click("Frame");
    artist.settle();
    artist
}

#[test]
fn clicks_pick_parts_that_were_left_out_and_drop_those_that_were_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_walls(folder.path());
    let (middle, before) = (artist.at("3D view"), artist.text());
    artist.click_at(middle + vec2(40.0, 0.0));
    artist.click_at(middle - vec2(40.0, 0.0));
    assert_eq!(artist.text(), before);
    artist.press(Key::Enter);
    artist.settle();
    assert_eq!(artist.port("model.parts"), "\"east? far\"");
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), before);
}

#[test]
fn escape_leaves_the_parts_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_walls(folder.path());
    let before = artist.text();
    artist.click_at(artist.at("3D view") + vec2(40.0, 0.0));
    artist.press(Key::Escape);
    artist.press(Key::Enter);
    assert_eq!(artist.text(), before);
}
