use glam::Vec3;
use senrin_core::{
    Column, Context, Domain, Family, Field, Input, Kind, NodeType, Output, PerElement, PortType, Result, Value, memory,
};

use crate::edges::Edges;
use crate::ports;

pub fn node() -> NodeType {
    let help =
        "Softens a field by averaging it along the edges of a mesh or of polylines. For loose points, use `neighbors`.";
    NodeType::new("blur_attribute", Family::Field, help, compute)
        .input(ports::numeric("value", 0.0, "What to blur."))
        .input(
            Input::int("iterations", 5, "How many times to blur. More iterations spread the values farther.")
                .range(0.0, 1e5)
                .slider(0.0, 100.0),
        )
        .input(
            Input::float("weight", 1.0, "How strongly each point is blurred. At 0 it keeps its value.")
                .range(0.0, 1.0)
                .field(),
        )
        .output(
            Output::new("value", PortType::Numeric, "The blurred field. Integers and booleans become numbers.").field(),
        )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (value, iterations): (Field, usize) = (ctx.get("value")?, ctx.get("iterations")?);
    let kind = value.kind().max(Kind::Float);
    let blurred = Field::whole(kind, vec![value, ctx.get("weight")?], move |given, geometry, domain, progress| {
        let on_points = |column| geometry.move_between(column, domain, Domain::Point);
        let weights = on_points(&given[1]).values::<f32>()?;
        let weights = PerElement::Varying(memory::filled(weights.len(), |i| weights[i].clamp(0.0, 1.0)).into());
        let (edges, mut values) = (Edges::of(geometry), on_points(&given[0]).values::<Vec3>()?.to_vec());
        for _ in 0..iterations {
            progress.check()?;
            values = edges.relaxed(&values, &weights, 0.5);
        }
        let values =
            if kind.is_scalar() { memory::filled(values.len(), |i| values[i].x).into() } else { Column::from(values) };
        Ok(geometry.move_between(&values, Domain::Point, domain))
    });
    Ok(vec![blurred.into()])
}
