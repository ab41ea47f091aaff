use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    NodeType::new(
        "count",
        Family::Geometry,
        "Counts a geometry's points, polylines and triangles, including those inside each instance.",
        compute,
    )
    .input(Input::geometry("geometry", "What to count.").instances())
    .output(Output::new("points", PortType::Int, "The number of points."))
    .output(Output::new("polylines", PortType::Int, "The number of polylines."))
    .output(Output::new("triangles", PortType::Int, "The number of triangles."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    Ok([Domain::Point, Domain::Polyline, Domain::Triangle]
        .map(|domain| Value::Int(geometry.real_len(domain).try_into().unwrap_or(i32::MAX)))
        .into())
}
