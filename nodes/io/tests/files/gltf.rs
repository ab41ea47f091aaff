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

/// The rectangle, with these numbers as accessors 4 and on. Each has its type and its count.
fn with_numbers(changes: Value, arrays: &[(&str, usize, &[f32])]) -> Vec<u8> {
    let (mut document, mut buffer) = (with(changes), buffer());
    for (index, (shape, count, numbers)) in arrays.iter().enumerate() {
        let view = json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 4 * numbers.len()});
        document["bufferViews"].as_array_mut().unwrap().push(view);
        let accessor = json!({"bufferView": 2 + index, "componentType": 5126, "count": count, "type": shape});
        document["accessors"].as_array_mut().unwrap().push(accessor);
        buffer.extend(floats(numbers));
    }
    glb_with(&document, &buffer)
}

#[test]
fn morph_weights_and_copies_are_part_of_the_still_model() {
    let changes = json!({
        "/meshes/0/primitives/0/targets": [{"POSITION": 0}], "/meshes/0/weights": [9], "/nodes/0/weights": [0.5],
        "/nodes/0/translation": [0, 0, 1], "/nodes/0/extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 4}}},
    });
    let model = read("a.glb", with_numbers(changes, &[("VEC3", 2, &[1.0, 1.0, 1.0, 2.0, 4.0, 1.0])]));
    assert_near(model.positions()[3], [3.0, 4.5, 1.0]);
    assert_near(model.positions()[7], [6.0, 18.0, 1.0]);
}

#[test]
fn keys_step_or_go_straight_or_follow_their_slopes() {
    // From 0 to 8 in 2 s. With slopes of 0 and 12, the cubic is t³.
    let cubic = [0.0, 0.0, 0.0, 12.0, 8.0, 0.0];
    for (between, values, x) in
        [("STEP", &[0.0, 8.0][..], 0.0), ("LINEAR", &[0.0, 8.0], 6.0), ("CUBICSPLINE", &cubic, 3.375)]
    {
        let changes = json!({"/animations": [{
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            "samplers": [{"input": 4, "output": 5, "interpolation": between}],
        }]});
        let vectors = Vec::from_iter(values.iter().flat_map(|&x| [x, 0.0, 0.0]));
        let folder = Folder::new();
        let path =
            folder.put("a.glb", with_numbers(changes, &[("SCALAR", 2, &[5.0, 7.0]), ("VEC3", values.len(), &vectors)]));
        assert_near(crate::scenes::posed(&path, 37.0, &[]).unwrap().positions()[0], [x, 0.0, 0.0]);
    }
}

#[test]
fn a_view_that_meshoptimizer_packed_reads_as_the_plain_one() {
    let plain = buffer();
    let packed =
        meshoptimizer_rs::codec::encode_vertex_buffer(&plain[..80], 4, 20, Default::default(), &mut Default::default())
            .unwrap();
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let document = with(json!({
            "/extensionsRequired": [name], "/buffers": [{}, {}], "/bufferViews/0/buffer": 1,
            "/bufferViews/0/extensions": {name: {"buffer": 0, "byteLength": packed.len(), "byteStride": 20, "count": 4, "mode": "ATTRIBUTES"}},
        }));
        assert_eq!(read("a.glb", glb_with(&document, &packed)), read_with(json!({})));
        assert_refused("a.glb", glb_with(&document, &vec![7; packed.len()]), "meshopt data is damaged");
    }
}

#[test]
fn an_unknown_extension_and_a_clear_material_cost_a_warning_each() {
    let primitive = json!({"attributes": {"POSITION": 0}, "mode": 5});
    let document = with(json!({
        "/extensionsRequired": ["KHR_lights_punctual"],
        "/meshes/0/primitives": [primitive, {"attributes": {"POSITION": 0}, "mode": 5, "material": 0}],
        "/materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}}],
    }));
    let imported = Folder::new().import("a.glb", glb(&document));
    assert_eq!(imported.geometry.triangles().len(), 2);
    assert!(imported.warnings[0].contains("KHR_lights_punctual") && imported.warnings[1].contains("transparent"));
}

#[test]
fn a_texture_may_be_of_any_format_and_named_in_another_case() {
    use image::ImageFormat::{Bmp, Tga, Tiff, WebP};
    for format in [WebP, Tga, Bmp, Tiff] {
        let (folder, mut document) = (Folder::new(), textured());
        folder.put("maps/ölçü.picture", quadrants(2, format));
        document["images"][0]["uri"] = "Maps/ÖLÇÜ.Picture".into();
        document["textures"][0] = json!({"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}});
        let imported = folder.import("a.glb", glb(&document));
        assert_eq!((imported.geometry, imported.warnings.len()), (read("a.glb", glb(&textured())), 0), "{format:?}");
    }
}

#[test]
fn the_nearest_filter_blends_no_texels() {
    let mut document = textured();
    document["samplers"][0]["magFilter"] = 9728.into();
    let transform = json!({"KHR_texture_transform": {"offset": [0.35, 0.35], "scale": [0.3, 0.3]}});
    document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = transform;
    assert_eq!(read("a.glb", glb(&document)), read("a.glb", glb(&textured())));
}
