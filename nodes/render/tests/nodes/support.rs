//! Ways to run nodes and to measure pictures.

use glam::{DVec3, Vec2, Vec3};
use senrin_core::{Camera, Domain, Geometry, Image, NodeType, Polyline};

pub use crate::common::{assert_near, on_threads, seeded, vector};

/// The first output of a node, or its error: `attempt!("glow", amount = 1)`.
macro_rules! attempt {
    ($node:expr $(, $port:ident = $value:expr)* $(,)?) => {
        $crate::support::node($node)
            .call::<senrin_core::Value>(ports!($($port = $value),*))
    };
}

macro_rules! call {
    ($($arguments:tt)*) => { attempt!($($arguments)*).unwrap().get().unwrap() };
}

macro_rules! error {
    ($($arguments:tt)*) => { attempt!($($arguments)*).unwrap_err().to_string() };
}

pub fn node(name: &str) -> NodeType {
    senrin_render::nodes().into_iter().chain(senrin_geometry::nodes()).find(|node| node.name == name).unwrap()
}

/// Looks along Y from 10 m away. At the origin its square picture is 20 m wide.
pub fn camera(pixels: i32) -> Camera {
    call!("camera", position = -10.0 * Vec3::Y, field_of_view = 90, width = pixels, height = pixels)
}

/// A white star's trail, sampled evenly from 0 to `seconds`.
pub fn trail(samples: u32, seconds: f32, position_at: impl Fn(f32) -> Vec3) -> Geometry {
    let times = Vec::from_iter((0..samples).map(|i| seconds * i as f32 / (samples - 1) as f32));
    Geometry::from_points(Vec::from_iter(times.iter().map(|&t| position_at(t))))
        .with_polylines(vec![Polyline { start: 0, len: samples, closed: false }])
        .with_attribute("color", Domain::Point, vec![senrin_core::Color::WHITE; times.len()])
        .with_attribute("t", Domain::Point, times)
}

pub fn total_light(image: &Image) -> Vec3 {
    image.pixels().iter().map(|pixel| pixel.truncate().as_dvec3()).sum::<DVec3>().as_vec3()
}

/// The mean place of the red light, in pixels from the top left corner.
pub fn centroid(image: &Image) -> Vec2 {
    let centre = |i: usize| Vec2::new((i % image.width()) as f32, (i / image.width()) as f32) + 0.5;
    image.pixels().iter().enumerate().map(|(i, pixel)| centre(i) * pixel.x).sum::<Vec2>() / total_light(image).x
}
