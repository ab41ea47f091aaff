//! USD and Alembic.

use glam::{Vec3, vec3};
use senrin_core::{Domain, Geometry};

use crate::scenes::{MODELS, call, posed};
use crate::support::*;

pub const SET: &str = include_str!("models/set.usda");

fn part(name: &str, frame: f64) -> Geometry {
    posed(&Folder::new().put("set.usda", SET), frame, &[("parts", name.into())]).unwrap()
}

#[test]
fn references_instances_and_transforms_come_in_metres_with_z_up() {
    let fence = part("Fence", 1.0);
    assert_near(fence.bounds().unwrap().min, [4.75, -0.25, -1.0]);
    assert_near(fence.bounds().unwrap().max, [5.25, 0.25, 1.0]);
    assert!((fence.signed_volume(Vec3::ZERO) - 0.5).abs() < 1e-5);
    let stones = part("stone", 1.0);
    assert!((stones.signed_volume(Vec3::ZERO) - 2.0).abs() < 1e-5);
    assert_near(stones.bounds().unwrap().max, [0.5, 0.5, 2.5]);
}

#[test]
fn a_mesh_may_have_other_faces_at_each_frame() {
    assert_eq!([1.0, 1.5, 2.0, 50.0].map(|frame| part("Puddle", frame).area()), [0.5, 0.5, 1.0, 1.0]);
}

#[test]
fn particles_follow_their_velocity_between_samples() {
    let folder = Folder::new();
    let at =
        |frame| call("read_particles", &folder.put("set.usda", SET), frame, &[]).unwrap().get::<Geometry>().unwrap();
    assert_near(at(2.0).positions()[0], [0.0, 0.0, 0.5]);
    assert_near(stored::<Vec3>(&at(2.0), "velocity", Domain::Point)[0] / 12.0, [0.0, 0.0, 1.0]);
    assert_eq!(stored::<i32>(&at(3.0), "id", Domain::Point), [7, 8]);
    assert_eq!(stored::<f32>(&at(3.0), "radius", Domain::Point), [0.1; 2]);
}

#[test]
fn a_bezier_curve_reaches_three_quarters_of_the_way_to_its_handles() {
    let wire = part("Wire", 1.0);
    assert_eq!(wire.polylines().len(), 1);
    assert_near(wire.bounds().unwrap().max, [4.0, 0.0, 3.0]);
}

#[test]
fn what_senrin_writes_it_reads() {
    let face = Geometry::from_points(vec![Vec3::ZERO, vec3(2.0, 0.0, 0.0), vec3(0.0, 0.0, 3.0)])
        .with_triangles(vec![[0, 1, 2]]);
    let folder = Folder::new();
    let read = posed(&folder.save("a.usda", face.clone()), 1.0, &[]).unwrap();
    assert_eq!((read.positions(), read.triangles()), (face.positions(), face.triangles()));
}

#[test]
fn layers_and_textures_are_found_in_any_case_and_are_listed_for_packing() {
    let folder = Folder::new();
    folder.put("Parts [new]/wood.png", quadrants(2, image::ImageFormat::Png));
    folder.put(
        "Parts [new]/Plank.usd",
        r#"#usda 1.0
        (defaultPrim = "plank")
        def Mesh "plank" {
            int[] faceVertexCounts = [3]
            int[] faceVertexIndices = [0, 1, 2]
            point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
            texCoord2f[] primvars:st = [(0, 0), (1, 0), (0, 1)] (interpolation = "faceVarying")
            rel material:binding = </plank/wood>
            def Material "wood" {
                token outputs:surface.connect = </plank/wood/surface.outputs:surface>
                def Shader "surface" {
                    color3f inputs:diffuseColor.connect = </plank/wood/picture.outputs:rgb>
                }
                def Shader "picture" {
                    asset inputs:file = @WOOD.png@
                }
            }
        }"#,
    );
    let root = "\u{feff}#usda 1.0  \r\n# not @this@\r\ndef \"床\" (references = @./parts [new]/plank.usd@) {}\r\n";
    let imported = folder.import("シーン.USDA", root);
    assert_eq!(imported.warnings, [""; 0]);
    let colors = stored::<senrin_core::Color>(&imported.geometry, "color", Domain::Point);
    assert_eq!([colors[0].0, colors[2].0], [Vec3::Z, Vec3::X]);
    let mut needed = senrin_io::nodes()[0].inputs[0].companions.unwrap()(&folder.path("シーン.USDA"));
    needed.retain(|path| path.exists());
    assert_eq!(needed, ["Parts [new]/Plank.usd", "Parts [new]/wood.png"].map(|name| folder.path(name)));
}

