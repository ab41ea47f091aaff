use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use glam::Vec3;
use image::ImageFormat;
use senrin_core::{Color, Context, Domain, Geometry, Host, NodeType, Result, Time, Value};

use crate::obj::SQUARE;
use crate::support::*;
use crate::{gltf, ply, stl};

const UVS: &str = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

fn node() -> NodeType {
    senrin_io::nodes().into_iter().find(|node| node.name == "read_mesh").unwrap()
}

fn call(path: &Path, port: &str, value: impl Into<Value>) -> Geometry {
    node().call(&[("file", path.into()), (port, value.into())]).unwrap()
}

#[test]
fn only_obj_and_gltf_are_turned_unless_up_is_given() {
    let folder = Folder::new();
    let (standing, lying) = (Vec3::new(2.0, 0.0, 3.0), Vec3::new(2.0, 3.0, 0.0));
    for (path, by_default) in [
        (folder.put("a.obj", format!("{SQUARE}f 1 2 3 4")), standing),
        (folder.put("a.glb", gltf::glb(&gltf::document())), standing),
        (folder.put("a.ply", ply::text_square()), lying),
        (folder.put("a.stl", stl::TWO_SOLIDS), lying),
    ] {
        let far_corners = ["auto", "y", "z"].map(|up| call(&path, "up", up).bounds().unwrap().max);
        assert_eq!(far_corners, [by_default, standing, lying]);
        assert_eq!(area_vector(&call(&path, "up", "y")).y, -6.0);
    }
}

#[test]
fn the_fallback_stands_in_only_for_an_empty_path() {
    let fallback = Geometry::from_points(vec![Vec3::ONE]);
    assert_eq!(call(Path::new(""), "fallback", fallback.clone()), fallback);
    let missing = [("file", Value::from(Folder::new().path("gone.obj").as_path())), ("fallback", fallback.into())];
    assert!(node().call::<Geometry>(&missing).unwrap_err().to_string().contains("gone.obj: the file does not exist"));
}

#[test]
fn a_textured_quad_shows_its_picture() {
    for (name, format, tolerance) in [("my skin.png", ImageFormat::Png, 1e-5), ("skin.jpg", ImageFormat::Jpeg, 0.05)] {
        let folder = Folder::new();
        folder.put(&format!("maps/{name}"), quadrants(32, format));
        folder.put("a.mtl", format!("newmtl a\nKd 0.8 0.8 0.8\nmap_Kd -bm 1 -s 1 1 1 maps\\{name}\n"));
        let path = folder.put("a.obj", format!("mtllib a.mtl\nusemtl a\n{SQUARE}{UVS}f 1/1 2/2 3/3 4/4\n"));
        assert_eq!(senrin_io::read_geometry(&path).unwrap().geometry.triangles().len(), 2);
        assert_eq!(call(&path, "up", "z").triangles().len(), 2);

        let ports = [("file", path.as_path().into()), ("up", "z".into()), ("texture_detail", 200_000.into())];
        let quad: Geometry = node().call(&ports).unwrap();
        assert!((32 * 32..50_000).contains(&quad.triangles().len()), "{}", quad.triangles().len());
        assert_eq!((quad.area(), area_vector(&quad).z), (6.0, 6.0));
        for (point, color) in quad.positions().iter().zip(stored::<Color>(&quad, "color", Domain::Point)) {
            let quadrant = usize::from(point.x > 1.0) + 2 * usize::from(point.y < 1.5);
            let wanted = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(LINEAR_128)][quadrant];
            let is_on_a_border = (point.x - 1.0).abs() < 0.1 || (point.y - 1.5).abs() < 0.15;
            assert!(is_on_a_border || color.0.abs_diff_eq(wanted, tolerance), "{color:?} at {point}");
        }
    }
}

