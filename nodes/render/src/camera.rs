use glam::Vec3;
use senrin_core::{Camera, Context, Family, Input, NodeType, Output, PortType, Result, Value, bail};

pub fn node() -> NodeType {
    let node = NodeType::new("camera", Family::Render, "A level camera that looks from one point at another.", compute)
        .input(Input::position("position", Vec3::new(0.0, -200.0, 0.0), "Where the camera is.").slider(-300.0, 300.0))
        .input(Input::position("target", Vec3::ZERO, "The point in the middle of the picture.").slider(-300.0, 300.0));
    with_lens(node, 30.0)
}

/// Adds the ports that every camera node has.
pub fn with_lens(node: NodeType, field_of_view: f32) -> NodeType {
    let pixels =
        |name, default, help| Input::int(name, default, help).unit("px").range(1.0, 32768.0).slider(64.0, 4096.0);
    let angle = "The angle from the bottom of the picture to the top.";
    node.input(Input::float("field_of_view", field_of_view, angle).unit("°").range(0.1, 170.0).slider(5.0, 100.0))
        .input(pixels("width", 1600, "The width of the picture."))
        .input(pixels("height", 1200, "The height of the picture."))
        .output(Output::new("camera", PortType::Camera, "The camera, with the size of its picture."))
}

/// The field of view in radians, and the size in pixels.
pub fn lens(ctx: &Context<'_>) -> Result<(f32, [usize; 2])> {
    Ok((ctx.get::<f32>("field_of_view")?.to_radians(), [ctx.get("width")?, ctx.get("height")?]))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (position, target): (Vec3, Vec3) = (ctx.get("position")?, ctx.get("target")?);
    if position == target {
        bail!("`position` and `target` are the same point, so the camera looks nowhere");
    }
    let (field_of_view, size) = lens(ctx)?;
    let forward = (target.as_dvec3() - position.as_dvec3()).normalize().as_vec3();
    Ok(vec![Camera::new(position, forward, field_of_view, size).into()])
}
