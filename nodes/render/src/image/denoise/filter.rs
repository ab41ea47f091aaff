//! An edge-avoiding à-trous filter that follows an estimate of the noise (Schied and others, 2017).

use glam::{Vec3A, Vec4};
use senrin_core::memory;

/// How many times as bright as its second brightest neighbour a pixel may be.
const FIREFLY: f32 = 2.0;

pub struct Filter {
    pub size: [isize; 2],
    /// The normal and the cover.
    pub guides: Vec<Vec4>,
    pub colors: Vec<Vec3A>,
    pub strength: f32,
}

impl Filter {
    /// The pixel and its eight neighbours `step` away, each with its weight and how unlike the pixel its guides are.
    fn around(&self, index: usize, step: isize) -> impl Iterator<Item = (usize, f32, f32)> {
        let ([width, height], at) = (self.size, index as isize);
        (0..9).filter_map(move |tap| {
            let (right, down) = (tap % 3 - 1, tap / 3 - 1);
            let (x, y) = (at % width + right * step, at / width + down * step);
            let other = ((0..width).contains(&x) && (0..height).contains(&y)).then_some((y * width + x) as usize)?;
            let unlike = self.unlike(index, self.guides[other], self.colors[other]);
            Some((other, 1.0 / (1 << (right.abs() + down.abs())) as f32, unlike))
        })
    }

    #[inline]
    pub fn unlike(&self, index: usize, guide: Vec4, color: Vec3A) -> f32 {
        let gap = (self.guides[index] - guide) * Vec4::new(5.0, 5.0, 5.0, 20.0);
        gap.length_squared() + 10.0 * self.colors[index].distance_squared(color)
    }

    /// The mean over a few pixels round each, as far as they are alike.
    pub fn pooled(&self, values: &[f32]) -> Vec<f32> {
        let mean = |values: &[f32], step| {
            memory::filled(values.len(), |i| {
                let weighed = self.around(i, step).map(|(other, weight, unlike)| (other, weight * (-unlike).exp()));
                let (sum, total) = weighed
                    .fold((0.0, 0.0), |(sum, total), (other, weight)| (sum + values[other] * weight, total + weight));
                sum / total
            })
        };
        mean(&mean(values, 1), 2)
    }

    /// A variance from few samples is noisy itself, so half of it is taken from the pixels round it.
    pub fn steadied(&self, variances: &[Vec4], index: usize) -> Vec4 {
        let (sum, count) =
            self.around(index, 1).fold((Vec4::ZERO, 0.0), |(sum, count), tap| (sum + variances[tap.0], count + 1.0));
        0.5 * (variances[index] + sum / count)
    }

    /// One far brighter than nearly all round it would be spread into a grid.
    pub fn without_firefly(&self, light: &[Vec4], index: usize) -> Vec4 {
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
    pub fn with_variance(&self, light: &[Vec4]) -> Vec<(Vec4, f32)> {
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
        // For even noise, the least of the four is about a third of the variance.
        light.iter().zip(self.pooled(&bends)).map(|(&light, bend)| (light, 3.0 * bend)).collect()
    }

    pub fn smoothed(&self, state: &[(Vec4, f32)], index: usize, step: isize) -> (Vec4, f32) {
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
