use glam::{Vec3, Vec3A};
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};

use super::ports;
use crate::grid::{BAND, Grid};

pub fn node() -> NodeType {
    let reach = Input::float(
        "reach",
        BAND,
        "The largest distance from the surface that is measured. Positions farther away get this distance.",
    );
    NodeType::new("sample_distance", Family::Liquid, "Reads a signed distance field (SDF) at any position.", compute)
        .input(ports::distances())
        .input(Input::reading("position", Field::position(), "Where to read it.").unit("m"))
        .input(reach.unit("cells").range(1.0, 64.0))
        .output(
            Output::new(
                "distance",
                PortType::Float,
                "The distance to the surface in metres, which is negative inside.",
            )
            .field(),
        )
        .output(
            Output::new(
                "direction",
                PortType::Vector,
                "The outward direction of the surface: the gradient of the distance. It is zero beyond `reach`.",
            )
            .field(),
        )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (reach, position): (f32, Field) = (ctx.get("reach")?, ctx.get("position")?);
    let grid = Grid::on_port(ctx, "grid")?.padded(reach.ceil())?.widened(reach, ctx.progress())?;
    let sloping = grid.clone();
    let direction = move |point: Vec3| {
        let place = sloping.space.local(point);
        Vec3::from(Vec3A::AXES.map(|axis| sloping.at(place + 0.5 * axis) - sloping.at(place - 0.5 * axis)))
            .normalize_or_zero()
    };
    let distance = move |point: Vec3| grid.at(grid.space.local(point)) * grid.space.cell;
    Ok(vec![Field::map(&position, distance)?.into(), Field::map(&position, direction)?.into()])
}
