//! Names and textures that stay on the geometry.

use glam::Vec3;
use senrin_core::{Domain, Geometry};

use crate::scenes::call;
use crate::support::*;

const CARDS: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n\
    g leaf\nusemtl green\nf 1/1 2/2 3/3\ng twig\nf 2 4 3\n";

fn cards(ports: &[(&str, senrin_core::Value)]) -> Geometry {
    let folder = Folder::new();
    folder.put("a.mtl", "newmtl green\nmap_Kd a.png\nmap_d mask.png\n");
    folder.put("a.png", quadrants(64, image::ImageFormat::Png));
    image::GrayImage::from_fn(64, 64, |x, _| [if x < 32 { 255 } else { 0 }].into())
        .save(folder.path("mask.png"))
        .unwrap();
    call("read_mesh", &folder.put("a.obj", CARDS), 1.0, ports).unwrap().get().unwrap()
}

#[test]
fn a_texture_is_read_anywhere_with_no_triangles_added() {
    let model = cards(&[]);
    assert_eq!((model.triangles().len(), model.part_names()), (2, &["leaf", "twig"].map(String::from)[..]));
    let textured = model.textured().unwrap();
    for (weights, color, is_clear) in [
        ([0.8, 0.1, 0.1], Vec3::Z, false),
        ([0.2, 0.1, 0.7], Vec3::X, false),
        ([0.2, 0.7, 0.1], Vec3::splat(LINEAR_128), true),
    ] {
        assert_near(textured.color(0, weights.into()).unwrap(), color.into());
        assert_eq!(textured.is_clear(0, weights.into()), is_clear);
    }
    // The twig has no texture coordinates.
    assert_eq!(textured.color(1, Vec3::X), None);
}

#[test]
fn a_new_colour_paints_over_the_texture_and_leaves_its_holes() {
    let model = cards(&[]).with_attribute("color", Domain::Triangle, vec![senrin_core::Color::WHITE; 2]);
    let textured = model.textured().unwrap();
    assert_eq!((textured.color(0, Vec3::Y), textured.is_clear(0, Vec3::Y)), (None, true));
}

#[test]
fn without_materials_only_the_colours_of_the_points_are_left() {
    let model = cards(&[("materials", false.into()), ("parts", "twig".into())]);
    assert_eq!((attribute_names(&model), model.triangles().len()), (vec!["color", "uv"], 1));
    assert!(model.slots().is_empty() && model.part_names().is_empty());
}

#[test]
fn gltf_gives_the_whole_of_a_materials_finish() {
    let mut document = crate::gltf::textured();
    document["materials"][0] = serde_json::json!({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5], "roughnessFactor": 0.3, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 0.7},
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "BLEND",
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_transmission": {"transmissionFactor": 1}},
    });
    let folder = Folder::new();
    let model: Geometry =
        call("read_mesh", &folder.put("a.glb", crate::gltf::glb(&document)), 1.0, &[]).unwrap().get().unwrap();
    let finish = &model.slots()[0].finish;
    assert_eq!(
        (finish.roughness, finish.metal, finish.opacity, finish.glass_ior),
        (Some(0.3), 1.0, Some(0.5), Some(1.5))
    );
    assert_eq!((finish.emission, finish.normal_map.as_ref().unwrap().1), (Vec3::new(4.0, 2.0, 0.0), 0.7));
    // Roughness is in green, and metal in blue.
    assert_eq!([&finish.roughness_map, &finish.metal_map].map(|map| map.as_ref().unwrap().1), [1, 2]);
}

#[test]
fn an_obj_height_map_becomes_normals_that_lean_away_from_the_rise() {
    let folder = Folder::new();
    folder.put("a.obj", CARDS);
    folder.put("a.mtl", "newmtl green\nPr 0.2\nPm 1\nKe 1 2 3\nd 0.5\nbump -bm 2 ramp.png\n");
    image::GrayImage::from_fn(8, 8, |x, _| [32 * x as u8].into()).save(folder.path("ramp.png")).unwrap();
    let model: Geometry = call("read_mesh", &folder.path("a.obj"), 1.0, &[]).unwrap().get().unwrap();
    let finish = &model.slots()[0].finish;
    assert_eq!((finish.roughness, finish.metal, finish.emission.z, finish.opacity), (Some(0.2), 1.0, 3.0, Some(0.5)));
    let (map, strength) = finish.normal_map.as_ref().unwrap();
    let normal = 2.0 * map.sample_data(Vec3::splat(0.5)).truncate() - 1.0;
    assert!(*strength == 2.0 && normal.abs_diff_eq(Vec3::new(-0.5, 0.0, 1.0).normalize(), 0.01), "{normal}");
}
