//! Ways to run nodes and to make stars.

use glam::Vec3;
use senrin_core::{Domain, Element, Field, Geometry, NodeType};

pub use crate::common::{assert_near, on_threads, seeded, vector};

/// The first output of a node, or its error: `attempt!("flight", drag = 2)`.
macro_rules! attempt {
    ($node:expr $(, $port:ident = $value:expr)* $(,)?) => {
        $crate::support::node($node)
            .call::<senrin_core::Geometry>(ports!($($port = $value),*))
    };
}

/// Every output of a node, `$seconds` into the show.
macro_rules! at {
    ($seconds:expr, $node:expr $(, $port:ident = $value:expr)* $(,)?) => {
        $crate::support::node($node)
            .call_at(
                ports!($($port = $value),*),
                senrin_core::Time { frame: 1.0 + f64::from($seconds), fps: 1.0 },
            )
            .unwrap()
            .iter()
            .map(|output| output.get::<senrin_core::Geometry>().unwrap())
            .collect::<Vec<_>>()
    };
}

macro_rules! call {
    ($($arguments:tt)*) => { attempt!($($arguments)*).unwrap() };
}

macro_rules! error {
    ($($arguments:tt)*) => { attempt!($($arguments)*).unwrap_err().to_string() };
}

pub fn node(name: &str) -> NodeType {
    senrin_firework::nodes().into_iter().find(|node| node.name == name).unwrap()
}

#[track_caller]
pub fn assert_points(found: &[Vec3], expected: &[Vec3], tolerance: f32) {
    let is_near = |(a, b): (&Vec3, &Vec3)| a.abs_diff_eq(*b, tolerance);
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_near), "{found:?} is not {expected:?}");
}

pub fn on_points<T: Element>(geometry: &Geometry, name: &str) -> Vec<T> {
    geometry.values_on(name, Domain::Point).unwrap().unwrap().to_vec()
}

pub fn at_origin(count: usize) -> Geometry {
    Geometry::from_points(vec![Vec3::ZERO; count])
}

/// Stars that move along X at 1 m/s, so each one's x is the seconds since its birth.
pub fn clocks(births: &[f32], life: f32) -> Geometry {
    let points = at_origin(births.len()).with_attribute("start", Domain::Point, births.to_vec());
    let birth = Field::attribute_or("start", 0f32);
    let stars = call!(
        "emit_stars",
        points = points,
        speed = 1,
        jitter = 0,
        shape = 0,
        normal = Vec3::X,
        birth = birth,
        life = life
    );
    call!("flight", stars = stars, drag = 0, gravity = Vec3::ZERO)
}
