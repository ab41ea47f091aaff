use glam::{Vec3, Vec4};
use senrin_core::{Color, Context, Family, Field, Image, Input, Kind, NodeType, PortType, Result, Value, bail, names};

use super::output;

#[derive(Clone, Copy, PartialEq)]
enum Outside {
    Repeat,
    Extend,
    Clear,
}

const OUTSIDE: &[(&str, Outside)] =
    &[("repeat", Outside::Repeat), ("extend", Outside::Extend), ("clear", Outside::Clear)];

pub fn node() -> NodeType {
    let uv = "Where to read it: x and y run from 0 at the bottom left to 1 at the top right.";
    NodeType::new("sample_image", Family::Lookup, "Reads a picture as a field, blending between its pixels.", compute)
        .input(Input::new("image", PortType::Image, "The picture, such as one from `read_image`."))
        .input(Input::reading("uv", Field::attribute(names::UV, Kind::Vector), uv))
        .input(Input::choice(
            "outside",
            OUTSIDE,
            "What is read outside the picture: it repeats, its edge pixels extend, or it is transparent.",
        ))
        .output(output("color", PortType::Color, "The linear colour, not premultiplied by alpha."))
        .output(output("brightness", PortType::Float, "Its luminance times its alpha."))
        .output(output("alpha", PortType::Float, "0 where it is clear, and 1 where it is solid."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, uv, outside): (Image, Field, _) = (ctx.get("image")?, ctx.get("uv")?, ctx.choice("outside", OUTSIDE)?);
    if image.pixels().is_empty() {
        bail!("the picture is empty; wire one to `image`");
    }
    let own = image.clone();
    let light = Field::map(&uv, move |uv| pixel_at(&own, uv, outside).truncate())?;
    let alpha = Field::map(&uv, move |uv| pixel_at(&image, uv, outside).w)?;
    let color =
        Field::map2(&light, &alpha, |light: Vec3, alpha: f32| Color(if alpha > 0.0 { light / alpha } else { light }))?;
    // The weights of Rec. 709.
    let brightness = Field::map(&light, |light: Vec3| light.dot(Vec3::new(0.2126, 0.7152, 0.0722)))?;
    Ok(vec![color.into(), brightness.into(), alpha.into()])
}

fn pixel_at(image: &Image, uv: Vec3, outside: Outside) -> Vec4 {
    if outside == Outside::Clear && !((0.0..=1.0).contains(&uv.x) && (0.0..=1.0).contains(&uv.y)) {
        return Vec4::ZERO;
    }
    let between = |share: f32, side: usize| {
        let (place, side) = (f64::from(share) * side as f64 - 0.5, side as i64);
        let inside = |pixel: i64| if outside == Outside::Repeat { pixel.rem_euclid(side) } else { pixel.clamp(0, side - 1) } as usize;
        (inside(place.floor() as i64), inside((place.floor() as i64).saturating_add(1)), (place - place.floor()) as f32)
    };
    let ((left, right, across), (top, bottom, down)) =
        (between(uv.x, image.width()), between(1.0 - uv.y, image.height()));
    let row = |y| image.pixel(left, y).lerp(image.pixel(right, y), across);
    row(top).lerp(row(bottom), down)
}
