use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Progress, Result};

/// The side of the cube that each point fills, from the density round a sample of them. `None` if they are too few.
pub fn spacing_of(points: &[Vec3], progress: Progress<'_>) -> Result<Option<f32>> {
    const SAMPLES: usize = 48;
    const NEIGHBOURS: usize = 100;
    let around = |sample: usize| {
        // The golden ratio keeps the samples out of step with any lattice.
        let centre = points[((sample as f64 * 0.618_034).fract() * points.len() as f64) as usize];
        let (mut nearest, mut farthest) = (Vec::new(), f32::MAX);
        let trim = |nearest: &mut Vec<f32>| {
            nearest.sort_by(f32::total_cmp);
            nearest.truncate(NEIGHBOURS);
            nearest[nearest.len() - 1]
        };
        for square in points.iter().map(|point| point.distance_squared(centre)) {
            if square < farthest {
                nearest.push(square);
                farthest = if nearest.len() == 8 * NEIGHBOURS { trim(&mut nearest) } else { farthest };
            }
        }
        let reach = trim(&mut nearest);
        let weights: f32 = nearest.iter().map(|square| (1.0 - square / reach).powi(3)).sum();
        // That kernel's integral is 64 pi / 315 of the radius cubed.
        reach.sqrt() * (64.0 * std::f32::consts::PI / 315.0 / weights).cbrt()
    };
    let samples = (0..SAMPLES).into_par_iter().filter(|_| points.len() > 1 && progress.check().is_ok());
    let mut spacings: Vec<f32> = samples.map(around).filter(|spacing| spacing.is_normal()).collect();
    progress.check()?;
    spacings.sort_by(f32::total_cmp);
    // Those near the surface come out too wide.
    Ok(spacings.get(spacings.len() / 3).copied())
}
