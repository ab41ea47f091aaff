use glam::Vec3;
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Result, Value};

const MIDDLE_GREY: f32 = 0.18;

pub fn node() -> NodeType {
    let help =
        "Fits any amount of light onto a screen, as film does. Bright cores go white, and dim light keeps its hue.";
    let contrast = "Above 1, darkens what is below middle grey and brightens what is above.";
    NodeType::new("tone_map", Family::Image, help, compute)
        .input(super::input("Linear light."))
        .input(Input::float("contrast", 1.1, contrast).range(0.25, 4.0).slider(0.7, 1.6))
        .input(Input::float("whiten", 0.15, "How soon a bright colour burns out to white.").range(0.0, 1.0))
        .output(Output::image("Linear colour from 0 to 1."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, contrast, whiten): (Image, f32, f32) = (ctx.get("image")?, ctx.get("contrast")?, ctx.get("whiten")?);
    Ok(vec![image.map(|pixel| developed(pixel.truncate(), contrast, whiten).extend(pixel.w)).into()])
}

fn developed(light: Vec3, contrast: f32, whiten: f32) -> Vec3 {
    let light = light.max(Vec3::ZERO).min(Vec3::splat(1e6));
    let peak = light.max_element().max(1e-20);
    let graded_peak = MIDDLE_GREY * (peak / MIDDLE_GREY).powf(contrast);
    // Light past what one layer of film can record spills into the others.
    let spill = whiten * graded_peak * (graded_peak / (graded_peak + 2.0)).powi(2);
    let exposed = light * (graded_peak / peak);
    (exposed + spill * (1.0 - light / peak)).map(|layer| 1.0 - (-layer).exp())
}
