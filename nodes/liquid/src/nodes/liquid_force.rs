use glam::Vec3;
use senrin_core::{Context, Family, Input, NodeType, Result, Value};

use super::ports;
use crate::setup::Setup;

pub fn node() -> NodeType {
    let force = Input::vector(
        "force",
        Vec3::ZERO,
        "An acceleration, read at each particle once a frame. It can read `velocity`.",
    );
    NodeType::new("liquid_force", Family::Liquid, "Adds a force to a tank, such as a wind, a swirl or a drag.", compute)
        .input(ports::tank())
        .input(force.unit("m/s²").range(-1e6, 1e6).slider(-20.0, 20.0).field())
        .output(ports::tank_output())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut setup = Setup::on_port(ctx)?;
    setup.forces.push(ctx.get("force")?);
    Ok(vec![setup.into()])
}
