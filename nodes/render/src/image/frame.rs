//! The nodes that change a picture's size, or where it lies.

use glam::{Affine2, Vec2, Vec3, Vec4};
use senrin_core::{Camera, Context, Family, Image, Input, NodeType, Output, PortType, Result, Value, bail, memory};

#[derive(Clone, Copy)]
enum Fit {
    Width,
    Fill,
    Inside,
    Stretch,
}

const FITS: &[(&str, Fit)] =
    &[("fill", Fit::Fill), ("inside", Fit::Inside), ("width", Fit::Width), ("stretch", Fit::Stretch)];

fn pixels(name: &str, default: i32, help: &str) -> Input {
    Input::int(name, default, help).unit("px").range(0.0, 32768.0).slider(0.0, 4096.0)
}

pub fn resize() -> NodeType {
    let fit = "What to do if the aspect ratios differ. `fill` crops, `inside` adds transparent bars, `width` matches \
               the widths as a tracked camera does, and `stretch` distorts.";
    NodeType::new(
        "resize_image",
        Family::Image,
        "Makes a picture larger or smaller, without changing its brightness.",
        compute_resize,
    )
    .input(super::input("The picture."))
    .input(pixels("width", 0, "The new width. 0 takes it from `height`, and keeps the aspect ratio."))
    .input(pixels("height", 0, "The new height. 0 takes it from `width`, and keeps the aspect ratio."))
    .input(Input::new("camera", PortType::Camera, "A camera whose resolution is used instead of `width` and `height`."))
    .input(Input::choice("fit", FITS, fit))
    .output(Output::image("The picture at that size."))
}

fn compute_resize(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let image: Image = ctx.get("image")?;
    if image.pixels().is_empty() {
        return Ok(vec![image.into()]);
    }
    let own = size_of(&image);
    let in_shape = |side: usize, ratio: f32| ((side as f32 * ratio).round() as usize).max(1);
    let size = match (ctx.if_wired::<Camera>("camera")?, ctx.get("width")?, ctx.get("height")?) {
        (Some(camera), ..) => camera.size(),
        (None, 0, 0) => image.size(),
        (None, 0, height) => [in_shape(height, own.x / own.y), height],
        (None, width, 0) => [width, in_shape(width, own.y / own.x)],
        (None, width, height) => [width, height],
    };
    let ratios = Vec2::new(size[0] as f32, size[1] as f32) / own;
    let scale = match ctx.choice("fit", FITS)? {
        Fit::Fill => Vec2::splat(ratios.max_element()),
        Fit::Inside => Vec2::splat(ratios.min_element()),
        Fit::Width => Vec2::splat(ratios.x),
        Fit::Stretch => ratios,
    };
    Ok(vec![scaled(&image, size, scale)?.into()])
}

pub fn crop() -> NodeType {
    let side = |name: &str| {
        let help = format!("The pixels to cut from the {name}. Below 0, clear ones are added.");
        Input::int(name, 0, &help).unit("px").range(-32768.0, 32768.0).slider(0.0, 1024.0)
    };
    let node =
        NodeType::new("crop_image", Family::Image, "Cuts the edges off a picture, or adds to them.", compute_crop);
    let node = ["left", "right", "top", "bottom"]
        .map(side)
        .into_iter()
        .fold(node.input(super::input("The picture.")), NodeType::input);
    node.output(Output::image("What is left."))
}

fn compute_crop(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, side): (Image, _) = (ctx.get("image")?, |port| ctx.get::<i32>(port).map(i64::from));
    let (left, top) = (side("left")?, side("top")?);
    let (width, height) = (image.width() as i64 - left - side("right")?, image.height() as i64 - top - side("bottom")?);
    if image.pixels().is_empty() {
        return Ok(vec![image.into()]);
    } else if width < 1 || height < 1 {
        bail!("nothing would be left of {} by {} pixels", image.width(), image.height());
    }
    memory::ensure((width * height) as u64, 32, "pixels")?;
    let pixel = |x: usize, y: usize| or_clear(&image, x as i64 + left, y as i64 + top);
    Ok(vec![Image::from_fn(width as usize, height as usize, pixel).into()])
}

