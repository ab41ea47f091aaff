//! Parts, materials and textures on their way through nodes.

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Color, Domain, Geometry, Slot, Texels, Texture, Value};

use crate::support::*;

pub fn named(geometry: Geometry, name: &str) -> Geometry {
    let numbers = vec![1; geometry.triangles().len()];
    geometry.with_attribute("part", Domain::Triangle, numbers).with_part_names(vec![name.into()])
}

/// The unit square. Its left quarter is clear, the next is red, and the right half has `color`.
fn card(name: &str, color: [u8; 4]) -> Geometry {
    let corners = vec![Vec3::ZERO, Vec3::X, vec3(1.0, 0.0, 1.0), Vec3::Z];
    let uvs = Vec::from_iter(corners.iter().map(|corner| vec3(corner.x, corner.z, 0.0)));
    let picture = Texels::new([4, 1], vec![[0; 4], [255, 0, 0, 255], color, color]).unwrap();
    let texture = Some(Texture { is_blocky: true, ..Texture::new(picture.into()) });
    named(Geometry::from_points(corners).with_triangles(vec![[0, 1, 2], [0, 2, 3]]), name)
        .with_attribute("uv", Domain::Point, uvs)
        .with_attribute("color", Domain::Point, vec![Color::WHITE; 4])
        .with_attribute("material", Domain::Triangle, vec![1; 2])
        .with_slots(vec![Slot {
            color: texture.clone(),
            mask: texture,
            cutoff: 0.5,
            ..Slot::named(format!("{name} paint"))
        }])
}

#[track_caller]
fn assert_shows_card(mesh: Geometry, right: Vec3, outline: f32) {
    let points: Geometry = call!("points_on_faces", geometry = mesh, count = 900, outline = outline);
    assert_eq!(points.positions().len(), 900);
    for (point, color) in points.positions().iter().zip(attribute::<Color>(&points, "color")) {
        assert!(point.x > 0.2499, "{point} is in the hole");
        assert!((point.x - 0.5).abs() < 1e-4 || color.0 == if point.x < 0.5 { Vec3::X } else { right }, "{point}");
    }
}

#[test]
fn points_take_the_texture_at_their_own_place_and_avoid_its_holes() {
    assert_shows_card(card("a", [0, 0, 255, 255]), Vec3::Z, 0.0);
    assert_shows_card(card("a", [0, 0, 255, 255]), Vec3::Z, 0.7);
}

#[test]
fn names_and_textures_come_through_other_nodes() {
    let point = Geometry::from_points(vec![Vec3::ZERO]);
    let both = Geometry::merge(&[card("a", [0, 0, 255, 255]), call!("sphere"), card("b", [0, 255, 0, 255])]).unwrap();
    let made: [Geometry; 6] = [
        both.clone(),
        call!("transform", geometry = both.clone()),
        call!("delete", geometry = both.clone(), selection = formula("position.y < -0.5")),
        call!("sort", geometry = both.clone()),
        call!("copy_to_points", geometry = both.clone(), points = point.clone()),
        call!("realize", geometry = outputs!("instance", shapes = both.clone(), points = point).unwrap().remove(0)),
    ];
    for geometry in made {
        assert_shows_card(call!("pick_parts", geometry = geometry.clone(), parts = "B"), Vec3::Y, 0.0);
        assert_shows_card(call!("pick_parts", geometry = geometry, materials = "a *"), Vec3::Z, 0.0);
    }
}

#[test]
fn parts_are_kept_or_removed_and_a_wrong_name_lists_the_right_ones() {
    let both = Geometry::merge(&[named(call!("box"), "/set/crate/mesh"), card("leaf", [9; 4])]).unwrap();
    let counts = |outputs: Vec<Value>| {
        Vec::from_iter(outputs.iter().map(|own| own.get::<Geometry>().unwrap().triangles().len()))
    };
    assert_eq!(counts(outputs!("pick_parts", geometry = both.clone(), parts = "crate").unwrap()), [12, 2]);
    assert_eq!(
        counts(outputs!("pick_parts", geometry = both.clone(), parts = "set", action = "remove").unwrap()),
        [2, 12]
    );
    assert_eq!(counts(outputs!("pick_parts", geometry = both.clone(), action = "remove").unwrap()), [14, 0]);
    assert!(error!("pick_parts", geometry = both, parts = "crat").contains("`crate`"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn points_stay_on_their_spot_of_a_mesh_that_deforms(stretch in 0.2f32..5.0, seed in 0..99) {
        let ball: Geometry = call!("sphere");
        let rest = ball.clone().with_attribute("rest_position", Domain::Point, ball.positions().to_vec());
        let scale = vec3(stretch, 1.0, 1.0);
        let posed = rest.clone().with_positions(Vec::from_iter(ball.positions().iter().map(|point| *point * scale)));
        let [before, after]: [Geometry; 2] = [rest, posed].map(|mesh| call!("points_on_faces", geometry = mesh, seed = seed));
        assert_points(after.positions(), &Vec::from_iter(before.positions().iter().map(|point| *point * scale)));
    }
}
