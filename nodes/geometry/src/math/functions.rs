//! The one table of functions behind `math`, `vector_math` and `expression`.
//!
//! Where a result is undefined, such as a division by zero, it is 0: one bad element must not stop a graph.

use glam::{DQuat, DVec3, Vec3};
use senrin_core::{Color, Field, Kind, Result, Value};

use senrin_space::noise::Noise;

use super::elementary;
use super::lift::{binary, exact, ternary, unary};
use crate::field::random::Draws;

/// Which nodes offer a function. Formulas have them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Works a component at a time: `math` and `vector_math`.
    Componentwise,
    /// `vector_math`.
    Vector,
    /// Has a node of its own.
    Formula,
}

type Build = fn(&[Field]) -> Result<Field>;

#[derive(Clone, Copy)]
pub struct Function {
    pub name: &'static str,
    pub group: Group,
    pub arity: usize,
    /// How many of the last arguments a formula may leave out. They are then 0.
    pub optional: usize,
    /// Takes exactly `arity` fields.
    pub build: Build,
}

const fn each(name: &'static str, arity: usize, build: Build) -> Function {
    Function { name, group: Group::Componentwise, arity, optional: 0, build }
}

const fn vector(name: &'static str, arity: usize, build: Build) -> Function {
    Function { group: Group::Vector, ..each(name, arity, build) }
}

const fn formula(name: &'static str, arity: usize, optional: usize, build: Build) -> Function {
    Function { name, group: Group::Formula, arity, optional, build }
}

pub static FUNCTIONS: &[Function] = &[
    each("add", 2, add),
    each("subtract", 2, subtract),
    each("multiply", 2, multiply),
    each("divide", 2, divide),
    each("multiply_add", 3, |x| ternary(x, |a, b, c| a * b + c)),
    each("pow", 2, pow),
    each("mod", 2, modulo),
    each("negate", 1, negate),
    each("abs", 1, |x| unary(x, f32::abs)),
    each("sign", 1, |x| unary(x, |a| if a == 0.0 { 0.0 } else { a.signum() })),
    each("sqrt", 1, |x| unary(x, |a| if a < 0.0 { 0.0 } else { a.sqrt() })),
    each("exp", 1, |x| unary(x, elementary::exp)),
    each("expm1", 1, |x| unary(x, f32::exp_m1)),
    each("log", 1, |x| unary(x, |a| if a <= 0.0 { 0.0 } else { a.ln() })),
    each("log2", 1, |x| unary(x, |a| if a <= 0.0 { 0.0 } else { a.log2() })),
    each("log10", 1, |x| unary(x, |a| if a <= 0.0 { 0.0 } else { a.log10() })),
    each("floor", 1, |x| unary(x, f32::floor)),
    each("ceil", 1, |x| unary(x, f32::ceil)),
    each("round", 1, |x| unary(x, f32::round)),
    each("trunc", 1, |x| unary(x, f32::trunc)),
    each("fract", 1, |x| unary(x, |a| floored_remainder(a, 1.0))),
    each("snap", 2, |x| binary(x, |a, step| quotient(a, step).floor() * step)),
    each("pingpong", 2, |x| binary(x, |a, peak| (floored_remainder(a + peak, 2.0 * peak) - peak).abs())),
    each("min", 2, |x| exact(x, i32::min, f32::min)),
    each("max", 2, |x| exact(x, i32::max, f32::max)),
    each("clamp", 3, |x| ternary(x, |a, low, high| a.max(low).min(high))),
    each("mix", 3, mix),
    each("step", 2, |x| binary(x, |edge, a| f32::from(a >= edge))),
    each("smoothstep", 3, |x| ternary(x, smoothstep)),
    each("sin", 1, |x| unary(x, elementary::sin)),
    each("cos", 1, |x| unary(x, elementary::cos)),
    each("tan", 1, |x| unary(x, f32::tan)),
    each("asin", 1, |x| unary(x, |a| a.clamp(-1.0, 1.0).asin())),
    each("acos", 1, |x| unary(x, |a| a.clamp(-1.0, 1.0).acos())),
    each("atan", 1, |x| unary(x, f32::atan)),
    each("atan2", 2, |x| binary(x, f32::atan2)),
    each("sinh", 1, |x| unary(x, f32::sinh)),
    each("cosh", 1, |x| unary(x, f32::cosh)),
    each("tanh", 1, |x| unary(x, f32::tanh)),
    each("radians", 1, |x| unary(x, f32::to_radians)),
    each("degrees", 1, |x| unary(x, f32::to_degrees)),
    vector("length", 1, |x| length(&x[0])),
    vector("distance", 2, |x| length(&subtract(x)?)),
    vector("dot", 2, |x| Field::map2(&x[0], &x[1], Vec3::dot)),
    vector("cross", 2, |x| Field::map2(&x[0], &x[1], Vec3::cross)),
    vector("normalize", 1, |x| Field::map(&x[0], |a| unit(a).as_vec3())),
    vector("project", 2, |x| Field::map2(&x[0], &x[1], projected)),
    vector("reflect", 2, |x| Field::map2(&x[0], &x[1], |a, normal| a - 2.0 * projected(a, normal))),
    vector("angle", 2, |x| Field::map2(&x[0], &x[1], angle)),
    vector("rotate", 3, |x| Field::map3(&x[0], &x[1], &x[2], rotated)),
    formula("turn", 2, 0, |x| {
        Field::map2(&x[0], &x[1], |a: Vec3, rotation: Vec3| rotated(a, rotation, rotation.length()))
    }),
    formula("vec", 3, 0, |x| Field::map3(&x[0], &x[1], &x[2], Vec3::new)),
    formula("rgb", 3, 0, |x| Field::map3(&x[0], &x[1], &x[2], Color::new)),
    formula("hsv", 3, 0, |x| Field::map3(&x[0], &x[1], &x[2], hsv)),
    formula("int", 1, 0, |x| x[0].convert(senrin_core::Kind::Int)),
    formula("fit", 5, 0, |x| mix(&[x[3].clone(), x[4].clone(), saturate(&share_of_range(&x[0], &x[1], &x[2])?)?])),
    formula("random", 2, 1, |x| draws(x).number(&Field::constant(0f32), &Field::constant(1f32))),
    formula("random_vector", 2, 1, |x| draws(x).vector(&Field::constant(0f32), &Field::constant(1f32))),
    formula("random_direction", 2, 1, |x| draws(x).direction()),
    formula("noise", 3, 2, |x| Noise::one_octave(&x[0], &x[1], &x[2]).number()),
    formula("curl_noise", 3, 2, |x| Noise::one_octave(&x[0], &x[1], &x[2]).curl()),
    formula("noise_vector", 3, 2, |x| Noise::one_octave(&x[0], &x[1], &x[2]).vector()),
];

