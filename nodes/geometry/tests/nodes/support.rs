//! Ways to run nodes and to judge meshes.

use std::collections::BTreeMap;

use glam::Vec3;
use senrin_core::{Domain, Element, Field, Geometry, NodeType, Polyline, Progress, Result, Time, Value};

pub use crate::common::{on_threads, seeded};

/// Every output of a node, or its error: `outputs!("sphere", radius = 2)`.
macro_rules! outputs {
    ($node:expr $(, $port:ident = $value:expr)* $(,)?) => {
        $crate::support::run($node, ports!($($port = $value),*))
    };
}

/// The first output, as the type that the caller asks for.
macro_rules! call {
    ($($arguments:tt)*) => { outputs!($($arguments)*).unwrap()[0].get().unwrap() };
}

macro_rules! error {
    ($($arguments:tt)*) => { outputs!($($arguments)*).unwrap_err().to_string() };
}

pub fn node(name: &str) -> NodeType {
    senrin_geometry::nodes().into_iter().find(|node| node.name == name).unwrap()
}

pub fn run(name: &str, inputs: &[(&str, Value)]) -> Result<Vec<Value>> {
    node(name).call_at(inputs, Time::default())
}

pub fn formula(text: &str) -> Field {
    call!("expression", formula = text)
}

pub fn on_points<T: Element>(field: &Field, geometry: &Geometry) -> Vec<T> {
    field.evaluate(geometry, Domain::Point, Progress::default()).unwrap().values().unwrap().to_vec()
}

pub fn attribute<T: Element>(geometry: &Geometry, name: &str) -> Vec<T> {
    T::peek(&geometry.attribute(name).unwrap().values).unwrap().to_vec()
}

pub fn along_x(xs: &[f32]) -> Vec<Vec3> {
    xs.iter().map(|&x| x * Vec3::X).collect()
}

pub fn polyline(points: Vec<Vec3>, closed: bool) -> Geometry {
    let line = Polyline { start: 0, len: points.len() as u32, closed };
    Geometry::from_points(points).with_polylines(vec![line])
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_points(found: &[Vec3], expected: &[Vec3]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, 1e-5));
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// Panics unless each edge is run once in each direction, as on a closed surface with one outside.
#[track_caller]
pub fn euler_characteristic(mesh: &Geometry) -> i64 {
    let mut runs = BTreeMap::new();
    for edge in mesh.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *runs.entry(edge).or_insert(0) += 1;
    }
    assert!(runs.iter().all(|(&(a, b), &count)| count == 1 && runs.contains_key(&(b, a))), "not closed and oriented");
    mesh.positions().len() as i64 - runs.len() as i64 / 2 + mesh.triangles().len() as i64
}

/// The area of a regular polygon whose corners are 1 from its centre.
pub fn polygon_area(sides: i32) -> f64 {
    0.5 * f64::from(sides) * (std::f64::consts::TAU / f64::from(sides)).sin()
}

pub fn in_cube(random: &mut senrin_core::random::Random) -> Vec3 {
    Vec3::new(random.signed(), random.signed(), random.signed())
}

/// Points at random between -1 and 1.
pub fn cloud(count: usize, seed: i32) -> Geometry {
    let mut random = senrin_core::random::Random::new("cloud", seed);
    Geometry::from_points(Vec::from_iter((0..count).map(|_| in_cube(&mut random))))
}

/// One of a node's outputs, measured on points.
pub fn measured<T: Element>(output: &Value, geometry: &Geometry) -> Vec<T> {
    on_points(&output.get().unwrap(), geometry)
}
