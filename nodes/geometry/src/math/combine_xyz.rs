use glam::Vec3;
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    let component = |name, help| Input::float(name, 0.0, help).slider(-10.0, 10.0).field();
    NodeType::new("combine_xyz", Family::Math, "Makes a vector from three numbers. It serves as a colour too.", compute)
        .input(component("x", "The first component, or red."))
        .input(component("y", "The second component, or green."))
        .input(component("z", "The third component, or blue."))
        .output(Output::new("vector", PortType::Vector, "The three together.").follows_inputs())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Field::map3(&ctx.get("x")?, &ctx.get("y")?, &ctx.get("z")?, Vec3::new)?.into()])
}
