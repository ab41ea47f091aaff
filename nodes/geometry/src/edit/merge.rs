use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let help = "Joins up to four geometries into one. A part that lacks an attribute gets its own normals, \
                white, a brightness and a gain of 1, a star's usual life, gravity and shutter, or zero.";
    NodeType::new("merge", Family::Geometry, help, compute)
        .input(Input::geometry("a", "The first part."))
        .input(Input::geometry("b", "The second part."))
        .input(Input::geometry("c", "The third part."))
        .input(Input::geometry("d", "The fourth part."))
        .output(Output::geometry("Every part, in order."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Geometry::merge(&[ctx.get("a")?, ctx.get("b")?, ctx.get("c")?, ctx.get("d")?])?.into()])
}
