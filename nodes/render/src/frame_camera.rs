use glam::{Vec2, Vec3, Vec3Swizzles};
use senrin_core::{Camera, Context, Family, Geometry, Input, NodeType, Result, Value, bail};

use crate::camera::{focused, lens, with_lens};

pub fn node() -> NodeType {
    let help = "A camera that stands just far enough back to see all of a geometry, centred in the picture.";
    let node = NodeType::new("frame_camera", Family::Render, help, compute)
        .input(Input::geometry("geometry", "What to keep in the picture.").instances())
        .input(Input::vector("direction", Vec3::Y, "The way that the camera looks.").slider(-1.0, 1.0))
        .input(
            Input::float("margin", 0.08, "The share of the picture left empty on each side.")
                .range(-2.0, 0.49)
                .slider(0.0, 0.4),
        );
    with_lens(node, 15.0)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, direction): (Geometry, Vec3) = (ctx.get("geometry")?, ctx.get("direction")?);
    let (field_of_view, size) = lens(ctx)?;
    let half_height = (0.5 * field_of_view).tan() * (1.0 - 2.0 * ctx.get::<f32>("margin")?);
    let slopes = Vec2::new(size[0] as f32 / size[1] as f32, 1.0) * half_height;
    let position = nearest_position(&geometry, direction, slopes);
    if !position.is_finite() {
        bail!("the geometry is too large to frame");
    }
    let subject =
        if ctx.get::<f32>("aperture")? > 0.0 { geometry.bounds().map(|bounds| bounds.center()) } else { None };
    focused(ctx, Camera::new(position, direction, field_of_view, size), subject.unwrap_or_default())
}

/// Slides each side of the view's pyramid in until it touches a point. The camera is where the
/// tighter pair of sides meet. `slopes` is the half width and half height at a depth of 1.
fn nearest_position(geometry: &Geometry, direction: Vec3, slopes: Vec2) -> Vec3 {
    let world_from_view = Camera::axes(direction);
    let view_from_world = world_from_view.transpose();
    let reach = |point: Vec3| {
        let view = view_from_world * point;
        (view.xy() + slopes * view.z, view.xy() - slopes * view.z, view.z)
    };
    let widest = geometry.reduce_outline(reach, |a, b| (a.0.min(b.0), a.1.max(b.1), a.2.min(b.2)));
    let (low, high, nearest) = widest.unwrap_or_default();
    let tightest = ((low - high) / (2.0 * slopes)).min_element();
    // A single point, or a line along the view, would otherwise touch the lens.
    let depth =
        if nearest - tightest > 1e-4 * nearest.abs().max(tightest.abs()) { tightest } else { nearest - 1.0 / slopes.y };
    world_from_view * (0.5 * (low + high)).extend(depth) + 0.0
}
