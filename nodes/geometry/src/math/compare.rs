use glam::Vec3;
use senrin_core::{Context, Family, Field, Input, Kind, NodeType, PortType, Result, Value, bail};

use super::lift::widest;
use crate::ports;

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

const COMPARISONS: &[(&str, Comparison)] = &[
    ("less", Comparison::Less),
    ("less_equal", Comparison::LessOrEqual),
    ("greater", Comparison::Greater),
    ("greater_equal", Comparison::GreaterOrEqual),
    ("equal", Comparison::Equal),
    ("not_equal", Comparison::NotEqual),
];

pub fn node() -> NodeType {
    let help = "Compares two values, to make a selection or a condition. Vectors and colours can only be equal or not.";
    NodeType::new("compare", Family::Math, help, compute)
        .input(Input::choice(
            "operation",
            COMPARISONS,
            "The comparison to make. For example, `less` is true where `a` is less than `b`.",
        ))
        .input(ports::numeric("a", 0.0, "The value to test."))
        .input(ports::numeric("b", 0.0, "What to test it against."))
        .input(
            Input::float("tolerance", 1e-5, "The largest difference that counts as equal.")
                .min(0.0)
                .slider(0.0, 1.0)
                .field()
                .only_when("operation", ["equal", "not_equal"]),
        )
        .output(ports::value(PortType::Bool, "Whether it is true."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let comparison = ctx.choice("operation", COMPARISONS)?;
    Ok(vec![comparison.within(&[ctx.get("a")?, ctx.get("b")?], &ctx.get("tolerance")?)?.into()])
}

impl Comparison {
    pub fn exactly(self, pair: &[Field]) -> Result<Field> {
        self.within(pair, &Field::constant(0f32))
    }

    fn within(self, pair: &[Field], tolerance: &Field) -> Result<Field> {
        let (a, b) = (&pair[0], &pair[1]);
        match widest(pair) {
            Kind::Bool | Kind::Int => {
                Field::map3(a, b, tolerance, move |a: i32, b: i32, t| self.holds(f64::from(a) - f64::from(b), t))
            }
            Kind::Float => Field::map3(a, b, tolerance, move |a: f32, b: f32, t| self.holds((a - b).into(), t)),
            _ if matches!(self, Self::Equal | Self::NotEqual) => {
                Field::map3(a, b, tolerance, move |a: Vec3, b: Vec3, t| {
                    self.holds((a - b).abs().max_element().into(), t)
                })
            }
            kind => bail!("a {kind} is not less or greater than anything; compare its length or one component"),
        }
    }

    fn holds(self, difference: f64, tolerance: f32) -> bool {
        let is_equal = difference.abs() <= tolerance.max(0.0).into();
        match self {
            Self::Less => difference < 0.0,
            Self::LessOrEqual => difference <= 0.0,
            Self::Greater => difference > 0.0,
            Self::GreaterOrEqual => difference >= 0.0,
            Self::Equal => is_equal,
            Self::NotEqual => !is_equal,
        }
    }
}
