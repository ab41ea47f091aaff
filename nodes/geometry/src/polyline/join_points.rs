use rayon::prelude::*;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value};

use super::end_to_end;

pub fn node() -> NodeType {
    NodeType::new("join_points", Family::Curve, "Joins points into polylines, like a dot-to-dot drawing.", compute)
        .input(Input::geometry("points", "The points. Their own polylines and triangles are left out."))
        .input(Input::int("group", 0, "Points with the same number here make one polyline.").field())
        .input(
            Input::float(
                "order",
                0.0,
                "They are joined from the lowest to the highest. Those that tie keep their order.",
            )
            .field(),
        )
        .input(Input::bool("closed", false, "Joins each polyline's last point to its first."))
        .output(Output::geometry("The polylines, with the points' attributes."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (points, closed): (Geometry, bool) = (ctx.get("points")?, ctx.get("closed")?);
    let (group, order) = (
        ctx.per_element::<i32>("group", &points, Domain::Point)?,
        ctx.per_element::<f32>("order", &points, Domain::Point)?,
    );
    let (group, order) = (|point: &u32| group.get(*point as usize), |point: &u32| order.get(*point as usize) + 0.0);
    let mut sorted = Vec::from_iter(0..points.positions().len() as u32);
    sorted.par_sort_by(|a, b| group(a).cmp(&group(b)).then(order(a).total_cmp(&order(b))));
    let lines = end_to_end(sorted.chunk_by(|a, b| group(a) == group(b)).map(|run| (run.len(), closed)));
    Ok(vec![points.picked_points(&sorted).with_polylines(lines).into()])
}
