use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Output, Result, Value, bail, memory, names,
};
use senrin_space::pairing;

use crate::scatter::points_on_faces;

pub fn node() -> NodeType {
    let help = "Gives each point a partner on a target, so that their paths are short and the target is evenly covered. `morph` moves them there.";
    NodeType::new("match_points", Family::Geometry, help, compute)
        .input(Input::geometry("points", "The points that need partners.").instances())
        .input(Input::geometry("target", "A mesh or polylines to scatter on, or any number of points."))
        .input(Input::seed())
        .output(Output::geometry(
            "The partner of each point, in the same order and with the same `id`, and with the target's attributes.",
        ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (points, target): (Geometry, Geometry) = (ctx.get("points")?, ctx.get("target")?);
    let count = memory::ensure(points.positions().len() as u64, 200, "points")?;
    if count == 0 {
        return Ok(vec![Geometry::default().into()]);
    }
    let target = match target.triangles().is_empty() && target.polylines().is_empty() {
        true => target,
        false => {
            let inputs = [("geometry", target.into()), ("count", (count as i32).into()), ("seed", ctx.get("seed")?)];
            points_on_faces::node().call_until(&inputs, Default::default(), &|| ctx.progress().check().is_err())?[0]
                .get()?
        }
    };
    if target.is_empty() {
        bail!("the target is empty, or has no area");
    }
    let partners = pairing::partners(points.positions(), target.positions(), ctx.progress())?;
    let ids = Field::id().evaluate(&points, Domain::Point, ctx.progress())?;
    Ok(vec![target.picked_points(&partners).with_attribute(names::ID, Domain::Point, ids).into()])
}
