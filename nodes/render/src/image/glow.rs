use glam::Vec4;
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Progress, Result, Value};

/// The finest blur, as a share of the picture's height.
const FINEST: f32 = 0.002;

pub fn node() -> NodeType {
    let help = "Spreads some of the light into a halo, as a lens and smoky air do. It adds no light of its own.";
    let haze = "Moves the glow from a tight halo round each trail (0) to a wide haze (1).";
    NodeType::new("glow", Family::Image, help, compute)
        .input(super::input("Linear light."))
        .input(Input::float("amount", 0.3, "The share of the light that is spread.").range(0.0, 1.0))
        .input(
            Input::float("size", 0.15, "The reach of the widest glow, as a share of the picture's height.")
                .range(0.004, 1.0),
        )
        .input(Input::float("haze", 0.4, haze).range(0.0, 1.0))
        .output(Output::image("The picture with its glow."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let image: Image = ctx.get("image")?;
    if image.pixels().is_empty() {
        return Ok(vec![image.into()]);
    }
    let weights = weights(image.height(), [ctx.get("amount")?, ctx.get("size")?, ctx.get("haze")?]);
    Ok(vec![sum_of_blurs(&image, &weights, ctx.progress())?.into()])
}

/// The share of the light in each blur, where blur k is about 2^k pixels wide. The shares go by size
/// in the picture, so a small preview glows like the final one.
pub fn weights(height: usize, [amount, size, haze]: [f32; 3]) -> Vec<f32> {
    const STEPS: usize = 64;
    let octave_of = |share: f32| (share * height as f32).log2();
    let mut weights = vec![0.0; octave_of(size).max(0.0) as usize + 2];
    for step in (0..STEPS).map(|step| (step as f32 + 0.5) / STEPS as f32) {
        let octave = (octave_of(FINEST) * (1.0 - step) + octave_of(size) * step).max(0.0);
        let weight = (8.0 * (haze - 0.5) * step).exp();
        weights[octave as usize] += weight * (1.0 - octave.fract());
        weights[octave as usize + 1] += weight * octave.fract();
    }
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight *= amount / total);
    weights[0] += 1.0 - amount;
    weights
}

fn sum_of_blurs(image: &Image, weights: &[f32], progress: Progress<'_>) -> Result<Image> {
    progress.check()?;
    let [own, wider @ ..] = weights else { unreachable!("there is always a first weight") };
    if wider.is_empty() {
        return Ok(image.map(|pixel| pixel * *own));
    }
    let half = sum_of_blurs(&halved(image), wider, progress)?;
    let (across, down) = (taps(image.width(), half.width(), spread), taps(image.height(), half.height(), spread));
    Ok(Image::from_rows(image.width(), image.height(), |y, row| {
        filter_row::<3>(&half, &across, &down[y], row);
        row.iter_mut().zip(image.row(y)).for_each(|(sum, pixel)| *sum += pixel * *own);
    }))
}

fn halved(image: &Image) -> Image {
    let [across, down] = [image.width(), image.height()]
        .map(|len| taps(len.div_ceil(2), len, |offset| 1.0 - offset * len.div_ceil(2) as f32 / len as f32));
    Image::from_rows(across.len(), down.len(), |y, row| filter_row::<4>(image, &across, &down[y], row))
}

/// A quadratic B-spline. Linear interpolation would leave a diamond pattern.
fn spread(offset: f32) -> f32 {
    if offset < 0.5 { 0.75 - offset * offset } else { 0.5 * (1.5 - offset).powi(2) }
}

/// The source pixels that one pixel reads along an axis, and their weights.
type Taps<const N: usize> = [(usize, f32); N];

/// Both rows of pixels span the whole picture, or an odd size would pile light up at one edge.
fn taps<const N: usize>(len: usize, source_len: usize, kernel: impl Fn(f32) -> f32) -> Vec<Taps<N>> {
    let of_pixel = |pixel: usize| {
        let centre = (pixel as f32 + 0.5) * source_len as f32 / len as f32;
        let first = (centre - 0.5 * N as f32).round();
        let taps: Taps<N> = std::array::from_fn(|i| {
            let source = first + i as f32;
            ((source as usize).min(source_len - 1), kernel((source + 0.5 - centre).abs()).max(0.0))
        });
        let total: f32 = taps.iter().map(|tap| tap.1).sum();
        taps.map(|(source, weight)| (source, weight / total))
    };
    (0..len).map(of_pixel).collect()
}

fn filter_row<const N: usize>(image: &Image, across: &[Taps<N>], down: &Taps<N>, row: &mut [Vec4]) {
    let rows = down.map(|(y, weight)| (image.row(y), weight));
    let line =
        Vec::from_iter((0..image.width()).map(|x| rows.iter().map(|(row, weight)| row[x] * *weight).sum::<Vec4>()));
    for (pixel, taps) in row.iter_mut().zip(across) {
        *pixel = taps.iter().map(|&(x, weight)| line[x] * weight).sum();
    }
}
