//! A damaged file gives an error that names it, or geometry that other nodes can trust.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use senrin_core::Geometry;
use senrin_io::read_geometry;

use crate::support::*;
use crate::{caches, drawings, gltf, obj, ply, scenes, stl};

const MTL: &str = "newmtl a\nKd 1 0.5 0\nmap_Kd -s 2 2 1 -o 0 1 -clamp on a.png\n";
const NASTY: &[&str] =
    &["0", "1", "2", "3", "5", "-1", "4294967295", "18446744073709551615", "3e38", "1e300", "nan", ""];

pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let rest = "v 1 1 0 1 0 0\nvt 0 0\nvt 1 1\nvn 0 0 1\nusemtl a\nf 1/1/1 2/2/1 5/1 3//1 -2\nl 1 3 2 1\n";
    let more = "property list uchar float texcoord\nproperty uchar part\ncomment TextureFile a.png\n\
        element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header";
    let ply = ply::text_square().replace("end_header", more).replace("1 2 3\n", "1 2 3 8 0 0 1 0 1 1 0 1 7\n3 1\n");
    vec![
        ("a.obj", format!("mtllib a.mtl\n{}{rest}", obj::SQUARE).into()),
        ("a.ply", ply.into()),
        ("b.ply", ply::binary_square()),
        ("a.stl", stl::TWO_SOLIDS.into()),
        ("b.stl", stl::binary(b"COLOR=", [1, 2])),
        ("a.glb", gltf::glb(&gltf::textured())),
    ]
}

fn with_companions() -> Folder {
    let folder = Folder::new();
    folder.put("a.mtl", MTL);
    folder.put("a.png", quadrants(2, image::ImageFormat::Png));
    folder
}

fn assert_sound_or_refused(folder: &Folder, name: &str, bytes: &[u8]) {
    let (path, node) = (folder.put(name, bytes), senrin_io::nodes().remove(0));
    assert!(!node.inputs[0].companions.unwrap()(&path).contains(&folder.path("")));
    match node.call::<Geometry>(&[("file", path.as_path().into()), ("texture_detail", 50.into())]) {
        Err(error) => assert!(error.to_string().contains(name), "{error}"),
        Ok(mesh) => {
            let count = mesh.positions().len();
            assert!(mesh.positions().iter().all(|point| point.is_finite()));
            assert!(mesh.triangles().as_flattened().iter().all(|&corner| (corner as usize) < count));
            assert!(mesh.polylines().iter().all(|line| line.points().end <= count));
            assert!(mesh.attributes().all(|(_, attribute)| attribute.values.first_not_finite().is_none()));
        }
    }
}

/// Replaces one of the runs of digits.
fn with_number(text: &str, which: Index, number: &str) -> String {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts: Vec<usize> = (1..text.len()).filter(|&at| is_digit(at) && !is_digit(at - 1)).collect();
    let start = *which.get(&starts);
    format!("{}{number}{}", &text[..start], text[start..].trim_start_matches(|c: char| c.is_ascii_digit()))
}

#[test]
fn files_cut_off_anywhere() {
    let folder = with_companions();
    for (name, bytes) in samples() {
        assert_eq!(folder.import(name, &bytes).warnings, [""; 0]);
        (0..bytes.len()).for_each(|len| assert_sound_or_refused(&folder, name, &bytes[..len]));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn files_with_changed_bytes((name, mut bytes) in select(samples()), changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        assert_sound_or_refused(&with_companions(), name, &bytes);
    }

    #[test]
    fn moving_models_cut_or_changed((name, bytes) in select(&scenes::MODELS[..]), at in any::<Index>(), byte in any::<Option<u8>>()) {
        let (folder, mut bytes) = (Folder::new(), bytes.to_vec());
        match byte {
            Some(byte) => *at.get_mut(&mut bytes) = byte,
            None => bytes.truncate(at.index(bytes.len())),
        }
        assert_sound_or_refused(&folder, name, &bytes);
        match scenes::posed(&folder.path(name), 9.0, &[]) {
            Ok(model) => assert!(model.positions().iter().all(|point| point.is_finite())),
            Err(error) => assert!(error.to_string().contains(name), "{error}"),
        }
    }

    #[test]
    fn files_with_a_changed_number(which in any::<Index>(), number in select(NASTY)) {
        let (folder, samples) = (with_companions(), samples());
        for (name, bytes) in &samples[..2] {
            assert_sound_or_refused(&folder, name, with_number(str::from_utf8(bytes).unwrap(), which, number).as_bytes());
        }
        assert_sound_or_refused(&folder, "a.usda", with_number(caches::SET, which, number).as_bytes());
        assert_sound_or_refused(&folder, "a.svg", with_number(drawings::BADGE, which, number).as_bytes());
        folder.put("a.mtl", with_number(MTL, which, number));
        assert_sound_or_refused(&folder, "a.obj", &samples[0].1);
        let mut document = gltf::textured();
        document["images"][0]["uri"] = "a.png".into();
        if let Ok(document) = serde_json::from_str(&with_number(&document.to_string(), which, number)) {
            assert_sound_or_refused(&folder, "a.glb", &gltf::glb(&document));
        }
    }
}

#[test]
fn things_that_are_not_mesh_files() {
    samples().iter().for_each(|(name, _)| assert_refused(name, "", "the file is empty"));
    assert_refused("a.fbx", "Kaydara", "cut off");
    assert_refused("a.max", "Max", "cannot read .max files; the choices are .obj, .ply, .stl, .gltf, .glb");
    let folder = Folder::new();
    folder.put("a.obj/inside", "v 0 0 0");
    assert!(
        read_geometry(&folder.path("a.obj")).unwrap_err().to_string().ends_with("a.obj: this is a folder, not a file")
    );
}

#[cfg(unix)]
#[test]
fn special_files_are_neither_read_nor_replaced() {
    let folder = Folder::new();
    let path = folder.path("a.ply");
    let _socket = std::os::unix::net::UnixListener::bind(&path).unwrap();
    for error in [read_geometry(&path).unwrap_err(), senrin_io::write_atomically(&path, |_| Ok(())).unwrap_err()] {
        assert!(error.to_string().ends_with("a.ply: this is a device, pipe or socket, not a file"));
    }
}
