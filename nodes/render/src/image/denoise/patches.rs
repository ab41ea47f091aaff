//! Non-local means that follow each pixel's measured noise (Rousselle and others, 2012), at three sizes.

use glam::{Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

use super::filter::Filter;

/// How far a pixel looks for others like it, and half the side of the patches that are compared.
const REACH: isize = 4;
const PATCH: isize = 2;
/// The differences that count as noise, in deviations. Below 1 because stratified samples err less than they scatter.
const TOLERANCE: f32 = 0.4;
/// The light shows most edges by itself, and strict guides would leave outlines noisy.
const GUIDE_WEIGHT: f32 = 0.4;
/// Each halving smooths blotches that are twice as wide.
const HALVINGS: u32 = 2;
const BAND_ROWS: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Noisy {
    pub light: Vec4,
    pub variance: Vec4,
}

pub fn smoothed(filter: &Filter, pixels: &[Noisy], progress: Progress<'_>) -> Result<Vec<Vec4>> {
    at_all_sizes(filter, pixels, HALVINGS, progress)
}

fn at_all_sizes(filter: &Filter, pixels: &[Noisy], halvings: u32, progress: Progress<'_>) -> Result<Vec<Vec4>> {
    let (mut fine, width) = (vec![Noisy::default(); pixels.len()], filter.size[0] as usize);
    fine.par_chunks_mut(BAND_ROWS * width).enumerate().try_for_each(|(band, sums)| {
        progress.check().map(|()| average_band(filter, pixels, (band * BAND_ROWS) as isize, sums))
    })?;
    if halvings == 0 {
        return Ok(memory::filled(fine.len(), |i| fine[i].light));
    }
    let small = Filter {
        size: filter.size.map(|side| (side + 1) / 2),
        guides: halved(filter.size, &filter.guides, |four| four.iter().sum::<Vec4>() / 4.0),
        colors: halved(filter.size, &filter.colors, |four| four.iter().sum::<Vec3A>() / 4.0),
        strength: filter.strength,
    };
    let mean = |four: [Noisy; 4]| Noisy {
        light: four.iter().map(|own| own.light).sum::<Vec4>() / 4.0,
        variance: four.iter().map(|own| own.variance).sum::<Vec4>() / 16.0,
    };
    let coarse = at_all_sizes(&small, &halved(filter.size, pixels, mean), halvings - 1, progress)?;
    let so_far = halved(filter.size, &fine, mean);
    let changes = memory::filled(coarse.len(), |i| coarse[i] - so_far[i].light);
    let levels = memory::filled(coarse.len(), |i| so_far[i].light.abs());
    Ok(memory::filled(fine.len(), |i| {
        // A pixel takes only its share of the change, and only as much as its noise explains, or highlights would get haloes.
        let (Noisy { light, variance }, pixel) = (fine[i], [i % width, i / width]);
        let share = (light.abs() / (doubled(small.size, &levels, pixel) + 1e-20)).min(Vec4::ONE);
        let most = (2.0 * variance.map(f32::sqrt)).min(0.5 * light.abs());
        light + (share * doubled(small.size, &changes, pixel)).min(most).max(-most)
    }))
}

/// Fills the rows from `top` on.
fn average_band(filter: &Filter, pixels: &[Noisy], top: isize, sums: &mut [Noisy]) {
    let ([width, height], side) = (filter.size, 2 * PATCH as usize + 1);
    let (rows, padded) = (sums.len() as isize / width, width as usize + side - 1);
    let at = |x: isize, y: isize| (y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize;
    let tolerance = (TOLERANCE * filter.strength).powi(2);
    let (mut totals, mut columns) = (vec![0.0; sums.len()], vec![0.0; padded]);
    let mut gaps = Vec::with_capacity(padded * (rows as usize + side));
    // A round window with a soft edge, or what is left of a speck would be a square.
    let offsets = (-REACH..=REACH).flat_map(|down| (-REACH..=REACH).map(move |right| (right, down)));
    for (right, down) in offsets.filter(|(right, down)| right * right + down * down <= REACH * (REACH + 1)) {
        let remoteness = (right * right + down * down) as f32 / (REACH * REACH) as f32;
        gaps.clear();
        for y in top - PATCH..top + rows + PATCH {
            gaps.extend(
                (-PATCH..width + PATCH).map(|x| gap(pixels[at(x, y)], pixels[at(x + right, y + down)], tolerance)),
            );
        }
        for row in (0..rows).filter(|row| (0..height).contains(&(top + row + down))) {
            columns.fill(0.0);
            for line in gaps[row as usize * padded..].chunks(padded).take(side) {
                columns.iter_mut().zip(line).for_each(|(sum, gap)| *sum += gap);
            }
            for x in (-right).max(0)..(width - right).min(width) {
                let (own, other) = (at(x, top + row), at(x + right, top + row + down));
                let over_patch = columns[x as usize..][..side].iter().sum::<f32>() / (side * side) as f32;
                let unlike =
                    over_patch.max(GUIDE_WEIGHT * filter.unlike(own, filter.guides[other], filter.colors[other]));
                if unlike < 12.0 {
                    let (weight, index) = ((-unlike - remoteness).exp(), (row * width + x) as usize);
                    sums[index].light += pixels[other].light * weight;
                    sums[index].variance += pixels[other].variance * (weight * weight);
                    totals[index] += weight;
                }
            }
        }
    }
    for (sum, total) in sums.iter_mut().zip(totals) {
        *sum = Noisy { light: sum.light / total, variance: sum.variance / (total * total) };
    }
}

/// How much more two pixels differ than their noise explains.
#[inline]
fn gap(own: Noisy, other: Noisy, tolerance: f32) -> f32 {
    let beyond =
        (own.light - other.light) * (own.light - other.light) - own.variance - own.variance.min(other.variance);
    ((beyond / (tolerance * (own.variance + other.variance) + 1e-10)).element_sum() / 3.0).min(100.0)
}

fn halved<T: Copy + Send + Sync>(size: [isize; 2], values: &[T], mean: impl Fn([T; 4]) -> T + Send + Sync) -> Vec<T> {
    let [width, height] = size.map(|side| side as usize);
    let half_width = width.div_ceil(2);
    memory::filled(half_width * height.div_ceil(2), |i| {
        let (x, y) = (i % half_width * 2, i / half_width * 2);
        mean([0, 1, 2, 3].map(|tap| values[(y + tap / 2).min(height - 1) * width + (x + tap % 2).min(width - 1)]))
    })
}

/// A pixel of the picture at twice its `size`.
fn doubled(size: [isize; 2], values: &[Vec4], pixel: [usize; 2]) -> Vec4 {
    let [[x, next_x], [y, next_y]] = [0, 1].map(|axis| {
        let own = pixel[axis] / 2;
        [
            own,
            if pixel[axis].is_multiple_of(2) { own.saturating_sub(1) } else { (own + 1).min(size[axis] as usize - 1) },
        ]
    });
    let row = |y: usize| values[y * size[0] as usize + x].lerp(values[y * size[0] as usize + next_x], 0.25);
    row(y).lerp(row(next_y), 0.25)
}
