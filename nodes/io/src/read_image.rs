use std::path::Path;
use std::sync::Arc;

use glam::{Vec4, Vec4Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder};
use senrin_core::{Color, Context, Family, Image, Input, NodeType, Output, Result, Value};

use senrin_storage::file;

use crate::read::{exr, picture};

pub fn node() -> NodeType {
    NodeType::new(
        "read_image",
        Family::File,
        "Reads a picture. EXR, HDR and TIFF of floats are taken to be linear, and all others to be sRGB.",
        compute,
    )
    .input(Input::file(
        "file",
        &["png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "tiff", "exr", "hdr"],
        "The picture file.",
    ))
    .output(Output::image("The picture in linear light. It has no pixels while `file` is empty."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![Image::default().into()]);
    }
    Ok(vec![read(&path).map_err(|error| error.within(path.display()))?.into()])
}

fn read(path: &Path) -> Result<Image> {
    let bytes = file::read(path)?;
    if bytes.starts_with(exr::MARK) && !exr::is_plain(&bytes)? {
        return exr::read(&bytes);
    }
    let mut decoder = picture::open(&bytes, 32)?;
    // A phone stores its pictures as the sensor lay, and says which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(picture::explain)?;
    decoded.apply_orientation(orientation);
    let is_linear = matches!(decoded, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
    let encoded = decoded.into_rgba32f();
    Ok(Image::from_fn(encoded.width() as usize, encoded.height() as usize, |x, y| {
        let pixel = Vec4::from(encoded.get_pixel(x as u32, y as u32).0);
        match is_linear {
            true => picture::finite(pixel),
            false => (Color::from_srgb(pixel.xyz()).0 * pixel.w).extend(pixel.w),
        }
    }))
}
