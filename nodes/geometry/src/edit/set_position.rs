use glam::Vec3;
use senrin_core::PerElement::{Uniform, Varying};
use senrin_core::{Context, Domain, Family, Field, Geometry, Input, NodeType, Output, Result, Value, memory};

use super::transform::translated;
use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("set_position", Family::Geometry, "Moves each point by a field.", compute)
        .input(Input::geometry("geometry", "The points to move.").instances())
        .input(Input::reading("position", Field::position(), "Where each point goes.").unit("m").slider(-10.0, 10.0))
        .input(ports::position("offset", Vec3::ZERO, "Added to the position.").field())
        .input(ports::selection("The points to move."))
        .input(Input::bool(
            "update_normals",
            true,
            "Recomputes a mesh's `normal` attribute, smooth, to suit its new shape. Loose points keep theirs.",
        ))
        .output(Output::geometry("The geometry in its new shape."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    let position = ctx.per_element::<Vec3>("position", &geometry, Domain::Point)?;
    let offset = ctx.per_element::<Vec3>("offset", &geometry, Domain::Point)?;
    let selection = ctx.per_element::<bool>("selection", &geometry, Domain::Point)?;
    let (old, updates_normals) = (geometry.positions(), ctx.get::<bool>("update_normals")?);
    let refreshed = |moved: Geometry| if updates_normals { moved.with_fresh_normals() } else { moved };
    finite::output(match (&position, &offset, &selection) {
        (_, _, Uniform(false)) => geometry,
        (Varying(same), Uniform(offset), Uniform(true)) if same.as_slice() == old => translated(geometry, *offset),
        (Varying(new), Uniform(Vec3::ZERO), Uniform(true)) => refreshed(geometry.with_positions(new.clone())),
        _ => {
            let new = memory::filled(old.len(), |i| match selection.get(i) {
                true => position.get(i) + offset.get(i),
                false => old[i],
            });
            refreshed(geometry.with_positions(new))
        }
    })
}
