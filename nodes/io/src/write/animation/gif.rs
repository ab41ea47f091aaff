//! Each frame holds only the pixels that have changed, in a palette of their own.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use gif::{DisposalMethod, Frame, Repeat};
use quantette::deps::palette::Srgb;
use quantette::{ImageRef, PaletteSize, Pipeline, QuantizeMethod};
use senrin_core::{Result, bail};

use super::{Encoder, Shape};

/// Browsers slow a faster GIF down to 10 fps.
const MOST_FPS: f64 = 50.0;
/// The palette's last entry lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;
/// A change of one step, and one more for each this many of brightness, is not seen.
const UNNOTICED: u8 = 24;

pub fn check(fps: f64) -> Result<()> {
    if fps > MOST_FPS {
        bail!("a GIF plays at {MOST_FPS} fps at most, not {fps}; lower the rate, or write .apng or .mp4");
    }
    Ok(())
}

struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    size: [u16; 2],
    fps: f64,
    frames_so_far: f64,
    /// What each pixel was when it was last written.
    written: Vec<Option<[u8; 3]>>,
}

pub fn start(file: File, shape: Shape) -> io::Result<Box<dyn Encoder>> {
    let (Ok(width), Ok(height)) = (u16::try_from(shape.width), u16::try_from(shape.height)) else {
        return Err(io::Error::other("a GIF is at most 65535 pixels wide and high"));
    };
    let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let written = vec![None; usize::from(width) * usize::from(height)];
    Ok(Box::new(Gif { encoder, size: [width, height], fps: shape.fps, frames_so_far: 0.0, written }))
}

impl Encoder for Gif {
    fn push(&mut self, pixels: &[[u8; 3]]) -> io::Result<()> {
        let is_near = |old: [u8; 3], new: [u8; 3]| (0..3).all(|i| old[i].abs_diff(new[i]) <= 1 + old[i] / UNNOTICED);
        let has_changed = |&i: &usize| !self.written[i].is_some_and(|old| is_near(old, pixels[i]));
        let changed: Vec<usize> = (0..pixels.len()).filter(has_changed).collect();
        let colors: Vec<Srgb<u8>> = changed.iter().map(|&i| pixels[i].into()).collect();
        let (mut indices, mut palette) = (vec![UNCHANGED; pixels.len()], vec![[0u8; 3]; 256]);
        if !changed.is_empty() {
            let row = ImageRef::new(colors.len() as u32, 1, &colors).expect("65535 squared fits in 32 bits");
            let pipeline = Pipeline::new()
                .palette_size(PaletteSize::from_u8_clamped(UNCHANGED))
                .ditherer(None)
                .quantize_method(QuantizeMethod::kmeans());
            let indexed = pipeline.input_image(row).output_srgb8_indexed_image();
            palette.iter_mut().zip(indexed.palette()).for_each(|(entry, &color)| *entry = color.into());
            for (&i, &index) in changed.iter().zip(indexed.indices()) {
                (indices[i], self.written[i]) = (index, Some(pixels[i]));
            }
        }
        // Delays are whole hundredths of a second. Rounding the clock, not each delay, keeps the length true.
        let clock = |frames: f64| (100.0 * frames / self.fps).round();
        let delay = (clock(self.frames_so_far + 1.0) - clock(self.frames_so_far)) as u16;
        self.frames_so_far += 1.0;
        let [width, height] = self.size;
        let frame = Frame::from_palette_pixels(width, height, indices, palette.into_flattened(), Some(UNCHANGED));
        self.encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame }).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}