#[test]
fn faults_are_named() {
    assert_refused("a.usda", "#usda 1.0\n\ndef Mesh \"a\" { int[] x = = }", "line 3");
    assert_refused("a.usda", "#usda 1.0\ndef \"a\" (references = @gone.usd@) {}", "gone.usd");
    assert_refused("a.usda", "#usda 1.0\ndef \"a\" (references = @a.usda@</a>) {}", "nothing to show");
    assert_refused("a.usda", &SET[..SET.len() - 40], "cut off");
    assert_refused("a.usda", "#usda 1.0\n".to_owned() + &"def \"a\" {".repeat(100_000), "nested");
    assert_refused("a.usda", SET.replace("[0, 1, 2], 2", "[0, 1, 9], 2"), "index 9 is out of range");
    assert_refused("a.usd", "solid", "not a USD file");
    assert_refused("a.abc", b"\x89HDF\r\n\x1a\n and so on", "HDF5");
    for (name, bytes) in &MODELS[5..] {
        assert_refused(name, &bytes[..bytes.len() / 2], "cut off");
    }
}

#[test]
fn a_stray_brace_in_a_name_is_refused() {
    for body in [
        r#"def "a" { token[] xformOpOrder = ["b}"] }"#,
        r#"def "a}" {}"#,
        r#"def "a" (inherits = </b}c>) {}"#,
        r#"(defaultPrim = "b}") def "a" (references = @a.usda@) {}"#,
    ] {
        assert_refused("a.usda", format!("#usda 1.0\n{body}"), "not a valid path");
    }
}

#[test]
fn an_instancer_of_itself_ends() {
    let endless = "#usda 1.0\ndef PointInstancer \"a\" {\nrel prototypes = </a>\n}";
    assert_refused("a.usda", endless, "nested");
}

#[test]
fn no_count_in_a_binary_file_is_believed() {
    let folder = Folder::new();
    for (name, bytes) in [MODELS[5], MODELS[7]] {
        // The top of a count, wherever one may stand. Were it believed, the allocation would end the process.
        for at in (0..bytes.len()).step_by(bytes.len() / 1500) {
            let mut bytes = bytes.to_vec();
            bytes[at] = 0x7f;
            if let Err(error) = senrin_io::read_geometry(&folder.put(name, bytes)) {
                assert!(error.to_string().contains(name));
            }
        }
    }
}

#[test]
fn baked_angles_turn_the_short_way_and_keyed_ones_as_they_say() {
    for (samples, frame) in [("1: 170, 2: -170", 1.5), ("1: 0, 25: 360", 13.0)] {
        let wheel = format!(
            r#"#usda 1.0
            (metersPerUnit = 1
            upAxis = "Z")
            def Points "spoke" {{
                point3f[] points = [(1, 0, 0)]
                float xformOp:rotateZ.timeSamples = {{{samples}}}
                uniform token[] xformOpOrder = ["xformOp:rotateZ"]
            }}"#
        );
        let spoke = posed(&Folder::new().put("a.usda", wheel), frame, &[]).unwrap();
        assert_near(spoke.positions()[0], [-1.0, 0.0, 0.0]);
    }
}
