use glam::{DVec3, Vec3};
use proptest::prelude::*;
use senrin_core::{Color, Domain, Polyline};

use crate::support::*;

pub const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let plain = format!("{SQUARE}f 1 2 3 4\n");
    let wanted = read("a.obj", &plain);
    assert_eq!((wanted.triangles().len(), area_vector(&wanted)), (2, DVec3::Z * 6.0));
    assert_eq!(attribute_names(&wanted), [""; 0]);
    let marked = format!("\u{feff}{plain}");
    let forms: [Vec<u8>; 11] = [
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
        format!("{plain}\0\r\n").into(),
        [b"# \x89\xd4\x89\xce\x82\xcc\x95\\\n", plain.as_bytes()].concat(),
        plain.replace('\n', " \r\n\r\n").into(),
        plain.replace('\n', "\r").replace(' ', "\t").into(),
        plain.replace('\n', " # note\n").into(),
        plain.replace("f 1 2", "f 1 \\\r\n2").into(),
        format!("{SQUARE}f -4 -3 -2 -1").into(),
        format!("f 1 2 3 4\n{}", SQUARE.replace('\n', " 1.0\n")).into(),
    ];
    for form in forms {
        assert_eq!(read("花火 1.OBJ", form), wanted);
    }
}

#[test]
fn a_ring_with_a_bridged_hole_keeps_its_hole() {
    let ring = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\nf 1 2 3 4 1 5 6 7 8 5\n";
    let ring = read("ring.obj", ring);
    assert_eq!((ring.triangles().len(), ring.area(), area_vector(&ring).z), (8, 12.0, 12.0));
}

proptest! {
    #![proptest_config(seeded(128))]

    /// A star is a fan of wedges about its centre, so its area is known without triangulating it.
    #[test]
    fn concave_faces_keep_their_area_and_winding(
        radii in prop::collection::vec(0.2f32..3.0, 4..40),
        normal in [-1f32..1.0, -1f32..1.0, -1f32..1.0],
    ) {
        let (count, normal) = (radii.len(), Vec3::from(normal).normalize_or(Vec3::Z));
        let (step, across) = (std::f32::consts::TAU / count as f32, normal.any_orthonormal_vector());
        let mut text = String::new();
        for (i, radius) in radii.iter().enumerate() {
            let (sine, cosine) = (i as f32 * step).sin_cos();
            let point = radius * (cosine * across + sine * normal.cross(across));
            text += &format!("v {} {} {}\n", point.x, point.y, point.z);
        }
        let star = read("star.obj", (1..=count).fold(text + "f", |text, i| format!("{text} {i}")));
        let area: f32 = (0..count).map(|i| 0.5 * radii[i] * radii[(i + 1) % count] * step.sin()).sum();
        prop_assert_eq!(star.triangles().len(), count - 2);
        prop_assert!((star.area() as f32 - area).abs() < 1e-4 * area);
        prop_assert!(area_vector(&star).as_vec3().abs_diff_eq(area * normal, 1e-4 * area));
    }
}

#[test]
fn points_are_split_only_where_their_corners_disagree() {
    let mesh = read("a.obj", format!("{SQUARE}vt 0 0\nvt 1 0.5\nvn 0 0 5\nf 1/1/1 2/1/1 3/1/1\nf 1/1/1 3/2/1 4/2\n"));
    assert_eq!(mesh.triangles(), [[0, 1, 2], [0, 4, 3]]);
    assert_eq!(mesh.positions()[4], mesh.positions()[2]);
    let far = Vec3::new(1.0, 0.5, 0.0);
    assert_eq!(stored::<Vec3>(&mesh, "uv", Domain::Point), [Vec3::ZERO, Vec3::ZERO, Vec3::ZERO, far, far]);
    assert_eq!(stored::<Vec3>(&mesh, "normal", Domain::Point), [Vec3::Z; 5]);
}

#[test]
fn vertex_colours_are_srgb_in_each_spelling() {
    for text in ["v 0 0 0 1 0.50196078 0", "v 0 0 0 255 128 0", "v 0 0 0\n#MRGB ffff8000"] {
        assert_near(stored::<Color>(&read("a.obj", text), "color", Domain::Point)[0].0, [1.0, LINEAR_128, 0.0]);
    }
}

