use glam::Vec4;
use senrin_core::{Color, Context, Family, Image, Input, NodeRole, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let color = |name, default, help| Input::color(name, default, help).range(0.0, 1e6).slider(0.0, 0.1);
    NodeType::new("sky", Family::Image, "Puts a night sky behind a picture, and makes it opaque.", compute)
        .role(NodeRole::Scenery)
        .input(super::input("Linear light on a clear background."))
        .input(color("top", Color::new(0.0004, 0.0007, 0.0025), "The colour at the top of the picture."))
        .input(color("bottom", Color::new(0.003, 0.005, 0.014), "The colour at the bottom, toward the horizon."))
        .output(Output::image("The picture over the sky."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let image: Image = ctx.get("image")?;
    let (Color(top), Color(bottom)) = (ctx.get("top")?, ctx.get("bottom")?);
    let over_sky = |y: usize, row: &mut [Vec4]| {
        let sky = top.lerp(bottom, ((y as f32 + 0.5) / image.height() as f32).powi(2)).extend(0.0);
        row.iter_mut().zip(image.row(y)).for_each(|(sum, pixel)| *sum = (pixel + sky * (1.0 - pixel.w)).with_w(1.0));
    };
    Ok(vec![Image::from_rows(image.width(), image.height(), over_sky).into()])
}
