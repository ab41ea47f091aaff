use std::f32::consts::TAU;

use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{Context, Element, Family, Field, Input, NodeType, PortType, Result, Value};

use crate::ports;

#[derive(Clone, Copy)]
enum Type {
    Number,
    Integer,
    Vector,
    Direction,
    Chance,
}

const TYPES: &[(&str, Type)] = &[
    ("number", Type::Number),
    ("integer", Type::Integer),
    ("vector", Type::Vector),
    ("direction", Type::Direction),
    ("chance", Type::Chance),
];

pub fn node() -> NodeType {
    let limit =
        |name, default, help| ports::numeric(name, default, help).only_when("type", ["number", "integer", "vector"]);
    let help = "A random value for each element. The same seed and id always give the same value.";
    NodeType::new("random", Family::Field, help, compute)
        .input(Input::choice("type", TYPES, "What to draw. A direction has length 1, and a chance is true or false."))
        .input(limit("min", 0.0, "The lowest value."))
        .input(limit("max", 1.0, "The highest value. Integers can equal it."))
        .input(
            Input::float("probability", 0.5, "The share of elements that are true.")
                .range(0.0, 1.0)
                .field()
                .only_when("type", ["chance"]),
        )
        .input(Input::seed().field())
        .input(Input::reading(
            "id",
            Field::id(),
            "Elements with the same id get the same random value. Set a constant to get one value instead of a field.",
        ))
        .output(ports::value(PortType::Numeric, "The random value."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let draws = Draws { id: &ctx.get("id")?, seed: &ctx.get("seed")? };
    let field = match ctx.choice("type", TYPES)? {
        Type::Number => draws.number(&ctx.get("min")?, &ctx.get("max")?),
        Type::Integer => draws.between(&ctx.get("min")?, &ctx.get("max")?, integer),
        Type::Vector => draws.vector(&ctx.get("min")?, &ctx.get("max")?),
        Type::Direction => draws.direction(),
        Type::Chance => {
            let unit = draws.number(&Field::constant(0f32), &Field::constant(1f32))?;
            Field::map2(&unit, &ctx.get("probability")?, |unit: f32, probability: f32| unit < probability)
        }
    };
    Ok(vec![field?.into()])
}

/// Random fields, for this node and for formulas.
pub struct Draws<'a> {
    pub id: &'a Field,
    pub seed: &'a Field,
}

impl Draws<'_> {
    pub fn number(&self, min: &Field, max: &Field) -> Result<Field> {
        self.between(min, max, |random, min: f32, max: f32| blend(min, max, random.unit()))
    }

    pub fn vector(&self, min: &Field, max: &Field) -> Result<Field> {
        self.between(min, max, |random, min: Vec3, max: Vec3| {
            Vec3::from_array([0, 1, 2].map(|axis| blend(min[axis], max[axis], random.unit())))
        })
    }

    /// Even in height is even in area on a sphere.
    pub fn direction(&self) -> Result<Field> {
        let sequence = sequences();
        Field::map2(self.id, self.seed, move |id, seed| {
            let mut random = sequence(id, seed);
            let (z, (sine, cosine)) = (random.signed(), (TAU * random.unit()).sin_cos());
            let across = (1.0 - z * z).sqrt();
            Vec3::new(across * cosine, across * sine, z)
        })
    }

    fn between<T: Element>(
        &self,
        min: &Field,
        max: &Field,
        draw: impl Fn(&mut Random, T, T) -> T + Send + Sync + 'static,
    ) -> Result<Field> {
        let sequence = sequences();
        Field::map4(self.id, self.seed, min, max, move |id, seed, min, max| draw(&mut sequence(id, seed), min, max))
    }
}

/// Gives the sequence that belongs to an id and a seed.
fn sequences() -> impl Fn(i32, i32) -> Random {
    let root = Random::new("random", 0);
    move |id, seed| root.of(seed.into()).of(id.into())
}

/// In f64, so that the result stays between the limits however far apart they are.
fn blend(min: f32, max: f32, share: f32) -> f32 {
    (f64::from(min) + (f64::from(max) - f64::from(min)) * f64::from(share)) as f32
}

fn integer(random: &mut Random, a: i32, b: i32) -> i32 {
    let choices = f64::from(a.abs_diff(b)) + 1.0;
    a.min(b).saturating_add_unsigned((random.unit_f64() * choices) as u32)
}
