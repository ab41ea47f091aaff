use senrin_core::{Context, Family, NodeType, PortType, Result, Value};

use super::functions::Group;
use super::operation::Operations;
use crate::ports;

const GROUPS: &[Group] = &[Group::Componentwise];

pub fn node() -> NodeType {
    let operations = Operations::of(GROUPS);
    let help = "Applies one function to numbers, or to each component of vectors and colours. \
                Division by zero, and roots and logarithms of negatives, give 0.";
    NodeType::new("math", Family::Math, help, compute)
        .input(operations.port())
        .input(ports::numeric("a", 0.0, "The first argument."))
        .input(operations.argument(2, ports::numeric("b", 0.0, "The second argument.")))
        .input(operations.argument(3, ports::numeric("c", 1.0, "The third argument.")))
        .output(ports::value(PortType::Numeric, "The result. It is a vector or a colour if any argument is one."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Operations::of(GROUPS).apply(ctx)?.into()])
}
