use glam::Vec3;
use senrin_core::{Context, Family, Input, Kind, NodeType, Output, PortType, Result, Value};

use super::functions::{Group, length};
use super::operation::Operations;
use crate::ports;

const GROUPS: &[Group] = &[Group::Componentwise, Group::Vector];

pub fn node() -> NodeType {
    let operations = Operations::of(GROUPS);
    let vector = |name, help| Input::vector(name, Vec3::ZERO, help).slider(-10.0, 10.0).field();
    let help = "Applies one function to vectors. To scale a vector, multiply it by a number.";
    NodeType::new("vector_math", Family::Math, help, compute)
        .input(operations.port())
        .input(vector("a", "The first argument."))
        .input(operations.argument(2, vector("b", "The second argument.")))
        .input(operations.argument(3, ports::numeric("c", 1.0, "The third argument, such as the angle to rotate by.")))
        .output(
            Output::new("vector", PortType::Vector, "The result. A number is repeated three times.").follows_inputs(),
        )
        .output(ports::value(PortType::Float, "The result if it is a number, or else its length."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let result = Operations::of(GROUPS).apply(ctx)?;
    let number = if result.kind().is_scalar() { result.clone() } else { length(&result)? };
    Ok(vec![result.convert(Kind::Vector)?.into(), number.into()])
}
