use eframe::egui::Key;
use senrin::Graph;
use senrin::editor::Startup;

use crate::artist::*;

fn tank(last_frame: u32, cache: &std::path::Path) -> Artist {
    let text = format!(
        r#"(format: 1, frames: (1, {last_frame}), nodes: {{
        "tank": (kind: "tank", ports: {{"resolution": 8}}), "block": (kind: "box"),
        "water": (kind: "liquid", ports: {{"tank": Wire("tank.tank"), "geometry": Wire("block.geometry")}}),
        "cache": (kind: "sim_cache", ports: {{"geometry": Wire("water.particles")}})}})"#
    );
    let mut artist =
        Artist::start(builder(), Startup { cache_folder: Some(cache.into()), ..startup(Graph::parse(&text).unwrap()) });
    artist.settle();
    artist
}

#[test]
fn a_bake_fills_the_timeline_and_is_there_in_the_next_window() {
    let cache = tempfile::tempdir().unwrap();
    let mut artist = tank(30, cache.path());
    artist.click("Bake");
    artist.settle();
    assert!(artist.sees("water is current: frames 1-30"));
    assert!(tank(30, cache.path()).sees("water is current: frames 1-30"));
}

#[test]
fn a_bake_pauses_goes_on_and_is_cancelled() {
    let cache = tempfile::tempdir().unwrap();
    let mut artist = tank(900_000, cache.path());
    let baked = || {
        std::fs::read_dir(cache.path())
            .unwrap()
            .map(|key| std::fs::read_dir(key.unwrap().path()).unwrap().count())
            .sum::<usize>()
    };
    artist.click("Bake");
    artist.wait_until(|_| baked() > 10);
    artist.click("Pause");
    artist.settle();
    let paused_at = baked();
    artist.click("Resume");
    artist.wait_until(|_| baked() > paused_at + 10);
    artist.click("Cancel bake");
    artist.settle();
    assert!(artist.sees("Bake") && artist.sees("water is current: frames 1-"));
}

#[test]
fn a_frozen_cache_stays_when_the_graph_changes() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = tank(6, &folder.path().join("cache"));
    artist.select("cache");
    artist.click("Freeze");
    assert!(artist.sees("Save the graph first"));
    artist.enter(folder.path().join("shot.ron").to_str().unwrap());
    artist.wait_until(|artist| artist.sees("Unfreeze"));
    assert_eq!(artist.port("cache.frozen"), r#"File("shot_cache.simcache")"#);
    artist.select("tank");
    artist.set("Resolution", "6");
    artist.settle();
    assert!(artist.sees("cache is frozen: frames 1-6"));
    artist.select("cache");
    artist.click("Unfreeze");
    artist.ctrl(Key::Z);
    artist.settle();
    assert!(artist.sees("cache is frozen") && folder.path().join("shot_cache.simcache").exists());
}
