use std::path::Path;
use std::sync::Arc;

use glam::{Vec4, Vec4Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder};
use senrin_core::{Context, Family, Image, Input, NodeType, Output, PortRole, Result, Value};
use senrin_storage::file;

use crate::numbered::{file_of, is_sequence};
use crate::read::color_space::{ACES_AP0, ACES_AP1, ColorSpace};
use crate::read::{exr, movie, picture};

type Given = Option<fn() -> Result<ColorSpace>>;

const SPACES: &[(&str, Given)] = &[
    ("auto", None),
    ("data", Some(|| Ok(ColorSpace::LINEAR))),
    ("srgb", Some(|| Ok(ColorSpace::SRGB))),
    ("acescg", Some(|| ColorSpace::LINEAR.with_primaries(ACES_AP1))),
    ("aces2065_1", Some(|| ColorSpace::LINEAR.with_primaries(ACES_AP0))),
];

const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "tiff", "exr", "hdr", "mp4", "mov", "m4v", "mkv", "webm", "avi",
    "mxf",
];

pub fn node() -> NodeType {
    let help =
        "Reads a picture, an image sequence or a movie, and converts it from the file's colour space to linear light.";
    let file = "A picture, a sequence with #### for the frame number, or a movie, which needs ffmpeg.";
    let offset = "Added to the current frame to choose the frame of a sequence or a movie. Use 1000 for a \
                  plate that starts at 1001.";
    let space = "The file's colour space: `auto` follows its tags, or else reads float files as linear and others as \
                 sRGB. `data` leaves the numbers unchanged, for a roughness, height or normal map.";
    NodeType::new("read_image", Family::File, help, compute)
        .input(Input::file("file", EXTENSIONS, file).bulky())
        .input(Input::choice("color_space", SPACES, space))
        .input(Input::int("frame_offset", 0, offset).range(-1e7, 1e7).slider(-100.0, 1000.0))
        .output(
            Output::image("The picture in linear light. It has no pixels while `file` is empty.").role(PortRole::Plate),
        )
        .uses_time_if(|path| is_movie(path.as_ref()) || is_sequence(path.as_ref()))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![Image::default().into()]);
    }
    let given = ctx.choice("color_space", SPACES)?;
    let frame = || ctx.get::<i32>("frame_offset").map(|offset| ctx.time().frame.round() + f64::from(offset));
    if is_movie(&path) {
        return Ok(vec![of_movie(ctx, &path, frame()?, given).map_err(|error| error.within(path.display()))?.into()]);
    }
    let file = if is_sequence(&path) { file_of(ctx, &path, frame()?)? } else { path.to_path_buf() };
    let warn = |error| ctx.warn(format!("{}: its colour tags are ignored: {error}", file.display()));
    Ok(vec![read(&file, given, warn).map_err(|error| error.within(file.display()))?.into()])
}

fn is_movie(path: &Path) -> bool {
    path.extension().is_some_and(|own| movie::EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn of_movie(ctx: &Context<'_>, path: &Path, frame: f64, given: Given) -> Result<Image> {
    let fps = ctx.time().fps;
    let (found, is_over) = match movie::frame(path, (frame - 1.0).max(0.0) as u64, fps)? {
        Some(found) => (found, false),
        None => (movie::frame(path, 0, fps)?.ok_or_else(|| senrin_core::Error::new("it has no pictures"))?, true),
    };
    let [width, height] = found.size;
    if is_over {
        ctx.warn(format!("{}: the movie ends before the shot does, and is black from there", path.display()));
        return Ok(Image::from_fn(width, height, |_, _| Vec4::W));
    }
    let space = given.map_or(Ok(ColorSpace::SRGB), |given| given())?;
    let (channels, _) = found.bytes.as_chunks::<2>();
    Ok(Image::from_fn(width, height, |x, y| {
        let encoded =
            [0, 1, 2].map(|channel| f32::from(u16::from_be_bytes(channels[3 * (y * width + x) + channel])) / 65535.0);
        space.linear(encoded.into()).extend(1.0)
    }))
}

fn read(path: &Path, given: Given, warn: impl Fn(senrin_core::Error)) -> Result<Image> {
    let bytes = file::read(path)?;
    let space_of = |profile, is_float| match given {
        Some(given) => given(),
        None => {
            let usual = if is_float { ColorSpace::LINEAR } else { ColorSpace::SRGB };
            Ok(ColorSpace::of(&bytes, profile, is_float).map_err(&warn).unwrap_or(usual))
        }
    };
    if bytes.starts_with(exr::MARK) && !exr::is_plain(&bytes)? {
        let (image, space) = (exr::read(&bytes)?, space_of(None, true)?);
        return Ok(image.map(|pixel| picture::finite(space.linear(pixel.xyz()).extend(pixel.w))));
    }
    let mut decoder = picture::open(&bytes, 32)?;
    // A phone stores its pictures as the sensor lay, and says which way is up.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let is_float = picture::is_float(&decoder);
    let space = space_of(decoder.icc_profile().ok().flatten(), is_float)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(picture::explain)?;
    decoded.apply_orientation(orientation);
    let encoded = decoded.into_rgba32f();
    Ok(Image::from_fn(encoded.width() as usize, encoded.height() as usize, |x, y| {
        let pixel = picture::finite(Vec4::from(encoded.get_pixel(x as u32, y as u32).0));
        // Files of floats are premultiplied already.
        picture::finite((space.linear(pixel.xyz()) * if is_float { 1.0 } else { pixel.w }).extend(pixel.w))
    }))
}
