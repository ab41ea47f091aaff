use glam::IVec3;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory, names};
use senrin_space::voxels::{Class, Voxels};

/// As a share of a voxel's side. Puffs of this radius add up to an even fog.
const PUFF_RADIUS: f64 = 0.6;

pub fn node() -> NodeType {
    let help = "Makes a point for each voxel of a volume. The points of a fog are puffs of smoke, which \
                `render_smoke` can render.";
    NodeType::new("volume_points", Family::Volume, help, compute)
        .input(Input::new("volume", PortType::Volume, "From `read_volume` or `fog_volume`."))
        .input(
            Input::float("min_density", 0.0, "The minimum density. Voxels of thinner fog get no point.")
                .min(0.0)
                .slider(0.0, 1.0),
        )
        .output(Output::geometry("Points with `value` and `radius`, and for a fog `smoke`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (voxels, least) = (Voxels::on_port(ctx, "volume")?, ctx.get::<f32>("min_density")?);
    let (count, is_fog) = (memory::ensure(voxels.active_count(), 32, "voxels")?, voxels.class == Class::Fog);
    let (mut positions, mut values) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for (origin, side, value) in voxels.active().filter(|(_, _, value)| !is_fog || value.abs() >= least) {
        ctx.progress().check()?;
        for step in (0..side.pow(3)).map(|index| IVec3::new(index / side / side, index / side % side, index % side)) {
            positions.push(voxels.world_from_voxel.transform_point3((origin + step).as_dvec3()).as_vec3());
            values.push(value);
        }
    }
    let room = voxels.world_from_voxel.matrix3.determinant().abs();
    let smoke = is_fog.then(|| memory::filled(values.len(), |i| (values[i] * room as f32).clamp(0.0, f32::MAX)));
    let mut points = Geometry::from_points(positions)
        .with_attribute(names::RADIUS, Domain::Point, vec![(PUFF_RADIUS * room.cbrt()) as f32; values.len()])
        .with_attribute("value", Domain::Point, values);
    if let Some(smoke) = smoke {
        points = points.with_attribute(names::SMOKE, Domain::Point, smoke);
    }
    Ok(vec![points.into()])
}
