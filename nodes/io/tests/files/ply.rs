use glam::Vec3;
use senrin_core::{Color, Domain, Polyline};

use crate::support::*;

const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";

pub fn text_square() -> String {
    format!(
        "ply\nformat ascii 1.0\nelement vertex 4\n{XYZ}element face 1\nproperty list uchar int vertex_indices\n\
         end_header\n0 0 0\n2 0 0\n2 3 0\n0 3 0\n4 0 1 2 3\n"
    )
}

/// Big-endian doubles, with the faces first.
pub fn binary_square() -> Vec<u8> {
    let header = "ply\r\nformat binary_big_endian 1.0\r\nelement face 1\r\nproperty list uint8 uint16 vertex_index\r\n\
        element vertex 4\r\nproperty double x\r\nproperty double y\r\nproperty int16 z\r\nend_header\r\n";
    let mut bytes = [header.as_bytes(), &[4, 0, 0, 0, 1, 0, 2, 0, 3]].concat();
    for [x, y] in [[0f64, 0.0], [2.0, 0.0], [2.0, 3.0], [0.0, 3.0]] {
        bytes.extend([&x.to_be_bytes()[..], &y.to_be_bytes(), &[0, 0]].concat());
    }
    bytes
}

fn one_point(properties: &str, values: &str) -> String {
    let properties: String = properties.split(", ").map(|property| format!("property {property}\n")).collect();
    format!("ply\nformat ascii 1.0\nelement vertex 1\n{XYZ}{properties}end_header\n0 0 0 {values}\n")
}

#[test]
fn text_and_binary_agree() {
    let square = read("a.ply", text_square());
    assert_eq!((square.triangles(), area_vector(&square).z), (&[[0, 1, 2], [0, 2, 3]][..], 6.0));
    assert_eq!(read("a.ply", binary_square()), square);
    let utf16 = format!("\u{feff}{}", text_square()).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(read("a.ply", utf16), square);
}

#[test]
fn properties_become_attributes() {
    let properties = "float vx, float vy, float vz, float nx, float ny, float nz, float s, float t, \
        uint id, double heat, float wind_x, float wind_y, float wind_z, float lone_x";
    let point = read("a.ply", one_point(properties, "1 2 3 0 2 0 0.25 0.75 16777217 0.5 4 5 6 7"));
    assert_eq!(attribute_names(&point), ["heat", "id", "lone_x", "normal", "uv", "velocity", "wind"]);
    assert_eq!(stored::<i32>(&point, "id", Domain::Point), [16_777_217]);
    assert_eq!(stored::<f32>(&point, "heat", Domain::Point), [0.5]);
    let vectors = [
        ("velocity", [1.0, 2.0, 3.0]),
        ("normal", [0.0, 1.0, 0.0]),
        ("uv", [0.25, 0.75, 0.0]),
        ("wind", [4.0, 5.0, 6.0]),
    ];
    for (name, wanted) in vectors {
        assert_near(stored::<Vec3>(&point, name, Domain::Point)[0], wanted);
    }
}

#[test]
fn colours_are_srgb_in_each_type() {
    for (properties, values) in [
        ("uchar red, uchar green, uchar blue", "255 128 0"),
        ("ushort red, ushort green, ushort blue", "65535 32896 0"),
        ("float r, float g, float b", "1 0.50196078 0"),
    ] {
        let point = read("a.ply", one_point(properties, values));
        assert_near(stored::<Color>(&point, "color", Domain::Point)[0].0, [1.0, LINEAR_128, 0.0]);
    }
}

#[test]
fn a_measurement_that_is_nan_becomes_zero_with_a_warning() {
    let imported = Folder::new().import("a.ply", one_point("float heat", "nan"));
    assert_eq!(stored::<f32>(&imported.geometry, "heat", Domain::Point), [0.0]);
    assert!(imported.warnings[0].contains("`heat`"));
}

#[test]
fn faces_give_their_properties_to_their_triangles_and_edges_join_up() {
    let more = "property int part\nelement edge 2\nproperty int vertex1\nproperty int vertex2\nend_header";
    let mesh = read("a.ply", text_square().replace("end_header", more).replace("1 2 3\n", "1 2 3 9\n1 2\n2 3\n"));
    assert_eq!(stored::<i32>(&mesh, "part", Domain::Triangle), [9, 9]);
    assert_eq!(mesh.polylines(), [Polyline { start: 1, len: 3, closed: false }]);
}

#[test]
fn a_meshlab_texture_colours_the_corners() {
    let folder = Folder::new();
    folder.put("my skin.png", quadrants(2, image::ImageFormat::Png));
    let text = text_square()
        .replace("end_header", "property list uchar float texcoord\ncomment TextureFile my skin.png\nend_header")
        .replace("1 2 3\n", "1 2 3 8 0 0 1 0 1 1 0 1\n");
    let colors = stored::<Color>(&folder.import("a.ply", text).geometry, "color", Domain::Point);
    assert_eq!([colors[0].0, colors[2].0, colors[3].0], [Vec3::Z, Vec3::Y, Vec3::X]);
}

#[test]
fn faults_name_their_place() {
    for (from, to, cause) in [
        ("vertex 4", "vertex 4000000000000", "promises 4000000000000 of `vertex`"),
        ("vertex 4", "vertex -4", "line 3: `-4` is not a count"),
        ("float y", "real y", "line 5: `real` is not a PLY type"),
        ("float z", "float w", "`x`, `y` and `z`"),
        ("2 3 0", "2 inf 0", "line 12: vertex 3 of 4: the position is NaN or infinite"),
        ("2 3 0", "2 3", "line 12: vertex 3 of 4: the line has fewer values"),
        ("2 3 0", "2 3 0 1", "line 12: vertex 3 of 4: the line has more values"),
        ("4 0 1 2 3", "4 0 1 2 4", "line 14: face 1 of 1: index 4 is out of range"),
        ("4 0 1 2 3", "4 0 1 2 -1", "index -1 is out of range"),
        ("4 0 1 2 3", "4000000000 0 1 2 3", "fewer values"),
        ("face 1", "face 2", "cut off"),
        ("ply", "solid", "not a PLY file"),
    ] {
        assert_refused("a.ply", text_square().replace(from, to), cause);
    }
    let binary = binary_square();
    for len in 1..binary.len() {
        assert_refused("a.ply", &binary[..len], "");
    }
}

#[test]
fn a_gaussian_splat_has_the_colour_of_its_first_harmonic() {
    let properties =
        ["x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2"].map(|name| format!("property float {name}\n")).concat();
    // The harmonic is 1 / (2 √π), so √π adds a half to the grey that 0 gives.
    let splat = read(
        "a.ply",
        format!("ply\nformat ascii 1.0\nelement vertex 1\n{properties}end_header\n0 0 0 1.772454 -1.772454 -9\n"),
    );
    assert_near(stored::<senrin_core::Color>(&splat, "color", Domain::Point)[0].0, [1.0, 0.0, 0.0]);
}
