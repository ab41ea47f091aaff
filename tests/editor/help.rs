use eframe::egui::Key;

use crate::artist::*;

const BALL: &str = r#"(format: 2, nodes: {"ball": (kind: "sphere"), "cut": (kind: "delete")})"#;

#[test]
fn the_gallery_opens_an_example() {
    let mut artist = Artist::with(BALL);
    artist.click("File");
    artist.choose("Examples…");
    artist.click("Lightning");
    artist.settle();
    assert_eq!(artist.graph().note(), senrin::Library::standard().open("lightning").unwrap().note());
}

#[test]
fn one_key_gives_the_help_of_the_selected_node_or_the_one_under_the_pointer_or_else_the_keys() {
    let (mut artist, library) = (Artist::with(BALL), senrin::Library::standard());
    let shows = |artist: &mut Artist, text: &str| {
        artist.press(Key::F1);
        let is_shown = artist.sees(&text.replace('`', ""));
        artist.click("Close");
        is_shown
    };
    let help_of_output = |kind: &str| &library.node_types().find(|node| node.name == kind).unwrap().outputs[0].help;
    artist.click_at(artist.canvas(0.95, 0.05));
    assert!(shows(&mut artist, "Keys and mouse"));
    artist.select("ball");
    artist.point_at(artist.node("cut"));
    assert!(shows(&mut artist, help_of_output("delete")));
    assert!(shows(&mut artist, help_of_output("sphere")));
}

#[test]
fn a_nodes_help_opens_an_example_with_that_node_selected() {
    let mut artist = Artist::with(r#"(format: 2, nodes: {"music": (kind: "read_sound")})"#);
    artist.select("music");
    artist.press(Key::F1);
    artist.click("Festival");
    artist.settle();
    artist.press(Key::Delete);
    assert!(artist.graph().output("smoke").is_some() && artist.graph().node("music").is_none());
}
