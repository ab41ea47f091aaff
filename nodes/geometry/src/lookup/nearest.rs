use glam::Vec3;
use senrin_core::{Context, Domain, Element, Family, Field, Input, Kind, NodeType, Result, Value};
use senrin_space::Target;

use super::found;

const ELEMENTS: &[(&str, Option<Domain>)] = &[
    ("auto", None),
    ("triangles", Some(Domain::Triangle)),
    ("polylines", Some(Domain::Polyline)),
    ("points", Some(Domain::Point)),
];

pub fn node() -> NodeType {
    let help = "Finds the nearest place on a mesh, on polylines or among points, and reads anything there.";
    let node = NodeType::new("nearest", Family::Lookup, help, compute)
        .input(Input::geometry("target", "What to search."))
        .input(Input::choice(
            "elements",
            ELEMENTS,
            "`auto` takes the target's triangles, or else its polylines, or else its points.",
        ))
        .input(Input::reading("position", Field::position(), "Where to search from.").unit("m"))
        .input(Input::float("max_distance", 1e6, "How far to search.").unit("m").min(0.0).slider(0.0, 10.0).field());
    found::with_ports(node)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let chosen = ctx.choice("elements", ELEMENTS)?;
    let (geometry, domain) = super::target(ctx, |target| chosen.unwrap_or_else(|| Target::fullest_domain(target)))?;
    let target = Target::new(&geometry, domain, ctx.progress())?.for_nearest();
    let searched = target.clone();
    let places =
        Field::kernel(Kind::Vector, vec![ctx.get("position")?, ctx.get("max_distance")?], move |batches, len| {
            let (points, reaches) =
                (Vec3::peek(batches[0]).expect("the port's type"), f32::peek(batches[1]).expect("the port's type"));
            let mut hint = usize::MAX;
            Vec::from_iter((0..len).map(|i| found::packed(searched.nearest(points[i], reaches[i].max(0.0), &mut hint))))
                .into()
        });
    found::outputs(ctx, target, &places)
}
