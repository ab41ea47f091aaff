use glam::Vec3;
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    NodeType::new("separate_xyz", Family::Math, "Splits a vector or a colour into three numbers.", compute)
        .input(Input::vector("vector", Vec3::ZERO, "What to split.").slider(-10.0, 10.0).field())
        .output(Output::new("x", PortType::Float, "The first component, or red.").follows_inputs())
        .output(Output::new("y", PortType::Float, "The second component, or green.").follows_inputs())
        .output(Output::new("z", PortType::Float, "The third component, or blue.").follows_inputs())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let vector: Field = ctx.get("vector")?;
    (0..3).map(|axis| Ok(component(&vector, axis)?.into())).collect()
}

pub fn component(vector: &Field, axis: usize) -> Result<Field> {
    Field::map(vector, move |vector: Vec3| vector[axis])
}
