use glam::{Vec3, Vec4};
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let automatic = "First scales the picture so that half of its light is in pixels brighter than 1. \
                     Leave it off in an animation, whose frames would not fade.";
    NodeType::new("exposure", Family::Image, "Makes a picture brighter or darker.", compute)
        .input(super::input("Linear light."))
        .input(Input::float("stops", 0.0, "Each stop doubles the light.").range(-60.0, 60.0).slider(-6.0, 6.0))
        .input(Input::bool("automatic", false, automatic))
        .output(Output::image("The scaled picture."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let image: Image = ctx.get("image")?;
    let level = if ctx.get("automatic")? { median_of_light(image.pixels()).unwrap_or(1.0) } else { 1.0 };
    let gain = Vec3::splat((ctx.get::<f32>("stops")?.exp2() / level).min(f32::MAX)).extend(1.0);
    Ok(vec![image.map(|pixel| (pixel * gain).clamp(Vec4::splat(-1e30), Vec4::splat(1e30))).into()])
}

/// The level that splits the light in half. Unlike a mean, it ignores how much of the sky is empty.
fn median_of_light(pixels: &[Vec4]) -> Option<f32> {
    // A float's top bits are a logarithmic histogram's bin: 128 to the stop.
    const DROPPED_BITS: u32 = 16;
    let mut light = vec![0f64; 1 << (31 - DROPPED_BITS)];
    for level in
        pixels.iter().map(|pixel| pixel.truncate().max_element()).filter(|level| level.is_normal() && *level > 0.0)
    {
        light[(level.to_bits() >> DROPPED_BITS) as usize] += f64::from(level);
    }
    let mut remaining = 0.5 * light.iter().sum::<f64>();
    let bin = light.iter().position(|&in_bin| {
        remaining -= in_bin;
        remaining < 0.0
    })?;
    Some(f32::from_bits((bin as u32) << DROPPED_BITS))
}
