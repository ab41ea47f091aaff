//! Changing presets in place, and looking after their files.

use std::fs;
use std::path::Path;

use eframe::egui::{Key, PointerButton, vec2};
use senrin::node::Geometry;
use senrin::{Document, Evaluator, Graph, Library, NodeKind};

use crate::artist::*;
use crate::presets::DOTS;

/// Seven points and twenty.
const TWO: &str = r#"(format: 2, outputs: {"geometry": (from: Wire("all.geometry"))}, nodes: {
    "it": (preset: "dots"), "other": (preset: "dots", ports: {"count": 20}),
    "all": (kind: "merge", ports: {"parts": [Wire("it.geometry"), Wire("other.geometry")]}),
})"#;

fn with_dots(folder: &Path) -> Artist {
    fs::write(folder.join("dots.ron"), DOTS).unwrap();
    artist_in(folder, TWO)
}

/// The points and the problems of a graph that is opened later.
fn opened(folder: &Path, graph: Graph) -> (usize, usize) {
    let (document, evaluator) =
        (Document::new(graph, Library::standard().with_user_folder(folder)), Evaluator::default());
    let points: Geometry = evaluator.evaluate_one(&evaluator.plan(&document), "geometry", 1.0).unwrap().get().unwrap();
    (points.positions().len(), document.problems().len())
}

fn other_shot(folder: &Path) -> (usize, usize) {
    opened(folder, Graph::parse(TWO).unwrap())
}

fn choose_for_dots(artist: &mut Artist, entry: &str) {
    artist.click("Presets");
    artist.wait_until(|artist| artist.sees("Preset dots, with"));
    artist.click_with(PointerButton::Secondary, artist.at("Preset dots, with a picture"));
    artist.click(entry);
}

#[test]
fn a_preset_is_changed_in_place_and_its_file_only_by_saving() {
    let (folder, shots) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    artist.in_one_step(|artist| artist.set("Count", "1000"));
    assert_shows(&mut artist, "1,020");
    assert_eq!(other_shot(folder.path()), (27, 0));
    assert_eq!(opened(folder.path(), Graph::parse(&artist.text()).unwrap()), (1020, 0), "as recovery would find it");

    artist.save_as(&shots.path().join("shot.ron"));
    assert_eq!(other_shot(folder.path()), (1020, 0));
    assert!(!fs::read_to_string(shots.path().join("shot.ron")).unwrap().contains("1000"));
    assert_eq!(fs::read_to_string(folder.path().join("dots.ron.bak")).unwrap(), DOTS);

    artist.ctrl(Key::Z);
    assert_shows(&mut artist, "27 points");
    artist.click("Save preset");
    assert_eq!(other_shot(folder.path()), (27, 0));
}

#[test]
fn a_preset_that_cannot_be_written_is_kept_in_the_shot() {
    let (folder, shots) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    artist.set("Count", "1000");
    fs::remove_file(folder.path().join("dots.ron")).unwrap();
    fs::create_dir(folder.path().join("dots.ron")).unwrap();
    artist.save_as(&shots.path().join("shot.ron"));
    assert!(artist.sees("It keeps your changes"));
    assert_eq!(opened(folder.path(), Graph::load(shots.path().join("shot.ron")).unwrap()), (1020, 0));
}

#[test]
fn instances_follow_a_renamed_input_and_output_now_and_in_files_opened_later() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    for (old, new) in [("count", "amount"), ("place", "count")] {
        artist.click(&format!("More for {old}"));
        artist.click_at(artist.at("Name") + vec2(90.0, 0.0));
        artist.ctrl(Key::A);
        artist.enter(new);
        artist.press(Key::Escape);
    }
    artist.click_at(artist.at("Remove output") - vec2(100.0, 0.0));
    artist.ctrl(Key::A);
    artist.in_one_step(|artist| artist.enter("points"));
    assert_eq!([artist.port("other.amount"), artist.port("all.parts")], ["20", r#"Wire("it.points")"#]);
    artist.click("Save preset");
    assert_eq!(other_shot(folder.path()), (27, 0));
    assert_eq!(opened(folder.path(), Graph::parse(&artist.text()).unwrap()), (27, 0));
}

#[test]
fn inputs_are_sorted_into_sections_that_fold() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    artist.click("More for count");
    artist.retype("Section", "Crowd");
    artist.in_one_step(|artist| artist.press(Key::Enter));
    artist.press(Key::Escape);
    artist.press(Key::U);
    assert!(artist.at("Place").y < artist.at("Crowd").y && artist.at("Crowd").y < artist.at("Count").y);
    artist.click("Crowd");
    artist.frames(30);
    assert!(!artist.sees("More for count"));
}

