use std::io::{self, Write};
use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use png::{ColorType, Encoder, SrgbRenderingIntent};
use rayon::prelude::*;
use senrin_core::{Color, Image, Lookup, memory};

/// Rows are converted in parallel, this many at a time.
const BAND_ROWS: usize = 64;

pub fn write(image: &Image, out: impl Write) -> io::Result<()> {
    let is_opaque = image.pixels().par_iter().all(|&pixel| pixel.w >= 1.0 || encode(pixel, 0.0)[3] == u8::MAX);
    let color_type = if is_opaque { ColorType::Rgb } else { ColorType::Rgba };
    let mut encoder = Encoder::new(out, image.width() as u32, image.height() as u32);
    encoder.set_color(color_type);
    // The usual setting takes longer than rendering a frame of a show does.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let (channels, mut ready, mut next) = (color_type.samples(), Vec::new(), Vec::new());
    for (band, pixels) in image.pixels().chunks(BAND_ROWS * image.width()).enumerate() {
        next.resize(pixels.len() * channels, 0);
        let rows = next.par_chunks_mut(channels * image.width()).zip(pixels.par_chunks(image.width())).enumerate();
        // One band is converted while the one before it is compressed.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| rows.for_each(|(y, (bytes, pixels))| encode_row(pixels, band * BAND_ROWS + y, bytes)));
            stream.write_all(&ready)
        })?;
        std::mem::swap(&mut ready, &mut next);
    }
    stream.write_all(&ready)?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Into three bytes for each pixel, or four.
fn encode_row(pixels: &[Vec4], y: usize, bytes: &mut [u8]) {
    let offsets: [f32; 8] = std::array::from_fn(|x| dither(x, y));
    let encoded = pixels.iter().enumerate().map(|(x, pixel)| encode(*pixel, offsets[x % 8]));
    if bytes.len() == 4 * pixels.len() {
        bytes.as_chunks_mut().0.iter_mut().zip(encoded).for_each(|(out, own)| *out = own);
    } else {
        bytes
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(encoded)
            .for_each(|(out, [red, green, blue, _])| *out = [red, green, blue]);
    }
}

/// Rounded, with no dither.
#[inline]
pub fn srgb_bytes(color: Vec3) -> [u8; 3] {
    let [red, green, blue, _] = encode(color.extend(1.0), 0.0);
    [red, green, blue]
}

/// The picture over black, as sRGB bytes, for the formats that have no alpha.
pub fn opaque(image: &Image) -> Vec<[u8; 3]> {
    memory::filled(image.pixels().len(), |i| {
        let [red, green, blue, _] = encode(image.pixels()[i].with_w(1.0), dither(i % image.width(), i / image.width()));
        [red, green, blue]
    })
}

/// sRGB with straight alpha. `offset` is added to the colour before rounding, in steps.
#[inline]
pub fn encode(pixel: Vec4, offset: f32) -> [u8; 4] {
    let pixel = Vec4::select(pixel.is_nan_mask(), Vec4::ZERO, pixel).clamp(Vec4::ZERO, Vec4::ONE);
    // Straight alpha cannot hold more light than it covers, so a glow over nothing is given enough cover to show.
    let alpha = pixel.max_element();
    let straight = if alpha > 0.0 { pixel / alpha } else { Vec4::ZERO };
    let encoding = &*ENCODING;
    let encoded = Vec4::new(encoding.at(straight.x), encoding.at(straight.y), encoding.at(straight.z), alpha);
    (encoded * 255.0 + Vec3::splat(offset).extend(0.0) + 0.5).to_array().map(whole_part)
}

/// Of a number from 0 to under 256. Adding 2^15 leaves it in the second byte, where a cast would check for overflow.
#[inline]
fn whole_part(number: f32) -> u8 {
    ((number + 32768.0).to_bits() >> 8) as u8
}

static ENCODING: LazyLock<Lookup> = LazyLock::new(|| Lookup::of(|light| Color(Vec3::splat(light)).to_srgb().x));

/// An 8 by 8 Bayer pattern. It stays under half a step, so a value that 8 bits can hold is not moved.
fn dither(x: usize, y: usize) -> f32 {
    let rank = (0..3).fold(0, |rank, bit| (rank << 2) | ((((x ^ y) >> bit) & 1) << 1) | ((y >> bit) & 1));
    (rank as f32 + 0.5) / 64.0 - 0.5
}
