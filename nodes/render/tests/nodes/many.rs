//! Many lights, and stopping pixels early.

use glam::{Vec3, vec3};
use senrin_core::random::Random;
use senrin_core::{Camera, Geometry, Image, Value};

use crate::studio::*;
use crate::support::*;

fn wall() -> Value {
    make!("object", geometry = card(50.0), material = make!("plain_material", color = 1, specular = 0))
}

#[test]
fn a_crowd_of_lights_adds_up_to_the_sum_of_their_own() {
    let (mut random, mut scene, mut expected) = (Random::new("test", 0), wall(), 0.0);
    for _ in 0..3000 {
        let (place, intensity) = (5.0 * vec3(random.signed(), random.signed(), random.signed()), random.unit());
        // A bulb that the wall cuts is partly hidden.
        let place = place.with_y(place.y + 0.2 * place.y.signum());
        scene = make!("point_light", scene = scene, position = place, intensity = intensity);
        expected += intensity * (-place.y).max(0.0) / place.length().powi(3);
        let (azimuth, elevation) = (180.0 * random.signed(), 80.0 * random.signed());
        scene = make!(
            "distant_light",
            scene = scene,
            azimuth = azimuth,
            elevation = elevation,
            intensity = 0.05,
            angle = 1
        );
        expected += 0.05 * (azimuth.to_radians().cos() * elevation.to_radians().cos()).max(0.0);
    }
    let camera = Camera::new(-0.01 * Vec3::Y, Vec3::Y, 1.0, [8, 8]).orthographic(1e-3);
    assert_within(mean(&render(&scene, camera, 128)), Vec3::splat(expected), 0.01);
}

#[test]
fn a_very_long_chain_of_lights_is_dropped_without_recursion() {
    let light = node("point_light");
    let chain = (0..100_000).fold(wall(), |scene, _| light.call(&[("scene", scene)]).unwrap());
    assert_eq!(senrin_render::meshes_of(&chain).unwrap().triangles().len(), 2);
}

#[test]
fn pixels_that_stop_early_are_about_as_close_as_the_threshold_asks() {
    let scene = make!("object", scene = wall(), geometry = Geometry::from_points(vec![-0.7 * Vec3::Y]), radius = 0.5);
    let scene = make!("area_light", scene = scene, width = 4, height = 4, intensity = 0.5);
    let (camera, threshold) = (flat_camera(4.0, 32), 0.02);
    let truth = render(&scene, camera, 1024);
    let early: Image =
        call!("render", scene = scene, camera = camera, samples = 256, noise_threshold = threshold, seed = 1);
    assert_ne!(early, call!("render", scene = scene, camera = camera, samples = 256, noise_threshold = 0, seed = 1));
    let errors = early.pixels().iter().zip(truth.pixels()).map(|(a, b)| (a.x - b.x).powi(2) / (0.01 + b.x));
    assert!((errors.sum::<f32>() / 1024.0).sqrt() < threshold);
    assert_within(mean(&early), mean(&truth), 0.005);
}
