use glam::{DVec3, Vec3};
use senrin_core::{Color, Domain, Geometry, Polyline};
use serde_json::{Value, json};

use crate::support::*;

/// The corners of a 2 by 3 rectangle in strip order, each followed by its UV; then indices, then colours.
fn buffer() -> Vec<u8> {
    let vertices =
        [[0.0, 0.0, 0.0, 0.0, 1.0], [2.0, 0.0, 0.0, 1.0, 1.0], [0.0, 3.0, 0.0, 0.0, 0.0], [2.0, 3.0, 0.0, 1.0, 0.0]];
    [floats(vertices.as_flattened()), vec![0, 1, 3, 2], [255, 51, 0, 255].repeat(4)].concat()
}

pub fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "buffers": [{"byteLength": 100}],
        "bufferViews": [
            {"buffer": 0, "byteLength": 80, "byteStride": 20},
            {"buffer": 0, "byteOffset": 80, "byteLength": 20},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"},
            {"bufferView": 1, "byteOffset": 4, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
        ],
    })
}

/// Sets members, each named by a JSON pointer whose parent exists.
fn with(changes: Value) -> Value {
    let mut document = document();
    for (pointer, value) in changes.as_object().unwrap() {
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[name] = value.clone();
    }
    document
}

fn glb_with(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let [total, json_len, buffer_len] =
        [28 + json.len() + buffer.len(), json.len(), buffer.len()].map(|len| (len as u32).to_le_bytes());
    [&b"glTF\x02\0\0\0"[..], &total, &json_len, b"JSON", &json, &buffer_len, b"BIN\0", buffer].concat()
}

pub fn glb(document: &Value) -> Vec<u8> {
    glb_with(document, &buffer())
}

fn read_with(changes: Value) -> Geometry {
    read("a.glb", glb(&with(changes)))
}

fn percent_encoded(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("%{byte:02x}")).collect()
}

pub fn textured() -> Value {
    let picture = percent_encoded(&quadrants(2, image::ImageFormat::Png));
    with(json!({
        "/meshes/0/primitives/0/attributes/TEXCOORD_0": 1,
        "/meshes/0/primitives/0/material": 0,
        "/materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": {"index": 0}}}],
        "/textures": [{"source": 0, "sampler": 0}],
        "/samplers": [{"wrapS": 33071}],
        "/images": [{"uri": format!("data:image/png,{picture}")}],
    }))
}

#[test]
fn strips_and_fans_face_the_same_way() {
    let strip = read_with(json!({}));
    assert_eq!((area_vector(&strip), strip.area(), attribute_names(&strip).len()), (DVec3::Z * 6.0, 6.0, 0));
    let fan = read_with(json!({"/meshes/0/primitives/0/mode": 6, "/meshes/0/primitives/0/indices": 2}));
    assert_eq!(fan.triangles(), [[0, 1, 3], [0, 3, 2]]);
}

#[test]
fn integers_may_be_written_with_a_point() {
    assert_eq!(read_with(json!({"/nodes/0/mesh": 0.0, "/accessors/0/count": 4.0})), read_with(json!({})));
    assert_refused("a.glb", glb(&with(json!({"/nodes/0/mesh": 0.5}))), "not valid glTF");
}

#[test]
fn points_and_lines_are_kept() {
    let polylines = |mode: u32| read_with(json!({"/meshes/0/primitives/0/mode": mode})).polylines().to_vec();
    let line = |start, len, closed| Polyline { start, len, closed };
    assert_eq!(polylines(0), []);
    assert_eq!(polylines(1), [line(0, 2, false), line(2, 2, false)]);
    assert_eq!(polylines(2), [line(0, 4, true)]);
    assert_eq!(polylines(3), [line(0, 4, false)]);
}

#[test]
fn vertices_that_no_index_uses_are_dropped() {
    let triangle = read_with(
        json!({"/meshes/0/primitives/0/mode": 4, "/meshes/0/primitives/0/indices": 2, "/accessors/2/count": 3}),
    );
    assert_eq!((triangle.triangles(), triangle.positions()[2]), (&[[0, 1, 2]][..], Vec3::new(2.0, 3.0, 0.0)));
}

#[test]
fn transforms_nest_and_a_mirror_image_keeps_its_front() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let pair = read_with(json!({"/nodes": [
        {"children": [1, 2], "translation": [10, 0, 0], "rotation": [0, 0, half, half], "scale": [2, 2, 2]},
        {"mesh": 0, "translation": [1, 0, 0]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
    ]}));
    assert_near(pair.positions()[3], [4.0, 6.0, 0.0]);
    assert_near(pair.positions()[7], [4.0, -4.0, 10.0]);
    assert_near(area_vector(&pair).as_vec3(), [0.0, 0.0, 48.0]);
}

#[test]
fn a_long_chain_of_nodes_does_not_overflow_the_stack() {
    let links = (1..=30_000).map(|next| json!({"children": [next], "translation": [1, 0, 0]}));
    let nodes: Vec<Value> = links.chain([json!({"mesh": 0})]).collect();
    assert_eq!(read_with(json!({"/nodes": nodes})).positions()[0], Vec3::X * 30_000.0);
}

