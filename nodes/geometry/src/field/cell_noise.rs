use glam::{IVec3, Vec3};
use senrin_core::random::Random;
use senrin_core::{Context, Element, Family, Field, Input, NodeType, Output, PortType, Result, Value};

use crate::ports;

pub fn node() -> NodeType {
    let help = "Divides space into cells round random centres, for scales, cracks and clumps. Also called Voronoi or Worley noise.";
    let output = |name, port_type, help| Output::new(name, port_type, help).follows_inputs();
    NodeType::new("cell_noise", Family::Field, help, compute)
        .input(Input::reading("position", Field::position(), "Where to sample it.").unit("m"))
        .input(Input::float("scale", 2.0, "Higher gives smaller cells.").unit("1/m").range(1e-6, 1e6).slider(0.1, 20.0))
        .input(Input::float("jitter", 1.0, "0 puts the centres on a regular grid.").range(0.0, 1.0))
        .input(Input::seed())
        .output(ports::value(PortType::Float, "A random number from 0 to 1 for each cell."))
        .output(output("distance", PortType::Float, "The distance to the cell's centre, in cell widths."))
        .output(output(
            "edge",
            PortType::Float,
            "0 on the border between two cells, and larger inside them. It is F2 - F1: how much farther the second \
             nearest centre is than the nearest, in cell widths.",
        ))
        .output(output("center", PortType::Vector, "The cell's centre, in metres."))
}

struct Cell {
    value: f32,
    center: Vec3,
    distances: [f32; 2],
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (position, scale, jitter): (Field, f32, f32) = (ctx.get("position")?, ctx.get("scale")?, ctx.get("jitter")?);
    let random = Random::new("cells", ctx.get("seed")?);
    let cell = move |point: Vec3| cell_at(point * scale, jitter, &random);
    fn part<T: Element>(
        position: &Field,
        cell: impl Fn(Vec3) -> Cell + Send + Sync + 'static,
        pick: impl Fn(Cell) -> T + Send + Sync + 'static,
    ) -> Result<Value> {
        Ok(Field::map(position, move |point| pick(cell(point)))?.into())
    }
    Ok(vec![
        part(&position, cell.clone(), |cell| cell.value)?,
        part(&position, cell.clone(), |cell| cell.distances[0])?,
        part(&position, cell.clone(), |cell| cell.distances[1] - cell.distances[0])?,
        part(&position, cell, move |cell| cell.center / scale)?,
    ])
}

#[inline(never)]
fn cell_at(place: Vec3, jitter: f32, random: &Random) -> Cell {
    let place = place.clamp(Vec3::splat(-1e9), Vec3::splat(1e9));
    let (home, within) = (place.floor().as_ivec3(), place - place.floor());
    let mut nearest = Cell { value: 0.0, center: place, distances: [f32::MAX; 2] };
    for step in (0..27).map(|i| IVec3::new(i % 3, i / 3 % 3, i / 9) - 1) {
        let cell = (home + step).as_i64vec3();
        let mut own = random.of(cell
            .x
            .wrapping_mul(0x1_0000_01b3)
            .wrapping_add(cell.y)
            .wrapping_mul(0x1_0000_01b3)
            .wrapping_add(cell.z));
        let offset = step.as_vec3() + 0.5 + 0.5 * jitter * Vec3::new(own.signed(), own.signed(), own.signed()) - within;
        match offset.length() {
            distance if distance < nearest.distances[0] => {
                nearest =
                    Cell { value: own.unit(), center: place + offset, distances: [distance, nearest.distances[0]] };
            }
            distance => nearest.distances[1] = nearest.distances[1].min(distance),
        }
    }
    nearest
}
