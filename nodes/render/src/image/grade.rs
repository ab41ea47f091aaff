use glam::{Vec3, Vec4};
use senrin_core::{Color, Context, Family, Image, Input, NodeType, Output, Result, Value};

/// Of Rec. 709's primaries.
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

pub fn node() -> NodeType {
    let color = |name, default, help| Input::color(name, default, help).range(-1e6, 1e6);
    NodeType::new(
        "grade",
        Family::Image,
        "Corrects a picture's colours: gain, then lift, gamma and saturation.",
        compute,
    )
    .input(super::input("Any picture."))
    .input(color("gain", Color::WHITE, "Multiplies the colours.").slider(0.0, 2.0))
    .input(
        color("lift", Color::new(0.0, 0.0, 0.0), "Raises the blacks to this colour, and leaves white unchanged.")
            .slider(-0.1, 0.1),
    )
    .input(
        Input::float("gamma", 1.0, "Above 1, brightens what lies between black and white.")
            .range(0.1, 10.0)
            .slider(0.5, 2.0),
    )
    .input(
        Input::float("saturation", 1.0, "The strength of the colours. 0 is grey, and 1 changes nothing.")
            .range(0.0, 10.0)
            .slider(0.0, 2.0),
    )
    .output(Output::image("The graded picture."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, Color(gain), Color(lift)): (Image, _, _) = (ctx.get("image")?, ctx.get("gain")?, ctx.get("lift")?);
    let (gamma, saturation): (f32, f32) = (ctx.get("gamma")?, ctx.get("saturation")?);
    let graded = |pixel: Vec4| {
        // Gamma works on the colour itself, so that an edge is graded like the middle.
        let alpha = if pixel.w > 1e-6 { pixel.w } else { 1.0 };
        let lifted = (pixel.truncate() * gain * (1.0 - lift) + lift * pixel.w).max(Vec3::ZERO);
        let color = ((lifted / alpha).powf(1.0 / gamma) * alpha).min(Vec3::splat(1e30));
        Vec3::splat(color.dot(LUMINANCE)).lerp(color, saturation).max(Vec3::ZERO).extend(pixel.w)
    };
    Ok(vec![image.map(graded).into()])
}