pub fn place() -> NodeType {
    let help = "Moves, scales and turns a picture, and lays it over another of any size.";
    let offset = "The offset from the centre of `background`, in pixels. X is to the right, and Y is up.";
    NodeType::new("place_image", Family::Image, help, compute_place)
        .input(super::input("The picture to place."))
        .input(Input::new(
            "background",
            PortType::Image,
            "The picture underneath. With nothing wired, `image` moves within its own frame.",
        ))
        .input(Input::vector("offset", Vec3::ZERO, offset).unit("px").range(-1e6, 1e6).slider(-1000.0, 1000.0))
        .input(Input::float("scale", 1.0, "Multiplies its size.").range(1e-3, 1e3).slider(0.1, 2.0))
        .input(Input::float("rotate", 0.0, "Turns it anticlockwise.").unit("°").range(-1e6, 1e6).slider(-180.0, 180.0))
        .output(Output::image("The two together, at the size of `background`."))
}

fn compute_place(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, background): (Image, Image) = (ctx.get("image")?, ctx.get("background")?);
    if image.pixels().is_empty() {
        return Ok(vec![background.into()]);
    }
    let (offset, scale, angle): (Vec3, f32, f32) = (ctx.get("offset")?, ctx.get("scale")?, ctx.get("rotate")?);
    let frame = if background.pixels().is_empty() { &image } else { &background };
    // It is shrunk first, since reading between pixels would skip most of them.
    let size = image.size().map(|side| ((side as f32 * scale.min(1.0)).ceil() as usize).max(1));
    let small = scaled(&image, size, Vec2::splat(scale.min(1.0)))?;
    let middle = 0.5 * size_of(frame) + Vec2::new(offset.x, -offset.y);
    let source_of =
        Affine2::from_scale_angle_translation(Vec2::splat(scale.max(1.0)), -angle.to_radians(), middle).inverse();
    let pixel = |x: usize, y: usize| {
        let at = source_of.transform_point2(Vec2::new(x as f32, y as f32) + 0.5) + 0.5 * size_of(&small) - 0.5;
        let (corner, within) = (at.floor(), at - at.floor());
        let tap = |right: i64, down: i64| or_clear(&small, corner.x as i64 + right, corner.y as i64 + down);
        let own = tap(0, 0).lerp(tap(1, 0), within.x).lerp(tap(0, 1).lerp(tap(1, 1), within.x), within.y);
        super::bounded(own + or_clear(&background, x as i64, y as i64) * (1.0 - own.w).clamp(0.0, 1.0))
    };
    Ok(vec![Image::from_fn(frame.width(), frame.height(), pixel).into()])
}

fn size_of(image: &Image) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}

fn or_clear(image: &Image, x: i64, y: i64) -> Vec4 {
    let is_inside = (0..image.width() as i64).contains(&x) && (0..image.height() as i64).contains(&y);
    if is_inside { image.pixel(x as usize, y as usize) } else { Vec4::ZERO }
}

/// About its middle, by a tent filter, which never rings round a bright star.
fn scaled(image: &Image, [width, height]: [usize; 2], scale: Vec2) -> Result<Image> {
    if image.size() == [width, height] && scale == Vec2::ONE {
        return Ok(image.clone());
    }
    memory::ensure(width as u64 * height as u64, 32, "pixels")?;
    let (across, down) = (taps(width, image.width(), scale.x), taps(height, image.height(), scale.y));
    Ok(Image::from_rows(width, height, |y, row| {
        let mut line = vec![Vec4::ZERO; image.width()];
        for &(source, weight) in &down[y] {
            line.iter_mut().zip(image.row(source)).for_each(|(sum, pixel)| *sum += pixel * weight);
        }
        for (pixel, taps) in row.iter_mut().zip(&across) {
            *pixel = taps.iter().map(|&(source, weight)| line[source] * weight).sum();
        }
    }))
}

/// For each new pixel along an axis, the old ones that it reads, and their weights.
fn taps(count: usize, old_count: usize, scale: f32) -> Vec<Vec<(usize, f32)>> {
    let reach = (1.0 / scale).max(1.0);
    let of_pixel = |pixel: usize| {
        let middle = (pixel as f32 + 0.5 - 0.5 * count as f32) / scale + 0.5 * old_count as f32;
        let sources = (middle - reach).max(0.0) as usize..((middle + reach).ceil() as usize).min(old_count);
        let tents =
            Vec::from_iter(sources.map(|old| (old, (1.0 - (old as f32 + 0.5 - middle).abs() / reach).max(0.0))));
        let cover = (middle.min(old_count as f32 - middle) * scale + 0.5).clamp(0.0, 1.0);
        let total = tents.iter().map(|tap| tap.1).sum::<f32>().max(1e-9);
        tents.into_iter().map(|(old, weight)| (old, weight * cover / total)).collect()
    };
    (0..count).map(of_pixel).collect()
}
