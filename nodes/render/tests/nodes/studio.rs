//! Small scenes, and ways to read their renders.

use glam::{Vec2, Vec3};
use senrin_core::{Camera, Domain, Geometry, Image, Value};

use crate::support::*;

/// As `call!`, for a material or a scene.
macro_rules! make {
    ($($arguments:tt)*) => { attempt!($($arguments)*).unwrap() };
}

/// Of radius 1.
pub fn ball() -> Geometry {
    call!("sphere", subdivisions = 5)
}

/// Looks along Y, and sees `height` metres.
pub fn flat_camera(height: f32, pixels: usize) -> Camera {
    Camera::new(-5.0 * height.max(1.0) * Vec3::Y, Vec3::Y, 1.0, [pixels; 2]).orthographic(height)
}

pub fn under_white_sky(geometry: &Geometry, material: &Value) -> Value {
    make!("environment_light", scene = make!("object", geometry = *geometry, material = *material), visible = true)
}

/// Every pixel gets all of the samples.
pub fn render(scene: &Value, camera: Camera, samples: i32) -> Image {
    call!("render", scene = *scene, camera = camera, samples = samples, noise_threshold = 0)
}

pub fn pass<'a>(image: &'a Image, name: &str) -> &'a Image {
    &image.layers().iter().find(|layer| layer.name == name).unwrap().image
}

pub fn mean(image: &Image) -> Vec3 {
    total_light(image) / image.pixels().len() as f32
}

#[track_caller]
pub fn assert_within(found: Vec3, expected: Vec3, share: f32) {
    assert!((found - expected).abs().cmple(expected * share).all(), "{found} is not within {share} of {expected}");
}

/// It faces -Y, and its `uv` run to the right and up.
pub fn card(half: f32) -> Geometry {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    Geometry::from_points(Vec::from(corners.map(|(x, z)| half * Vec3::new(x, 0.0, z))))
        .with_triangles(vec![[0, 1, 2], [0, 2, 3]])
        .with_attribute("uv", Domain::Point, Vec::from(corners.map(|(x, z)| 0.5 * Vec3::new(x + 1.0, z + 1.0, 0.0))))
}

/// Of the red light, across and down, in pixels squared.
pub fn variance(image: &Image) -> Vec2 {
    let (middle, width) = (centroid(image), image.width());
    let squared = |i: usize| (Vec2::new((i % width) as f32, (i / width) as f32) + 0.5 - middle).powf(2.0);
    image.pixels().iter().enumerate().map(|(i, pixel)| squared(i) * pixel.x).sum::<Vec2>() / total_light(image).x
}
