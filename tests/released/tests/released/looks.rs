//! Graphs that a release saved give what that release gave.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use senrin::node::glam::Vec3;
use senrin::node::{Geometry, Value};
use senrin::{Document, Evaluator, Graph, Library};

use crate::released;

/// Pictures are compared in blocks of this many pixels a side, so that other noise is not another look.
const BLOCK: usize = 4;
/// In steps of 255. About 2% is the least difference in a small patch that shows.
const MOST_IN_A_BLOCK: f32 = 6.0;
const MOST_ON_AVERAGE: f32 = 1.0;

fn open(graph: &str) -> Document {
    let document = Document::new(Graph::load(released(&format!("graphs/{graph}.ron"))).unwrap(), Library::standard());
    assert_eq!(document.problems(), []);
    document
}

fn evaluate(document: &Document, output: &str, frame: f64) -> Value {
    let evaluator = Evaluator::default();
    evaluator.evaluate_one(&evaluator.plan(document), output, frame).unwrap()
}

/// Each file that is kept for the graph, with its output and frame.
fn expected_of(graph: &str) -> Vec<(PathBuf, String, f64)> {
    let mut found = Vec::new();
    for file in fs::read_dir(released("expected")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_name().unwrap().to_str().unwrap().to_owned();
        if let [own, output, frame, _] = name.split('.').collect::<Vec<_>>()[..]
            && own == graph
        {
            found.push((file, output.to_owned(), frame.parse().unwrap()));
        }
    }
    assert!(!found.is_empty());
    found
}

/// The mean of each channel in each block.
fn blocks(file: &Path) -> Vec<f32> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let about = reader.next_frame(&mut bytes).unwrap();
    let (width, channels) = (about.width as usize, about.color_type.samples());
    let mut sums = vec![0.0; width / BLOCK * (about.height as usize / BLOCK) * 3];
    for (index, pixel) in bytes.chunks(channels).enumerate() {
        let block = index / width / BLOCK * (width / BLOCK) + index % width / BLOCK;
        (0..3).for_each(|channel| sums[3 * block + channel] += f32::from(pixel[channel]) / (BLOCK * BLOCK) as f32);
    }
    sums
}

fn compare(picture: &Value, expected: &Path) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("now.png");
    senrin_io::write(&file, picture, &|| false).unwrap();
    let (now, then) = (blocks(&file), blocks(expected));
    assert_eq!(now.len(), then.len());
    let differences = Vec::from_iter(now.iter().zip(&then).map(|(now, then)| (now - then).abs()));
    let most = differences.iter().copied().fold(0.0, f32::max);
    let mean = differences.iter().sum::<f32>() / differences.len() as f32;
    if most > MOST_IN_A_BLOCK || mean > MOST_ON_AVERAGE {
        return Err(format!("{} differs by up to {most}, and by {mean} on average", expected.display()));
    }
    Ok(())
}

fn keeps_its_pictures(graph: &str) {
    let document = open(graph);
    let differing = expected_of(graph)
        .into_iter()
        .filter_map(|(file, output, frame)| compare(&evaluate(&document, &output, frame), &file).err());
    assert_eq!(Vec::from_iter(differing), [""; 0]);
}

#[test]
fn every_shell_keeps_its_look() {
    keeps_its_pictures("shells");
}

#[test]
fn a_show_keeps_its_look() {
    keeps_its_pictures("show");
}

#[test]
fn every_material_keeps_its_look() {
    keeps_its_pictures("materials");
}

#[test]
fn an_example_used_as_a_node_keeps_its_look() {
    keeps_its_pictures("example");
}

#[test]
fn the_comparison_sees_another_seed() {
    let mut document = open("shells");
    document.set("peony.seed", "77").unwrap();
    assert!(compare(&evaluate(&document, "peony", 154.0), &released("expected/shells.peony.154.png")).is_err());
}

/// There is one solver, which may improve. So a live liquid keeps only its volume and its broad motion.
#[test]
fn a_liquid_keeps_its_volume_and_its_reach() {
    const VOLUME_SHARE: f64 = 0.05;
    // Two cells of the tank.
    const METRES: f32 = 0.125;
    let document = open("liquid");
    for (file, output, frame) in expected_of("liquid") {
        let then: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let surface: Geometry = evaluate(&document, &output, frame).get().unwrap();
        let share = surface.signed_volume(Vec3::ZERO) / then["signed_volume"].as_f64().unwrap();
        assert!((share - 1.0).abs() < VOLUME_SHARE, "{file:?}: {share} of the volume");
        let bounds = surface.bounds().unwrap();
        for (now, name) in [(bounds.min, "bbox_min"), (bounds.max, "bbox_max")] {
            let corner = Vec3::from_array([0, 1, 2].map(|axis| then[name][axis].as_f64().unwrap() as f32));
            assert!(now.abs_diff_eq(corner, METRES), "{file:?}: {name} is {now}");
        }
    }
}

#[test]
fn a_frozen_cache_is_exact() {
    let then = senrin_io::read_geometry(&released("expected/frozen.particles.4.ply")).unwrap().geometry;
    let now: Geometry = evaluate(&open("frozen"), "particles", 4.0).get().unwrap();
    assert!(!then.is_empty());
    assert_eq!(now.positions(), then.positions());
    assert_eq!(now.attribute("velocity"), then.attribute("velocity"));
}

/// If this fails for a default that was changed on purpose, the change lacks its migration.
#[test]
fn a_port_that_an_old_file_leaves_alone_keeps_its_value() {
    let now = BTreeSet::from_iter(senrin_released::defaults_in_format(1));
    let then = fs::read_to_string(released("defaults.txt")).unwrap();
    assert_eq!(Vec::from_iter(then.lines().filter(|line| !now.contains(*line))), [""; 0]);
}
