use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let help = "Joins any number of geometries into one. Where a part lacks an attribute, it gets a default: computed \
                normals, white for `color`, 1 for `brightness` and `gain`, a star's usual life, gravity and shutter, \
                and zero for the rest.";
    let retired = |name, help| Input::geometry(name, help).instances().retired();
    NodeType::new("merge", Family::Geometry, help, compute)
        .input(retired("a", "Kept for older graphs; use `parts`. It comes first."))
        .input(retired("b", "Kept for older graphs. It comes after `a`."))
        .input(retired("c", "Kept for older graphs. It comes after `b`."))
        .input(retired("d", "Kept for older graphs. It comes after `c`, and before `parts`."))
        .input(Input::geometry("parts", "The geometries, in order.").instances().many())
        .output(Output::geometry("Every part, in order."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let named = vec![ctx.get("a")?, ctx.get("b")?, ctx.get("c")?, ctx.get("d")?];
    Ok(vec![Geometry::merge(&[named, ctx.get_all("parts")?].concat())?.into()])
}
