use eframe::egui::{Key, Modifiers};
use senrin::node::Geometry;
use senrin::{Document, Evaluator, Library};

use crate::artist::*;

fn points_of(artist: &Artist, output: &str, frame: f64) -> Geometry {
    let (document, evaluator) = (Document::new(artist.graph().clone(), Library::standard()), Evaluator::default());
    evaluator.evaluate_one(&evaluator.plan(&document), output, frame).unwrap().get().unwrap()
}

#[test]
fn one_key_makes_a_simulation_that_runs_and_one_undo_takes_it_back() {
    let mut artist = Artist::with("(format: 2)");
    artist.add("emit_particles", artist.canvas(0.1, 0.2));
    artist.add("move_particles", artist.canvas(0.5, 0.2));
    artist.wire("emit_particles.particles", "move_particles.particles");
    let before = artist.text();
    artist.ctrl(Key::A);
    artist.chord(Modifiers::ALT, Key::S);
    assert_eq!(points_of(&artist, "simulation.particles", 13.0).positions().len(), 100);
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), before);
}

#[test]
fn a_node_in_a_repeat_group_is_shown_at_the_chosen_iteration() {
    let mut artist = Artist::with(
        r#"(format: 2, outputs: {"out": (from: Wire("up.geometry"))}, nodes: {"point": (kind: "points"),
        "up": (kind: "transform", ports: {"geometry": Wire("point.geometry"), "translate": (0, 0, 1)})})"#,
    );
    artist.select("up");
    artist.chord(Modifiers::ALT, Key::R);
    artist.press(Key::I);
    artist.set("Show iteration", "2");
    assert_eq!(
        ["repeat/up.geometry", "out"].map(|output| points_of(&artist, output, 1.0).positions()[0].z),
        [3.0, 10.0]
    );
}

#[test]
fn an_empty_for_each_group_passes_its_pieces_on_and_merge_grows_a_pin_for_each_wire() {
    let mut artist = Artist::with(r#"(format: 2, nodes: {"box": (kind: "box")}, layout: {"box": (0, 0)})"#);
    artist.point_at(artist.canvas(0.15, 0.7));
    artist.chord(Modifiers::ALT, Key::E);
    artist.add("merge", artist.canvas(0.75, 0.7));
    artist.wire("box.geometry", "for_each.geometry");
    artist.wire("for_each.geometry", "merge.parts");
    artist.wire("box.geometry", "merge.parts#2");
    artist.wire("box.geometry", "merge.parts#3");
    assert_eq!(points_of(&artist, "merge.geometry", 1.0).triangles().len(), 36);
}

#[test]
fn a_new_simulation_starts_with_a_shot_at_1001_and_tab_knows_it_as_a_solver() {
    let mut artist = Artist::with("(format: 2, frames: (1001, 1048))");
    let before = artist.text();
    artist.add("solver", artist.canvas(0.3, 0.3));
    assert_eq!(artist.port("simulation.start_frame"), "1001");
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), before);
    artist.add("flip solver", artist.canvas(0.3, 0.3));
    assert_eq!(artist.port("liquid.start_frame"), "1001");
}