#[test]
fn sparse_values_replace_their_elements() {
    let indices = json!({"bufferView": 1, "byteOffset": 2, "componentType": 5121});
    let moved = read_with(
        json!({"/accessors/0/sparse": {"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 8}}}),
    );
    assert_eq!(moved.positions()[2..], [Vec3::Y * 3.0, Vec3::Z]);
}

#[test]
fn buffers_may_be_files_or_base64() {
    let folder = Folder::new();
    folder.put("a b❤.bin", buffer());
    let outside = with(json!({"/buffers/0/uri": "a%20b%E2%9D%A4.bin"}));
    assert_eq!(folder.import("a.gltf", format!("\u{feff}{outside}")).geometry.area(), 6.0);
    // 1, 2 and 0 as little-endian floats.
    let inside = with(json!({
        "/buffers/0/uri": "data:application/octet-stream;base64,AACAPwAAAEAAAAAA",
        "/bufferViews/0/byteLength": 12,
        "/accessors/0/count": 1,
    }));
    assert_eq!(read("a.gltf", inside.to_string()).positions(), [Vec3::new(1.0, 2.0, 0.0)]);
}

#[test]
fn vertex_colours_are_linear_and_multiply_the_material() {
    let mesh = read_with(json!({
        "/meshes/0/primitives/0/attributes/COLOR_0": 3,
        "/meshes/0/primitives/0/material": 0,
        "/materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]}}],
    }));
    assert_near(stored::<Color>(&mesh, "color", Domain::Point)[3].0, [0.5, 0.2, 0.0]);
}

#[test]
fn a_texture_is_the_right_way_up_and_follows_its_transform() {
    let mut document = textured();
    let mesh = read("a.glb", glb(&document));
    assert_eq!(stored::<Vec3>(&mesh, "uv", Domain::Point)[2], Vec3::Y);
    let wanted = [[0.0, 0.0, 1.0], [0.5 * LINEAR_128, LINEAR_128, LINEAR_128], [0.5, 0.0, 0.0], [0.0, 1.0, 0.0]];
    stored::<Color>(&mesh, "color", Domain::Point)
        .iter()
        .zip(wanted)
        .for_each(|(found, wanted)| assert_near(found.0, wanted));

    // The top left corner lands at 1.25 across, which is clamped, and 1.25 down, which repeats.
    document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"offset": [1.25, 1.25]}});
    assert_near(stored::<Color>(&read("a.glb", glb(&document)), "color", Domain::Point)[2].0, [0.0, 1.0, 0.0]);
}

#[test]
fn faults_are_named() {
    for (changes, cause) in [
        (json!({"/extensionsRequired": ["KHR_draco_mesh_compression"]}), "KHR_draco_mesh_compression"),
        (json!({"/asset/version": "1.0", "/nodes": {}}), "version `1.0`"),
        (json!({"/nodes/0/children": [0]}), "node 0 is part of a cycle"),
        (json!({"/nodes": [{"children": [1, 1]}, {"mesh": 0}]}), "two parents"),
        (json!({"/nodes/0/mesh": 7}), "mesh 7 is out of range"),
        (json!({"/nodes/0/scale": [1e300, 1, 1]}), "infinity"),
        (json!({"/nodes": [{}]}), "no meshes"),
        (json!({"/meshes/0/primitives/0/attributes/POSITION": 9}), "accessor 9 is out of range"),
        (json!({"/meshes/0/primitives/0/indices": 2, "/accessors/0/count": 3}), "index 3 is out of range"),
        (json!({"/meshes/0/primitives/0/mode": 4}), "whole triangles"),
        (json!({"/accessors/0/count": 4_000_000_000u32}), "do not fit"),
        (json!({"/accessors/0/count": 4_000_000_000u32, "/accessors/0/bufferView": null}), "no buffer view"),
        (json!({"/bufferViews/0/byteLength": 101}), "cut off"),
        (json!({"/buffers/0/uri": "gone.bin"}), "gone.bin: the file does not exist"),
        (json!({"/buffers/0/uri": "shelf://a.bin"}), "neither a local file nor data"),
    ] {
        assert_refused("a.glb", glb(&with(changes)), cause);
    }
    assert_refused("a.glb", glb_with(&document(), &floats(&[f32::NAN; 25])), "NaN");
    assert_refused("a.glb", &glb(&document())[..100], "cut off");
    assert_refused("a.gltf", "{\n\"asset\": oops}", "line 2");
}

#[test]
fn a_small_file_cannot_place_billions_of_points() {
    let copies = 20_000;
    let document = with(json!({
        "/nodes": vec![json!({"mesh": 0}); copies],
        "/scenes": [],
        "/accessors/0/count": 1_000_000,
        "/accessors/0/bufferView": null,
    }));
    assert_refused("a.glb", glb(&document), "20000000000 points, counting every instance");
}
