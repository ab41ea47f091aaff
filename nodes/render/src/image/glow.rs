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
    let amount: f32 = ctx.get("amount")?;
    let mut weights = octave_weights(image.height(), ctx.get("size")?, ctx.get("haze")?);
    weights.iter_mut().for_each(|weight| *weight *= amount);
    weights[0] += 1.0 - amount;
    Ok(vec![sum_of_blurs(&image, &weights, ctx.progress())?.into()])
}

/// The share of the glow in each blur, where blur k is about 2^k pixels wide. The shares go by size
/// in the picture, so a small preview glows like the final one.
fn octave_weights(height: usize, size: f32, haze: f32) -> Vec<f32> {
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
    weights.into_iter().map(|weight| weight / total).collect()
}

fn sum_of_blurs(image: &Image, weights: &[f32], progress: Progress<'_>) -> Result<Image> {
    progress.check()?;
    let [own, wider @ ..] = weights else { unreachable!("there is always a first weight") };
    if wider.is_empty() {
        return Ok(image.map(|pixel| pixel * *own));
    }
    let half = sum_of_blurs(&halved(image), wider, progress)?;
    let doubled = |x: usize, y: usize| {
        filtered(&half, [x, y].map(|at| (at as isize - 2).div_euclid(2)), [x, y].map(|at| UP[at % 2]))
    };
    Ok(Image::from_fn(image.width(), image.height(), |x, y| image.pixel(x, y) * *own + doubled(x, y)))
}

const DOWN: [f32; 4] = [0.125, 0.375, 0.375, 0.125];
/// A quadratic B-spline, for even and for odd pixels. Linear interpolation would leave a diamond pattern.
const UP: [[f32; 3]; 2] = [[0.28125, 0.6875, 0.03125], [0.03125, 0.6875, 0.28125]];

fn halved(image: &Image) -> Image {
    let pixel = |x: usize, y: usize| filtered(image, [x, y].map(|at| 2 * at as isize - 1), [DOWN; 2]);
    Image::from_fn(image.width().div_ceil(2), image.height().div_ceil(2), pixel)
}

/// The weighted sum of a block of pixels, with the edges repeated.
#[inline]
fn filtered<const N: usize>(image: &Image, corner: [isize; 2], [across, down]: [[f32; N]; 2]) -> Vec4 {
    let inside = |start: isize, len: usize| {
        std::array::from_fn::<_, N, _>(|i| (start + i as isize).clamp(0, len as isize - 1) as usize)
    };
    let (columns, rows) = (inside(corner[0], image.width()), inside(corner[1], image.height()));
    let row = |y: usize| (0..N).map(|i| image.pixel(columns[i], y) * across[i]).sum::<Vec4>();
    (0..N).map(|j| row(rows[j]) * down[j]).sum()
}
