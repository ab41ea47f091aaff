//! The nodes that make one picture of two, pixel by pixel.

use glam::Vec4;
use senrin_core::{Context, Family, Image, Input, NodeType, Output, PortType, Result, Value};

use super::bounded;

fn node(
    name: &'static str,
    help: &'static str,
    other: Input,
    amount: Input,
    compute: fn(&Context<'_>) -> Result<Vec<Value>>,
) -> NodeType {
    NodeType::new(name, Family::Image, help, compute)
        .input(super::input("The first picture."))
        .input(other)
        .input(amount)
        .output(Output::image("The combined picture. If only one input is wired, it passes through unchanged."))
}

fn second(name: &str, help: &str) -> Input {
    Input::new(name, PortType::Image, help)
}

fn share(default: f32, help: &str) -> Input {
    Input::float("amount", default, help).range(0.0, 1.0)
}

fn combined(ctx: &Context<'_>, port: &str, combine: fn(Vec4, Vec4, f32) -> Vec4) -> Result<Vec<Value>> {
    let (image, amount): (Image, f32) = (ctx.get("image")?, ctx.get("amount")?);
    let Some(other) = super::alongside(ctx, port, &image)? else {
        return Ok(vec![if image.pixels().is_empty() { ctx.get(port)? } else { image.into() }]);
    };
    let pixel = |x, y| bounded(combine(image.pixel(x, y), other.pixel(x, y), amount));
    Ok(vec![Image::from_fn(image.width(), image.height(), pixel).into()])
}

pub fn add() -> NodeType {
    let amount =
        Input::float("amount", 1.0, "Multiplies `other`. Below 0 it is taken away.").range(-1e6, 1e6).slider(0.0, 3.0);
    node(
        "image_add",
        "Adds the light of two pictures, and keeps the larger alpha.",
        second("other", "The light to add."),
        amount,
        |ctx| match ctx.get("covers")? {
            true => combined(ctx, "other", |a, b, amount| (a + b * amount).with_w(a.w.max(b.w))),
            false => combined(ctx, "other", |a, b, amount| (a + b * amount).with_w(a.w)),
        },
    )
    .input(Input::bool(
        "covers",
        true,
        "Includes the alpha of `other` in the result. When off, only its light is added.",
    ))
}

pub fn multiply() -> NodeType {
    let (other, amount) = (
        second("other", "What to multiply by."),
        share(1.0, "The strength of the multiplication. At 0, `image` is unchanged."),
    );
    node(
        "image_multiply",
        "Multiplies the colours of two pictures, and keeps the first one's alpha.",
        other,
        amount,
        |ctx| combined(ctx, "other", |a, b, amount| (a * Vec4::ONE.lerp(b, amount)).with_w(a.w)),
    )
}

pub fn mix() -> NodeType {
    node(
        "image_mix",
        "Fades from one picture to another.",
        second("other", "The picture to fade to. It shows alone when `amount` is 1."),
        share(0.5, "The mix: 0 gives `image`, and 1 gives `other`."),
        |ctx| combined(ctx, "other", Vec4::lerp),
    )
}

pub fn over() -> NodeType {
    let (background, amount) =
        (second("background", "What shows where `image` is clear."), share(1.0, "The opacity of `image`."));
    node("over", "Lays a picture over another, by its alpha.", background, amount, |ctx| {
        combined(ctx, "background", |a, b, amount| a * amount + b * (1.0 - a.w * amount).clamp(0.0, 1.0))
    })
}
