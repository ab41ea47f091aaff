use glam::{DVec4, Vec4};
use rayon::prelude::*;
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let radius =
        Input::float("radius", 4.0, "The size of the blur, as the standard deviation of its Gaussian.").unit("px");
    NodeType::new(
        "blur",
        Family::Image,
        "Softens a picture with a nearly Gaussian blur, at the same cost for any radius.",
        compute,
    )
    .input(super::input("Any picture."))
    .input(radius.range(0.0, 1e5).slider(0.0, 50.0))
    .output(Output::image("The blurred picture."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, radius): (Image, f32) = (ctx.get("image")?, ctx.get("radius")?);
    if image.pixels().is_empty() || radius == 0.0 {
        return Ok(vec![image.into()]);
    }
    let across = blurred_and_turned(&image, radius.into());
    ctx.progress().check()?;
    Ok(vec![blurred_and_turned(&across, radius.into()).into()])
}

/// Three boxes along each row, and then rows become columns.
fn blurred_and_turned(image: &Image, deviation: f64) -> Image {
    let (reach, blurred) = (box_reach(deviation * deviation / 3.0), |row: &[Vec4], reach| -> Vec<DVec4> {
        (0..3).fold(row.iter().map(|pixel| pixel.as_dvec4()).collect(), |row: Vec<DVec4>, _| boxed(&row, reach))
    });
    let rows = image
        .pixels()
        .par_chunks(image.width())
        .flat_map_iter(|row| blurred(row, reach).into_iter().map(|pixel| pixel.as_vec4()));
    let rows: Vec<Vec4> = rows.collect();
    Image::from_fn(image.height(), image.width(), |x, y| rows[x * image.width() + y])
}

/// Half the width of the box that has this variance, where its two end pixels count in part.
fn box_reach(variance: f64) -> f64 {
    let whole = ((12.0 * variance + 1.0).sqrt() / 2.0 - 0.5).floor();
    whole
        + 0.5
        + (2.0 * whole + 1.0) * (variance - whole * (whole + 1.0) / 3.0) / (2.0 * ((whole + 1.0).powi(2) - variance))
}

/// The mean of what lies within `reach` of each pixel's middle, and inside the picture.
fn boxed(row: &[DVec4], reach: f64) -> Vec<DVec4> {
    let mut sums = vec![DVec4::ZERO];
    row.iter().enumerate().for_each(|(index, pixel)| sums.push(sums[index] + pixel));
    let before =
        |place: f64| sums[place as usize] + row.get(place as usize).map_or(DVec4::ZERO, |pixel| pixel * place.fract());
    let ends = |index: usize| [-reach, reach].map(|offset| (index as f64 + 0.5 + offset).clamp(0.0, row.len() as f64));
    (0..row.len()).map(ends).map(|[from, to]| (before(to) - before(from)) / (to - from)).collect()
}
