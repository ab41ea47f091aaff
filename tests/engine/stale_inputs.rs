//! A result is never taken from a cache when a file behind it is another.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use senrin::node::glam::Vec4;
use senrin::node::{Color, Domain, Geometry, Image};
use senrin::{Document, Evaluator};

use crate::support::*;

fn cached_particles(file: &std::path::Path) -> Document {
    let mut document = document(
        r#""read": (kind: "read_particles"), "cache": (kind: "sim_cache", ports: {"geometry": Wire("read.geometry")})"#,
    );
    document.set("read.file", file.to_str().unwrap()).unwrap();
    document
}

/// As another run of the program would give it.
fn through_disk(folder: &tempfile::TempDir, document: &Document, frame: f64) -> Geometry {
    let evaluator = Evaluator::default().with_disk_cache(Some(folder.path().join("cache")));
    evaluator.evaluate_one(&evaluator.plan(document), "cache.geometry", frame).unwrap().get().unwrap()
}

fn write_dated(folder: &tempfile::TempDir, name: &str, content: &str) -> std::path::PathBuf {
    let (file, long_ago) = (write(folder, name, content), SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000));
    File::options().write(true).open(&file).unwrap().set_modified(long_ago).unwrap();
    file
}

#[test]
fn two_files_of_one_name_size_and_time_are_two_files() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = [("a/p.xyz", "1 0 0"), ("b/p.xyz", "7 0 0")].map(|(name, text)| write_dated(&folder, name, text));
    let x = |file| through_disk(&folder, &cached_particles(file), 1.0).positions()[0].x;
    assert_eq!([x(&a), x(&b)], [1.0, 7.0]);
    fs::rename(&b, &a).unwrap();
    assert_eq!(x(&a), 7.0);
}

#[test]
fn a_mesh_that_is_replaced_under_its_old_size_and_time_is_read_again() {
    let (folder, recorder) = (tempfile::tempdir().unwrap(), Recorder::default());
    let mut document = document(r#""read": (kind: "read_mesh")"#);
    for side in [2, 5] {
        document.set("read.file", write_dated(&folder, "t.obj", &triangle(side)).to_str().unwrap()).unwrap();
        assert_eq!(recorder.get::<Geometry>(&document, "read.geometry", 1.0).positions()[1].x, f32::from(side));
    }
}

#[test]
fn a_sequence_that_changes_during_a_run_stops_it_and_leaves_the_cache_clean() {
    let folder = tempfile::tempdir().unwrap();
    for (take, x) in [("take", 1), ("other", 2)] {
        [1, 2, 4]
            .into_iter()
            .for_each(|frame| drop(write(&folder, &format!("{take}/p.{frame:02}.xyz"), format!("{x} 0 0"))));
    }
    let (document, at) = (cached_particles(&folder.path().join("take/p.##.xyz")), |name| folder.path().join(name));
    let evaluator = Evaluator::default().with_disk_cache(Some(at("cache")));
    let plan = evaluator.plan(&document);
    let swap = || {
        [("take", "aside"), ("other", "take"), ("aside", "other")]
            .map(|(from, to)| fs::rename(at(from), at(to)).unwrap())
    };
    swap();
    assert_says(evaluator.evaluate_one(&plan, "cache.geometry", 2.0).unwrap_err(), &["p.02.xyz changed during"]);
    swap();
    assert_eq!(through_disk(&folder, &document, 2.0).positions()[0].x, 1.0);

    write(&folder, "take/p.03.xyz", "9 0 0");
    assert_says(evaluator.evaluate_one(&plan, "cache.geometry", 3.0).unwrap_err(), &["p.##.xyz changed during"]);
}

#[test]
fn a_texture_of_a_particle_file_is_in_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let properties = String::from_iter(["x", "y", "z", "s", "t"].map(|name| format!("property float {name}\n")));
    let ply = format!(
        "ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 3\n{properties}element face 1\n\
         property list uchar int vertex_indices\nend_header\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n"
    );
    write(&folder, "p.01.ply", ply);
    for color in [Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::new(0.0, 1.0, 0.0, 1.0)] {
        senrin_io::write(&folder.path().join("t.png"), &Image::from_fn(2, 2, |_, _| color).into(), &|| false).unwrap();
        for name in ["p.01.ply", "p.##.ply"] {
            let points = through_disk(&folder, &cached_particles(&folder.path().join(name)), 1.0);
            assert_eq!(points.values_on::<Color>("color", Domain::Point).unwrap().unwrap()[0].0, color.truncate());
        }
    }
}
