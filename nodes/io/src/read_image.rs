use std::path::Path;
use std::sync::Arc;

use glam::{Vec4, Vec4Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder};
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Result, Value};
use senrin_storage::file;

use crate::read::color_space::{ACES_AP0, ACES_AP1, ColorSpace};
use crate::read::{exr, picture};

type Given = Option<fn() -> Result<ColorSpace>>;

const SPACES: &[(&str, Given)] = &[
    ("auto", None),
    ("data", Some(|| Ok(ColorSpace::LINEAR))),
    ("srgb", Some(|| Ok(ColorSpace::SRGB))),
    ("acescg", Some(|| ColorSpace::LINEAR.with_primaries(ACES_AP1))),
    ("aces2065_1", Some(|| ColorSpace::LINEAR.with_primaries(ACES_AP0))),
];

pub fn node() -> NodeType {
    let help = "Reads a picture, and converts its colours to linear light by its tags.";
    let extensions = &["png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "tiff", "exr", "hdr"];
    let space = "`auto` follows the file's tags. With none, floats are linear and all else is sRGB. `data` leaves the numbers \
                 as they are, as a roughness, height or normal map needs.";
    NodeType::new("read_image", Family::File, help, compute)
        .input(Input::file("file", extensions, "The picture file."))
        .input(Input::choice("color_space", SPACES, space))
        .output(Output::image("The picture in linear light. It has no pixels while `file` is empty."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![Image::default().into()]);
    }
    let warn = |error| ctx.warn(format!("{}: its colour tags are ignored: {error}", path.display()));
    Ok(vec![
        read(&path, ctx.choice("color_space", SPACES)?, warn).map_err(|error| error.within(path.display()))?.into(),
    ])
}

fn read(path: &Path, given: Given, warn: impl Fn(senrin_core::Error)) -> Result<Image> {
    let bytes = file::read(path)?;
    let space_of = |profile, is_float| match given {
        Some(given) => given(),
        None => {
            let usual = if is_float { ColorSpace::LINEAR } else { ColorSpace::SRGB };
            Ok(ColorSpace::of(&bytes, profile, is_float).map_err(&warn).unwrap_or(usual))
        }
    };
    if bytes.starts_with(exr::MARK) && !exr::is_plain(&bytes)? {
        let (image, space) = (exr::read(&bytes)?, space_of(None, true)?);
        return Ok(image.map(|pixel| picture::finite(space.linear(pixel.xyz()).extend(pixel.w))));
    }
    let mut decoder = picture::open(&bytes, 32)?;
    // A phone stores its pictures as the sensor lay, and says which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let is_float = picture::is_float(&decoder);
    let space = space_of(decoder.icc_profile().ok().flatten(), is_float)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(picture::explain)?;
    decoded.apply_orientation(orientation);
    let encoded = decoded.into_rgba32f();
    Ok(Image::from_fn(encoded.width() as usize, encoded.height() as usize, |x, y| {
        let pixel = picture::finite(Vec4::from(encoded.get_pixel(x as u32, y as u32).0));
        // Files of floats are premultiplied already.
        picture::finite((space.linear(pixel.xyz()) * if is_float { 1.0 } else { pixel.w }).extend(pixel.w))
    }))
}
