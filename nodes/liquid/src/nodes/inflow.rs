use glam::Vec3;
use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::{Inflow, Setup};

pub fn node() -> NodeType {
    let velocity = Input::vector(
        "velocity",
        Vec3::NEG_Z,
        "The velocity of the liquid as it leaves the mesh. At 0 it falls out under its own weight.",
    );
    NodeType::new(
        "inflow",
        Family::Liquid,
        "Adds an emitter to a tank: a mesh that pours liquid. The flow rate is the speed times the mesh's area, as \
         seen along `velocity`.",
        compute,
    )
    .input(ports::tank())
    .input(Input::geometry(
        "geometry",
        "The mesh that it pours from: a volume, or a flat opening. It may move, and its particles take its attributes.",
    ))
    .input(velocity.unit("m/s").range(-1e4, 1e4).slider(-5.0, 5.0))
    .input(Input::bool("on", true, "Key it to start and stop the flow."))
    .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut setup = Setup::on_port(ctx)?;
    let (mut inflow, velocity): (_, Vec3) = (None, ctx.get::<Vec3>("velocity")? * setup.time_scale);
    if ctx.get("on")? {
        inflow = Inflow::new(&setup.tank, ctx.get("geometry")?, velocity, ctx.progress())?;
        match inflow.as_ref().map(|inflow| &inflow.target.geometry) {
            None => ctx.warn("nothing is poured: `geometry` must have faces inside the tank"),
            Some(mesh) => {
                let facing = |triangle: &[u32; 3]| mesh.area_vector(*triangle).dot(velocity.as_dvec3()).abs();
                if mesh.triangles().iter().map(facing).sum::<f64>() < 1e-3 * mesh.area() * f64::from(velocity.length())
                {
                    ctx.warn("nothing is poured: `velocity` runs along the opening, and not through it");
                }
            }
        }
    }
    setup.inflows.push(inflow);
    Ok(vec![setup.into()])
}
