//! Picture files.

use std::io::Cursor;

use glam::Vec4;
use image::codecs::hdr::HdrDecoder;
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};
use senrin_core::{Error, Result, bail, memory};

pub fn explain(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(_) => {
            Error::new("only PNG, JPEG, WebP, TGA, BMP, TIFF, EXR and HDR pictures in red, green and blue are read")
        }
        // The EXR decoder has no other way to say so.
        error if error.to_string().contains("not supported") => Error::new(format!(
            "this kind of picture is not read; save it with another compression, such as ZIP ({error})"
        )),
        error => Error::new(format!("the picture is damaged: {error}")),
    }
}

pub fn pixel_count(decoder: &impl ImageDecoder) -> u64 {
    u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1)
}

pub fn is_float(decoder: &impl ImageDecoder) -> bool {
    matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F)
}

/// Reads the header, and fails unless there is room to decode the picture and keep `bytes_each` for each pixel.
pub fn open(bytes: &[u8], bytes_each: usize) -> Result<impl ImageDecoder> {
    let decoder = match image::guess_format(bytes) {
        // Radiance files may name any program after this mark, and the crate knows only one.
        _ if bytes.starts_with(b"#?") => boxed(HdrDecoder::new_nonstrict(bytes)),
        Ok(format) => boxed(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()),
        // TGA alone has no mark to know it by.
        Err(unknown) => {
            boxed(ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga).into_decoder().or(Err(unknown)))
        }
    };
    let decoder = decoder.map_err(explain)?;
    if pixel_count(&decoder) == 0 {
        bail!("the picture has no pixels");
    }
    memory::ensure(pixel_count(&decoder), bytes_each + usize::from(decoder.color_type().bytes_per_pixel()), "pixels")?;
    Ok(decoder)
}

fn boxed<'a>(decoder: ImageResult<impl ImageDecoder + 'a>) -> ImageResult<Box<dyn ImageDecoder + 'a>> {
    Ok(Box::new(decoder?))
}

/// A sun that overflowed 16 bits is infinite in the file.
pub fn finite(pixel: Vec4) -> Vec4 {
    pixel.map(|part| match part {
        _ if part.is_nan() => 0.0,
        _ if part.is_infinite() => 65504f32.copysign(part),
        _ => part,
    })
}
