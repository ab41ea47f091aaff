use glam::Vec3;
use senrin_core::PerElement::{Uniform, Varying};
use senrin_core::{
    Column, Context, Domain, Family, Field, Geometry, Input, NodeType, Output, Result, Value, memory, names,
};

use super::transform::translated;
use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("set_position", Family::Geometry, "Moves each point by a field.", compute)
        .input(Input::geometry("geometry", "The points to move."))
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
    let old = geometry.positions();
    finite::output(match (&position, &offset, &selection) {
        (_, _, Uniform(false)) => geometry,
        (Varying(same), Uniform(offset), Uniform(true)) if same.as_slice() == old => translated(geometry, *offset),
        _ => {
            let new = memory::filled(old.len(), |i| match selection.get(i) {
                true => position.get(i) + offset.get(i),
                false => old[i],
            });
            let moved = geometry.with_positions(new);
            if ctx.get("update_normals")? { with_fresh_normals(moved) } else { moved }
        }
    })
}

fn with_fresh_normals(geometry: Geometry) -> Geometry {
    let Some(stale) = geometry.attribute(names::NORMAL).filter(|_| !geometry.triangles().is_empty()).cloned() else {
        return geometry;
    };
    let Column::Vector(old) = stale.values else {
        return geometry;
    };
    let bare = geometry.without_attribute(names::NORMAL);
    let fresh = bare.normals_on(stale.domain);
    let normals = memory::filled(old.len(), |i| if fresh[i] == Vec3::ZERO { old[i] } else { fresh[i] });
    bare.with_attribute(names::NORMAL, stale.domain, normals)
}
