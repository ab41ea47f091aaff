use std::fs;

use glam::{Vec3, Vec4};
use image::DynamicImage;
use senrin_core::Image;

use crate::support::*;

/// The linear value of an sRGB level from 0 to 255.
fn linear(level: f64) -> f32 {
    let encoded = level / 255.0;
    (if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }) as f32
}

fn through_png(image: Image) -> DynamicImage {
    image::open(Folder::new().save("a.png", image)).unwrap()
}

fn greys(width: usize, height: usize, level: impl Fn(usize) -> f64 + Sync) -> image::RgbImage {
    let picture = through_png(Image::from_fn(width, height, |_, y| Vec3::splat(linear(level(y))).extend(1.0)));
    picture.as_rgb8().expect("an opaque image needs no alpha").clone()
}

#[test]
fn every_8_bit_level_stays_exact_at_every_place_in_the_dither() {
    let picture = greys(8, 8 * 256, |y| (y / 8) as f64);
    assert!(picture.enumerate_pixels().all(|(_, y, pixel)| pixel.0 == [(y / 8) as u8; 3]));
}

#[test]
fn levels_in_between_are_right_on_average() {
    for level in [0.1, 3.25, 10.5, 200.9] {
        let picture = greys(8, 8, |_| level);
        let mean = picture.iter().map(|&byte| f64::from(byte)).sum::<f64>() / picture.len() as f64;
        assert!((mean - level).abs() < 0.01, "{mean} for {level}");
        assert!(picture.iter().all(|&byte| (f64::from(byte) - level).abs() < 1.0));
    }
}

#[test]
fn png_alpha_is_straight_and_loses_no_light() {
    let pixels = [
        (Vec4::new(0.2, 0.2 * LINEAR_128, 0.0, 0.2), [255, 128, 0, 51]),
        (Vec4::ZERO, [0, 0, 0, 0]),
        (Vec4::new(0.0, 0.4, 0.0, 0.0), [0, 255, 0, 102]),
        (Vec4::new(f32::NAN, f32::INFINITY, -1.0, 1.0), [0, 255, 0, 255]),
    ];
    let picture = through_png(Image::from_fn(2, 2, |x, y| pixels[2 * y + x].0));
    assert_eq!(picture.as_bytes(), pixels.map(|(_, bytes)| bytes).as_flattened());
}

#[test]
fn exr_keeps_every_bit_whatever_the_thread_count() {
    let image = Image::from_fn(37, 100, |x, y| Vec4::new(x as f32 * 1e5, -(y as f32) / 3.0, 1e-20, 0.5));
    let folder = Folder::new();
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        fs::read(pool.install(|| folder.save("a.exr", image.clone()))).unwrap()
    });
    assert_eq!(one, four);
    let back = exr::prelude::read_first_rgba_layer_from_file(
        folder.path("a.exr"),
        |size, _| vec![Vec4::NAN; size.area()],
        |pixels, at, rgba: (f32, f32, f32, f32)| pixels[at.y() * 37 + at.x()] = rgba.into(),
    );
    assert_eq!(back.unwrap().layer_data.channel_data.pixels, image.pixels());
}

#[test]
fn grey_and_layered_exr_and_any_radiance_file_are_read() {
    use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, WritableImage};
    let (folder, node) =
        (Folder::new(), senrin_io::nodes().into_iter().find(|node| node.name == "read_image").unwrap());
    let pixel =
        |name| node.call::<senrin_core::Image>(&[("file", folder.path(name).as_path().into())]).unwrap().pixels()[0];
    let layered = [
        ("V.Albedo.R", 9.0),
        ("V.Combined.A", 0.5),
        ("V.Combined.B", 3.0),
        ("V.Combined.G", 2.0),
        ("V.Combined.R", 1.0),
    ];
    for (channels, wanted) in [(&[("Y", 2.5)][..], [2.5, 2.5, 2.5, 1.0]), (&layered, [1.0, 2.0, 3.0, 0.5])] {
        let channels = channels.iter().map(|&(name, value)| AnyChannel::new(name, FlatSamples::F32(vec![value; 2])));
        exr::image::Image::from_channels((2, 1), AnyChannels::sort(channels.collect()))
            .write()
            .to_file(folder.path("a.exr"))
            .unwrap();
        assert_eq!(pixel("a.exr").to_array(), wanted);
    }
    // Each part is its byte over 256, times 2 to the power of the last byte less 128.
    folder.put("a.hdr", b"#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x82");
    assert_eq!(pixel("a.hdr").to_array(), [2.0, 1.0, 0.5, 1.0]);
}
