use senrin_core::{Context, Family, Field, Input, NodeType, PortType, Result, Value};

use crate::ports;

type Gate = fn(bool, bool) -> bool;

const GATES: &[(&str, Gate)] = &[
    ("and", |a, b| a && b),
    ("or", |a, b| a || b),
    ("not", |a, _| !a),
    ("xor", |a, b| a != b),
    ("nand", |a, b| !(a && b)),
    ("nor", |a, b| !(a || b)),
    ("and_not", |a, b| a && !b),
];

pub fn node() -> NodeType {
    let with_two = GATES.iter().map(|gate| gate.0).filter(|&name| name != "not");
    NodeType::new("logic", Family::Math, "Combines selections or conditions.", compute)
        .input(Input::choice(
            "operation",
            GATES,
            "How to combine the conditions. `and_not` is true where `a` is true and `b` is false.",
        ))
        .input(Input::bool("a", false, "The first condition.").field())
        .input(Input::bool("b", false, "The second condition.").field().only_when("operation", with_two))
        .output(ports::value(PortType::Bool, "The combined condition."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Field::map2(&ctx.get("a")?, &ctx.get("b")?, ctx.choice("operation", GATES)?)?.into()])
}
