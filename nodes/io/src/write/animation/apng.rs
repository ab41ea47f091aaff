use std::fs::File;
use std::io::{self, BufWriter};

use png::{ColorType, SrgbRenderingIntent, Writer};

use super::{Encoder, Shape};

pub fn start(file: File, shape: Shape) -> io::Result<Box<dyn Encoder>> {
    let mut encoder = png::Encoder::new(BufWriter::new(file), shape.width, shape.height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    encoder.set_animated(shape.frames, 0)?;
    // A frame's seconds are a fraction of two 16-bit numbers.
    let numerator = (f64::from(u16::MAX) / shape.fps).clamp(1.0, 1000.0).floor();
    encoder.set_frame_delay(numerator as u16, (numerator * shape.fps).round() as u16)?;
    Ok(Box::new(encoder.write_header()?))
}

impl Encoder for Writer<BufWriter<File>> {
    fn push(&mut self, pixels: &[[u8; 3]]) -> io::Result<()> {
        Ok(self.write_image_data(pixels.as_flattened())?)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(Writer::finish(*self)?)
    }
}
