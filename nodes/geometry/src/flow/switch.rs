use senrin_core::{Context, Family, Fetch, Input, NodeType, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    let branch = |name, condition: bool, help| {
        Input::new(name, PortType::Any, help).fetch(Fetch::OnRequest).only_when("condition", [condition])
    };
    let help = "Passes on one of two inputs, and does not compute the other. To choose for each element, use `mix`.";
    NodeType::new("switch", Family::Flow, help, compute)
        .input(Input::bool("condition", false, "Which input to pass on."))
        .input(branch("if_false", false, "Passed on while the condition is off."))
        .input(branch("if_true", true, "Passed on while the condition is on."))
        .output(ports::value(PortType::Any, "The chosen input."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![ctx.get(if ctx.get("condition")? { "if_true" } else { "if_false" })?])
}