#[test]
fn added_triangles_stay_in_budget_and_leave_no_cracks_or_bleeding() {
    let folder = Folder::new();
    folder.put("skin.png", quadrants(128, ImageFormat::Png));
    folder.put("a.mtl", "newmtl skin\nmap_Kd skin.png\nnewmtl plain\nKd 1 1 0\n");
    let faces = "usemtl skin\nf 1/1 3/2 2/3\nf 1/4 2/1 4/2\nusemtl plain\nf 2 3 4\nf 1 4 3\n";
    let path = folder.put("a.obj", format!("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n{UVS}{faces}"));
    for budget in [7, 100, 5000] {
        let solid = call(&path, "texture_detail", budget);
        assert!((budget / 2..=budget).contains(&(solid.triangles().len() as i32 - 4)), "{}", solid.triangles().len());
        assert!((solid.signed_volume(Vec3::ZERO) - 1.0 / 6.0).abs() < 1e-9);
        let (welded, mut balance) = (solid.first_coincident(), BTreeMap::<_, i32>::new());
        let colors = stored::<Color>(&solid, "color", Domain::Point);
        for &triangle in solid.triangles() {
            let [a, b, c] = triangle.map(|corner| welded[corner as usize]);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
            }
            let yellow = triangle.iter().filter(|&&corner| colors[corner as usize] == Color::new(1.0, 1.0, 0.0));
            assert!([0, 3].contains(&yellow.count()));
        }
        assert!(balance.values().all(|&sum| sum == 0), "an edge has no partner");
    }
}

#[test]
fn companions_include_missing_files_and_never_fail() {
    let (folder, list) = (Folder::new(), node().inputs[0].companions.unwrap());
    folder.put("paint/a.mtl", "newmtl a\nmap_Kd -o 0 0 skin.png\n");
    let mut document = gltf::textured();
    document["images"][0]["uri"] = "a%20b.png".into();
    document["buffers"][0]["uri"] = "a.bin".into();
    for (path, wanted) in [
        (
            folder.put("a.obj", "v oops\nmtllib paint/a.mtl b.mtl"),
            &["a.mtl", "b.mtl", "paint/a.mtl", "paint/skin.png"][..],
        ),
        (folder.put("a.glb", gltf::glb(&document)), &["a b.png", "a.bin"]),
        (folder.put("a.gltf", document.to_string()), &["a b.png", "a.bin"]),
        (folder.put("a.ply", "ply\ncomment TextureFile t.jpg\nend_header\n"), &["t.jpg"]),
        (folder.put("folder.obj", "mtllib paint"), &[]),
        (folder.put("broken.gltf", "{"), &[]),
        (folder.path("gone.obj"), &[]),
    ] {
        assert_eq!(list(&path), wanted.iter().map(|name| folder.path(name)).collect::<Vec<_>>());
    }
}

struct Watcher<'a> {
    file: &'a Path,
    is_cancelled: bool,
    warnings: Mutex<Vec<String>>,
}

impl Watcher<'_> {
    fn run(file: &Path, is_cancelled: bool) -> Result<Vec<String>> {
        let (node, watcher) = (node(), Watcher { file, is_cancelled, warnings: Mutex::default() });
        (node.compute)(&Context::new(&node, &watcher))?;
        Ok(watcher.warnings.into_inner().unwrap())
    }
}

impl Host for Watcher<'_> {
    fn time(&self) -> Time {
        Time::default()
    }

    fn input(&self, index: usize, _: f64) -> Result<Value> {
        let input = &node().inputs[index];
        assert_ne!(input.name, "fallback", "it must not be computed while there is a file");
        Ok(if input.name == "file" { self.file.into() } else { input.default.clone() })
    }

    fn is_wired(&self, _: usize) -> bool {
        false
    }

    fn own_output(&self, _: usize, _: f64) -> Result<Value> {
        unreachable!("a file has no past")
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    fn progress(&self, fraction: f32) {
        assert!((0.0..=1.0).contains(&fraction));
    }

    fn preview(&self, _: &dyn Fn() -> Vec<Value>) {}

    fn warn(&self, message: String) {
        self.warnings.lock().unwrap().push(message);
    }
}

#[test]
fn warnings_reach_the_artist() {
    let folder = Folder::new();
    let warnings = Watcher::run(&folder.put("a.obj", format!("mtllib gone.mtl\n{SQUARE}")), false).unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("a.obj") && only.contains("gone.mtl")));
}

#[test]
fn every_reader_can_be_cancelled() {
    let folder = Folder::new();
    for (name, bytes) in crate::damage::samples() {
        assert!(Watcher::run(&folder.put(name, bytes), true).unwrap_err().to_string().ends_with("cancelled"));
    }
}
