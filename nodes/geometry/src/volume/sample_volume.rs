use glam::{DVec3, Vec3};
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};
use senrin_space::voxels::Voxels;

pub fn node() -> NodeType {
    NodeType::new("sample_volume", Family::Volume, "Reads a volume as a field.", compute)
        .input(Input::new("volume", PortType::Volume, "From `read_volume` or `fog_volume`."))
        .input(Input::reading("position", Field::position(), "Where to read it.").unit("m"))
        .output(Output::new("value", PortType::Float, "The density or the distance, blended between voxels.").field())
        .output(
            Output::new(
                "gradient",
                PortType::Vector,
                "The gradient: it points towards higher values, and its length is the change per metre.",
            )
            .field(),
        )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (voxels, position): (_, Field) = (Voxels::on_port(ctx, "volume")?, ctx.get("position")?);
    let (voxel_from_world, sloping) = (voxels.world_from_voxel.inverse(), voxels.clone());
    let value = move |point: Vec3| voxels.blended(voxel_from_world.transform_point3(point.as_dvec3()));
    let gradient = move |point: Vec3| {
        let place = voxel_from_world.transform_point3(point.as_dvec3());
        let rises = DVec3::AXES.map(|axis| sloping.blended(place + 0.5 * axis) - sloping.blended(place - 0.5 * axis));
        (voxel_from_world.matrix3.transpose() * Vec3::from(rises).as_dvec3()).as_vec3()
    };
    Ok(vec![Field::map(&position, value)?.into(), Field::map(&position, gradient)?.into()])
}
