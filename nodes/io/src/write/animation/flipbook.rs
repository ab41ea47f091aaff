//! Frames in rows on one sheet with alpha, for a game engine, and a description of that layout.

use std::io::{self, Write};

use senrin_core::{Image, Result, bail, memory};

use super::Shape;
use crate::write::png;

/// The largest texture that graphics cards commonly take.
const MOST_PIXELS_A_SIDE: usize = 16_384;

pub struct Sheet {
    shape: Shape,
    /// Columns and rows.
    grid: [usize; 2],
    pixels: Vec<[u8; 4]>,
}

impl Sheet {
    pub(super) fn new(shape: Shape) -> Result<Self> {
        let columns = f64::from(shape.frames).sqrt().ceil() as usize;
        let sheet = Self { shape, grid: [columns, (shape.frames as usize).div_ceil(columns)], pixels: Vec::new() };
        let [width, height] = sheet.size();
        if width.max(height) > MOST_PIXELS_A_SIDE {
            bail!(
                "the sheet would be {width} by {height} pixels, and the most is {MOST_PIXELS_A_SIDE}; take fewer or smaller frames"
            );
        }
        Ok(Self { pixels: memory::zeroed(memory::ensure((width * height) as u64, 4, "pixels")?), ..sheet })
    }

    fn size(&self) -> [usize; 2] {
        [self.grid[0] * self.shape.width as usize, self.grid[1] * self.shape.height as usize]
    }

    pub fn place(&mut self, index: usize, image: &Image) {
        let (left, top, stride) =
            (index % self.grid[0] * image.width(), index / self.grid[0] * image.height(), self.size()[0]);
        for (row, pixels) in self.pixels.chunks_mut(stride).skip(top).zip(image.pixels().chunks(image.width())) {
            row[left..].iter_mut().zip(pixels).for_each(|(out, pixel)| *out = png::encode(*pixel, 0.0));
        }
    }

    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = ::png::Encoder::new(out, self.size()[0] as u32, self.size()[1] as u32);
        encoder.set_color(::png::ColorType::Rgba);
        encoder.set_source_srgb(::png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    pub fn description(&self, image: &str) -> serde_json::Value {
        let (Shape { width, height, frames, fps }, [columns, rows]) = (self.shape, self.grid);
        serde_json::json!({"image": image, "columns": columns, "rows": rows, "frames": frames, "fps": fps,
            "frame_width": width, "frame_height": height, "order": "rows from the top left", "alpha": "straight"})
    }
}