pub fn add(x: &[Field]) -> Result<Field> {
    exact(x, i32::saturating_add, |a, b| a + b)
}

pub fn subtract(x: &[Field]) -> Result<Field> {
    exact(x, i32::saturating_sub, |a, b| a - b)
}

/// Always a number: products such as `index * index` soon outgrow an integer.
pub fn multiply(x: &[Field]) -> Result<Field> {
    binary(x, |a, b| a * b)
}

pub fn divide(x: &[Field]) -> Result<Field> {
    binary(x, quotient)
}

pub fn pow(x: &[Field]) -> Result<Field> {
    if matches!(x[1].as_constant(), Some(Value::Float(2.0) | Value::Int(2))) {
        return unary(&x[..1], |base| base * base);
    }
    binary(x, |base, exponent| {
        let is_undefined = (base < 0.0 && exponent.fract() != 0.0) || (base == 0.0 && exponent < 0.0);
        if is_undefined { 0.0 } else { base.powf(exponent) }
    })
}

/// Has the sign of the divisor, so that a pattern repeats unbroken through zero.
pub fn modulo(x: &[Field]) -> Result<Field> {
    // A typed number is never an integer, and an id has more digits than a number holds.
    if (x[0].kind(), x[1].kind()) == (Kind::Int, Kind::Float) {
        return Field::map2(&x[0], &x[1], |a: i32, b: f32| {
            let (a, b) = (f64::from(a), f64::from(b));
            if b == 0.0 { 0.0 } else { (a - b * (a / b).floor()) as f32 }
        });
    }
    let of_integers = |a: i32, b: i32| match a.checked_rem(b).unwrap_or(0) {
        rest if rest != 0 && (rest < 0) != (b < 0) => rest + b,
        rest => rest,
    };
    exact(x, of_integers, floored_remainder)
}

pub fn negate(x: &[Field]) -> Result<Field> {
    subtract(&[Field::constant(0), x[0].clone()])
}

/// Gives each end exactly.
pub fn mix(x: &[Field]) -> Result<Field> {
    ternary(x, |a, b, share| a * (1.0 - share) + b * share)
}

/// 0 at `from` and 1 at `to`.
pub fn share_of_range(value: &Field, from: &Field, to: &Field) -> Result<Field> {
    ternary(&[value.clone(), from.clone(), to.clone()], |value, from, to| quotient(value - from, to - from))
}

pub fn saturate(field: &Field) -> Result<Field> {
    unary(std::slice::from_ref(field), |a| a.clamp(0.0, 1.0))
}

pub fn length(field: &Field) -> Result<Field> {
    if field.kind().is_scalar() {
        return Field::map(field, f32::abs);
    }
    Field::map(field, |a: Vec3| a.as_dvec3().length() as f32)
}

pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) };
    share * share * (3.0 - 2.0 * share)
}

fn quotient(a: f32, b: f32) -> f32 {
    if b == 0.0 { 0.0 } else { a / b }
}

fn floored_remainder(a: f32, b: f32) -> f32 {
    let rest = if b == 0.0 { 0.0 } else { a % b };
    let rest = if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest };
    // A tiny negative remainder rounds up to the divisor itself.
    if rest == b { 0.0 } else { rest }
}

/// In f64, where very long and very short vectors keep their direction.
fn unit(vector: Vec3) -> DVec3 {
    vector.as_dvec3().normalize_or_zero()
}

fn projected(vector: Vec3, onto: Vec3) -> Vec3 {
    vector.as_dvec3().dot(unit(onto)) as f32 * unit(onto).as_vec3()
}

fn angle(a: Vec3, b: Vec3) -> f32 {
    let (a, b) = (unit(a), unit(b));
    // Adding zero turns -0 into 0, which would otherwise give half a turn beside a zero vector.
    a.cross(b).length().atan2(a.dot(b) + 0.0) as f32
}

fn rotated(vector: Vec3, axis: Vec3, radians: f32) -> Vec3 {
    (DQuat::from_scaled_axis(unit(axis) * f64::from(radians)) * vector.as_dvec3()).as_vec3()
}

fn hsv(hue: f32, saturation: f32, value: f32) -> Color {
    let channel = |own_hue: f32| (6.0 * (floored_remainder(hue - own_hue, 1.0) - 0.5).abs() - 1.0).clamp(0.0, 1.0);
    Color(value * Vec3::ONE.lerp(Vec3::new(0.0, 1.0 / 3.0, 2.0 / 3.0).map(channel), saturation))
}

fn draws(x: &[Field]) -> Draws<'_> {
    Draws { id: &x[0], seed: &x[1] }
}
