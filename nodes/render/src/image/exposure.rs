use glam::{Vec3, Vec4};
use senrin_core::{Context, Family, Image, Input, NodeType, Output, PortType, Result, Value};

pub fn node() -> NodeType {
    let automatic = "Auto exposure: before `stops`, scales the picture so that half of its light is in pixels brighter \
                     than 1. This cancels fades in an animation, so there leave it off or wire in a `meter`.";
    let meter = Input::new("meter", PortType::Image, "The picture that `automatic` measures, if not `image` itself.");
    NodeType::new("exposure", Family::Image, "Makes a picture brighter or darker.", compute)
        .input(super::input("Linear light."))
        .input(Input::float("stops", 0.0, "Each stop doubles the light.").range(-60.0, 60.0).slider(-6.0, 6.0))
        .input(Input::bool("automatic", false, automatic))
        .input(meter.only_when("automatic", [true]))
        .output(Output::image("The scaled picture."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let image: Image = ctx.get("image")?;
    let meter: Image = ctx.if_wired("meter")?.unwrap_or_else(|| image.clone());
    let level = if ctx.get("automatic")? { median_of_light(meter.pixels()).unwrap_or(1.0) } else { 1.0 };
    let gain = Vec3::splat((ctx.get::<f32>("stops")?.exp2() / level).min(f32::MAX)).extend(1.0);
    Ok(vec![image.map(|pixel| super::bounded(pixel * gain)).into()])
}

/// The level that splits the light in half. Unlike a mean, it ignores how much of the sky is empty.
/// Trails seen end on can put most of the light in one dot, so the hottest few pixels cannot set it.
fn median_of_light(pixels: &[Vec4]) -> Option<f32> {
    // A float's top bits are a logarithmic histogram's bin: 128 to the stop.
    const DROPPED_BITS: u32 = 16;
    const HOTTEST: f64 = 0.02;
    let [mut light, mut counts] = [(); 2].map(|()| vec![0f64; 1 << (31 - DROPPED_BITS)]);
    let levels = pixels.iter().map(|pixel| pixel.truncate().max_element());
    for level in levels.filter(|level| level.is_normal() && *level > 0.0) {
        let bin = (level.to_bits() >> DROPPED_BITS) as usize;
        (light[bin], counts[bin]) = (light[bin] + f64::from(level), counts[bin] + 1.0);
    }
    let bin_at = |share: f64, bins: &[f64]| {
        let mut remaining = share * bins.iter().sum::<f64>();
        bins.iter().position(|&in_bin| {
            remaining -= in_bin;
            remaining < 0.0
        })
    };
    let bin = bin_at(0.5, &light)?.min(bin_at(1.0 - HOTTEST, &counts)?);
    Some(f32::from_bits((bin as u32) << DROPPED_BITS))
}
