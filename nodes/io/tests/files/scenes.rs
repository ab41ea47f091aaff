//! Models that move. `models/make.py` says how.

use glam::{Quat, Vec3, vec3};
use senrin_core::{Camera, Color, Domain, Geometry, Result, Time, Value};

use crate::support::*;

pub const MODELS: [(&str, &[u8]); 8] = [
    ("arm.glb", include_bytes!("models/arm.glb")),
    ("arm_draco.glb", include_bytes!("models/arm_draco.glb")),
    ("arm_meshopt.glb", include_bytes!("models/arm_meshopt.glb")),
    ("arm.fbx", include_bytes!("models/arm.fbx")),
    ("arm.usda", include_bytes!("models/arm.usda")),
    ("arm.usdc", include_bytes!("models/arm.usdc")),
    ("arm.USDZ", include_bytes!("models/arm.usdz")),
    ("arm.abc", include_bytes!("models/arm.abc")),
];

/// The packed files keep positions to 14 bits, and turns to 12.
const NEAR: f32 = 5e-3;

pub fn posed(path: &std::path::Path, frame: f64, ports: &[(&str, Value)]) -> Result<Geometry> {
    call("read_scene", path, frame, ports)?.get()
}

pub fn call(kind: &str, path: &std::path::Path, frame: f64, ports: &[(&str, Value)]) -> Result<Value> {
    let node = senrin_io::nodes().into_iter().find(|node| node.name == kind).unwrap();
    Ok(node.call_at(&[&[("file", path.into())], ports].concat(), Time { frame, fps: 24.0 })?.remove(0))
}

#[track_caller]
fn assert_is_cube(found: &Geometry, place: impl Fn(Vec3) -> Vec3) {
    let corners = Vec::from_iter((0..8).map(|i| place(glam::ivec3(i & 1, i >> 1 & 1, i >> 2).as_vec3() - 0.5)));
    let is_among = |point: &Vec3, all: &[Vec3]| all.iter().any(|other| other.abs_diff_eq(*point, NEAR));
    assert!(found.positions().iter().all(|point| is_among(point, &corners)), "{:?}", found.positions());
    assert!(corners.iter().all(|corner| is_among(corner, found.positions())));
    assert!((found.signed_volume(Vec3::ZERO) - 1.0).abs() < 0.01);
    let normals = stored::<Vec3>(found, "normal", Domain::Point);
    let agrees = |own: &[u32; 3]| found.area_vector(*own).normalize().as_vec3().dot(normals[own[0] as usize]) > 0.99;
    assert!(found.triangles().iter().all(agrees), "{normals:?} at {:?}", found.positions());
}

#[test]
fn a_skin_turns_and_an_object_slides_as_they_were_keyed() {
    for (name, bytes) in MODELS {
        let folder = Folder::new();
        let path = folder.put(name, bytes);
        for (frame, share) in [(-9.0, 0.0), (1.0, 0.0), (7.0, 0.25), (16.0, 0.625), (25.0, 1.0), (90.0, 1.0)] {
            let [arm, crate_] = ["ARM", "*rat*"].map(|parts| posed(&path, frame, &[("parts", parts.into())]).unwrap());
            let turn = Quat::from_rotation_x(share * std::f32::consts::FRAC_PI_2);
            assert_is_cube(&arm, |corner| Vec3::Z + turn * (corner + 0.5 * Vec3::Z));
            assert_is_cube(&crate_, |corner| corner + (3.0 + 2.0 * share) * Vec3::X);
            let speed = if (1.0..=25.0).contains(&frame) { 2.0 } else { 0.0 };
            assert!(
                stored::<Vec3>(&crate_, "velocity", Domain::Point)[0].abs_diff_eq(speed * Vec3::X, 0.01),
                "{name} {frame}"
            );
            assert_eq!(crate_.slots().iter().filter(|slot| slot.name == "green").count(), 1);
            // Alembic has the names of materials, and nothing more of them.
            if let Some(colors) = crate_.values_on::<Color>("color", Domain::Point).unwrap() {
                assert_near(colors[0].0, [0.0, 0.5, 0.0]);
            }
            assert_eq!(crate_.attribute("color").is_none(), name == "arm.abc");
        }
    }
}

#[test]
fn a_clip_loops_at_any_speed_from_any_frame() {
    let folder = Folder::new();
    let path = folder.put("a.glb", MODELS[0].1);
    let ports = [("parts", "crate".into()), ("loop", true.into()), ("speed", 2.0.into()), ("start_frame", 10.0.into())];
    let crate_ = posed(&path, 25.0, &ports).unwrap();
    assert_is_cube(&crate_, |corner| corner + 3.5 * Vec3::X);
    assert!(stored::<Vec3>(&crate_, "velocity", Domain::Point)[0].abs_diff_eq(vec3(4.0, 0.0, 0.0), 0.01));
}

#[test]
fn one_clip_can_be_chosen_and_a_wrong_name_lists_the_right_ones() {
    let folder = Folder::new();
    let path = folder.put("a.glb", MODELS[0].1);
    let arm = posed(&path, 25.0, &[("parts", "arm".into()), ("clip", "crateAction".into())]).unwrap();
    assert_is_cube(&arm, |corner| corner + 1.5 * Vec3::Z);
    for (port, listed) in [("clip", "crateAction"), ("parts", "`arm`")] {
        let message = posed(&path, 1.0, &[(port, "zzzzzz".into())]).unwrap_err().to_string();
        assert!(message.contains("zzzzzz") && message.contains(listed), "{message}");
    }
}

