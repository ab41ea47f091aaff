use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::{Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PerElement, Result, Value};

use super::end_to_end;

pub fn node() -> NodeType {
    NodeType::new("join_points", Family::Curve, "Joins points into polylines, like a dot-to-dot drawing.", compute)
        .input(
            Input::geometry("points", "The points. Their own polylines and triangles are left out.")
                .instances_as_points(),
        )
        .input(Input::int("group", 0, "Points with the same number here make one polyline.").field())
        .input(
            Input::float(
                "order",
                0.0,
                "The sort key within each polyline: points are joined from lowest to highest. Points with equal \
                 values keep their order.",
            )
            .field(),
        )
        .input(
            Input::int(
                "parent",
                -1,
                "The `id` of a point that the polyline grows from, like a twig from a branch, or -1 for none. It is \
                 read at each polyline's first point.",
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
    let parent = ctx.per_element::<i32>("parent", &points, Domain::Point)?;
    let mut by_id = FxHashMap::default();
    if !matches!(parent, PerElement::Uniform(..0)) {
        let ids = Field::id().evaluate(&points, Domain::Point, ctx.progress())?.values::<i32>()?;
        by_id.extend(ids.iter().copied().zip(0u32..).filter(|own| own.0 >= 0));
    }
    let (mut joined, mut lengths) = (Vec::with_capacity(sorted.len()), Vec::new());
    for run in sorted.chunk_by(|a, b| group(a) == group(b)) {
        let root = by_id.get(&parent.get(run[0] as usize)).filter(|root| **root != run[0]);
        joined.extend(root.into_iter().chain(run));
        lengths.push((run.len() + usize::from(root.is_some()), closed));
    }
    Ok(vec![points.picked_points(&joined).with_polylines(end_to_end(lengths.into_iter())).into()])
}
