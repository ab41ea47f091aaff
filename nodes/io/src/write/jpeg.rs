use std::io::{self, Write};

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use senrin_core::Image;

const QUALITY: u8 = 92;

pub fn write(image: &Image, out: impl Write) -> io::Result<()> {
    let (pixels, width, height) = (super::png::opaque(image), image.width() as u32, image.height() as u32);
    let mut encoder = JpegEncoder::new_with_quality(out, QUALITY);
    encoder.encode(pixels.as_flattened(), width, height, ExtendedColorType::Rgb8).map_err(io::Error::other)
}