#[test]
fn a_still_reading_is_at_rest_and_says_that_there_is_more() {
    for (name, bytes) in MODELS {
        let folder = Folder::new();
        let imported = folder.import(name, bytes);
        let bounds =
            call("read_mesh", &folder.path(name), 20.0, &[]).unwrap().get::<Geometry>().unwrap().bounds().unwrap();
        assert!(
            bounds.min.abs_diff_eq(Vec3::splat(-0.5), NEAR) && bounds.max.abs_diff_eq(vec3(3.5, 0.5, 2.0), NEAR),
            "{name}"
        );
        assert!(imported.warnings.len() == 1 && imported.warnings[0].contains("`read_scene`"));
    }
}

#[test]
fn a_file_that_changes_is_read_again() {
    let folder = Folder::new();
    for x in [1, 2] {
        let path = folder.put("a.obj", format!("v {x} 0 0\n"));
        assert_eq!(posed(&path, 1.0, &[]).unwrap().positions(), [x as f32 * Vec3::X]);
    }
}

#[test]
fn a_camera_moves_and_keeps_its_roll_and_its_lens() {
    for (name, bytes) in MODELS.into_iter().filter(|model| !model.0.starts_with("arm_")) {
        let folder = Folder::new();
        let path = folder.put(name, bytes);
        let ports = [("width", 400.into()), ("height", 400.into())];
        let camera: Camera = call("read_camera", &path, 13.0, &ports).unwrap().get().unwrap();
        assert!(camera.position().abs_diff_eq(vec3(0.5, -10.0, 1.0), 1e-4), "{name}");
        assert!(camera.forward().abs_diff_eq(Vec3::Y, 1e-4), "{name}");
        assert!((camera.roll().to_degrees() - 20.0).abs() < 0.01, "{name}: {}", camera.roll());
        // A 50 mm lens on film 36 mm wide.
        assert!((camera.focal_pixels() - 400.0 * 50.0 / 36.0).abs() < 0.1, "{name}");
        let message = call("read_camera", &path, 1.0, &[("name", "zzzzzz".into())]).unwrap_err().to_string();
        assert!(message.contains("lens"), "{message}");
    }
}

#[test]
fn a_numbered_sequence_is_blended_and_loops() {
    let folder = Folder::new();
    for frame in [1, 2, 4] {
        folder.put(&format!("flag.{frame}.obj"), format!("v {frame} 0 0\nv {frame} 1 0\nv {frame} 0 1\nf 1 2 3\n"));
    }
    let path = folder.path("flag.####.obj");
    for (frame, is_looping, x, speed) in
        [(1.0, false, 1.0, 24.0), (3.0, false, 3.0, 24.0), (9.0, false, 4.0, 0.0), (6.0, true, 2.0, 24.0)]
    {
        let flag = posed(&path, frame, &[("loop", is_looping.into())]).unwrap();
        assert_near(flag.positions()[0], [x, 0.0, 0.0]);
        assert_near(stored::<Vec3>(&flag, "velocity", Domain::Point)[0] / 24.0, [speed / 24.0, 0.0, 0.0]);
        assert_near(stored::<Vec3>(&flag, "rest_position", Domain::Point)[0], [1.0, 0.0, 0.0]);
    }
    let first = senrin_io::read_geometry(&path).unwrap();
    assert!(first.geometry.positions()[0].x == 1.0 && first.warnings[0].contains("`read_scene`"));
    assert!(posed(&folder.path("none.##.obj"), 1.0, &[]).unwrap_err().to_string().contains("no file has this name"));
}

#[test]
fn a_model_at_map_coordinates_keeps_its_shape() {
    let (folder, corners) =
        (Folder::new(), ["512345.01 5412345.02 120", "512345.26 5412345.02 120", "512345.01 5412345.14 120"]);
    let ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\nend_header\n";
    for (name, head, start) in [("a.obj", "", "v "), ("a.ply", ply, ""), ("a.csv", "x y z\n", "")] {
        let path = folder.put(name, head.to_owned() + &corners.map(|corner| format!("{start}{corner}\n")).concat());
        let model: Geometry = call("read_mesh", &path, 1.0, &[("up", "z".into())]).unwrap().get().unwrap();
        assert_near(model.bounds().unwrap().size(), [0.25, 0.12, 0.0]);
        let in_place: Geometry = call("read_mesh", &path, 1.0, &[("recenter", false.into())]).unwrap().get().unwrap();
        assert_eq!(in_place.positions()[0].x, 512_345.0);
    }
}

#[test]
fn of_blenders_actions_on_every_object_each_object_plays_its_own() {
    let folder = Folder::new();
    let path = folder.put("a.fbx", include_bytes!("models/arm_actions.fbx"));
    let [arm, crate_] = ["arm", "crate"].map(|parts| posed(&path, 25.0, &[("parts", parts.into())]).unwrap());
    assert_is_cube(&arm, |corner| corner + vec3(0.0, -0.5, 1.0));
    assert_is_cube(&crate_, |corner| corner + 5.0 * Vec3::X);
    let camera: Camera = call("read_camera", &path, 25.0, &[]).unwrap().get().unwrap();
    assert!(camera.position().abs_diff_eq(vec3(1.0, -10.0, 1.0), NEAR));
}
