use glam::{DAffine3, DMat3, Vec3};
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortRole, Result, Value, memory};

use crate::{finite, ports, rotation};

pub fn node() -> NodeType {
    let help = "Scales, turns and then moves a geometry. Normals and velocities follow.";
    NodeType::new("transform", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to move.").instances())
        .input(ports::position("translate", Vec3::ZERO, "How far to move it."))
        .input(ports::rotate().role(PortRole::Turn))
        .input(ports::scale().role(PortRole::Size))
        .input(ports::position("pivot", Vec3::ZERO, "The point to scale and rotate around.").role(PortRole::Pivot))
        .output(Output::geometry("The moved geometry."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, translate): (Geometry, Vec3) = (ctx.get("geometry")?, ctx.get("translate")?);
    let linear = rotation::from_degrees(ctx.get("rotate")?) * DMat3::from_diagonal(ctx.get::<Vec3>("scale")?.into());
    let pivot = ctx.get::<Vec3>("pivot")?.as_dvec3();
    if linear == DMat3::IDENTITY {
        return finite::output(translated(geometry, translate));
    }
    let new_from_old = DAffine3::from_mat3_translation(linear, pivot - linear * pivot + translate.as_dvec3());
    Ok(vec![geometry.transformed(new_from_old)?.into()])
}

/// Nothing turns, so every attribute stays shared.
pub fn translated(geometry: Geometry, offset: Vec3) -> Geometry {
    if offset == Vec3::ZERO {
        return geometry;
    }
    let moved = memory::filled(geometry.positions().len(), |i| geometry.positions()[i] + offset);
    geometry.with_positions(moved)
}
