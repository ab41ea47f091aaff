use glam::Vec3;
use senrin_core::{Context, Family, Fetch, Geometry, Input, NodeType, Pieces, Result, Split, Value, bail};

use super::ports;
use crate::body::Body;
use crate::setup::Setup;

const MOST_BODIES: usize = 256;

pub fn node() -> NodeType {
    let help = "Adds a rigid body to a tank, which falls, floats or sinks, and pushes the liquid. It comes out of the \
                `bodies` output of `liquid`.";
    let density = Input::float(
        "density",
        500.0,
        "The body's density. The liquid's is 1000, so a body of 500 floats half under the surface, \
         and one above 1000 sinks.",
    );
    NodeType::new("floating_body", Family::Liquid, help, compute)
        .input(ports::tank())
        .input(
            Input::geometry("geometry", "A closed mesh, where it starts. It is read at frame 1.")
                .fetch(Fetch::AtFixedFrames),
        )
        .input(density.unit("kg/m³").range(10.0, 1e5).slider(50.0, 3000.0))
        .input(
            Input::vector("velocity", Vec3::ZERO, "The velocity that it starts with.")
                .unit("m/s")
                .range(-1e4, 1e4)
                .slider(-5.0, 5.0),
        )
        .input(Input::bool("separate", false, "Makes each unconnected part a body of its own."))
        .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mut setup, mesh): (_, Geometry) = (Setup::on_port(ctx)?, ctx.get_at("geometry", 1.0)?);
    if mesh.triangles().is_empty() {
        ctx.warn("nothing floats: `geometry` has no faces");
        return Ok(vec![setup.into()]);
    }
    let pieces = ctx.get::<bool>("separate")?.then(|| Pieces::new(&mesh, Split::Islands)).transpose()?;
    let count = pieces.as_ref().map_or(1, Pieces::count);
    if setup.bodies.len() + count > MOST_BODIES {
        bail!("a tank takes at most {MOST_BODIES} bodies");
    }
    for piece in 0..count {
        let mesh = pieces.as_ref().map_or(mesh.clone(), |pieces| pieces.get(piece));
        if mesh.bounds().is_some_and(|bounds| bounds.size().max_element() < 2.0 * setup.tank.cell) {
            ctx.warn(
                "a body is less than two cells across, so the liquid hardly feels it; raise the tank's `resolution`",
            );
        }
        let body =
            Body::new(mesh, ctx.get("density")?, ctx.get::<Vec3>("velocity")? * setup.time_scale, setup.tank.cell)?;
        if body.shape.is_closed.contains(&false) {
            ctx.warn("a body is not closed, so liquid gets into it, and its weight is a guess");
        }
        setup.bodies.push(body);
    }
    Ok(vec![setup.into()])
}
