use std::io::{self, Write};

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use senrin_core::Image;

const QUALITY: u8 = 92;
/// Where an ICC profile's header says when it was made.
const DATE: std::ops::Range<usize> = 24..36;

/// With a fixed date, so that the same picture is always the same bytes.
fn srgb_profile() -> io::Result<Vec<u8>> {
    let mut profile = moxcms::ColorProfile::new_srgb().encode().map_err(io::Error::other)?;
    profile[DATE].copy_from_slice([2000u16, 1, 1, 0, 0, 0].map(u16::to_be_bytes).as_flattened());
    Ok(profile)
}

pub fn write(image: &Image, out: impl Write) -> io::Result<()> {
    let (pixels, width, height) = (super::png::opaque(image), image.width() as u32, image.height() as u32);
    let mut encoder = JpegEncoder::new_with_quality(out, QUALITY);
    encoder.set_icc_profile(srgb_profile()?).map_err(io::Error::other)?;
    encoder.encode(pixels.as_flattened(), width, height, ExtendedColorType::Rgb8).map_err(io::Error::other)
}
