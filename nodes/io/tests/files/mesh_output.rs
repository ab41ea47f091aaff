use std::fs;

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use senrin_core::{Color, Domain, Geometry, Polyline};
use senrin_io::read_geometry;

use crate::support::*;

/// A triangle, then a line of two points.
fn shape() -> Geometry {
    Geometry::from_points(vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO, Vec3::new(1.0, 2.0, 3.5)])
        .with_triangles(vec![[0, 1, 2]])
        .with_polylines(vec![Polyline { start: 3, len: 2, closed: false }])
        .with_attribute("color", Domain::Point, vec![Color::new(2.0, LINEAR_128, -1.0); 5])
}

#[test]
fn ply_has_the_agreed_layout() {
    let geometry = shape()
        .with_attribute("velocity", Domain::Point, vec![Vec3::X; 5])
        .with_attribute("normal", Domain::Point, vec![Vec3::Z; 5])
        .with_attribute("id", Domain::Polyline, vec![7])
        .with_attribute("lit", Domain::Triangle, vec![true]);
    let properties = |scalar: &str, names: &str| {
        names.split(' ').map(|name| format!("property {scalar} {name}\n")).collect::<String>()
    };
    let header = format!(
        "ply\nformat binary_little_endian 1.0\ncomment Written by Senrin\nelement vertex 5\n{}{}property int id\n\
         element face 1\nproperty list uchar int vertex_indices\nproperty uchar lit\n\
         element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n",
        properties("float", "x y z nx ny nz vx vy vz"),
        properties("uchar", "red green blue"),
    );
    let mut wanted = header.into_bytes();
    for (position, id) in geometry.positions().iter().zip([0, 0, 0, 7, 7]) {
        wanted.extend(floats(&[position.x, position.y, position.z, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0]));
        wanted.extend([255, 128, 0, id, 0, 0, 0]);
    }
    wanted.extend([3, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 3, 0, 0, 0, 4, 0, 0, 0]);
    let folder = Folder::new();
    assert_eq!(fs::read(folder.save("a.ply", geometry)).unwrap(), wanted);
}

#[test]
fn awkward_names_do_not_corrupt_a_ply_header() {
    let names = ["x", "red", "a b", "a_b", "one\nend_header", "", "wind_x", "s", "t", "熱"];
    let numbered =
        |geometry: Geometry, (name, n): (&str, i32)| geometry.with_attribute(name, Domain::Point, vec![n; 5]);
    let geometry =
        names.into_iter().zip(0..).fold(shape(), numbered).with_attribute("wind", Domain::Point, vec![Vec3::Y; 5]);
    let folder = Folder::new();
    let back = read_geometry(&folder.save("a.ply", geometry)).unwrap().geometry;
    assert_eq!(back.positions(), shape().positions());
    assert_eq!(stored::<Vec3>(&back, "wind", Domain::Point), [Vec3::Y; 5]);
    let renamed = ["x_2", "red_2", "a_b_2", "a_b", "one_end-header", "_", "wind_x_2", "s", "t", "__2"];
    for (name, number) in renamed.into_iter().zip(0..) {
        assert_eq!(stored::<i32>(&back, name, Domain::Point), [number; 5]);
    }
}

#[test]
fn an_empty_frame_is_a_valid_ply() {
    let folder = Folder::new();
    assert_eq!(read_geometry(&folder.save("a.ply", Geometry::default())).unwrap().geometry, Geometry::default());
}

#[test]
fn obj_is_y_up_with_everything_that_it_can_hold() {
    let geometry = shape()
        .with_attribute("color", Domain::Point, vec![Color::new(2.0, 0.002, -1.0); 5])
        .with_attribute("uv", Domain::Point, vec![Vec3::new(0.25, 0.5, 0.0); 5])
        .with_attribute("normal", Domain::Triangle, vec![Vec3::Z]);
    let vertices =
        ["1 0 0", "0 0 -1", "0 1 0", "0 0 0", "1 3.5 -2"].map(|at| format!("v {at} 1.000000 0.025840 0.000000\n"));
    let (vertices, uvs) = (vertices.concat(), "vt 0.25 0.5\n".repeat(5));
    let wanted = format!("# Written by Senrin, with Y up\n{vertices}{uvs}vn 0 1 0\nf 1/1/1 2/2/1 3/3/1\nl 4 5\n");
    let folder = Folder::new();
    assert_eq!(fs::read_to_string(folder.save("a.obj", geometry)).unwrap(), wanted);
}

fn vectors(count: usize) -> impl Strategy<Value = Vec<Vec3>> {
    vec(prop::array::uniform3(prop::num::f32::NORMAL | prop::num::f32::ZERO).prop_map(Vec3::from), count)
}

fn shapes() -> impl Strategy<Value = Geometry> {
    (vectors(30), vec([0..30u32, 0..30, 0..30], 1..20), vec((0..2u32, 2..6u32, any::<bool>()), 0..5)).prop_map(
        |(points, triangles, lines)| {
            let line = |((gap, len, closed), i): ((u32, u32, bool), u32)| Polyline {
                start: 6 * i + gap,
                len,
                closed: closed && len > 2,
            };
            Geometry::from_points(points)
                .with_triangles(triangles)
                .with_polylines(lines.into_iter().zip(0..).map(line).collect())
        },
    )
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn ply_round_trips(shape in shapes(), winds in vectors(30), ids in vec(any::<i32>(), 30)) {
        let heat: Vec<f32> = winds[..shape.triangles().len()].iter().map(|wind| wind.x).collect();
        let geometry = shape
            .with_attribute("velocity", Domain::Point, winds.clone())
            .with_attribute("uv", Domain::Point, winds)
            .with_attribute("id", Domain::Point, ids)
            .with_attribute("heat", Domain::Triangle, heat);
        let folder = Folder::new();
        prop_assert_eq!(read_geometry(&folder.save("a.ply", geometry.clone())).unwrap().geometry, geometry);
    }

    #[test]
    fn obj_round_trips_through_the_node(geometry in shapes()) {
        let folder = Folder::new();
        let path = folder.save("a.obj", geometry.clone());
        prop_assert_eq!(senrin_io::nodes()[0].call::<Geometry>(&[("file", path.as_path().into())]).unwrap(), geometry);
    }
}

#[test]
fn a_ply_repeats_its_uvs_for_blender_unless_the_names_are_taken() {
    let mapped =
        Geometry::from_points(vec![Vec3::X]).with_attribute("uv", Domain::Point, vec![Vec3::new(0.25, 0.5, 0.0)]);
    let timed = mapped.clone().with_attribute("t", Domain::Point, vec![9f32]);
    let folder = Folder::new();
    for (geometry, names, last) in [(&mapped, "uv_z s t", [0.25, 0.5]), (&timed, "t uv_x uv_y uv_z", [0.5, 0.0])] {
        let file = folder.save("a.ply", geometry.clone());
        let properties = String::from_iter(names.split(' ').map(|name| format!("property float {name}\n")));
        let bytes = fs::read(&file).unwrap();
        assert!(String::from_utf8_lossy(&bytes).contains(&format!("{properties}end_header")));
        assert!(bytes.ends_with(&floats(&last)));
        assert_eq!(read_geometry(&file).unwrap().geometry, *geometry);
    }
    let file = folder.save("a.ply", mapped.clone());
    let losses = [mapped, timed].map(|geometry| {
        senrin_io::write_with_warning(&file, &geometry.into(), Default::default(), None, &|| false).unwrap()
    });
    assert!(losses[0].is_none() && losses[1].as_ref().unwrap().contains("`t`"));
}
