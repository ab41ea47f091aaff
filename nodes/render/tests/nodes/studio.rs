//! Small scenes, and ways to read their renders.

use glam::Vec3;
use senrin_core::{Camera, Geometry, Image, Value};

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

pub fn render(scene: &Value, camera: Camera, samples: i32) -> Image {
    call!("render", scene = *scene, camera = camera, samples = samples)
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
