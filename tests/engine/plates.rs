//! Footage, and fireworks over it.

use std::path::Path;
use std::process::Command;

use senrin::Document;
use senrin::node::glam::Vec4;
use senrin::node::{Color, Image};

use crate::cues::with_warnings;
use crate::support::*;

fn save(folder: &Path, name: &str, image: Image) {
    senrin_io::write(&folder.join(name), &image.into(), &|| false).unwrap();
}

fn reading(file: &Path, more: &str) -> Document {
    document(&format!(r#""plate": (kind: "read_image", ports: {{"file": File({file:?})}}), {more}"#))
}

#[test]
fn a_sequence_follows_the_frame_and_says_how_to_reach_one_that_starts_late() {
    let folder = tempfile::tempdir().unwrap();
    (1..4u8).for_each(|i| {
        save(folder.path(), &format!("a.100{i}.exr"), Image::from_fn(2, 2, |_, _| Vec4::splat(i.into())))
    });
    let mut document = reading(&folder.path().join("a.####.exr"), "");
    assert_says(with_warnings(&document, "plate.image", 2.0).1, &["from 1001 to 1003", "`frame_offset` of 1000"]);
    document.set("plate.frame_offset", "1000").unwrap();
    let recorder = Recorder::default();
    assert_eq!(
        [1.0, 2.0, 3.0, 9.0].map(|frame| recorder.get::<Image>(&document, "plate.image", frame).pixel(0, 0).x),
        [1.0, 2.0, 3.0, 3.0]
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_gives_the_same_frames_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let source = "color=size=32x32:rate=24:duration=3,format=gbrp,geq=r=3*N:g=3*N:b=3*N";
    let made = Command::new("ffmpeg")
        .args(["-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", "-qp", "1"])
        .arg(folder.path().join("a.mp4"))
        .output();
    assert!(made.unwrap().status.success());
    let file = folder.path().join("-my: 花%d.MP4");
    std::fs::rename(folder.path().join("a.mp4"), &file).unwrap();
    let document = reading(&file, "");
    for frame in [60, 61, 62, 5, 1, 72, 30, 31, 29] {
        let pixel = get::<Image>(&document, "plate.image", frame.into()).pixel(9, 9);
        let step = Color(pixel.truncate()).to_srgb().x * 255.0 / 3.0;
        assert_eq!(step.round() as i32, frame - 1, "{step}");
    }
    assert_says(with_warnings(&document, "plate.image", 90.0).1, &["ends before"]);
    let damaged = reading(&write(folder.path(), "b.mov", "ffconcat version 1.0\nfile a.mp4\n"), "");
    assert_says(evaluate(&damaged, "plate.image", 1.0).unwrap_err(), &["b.mov", "no movie"]);
}

#[test]
fn resizing_cropping_and_placing_put_light_where_geometry_says() {
    let folder = tempfile::tempdir().unwrap();
    let is_lit = |x, y| (40..48).contains(&x) && (8..16).contains(&y);
    save(folder.path(), "a.exr", Image::from_fn(64, 32, |x, y| Vec4::splat(f32::from(is_lit(x, y))).with_w(1.0)));
    // The node, its ports, and the size, the light and the light's middle that it gives.
    let cases = [
        ("resize_image", r#""width": 16"#, [16, 8], 4.0, [11.0, 3.0]),
        ("resize_image", r#""height": 96"#, [192, 96], 576.0, [132.0, 36.0]),
        ("resize_image", r#""width": 32, "height": 32, "fit": "inside""#, [32, 32], 16.0, [22.0, 14.0]),
        ("resize_image", r#""width": 48, "height": 32"#, [48, 32], 64.0, [36.0, 12.0]),
        ("crop_image", r#""left": 30, "top": -2, "bottom": 4"#, [34, 30], 64.0, [14.0, 14.0]),
        ("place_image", r#""offset": (-10, -5, 0), "scale": 0.5"#, [64, 32], 16.0, [28.0, 19.0]),
        ("place_image", r#""rotate": 90, "offset": (0, -6, 0)"#, [64, 32], 64.0, [28.0, 10.0]),
    ];
    for (kind, ports, size, light, middle) in cases {
        let node = format!(r#""it": (kind: "{kind}", ports: {{"image": Wire("plate.image"), {ports}}})"#);
        let image: Image = get(&reading(&folder.path().join("a.exr"), &node), "it.image", 1.0);
        let sum = |weight: &dyn Fn(usize) -> f32| {
            image.pixels().iter().enumerate().map(|(i, own)| own.x * weight(i)).sum::<f32>()
        };
        let found = [sum(&|_| 1.0), sum(&|i| (i % size[0]) as f32 + 0.5), sum(&|i| (i / size[0]) as f32 + 0.5)];
        assert_eq!(image.size(), size, "{kind} {ports}");
        let ratios = [found[0] / light, found[1] / found[0] / middle[0], found[2] / found[0] / middle[1]];
        assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 1e-3), "{kind} {ports}: {ratios:?}");
    }
}

#[test]
fn a_stand_in_hides_the_stars_and_catches_their_light_and_the_plate_is_otherwise_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let grey = Vec4::new(0.25, 0.25, 0.25, 1.0);
    save(folder.path(), "a.exr", Image::from_fn(128, 72, |_, _| grey));
    let document = sound(document(&format!(
        r#""shell": (preset: "peony"), "wall": (kind: "box", ports: {{"size": (300, 10, 400), "center": (-150, -200, 200)}}),
        "ground": (kind: "grid", ports: {{"size_x": 900, "size_y": 900}}),
        "solids": (kind: "merge", ports: {{"a": Wire("wall.geometry"), "b": Wire("ground.geometry")}}),
        "scene": (preset: "plate_scene", ports: {{"trails": Wire("shell.trails"), "stand_ins": Wire("solids.geometry"),
            "plate": File({:?}), "width": 64, "height": 36}})"#,
        folder.path().join("a.exr")
    )));
    assert!(get::<Image>(&document, "scene.image", -9.0).pixels().iter().all(|pixel| pixel.abs_diff_eq(grey, 1e-3)));
    let image: Image = get(&document, "scene.layers", 154.0);
    let light = |name: &str, columns: std::ops::Range<usize>| {
        let layer = &image.layers().iter().find(|layer| layer.name == name).unwrap().image;
        columns.flat_map(|x| (0..36).map(move |y| layer.pixel(x, y).x)).sum::<f32>()
    };
    assert!(light("stars", 20..31) == 0.0 && light("stars", 33..64) > 1.0 && light("spill", 33..64) > 0.0);
    assert!(image.pixels().iter().all(|pixel| pixel.w == 0.0));
}