#[test]
fn a_preset_is_renamed_filed_and_tagged_and_no_graph_loses_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_dots(folder.path());
    choose_for_dots(&mut artist, "Name, folder and tags…");
    artist.enter("peony");
    assert!(artist.sees("is taken"));
    [("Name", "specks"), ("Folder", "Dust"), ("Tags", "small, 夜")]
        .into_iter()
        .for_each(|(label, text)| artist.retype(label, text));
    artist.click("Apply");
    assert_eq!(artist.graph().node("other").unwrap().kind, NodeKind::Preset("specks".into()));
    assert!(!folder.path().join("dots.ron").exists() && other_shot(folder.path()) == (27, 0));
    let by_path = TWO.replace(r#"preset: "dots""#, &format!("graph: {:?}", folder.path().join("dots.ron")));
    assert_eq!(opened(folder.path(), Graph::parse(&by_path).unwrap()), (27, 0));
    artist.click("夜");
    assert!(artist.sees("Your presets › Dust") && !artist.sees("Preset peony"));
}

#[test]
fn a_deleted_preset_still_runs_says_so_and_can_be_restored() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_dots(folder.path());
    choose_for_dots(&mut artist, "Delete preset");
    assert!(!artist.sees("Preset dots") && artist.sees("was deleted"));
    assert_eq!(other_shot(folder.path()), (27, 2));
    artist.click("Scenes");
    artist.click("Restore dots");
    assert_eq!(other_shot(folder.path()), (27, 0));
}

#[test]
fn instances_are_replaced_and_keep_their_values_and_wires() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("more.ron"),
        DOTS.replace("default: 7", "default: 100").replace(r#"{"geometry""#, r#"{"points""#),
    )
    .unwrap();
    let mut artist = with_dots(folder.path());
    artist.select("it");
    artist.click("Preset");
    artist.choose("Replace or relink…");
    artist.click("All 2 instances here");
    artist.in_one_step(|artist| artist.enter("more"));
    assert_eq!(opened(folder.path(), artist.graph().clone()), (120, 0));
}

#[test]
fn a_missing_preset_is_relinked_to_a_file_and_keeps_its_version() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let newer = DOTS.replace("format: 1,", r#"format: 2, migrations: [(version: 2, old_values: {"count": 3})],"#);
    fs::write(elsewhere.path().join("found.ron"), newer).unwrap();
    let mut artist = artist_in(folder.path(), TWO);
    artist.select("it");
    artist.click("Relink…");
    artist.click("From a file…");
    artist.in_one_step(|artist| artist.enter(elsewhere.path().join("found.ron").to_str().unwrap()));
    assert_eq!(opened(folder.path(), artist.graph().clone()), (23, 0));
}

#[test]
fn a_pack_has_the_presets_as_they_are_on_show() {
    let (folder, farm) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    artist.set("Count", "1000");
    artist.click("File");
    artist.choose("Pack…");
    artist.enter(farm.path().join("pack").to_str().unwrap());
    artist.wait_until(|artist| artist.sees("Packed "));
    assert_eq!(opened(farm.path(), Graph::load(farm.path().join("pack/Untitled.ron")).unwrap()), (1020, 0));
}

fn rename_count(artist: &mut Artist, name: &str) {
    artist.double_click_at(artist.node("it"));
    artist.click("More for count");
    artist.click_at(artist.at("Name") + vec2(90.0, 0.0));
    artist.ctrl(Key::A);
    artist.enter(name);
    artist.press(Key::Escape);
    artist.click("Save preset");
    artist.press(Key::U);
}

#[test]
fn a_shot_that_followed_a_rename_follows_its_undoing_too() {
    let (folder, shots) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut artist = with_dots(folder.path());
    rename_count(&mut artist, "stars");
    let renamed = artist.text();
    assert!(renamed.contains("stars"));
    artist.ctrl(Key::Z);
    assert!(artist.sees("inside the preset dots.ron") && artist.port("other.count") == "20");
    artist.save_as(&shots.path().join("shot.ron"));
    let undone = artist.text();
    let all_open_whole = || {
        for shot in [TWO, &renamed, &undone] {
            assert_eq!(opened(folder.path(), Graph::parse(shot).unwrap()), (27, 0), "{shot}");
        }
    };
    all_open_whole();
    artist.ctrl(Key::Y);
    artist.ctrl(Key::S);
    assert_eq!(artist.port("other.stars"), "20");
    all_open_whole();
}

#[test]
fn changes_inside_a_preset_can_be_undone_after_it_is_renamed() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = with_dots(folder.path());
    artist.double_click_at(artist.node("it"));
    artist.set("Count", "1000");
    artist.click("Save preset");
    artist.press(Key::U);
    choose_for_dots(&mut artist, "Name, folder and tags…");
    artist.enter("specks");
    artist.ctrl(Key::Z);
    assert_eq!(opened(folder.path(), artist.graph().clone()), (27, 0));
    artist.save_as(&folder.path().join("shot.ron"));
    assert!(!folder.path().join("dots.ron").exists() && other_shot(folder.path()) == (27, 0));
}
