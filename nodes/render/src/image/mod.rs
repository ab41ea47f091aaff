//! Nodes that take a picture and give a picture.

pub mod add_layer;
pub mod blur;
pub mod combine;
pub mod denoise;
pub mod exposure;
pub mod frame;
pub mod glow;
pub mod grade;
pub mod matte;
pub mod sky;
pub mod tone_map;
pub mod water;

use glam::Vec4;
use senrin_core::{Context, Image, Input, PortType, Result, bail};

fn input(help: &str) -> Input {
    Input::new("image", PortType::Image, help)
}

/// A second picture, which must be the size of `first`. `None` if either has no pixels.
fn alongside(ctx: &Context<'_>, port: &str, first: &Image) -> Result<Option<Image>> {
    of_same_size(ctx.get(port)?, port, first)
}

fn of_same_size(second: Image, port: &str, first: &Image) -> Result<Option<Image>> {
    let second = Some(second).filter(|second| !second.pixels().is_empty() && !first.pixels().is_empty());
    if let Some([width, height]) = second.as_ref().map(Image::size).filter(|size| *size != first.size()) {
        bail!("`{port}` is {width} by {height} pixels, and `image` is {} by {}", first.width(), first.height());
    }
    Ok(second)
}

/// Keeps a sum or a product of extreme pixels finite.
fn bounded(pixel: Vec4) -> Vec4 {
    pixel.clamp(Vec4::splat(-1e30), Vec4::splat(1e30))
}