#[test]
fn materials_colour_their_faces() {
    let folder = Folder::new();
    folder.put("my paints.mtl", "newmtl Material #2\nKd 1 0.5 0\nnewmtl grey\nKd 0.25\nnewmtl short\nKd 1 0\n");
    let faces = "f 1 2 3\nusemtl Material #2\nf 1 2 3 4\nusemtl grey\nf 1 2 3\nusemtl short\nf 1 2 3\n";
    let imported = folder.import("a.obj", format!("mtllib C:\\work\\my paints.mtl\n{SQUARE}{faces}"));
    let (orange, grey) = (Color::new(1.0, 0.5, 0.0), Color::new(0.25, 0.25, 0.25));
    let colors = stored::<Color>(&imported.geometry, "color", Domain::Triangle);
    assert_eq!(colors, [Color::WHITE, orange, orange, grey, Color::WHITE]);
    let [stand_in, mistake] = &imported.warnings[..] else { panic!("{:?}", imported.warnings) };
    assert!(mistake.contains("my paints.mtl: line 6: `Kd` needs") && stand_in.ends_with("stands in"));
}

#[test]
fn missing_companions_are_warnings() {
    let folder = Folder::new();
    folder.put("here.mtl", "newmtl a\nKd 0 0 0\nmap_Kd gone.png\n");
    let imported = folder.import("a.obj", format!("mtllib here.mtl gone.mtl\nusemtl a\n{SQUARE}f 1 2 3\n"));
    assert!(matches!(&imported.warnings[..], [a, b] if a.contains("gone.mtl") && b.contains("gone.png")));
    assert_eq!((imported.geometry.area(), attribute_names(&imported.geometry).len()), (3.0, 0));
}

#[test]
fn lines_become_polylines_with_points_of_their_own() {
    let chained = read("a.obj", format!("{SQUARE}l 1 2\nl 2 3\nl 3 4\nl 4 1\n"));
    assert_eq!(
        (chained.polylines(), chained.positions().len()),
        (&[Polyline { start: 0, len: 4, closed: true }][..], 4)
    );
    let mixed = read("a.obj", format!("{SQUARE}f 2 3 4\nl 3 1 2\n"));
    assert_eq!((mixed.polylines(), mixed.area()), (&[Polyline { start: 3, len: 3, closed: false }][..], 3.0));
    assert_eq!(mixed.positions()[3..], [Vec3::new(2.0, 3.0, 0.0), Vec3::ZERO, Vec3::X * 2.0]);
}

#[test]
fn a_point_cloud_keeps_its_normals() {
    let cloud = read("a.obj", "v 1 2 3\nvn 0 1 0\nv 4 5 6\nvn 1 0 0\n");
    assert_eq!(stored::<Vec3>(&cloud, "normal", Domain::Point), [Vec3::Y, Vec3::X]);
}

#[test]
fn faults_name_their_line() {
    for (last, cause) in [
        ("f 1 2 5\n# more", "line 5: index 5 is out of range"),
        ("f 0 1 2", "line 5: index 0 is out of range"),
        ("f -5 1 2", "line 5: index -5 is out of range"),
        ("l 1 9", "line 5: index 9 is out of range"),
        ("vt 0 0\nf 1/2 2/1 3/1", "line 6: index 2 is out of range"),
        ("f 1 2 x", "line 5: `x` is not an index"),
        ("f 1 2", "line 5: the last face has only 2 corners"),
        ("v 1 nan 0", "line 5: the position [1, NaN, 0] is NaN"),
        ("v 1 1e99 0", "infinite"),
        ("v 1 2", "line 5: a vertex needs 3"),
        ("v 1,5 2 3", "decimal points"),
    ] {
        assert_refused("a.obj", format!("{SQUARE}{last}"), cause);
    }
    assert_refused("a.obj", "<html>Not found</html>", "no vertices");
}

#[test]
fn material_names_that_are_not_utf_8_stay_apart() {
    // Red and blue, in Shift JIS.
    let (folder, red, blue) = (Folder::new(), &b"\x90\xd4"[..], &b"\x90\xc2"[..]);
    folder.put("a.mtl", [b"newmtl ", red, b"\nKd 1 0 0\nnewmtl ", blue, b"\nKd 0 0 1\n"].concat());
    let faces = [b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl ", red, b"\nf 1 2 3\nusemtl ", blue, b"\nf 3 2 1\n"];
    let colors =
        stored::<senrin_core::Color>(&folder.import("a.obj", faces.concat()).geometry, "color", Domain::Triangle);
    assert_eq!(colors, [glam::Vec3::X, glam::Vec3::Z].map(senrin_core::Color));
}
