use eframe::egui::{Key, Modifiers};

use crate::artist::*;

#[test]
fn each_drag_is_one_step() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    let mut states = vec![artist.text()];
    for points in [30.0, 50.0] {
        artist.slide("Count", points);
        states.push(artist.text());
    }
    assert!(states[0] != states[1] && states[1] != states[2]);
    for expected in [1, 0] {
        artist.ctrl(Key::Z);
        assert_eq!(artist.text(), states[expected]);
    }
    artist.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(artist.text(), states[1]);
}
