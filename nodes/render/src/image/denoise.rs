//! An edge-avoiding à-trous filter that follows its own estimate of the noise (Schied and others, 2017).

use glam::{Vec3A, Vec4};
use senrin_core::{Context, Family, Image, Input, NodeType, Output, PortType, Result, Value, memory};

const STEPS: [isize; 4] = [1, 2, 4, 8];
/// Keeps a black texel from dividing by zero.
const DARKEST_ALBEDO: f32 = 0.04;
/// How many times as bright as its second brightest neighbour a pixel may be.
const FIREFLY: f32 = 2.0;
const BRIGHTEST: f32 = 1e15;

pub fn node() -> NodeType {
    let help = "Smooths the noise of a render, and keeps the edges that its `normal` and `albedo` passes show.";
    let strength = Input::float("strength", 1.0, "How large a difference is taken for noise. 0 changes nothing.");
    NodeType::new("denoise", Family::Image, help, compute)
        .input(super::input("The picture, or any pass of light."))
        .input(Input::new("normal", PortType::Image, "The render's `normal`."))
        .input(Input::new("albedo", PortType::Image, "The render's `albedo`."))
        .input(strength.range(0.0, 100.0).slider(0.0, 3.0))
        .output(Output::image("The smoothed picture."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, strength): (Image, f32) = (ctx.get("image")?, ctx.get("strength")?);
    let (normal, albedo) = (super::alongside(ctx, "normal", &image)?, super::alongside(ctx, "albedo", &image)?);
    if strength == 0.0 || image.pixels().is_empty() {
        return Ok(vec![image.into()]);
    }
    let count = memory::ensure(image.pixels().len() as u64, 160, "pixels")?;
    let guide =
        |pass: &Option<Image>, i: usize| pass.as_ref().map(|pass| pass.pixels()[i].clamp(Vec4::NEG_ONE, Vec4::ONE));
    // The texture is taken out, and put back afterwards.
    let colors = memory::filled(count, |i| {
        let color = guide(&albedo, i).map_or(Vec3A::ONE, |albedo| Vec3A::from_vec4(albedo) + (1.0 - albedo.w));
        color.max(Vec3A::splat(DARKEST_ALBEDO))
    });
    let guides = memory::filled(count, |i| guide(&normal, i).unwrap_or(Vec4::ZERO));
    let filter = Filter { size: image.size().map(|side| side as isize), guides, colors, strength };
    let light = memory::filled(count, |i| {
        let pixel = image.pixels()[i].clamp(Vec4::splat(-BRIGHTEST), Vec4::splat(BRIGHTEST));
        pixel / filter.colors[i].extend(1.0)
    });
    let mut state = filter.with_variance(&memory::filled(count, |i| filter.without_firefly(&light, i)));
    for step in STEPS {
        ctx.progress().check()?;
        state = memory::filled(count, |i| filter.smoothed(&state, i, step));
    }
    let pixels = memory::filled(count, |i| state[i].0 * filter.colors[i].extend(1.0));
    Ok(vec![Image::new(image.width(), image.height(), pixels).into()])
}

struct Filter {
    size: [isize; 2],
    /// The normal and the cover.
    guides: Vec<Vec4>,
    colors: Vec<Vec3A>,
    strength: f32,
}

impl Filter {
    /// The pixel and its eight neighbours `step` away, each with its weight and how unlike the pixel its guides are.
    fn around(&self, index: usize, step: isize) -> impl Iterator<Item = (usize, f32, f32)> {
        let ([width, height], at) = (self.size, index as isize);
        (0..9).filter_map(move |tap| {
            let (right, down) = (tap % 3 - 1, tap / 3 - 1);
            let (x, y) = (at % width + right * step, at / width + down * step);
            let other = ((0..width).contains(&x) && (0..height).contains(&y)).then_some((y * width + x) as usize)?;
            let gap = (self.guides[index] - self.guides[other]) * Vec4::new(5.0, 5.0, 5.0, 20.0);
            let unlike = gap.length_squared() + 10.0 * self.colors[index].distance_squared(self.colors[other]);
            Some((other, 1.0 / (1 << (right.abs() + down.abs())) as f32, unlike))
        })
    }

    /// One far brighter than nearly all round it would be spread into a grid.
    fn without_firefly(&self, light: &[Vec4], index: usize) -> Vec4 {
        let level = |pixel: usize| light[pixel].truncate().max_element();
        let others = self.around(index, 1).filter(|tap| tap.0 != index).map(|tap| level(tap.0));
        let [_, second] =
            others.fold([0f32; 2], |[first, second], level| [first.max(level), second.max(level.min(first))]);
        let most = FIREFLY * second;
        if level(index) > most && most > 0.0 {
            (light[index] * (most / level(index))).with_w(light[index].w)
        } else {
            light[index]
        }
    }

    /// A slope is not noise, so each pixel is measured against the line through two opposite neighbours that fit it best.
    fn with_variance(&self, light: &[Vec4]) -> Vec<(Vec4, f32)> {
        let width = self.size[0] as usize;
        let bends = memory::filled(light.len(), |i| {
            let bend = |stride: usize| {
                Some((light[i] - 0.5 * (light[i.checked_sub(stride)?] + light.get(i + stride)?)).length_squared())
            };
            [1, width, width + 1, width - 1]
                .into_iter()
                .filter(|&stride| stride > 0)
                .filter_map(bend)
                .reduce(f32::min)
                .unwrap_or(0.0)
        });
        let mean = |values: &[f32], step| {
            memory::filled(light.len(), |i| {
                let weighed = self.around(i, step).map(|(other, weight, unlike)| (other, weight * (-unlike).exp()));
                let (sum, total) = weighed
                    .fold((0.0, 0.0), |(sum, total), (other, weight)| (sum + values[other] * weight, total + weight));
                sum / total
            })
        };
        // For even noise, the least of the four is about a third of the variance.
        light.iter().zip(mean(&mean(&bends, 1), 2)).map(|(&light, bend)| (light, 3.0 * bend)).collect()
    }

    fn smoothed(&self, state: &[(Vec4, f32)], index: usize, step: isize) -> (Vec4, f32) {
        let (own, own_variance) = state[index];
        let (mut sum, mut variance, mut total) = (Vec4::ZERO, 0.0, 0.0);
        for (other, weight, unlike) in self.around(index, step) {
            let (light, its_variance) = state[other];
            let noise = 2.0 * self.strength * self.strength * (own_variance + its_variance) + 1e-12;
            let weight = weight * (-unlike - own.distance_squared(light) / (2.0 * noise)).exp();
            (sum, variance, total) = (sum + light * weight, variance + its_variance * weight * weight, total + weight);
        }
        (sum / total, variance / (total * total))
    }
}
