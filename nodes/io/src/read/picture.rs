//! Picture files.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageReader};
use senrin_core::{Error, Result, bail, memory};

pub fn explain(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(_) => {
            Error::new("only PNG, JPEG, EXR and HDR pictures in red, green and blue are read")
        }
        error => Error::new(format!("the picture is damaged: {error}")),
    }
}

pub fn pixel_count(decoder: &impl ImageDecoder) -> u64 {
    u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1)
}

/// Reads the header, and fails unless there is room to decode the picture and keep `bytes_each` for each pixel.
pub fn open(bytes: &[u8], bytes_each: usize) -> Result<impl ImageDecoder> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::from);
    let decoder = reader.and_then(ImageReader::into_decoder).map_err(explain)?;
    if pixel_count(&decoder) == 0 {
        bail!("the picture has no pixels");
    }
    memory::ensure(pixel_count(&decoder), bytes_each + usize::from(decoder.color_type().bytes_per_pixel()), "pixels")?;
    Ok(decoder)
}
