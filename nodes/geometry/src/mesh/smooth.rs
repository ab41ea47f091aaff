use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PerElement, Result, Value, memory};

use crate::edges::Edges;
use crate::finite;

/// A step in, and a slightly longer one back out, removes bumps without shrinking the whole (Taubin 1995).
const INWARD: f32 = 0.5;
const OUTWARD: f32 = -0.53;

pub fn node() -> NodeType {
    NodeType::new(
        "smooth",
        Family::Mesh,
        "Evens out a mesh or polylines, by moving each point towards its neighbours.",
        compute,
    )
    .input(Input::geometry(
        "geometry",
        "What to smooth. A coarse mesh loses its shape, and `subdivide` suits it better.",
    ))
    .input(
        Input::int("iterations", 10, "How many times to smooth. More iterations remove larger bumps.")
            .range(0.0, 1e5)
            .slider(0.0, 100.0),
    )
    .input(Input::float("strength", 1.0, "How much each point moves.").range(0.0, 1.0).field())
    .input(Input::bool("keep_size", true, "Keeps it from shrinking. Off, it smooths faster."))
    .input(Input::bool("pin_borders", true, "Holds the ends of polylines, and the rims of holes."))
    .output(Output::geometry("The geometry in its new shape."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, iterations): (Geometry, usize) = (ctx.get("geometry")?, ctx.get("iterations")?);
    let (strength, pins) =
        (ctx.per_element::<f32>("strength", &geometry, Domain::Point)?, ctx.get::<bool>("pin_borders")?);
    memory::ensure(geometry.triangles().len() as u64 + geometry.positions().len() as u64, 80, "elements")?;
    let (edges, mut points) = (Edges::of(&geometry), geometry.positions().to_vec());
    let shares = PerElement::Varying(
        memory::filled(points.len(), |i| if pins && edges.is_on_border[i] { 0.0 } else { strength.get(i) }).into(),
    );
    let gains: &[f32] = if ctx.get("keep_size")? { &[INWARD, OUTWARD] } else { &[INWARD] };
    for done in 0..iterations {
        ctx.progress().report(done, iterations)?;
        points = gains.iter().fold(points, |points, &gain| edges.relaxed(&points, &shares, gain));
    }
    finite::output(geometry.with_positions(points).with_fresh_normals())
}
