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
