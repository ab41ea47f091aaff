//! USD's cubes, spheres and the like, as meshes.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use openusd::usd::Prim;
use senrin_core::Result;

use super::values::{fixed, word};
use crate::read::stage::{Form, Shape, Track};

pub const KINDS: [&str; 6] = ["Cube", "Plane", "Sphere", "Capsule", "Cylinder", "Cone"];

const SIDES: usize = 48;

/// Each is an outline, of radii and heights from the bottom up, that is turned about its axis.
pub fn shape(prim: &Prim, kind: &str) -> Result<Shape> {
    let number = |name: &str, usual: f32| fixed(prim, name).map(|own| own.first().map_or(usual, |&own| own as f32));
    let usual = if kind == "Capsule" { 0.5 } else { 1.0 };
    let (radius, half) = (number("radius", usual)?, 0.5 * number("height", 2.0 * usual)?);
    let rounded = |half: f32| {
        let steps = (SIDES / 4) as i32;
        let cap = move |side: i32| (0..=steps).map(move |step| (side, if side < 0 { step - steps } else { step }));
        let at = |(side, step): (i32, i32)| {
            radius * Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32) + Vec2::Y * half * side as f32
        };
        Vec::from_iter(cap(-1).chain(cap(1).skip(usize::from(half == 0.0))).map(at))
    };
    let drum =
        |radius: f32, half: f32| [[0.0, -half], [radius, -half], [radius, half], [0.0, half]].map(Vec2::from).to_vec();
    let (outline, sides, stretch) = match kind {
        "Cube" => (drum(FRAC_1_SQRT_2, 0.5), 4, Vec3::splat(number("size", 2.0)?)),
        "Plane" => (
            vec![Vec2::X * FRAC_1_SQRT_2, Vec2::ZERO],
            4,
            Vec3::new(number("width", 2.0)?, number("length", 2.0)?, 1.0),
        ),
        "Sphere" => (rounded(0.0), SIDES, Vec3::ONE),
        "Capsule" => (rounded(half), SIDES, Vec3::ONE),
        "Cylinder" => (drum(radius, half), SIDES, Vec3::ONE),
        _ => ([[0.0, -half], [radius, -half], [0.0, half]].map(Vec2::from).to_vec(), SIDES, Vec3::ONE),
    };
    let axis = word(prim, "axis")?;
    let place = |ring: &Vec2, side: usize| {
        let around = Vec2::from_angle(TAU * (side as f32 + 0.5) / sides as f32) * ring.x;
        let [x, y, z] = (around.extend(ring.y) * stretch).to_array();
        match axis.as_str() {
            "X" => [z, y, -x],
            "Y" => [x, z, -y],
            _ => [x, y, z],
        }
    };
    let points = outline.iter().flat_map(|ring| (0..sides).flat_map(|side| place(ring, side))).collect();
    let quad = |first: usize| {
        let next = first - first % sides + (first + 1) % sides;
        [first, next, next + sides, first + sides].map(|corner| corner as i32)
    };
    let count = (outline.len() - 1) * sides;
    let (sizes, corners) = (Track::constant(vec![4; count]), Track::constant((0..count).flat_map(quad).collect()));
    Ok(Shape::new(Track::constant(points), Form::Faces { sizes, corners, is_clockwise: false }))
}
