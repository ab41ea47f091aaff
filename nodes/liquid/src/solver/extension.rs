//! The velocity beyond the liquid, which particles near its edge read.

use rayon::prelude::*;

use super::pressure::Pressure;
use crate::tank::Tank;

/// Carries the liquid's velocity two faces out into the air and the obstacles, and stops it at the walls.
pub fn extended(tank: &Tank, axis: usize, pressure: &Pressure<'_>, mut velocity: Vec<f32>) -> Vec<f32> {
    let (lattice, along) = (&tank.lattice, tank.lattice.strides[axis]);
    let ([_, row, layer], conductance) = (lattice.strides, &pressure.conductance[axis]);
    let mut is_known = Vec::from_iter(conductance.iter().map(|conductance| u8::from(*conductance > 0.0)));
    for _ in 0..2 {
        let in_layer = |k: usize| {
            let (first, mut counts) = (k * layer, vec![0u8; layer]);
            for start in [first - 1, first + 1, first - row, first + row, first - layer, first + layer] {
                counts.iter_mut().zip(&is_known[start..]).for_each(|(count, is_known)| *count += is_known);
            }
            counts.iter_mut().zip(&is_known[first..]).for_each(|(count, is_known)| *count &= is_known.wrapping_sub(1));
            let groups = counts
                .chunks(16)
                .zip((first..).step_by(16))
                .filter(|(counts, _)| counts.iter().fold(0, |any, count| any | count) != 0);
            let reached =
                groups.flat_map(|(counts, first)| counts.iter().zip(first..)).filter(|(count, _)| **count > 0);
            let known = |face: usize| velocity[face] * f32::from(is_known[face]);
            let sum = |face: usize| {
                lattice.strides.into_iter().map(|stride| known(face - stride) + known(face + stride)).sum::<f32>()
            };
            Vec::from_iter(reached.map(|(count, face)| (face, sum(face) / f32::from(*count))))
        };
        let reached: Vec<Vec<(usize, f32)>> =
            (1..lattice.cells.z as usize + 1).into_par_iter().with_max_len(2).map(in_layer).collect();
        reached.into_iter().flatten().for_each(|(face, mean)| (velocity[face], is_known[face]) = (mean, 1));
    }
    let (first, second, cells) = ((axis + 1) % 3, (axis + 2) % 3, lattice.cells.to_array().map(|side| side as usize));
    for (i, j) in (0..cells[first]).flat_map(|i| (0..cells[second]).map(move |j| (i, j))) {
        let low = lattice.index(glam::UVec3::ZERO) + i * lattice.strides[first] + j * lattice.strides[second];
        let high = low + cells[axis] * along;
        // Spray may leave a wall, and the liquid's pressure decides for itself.
        velocity[low] = if pressure.is_liquid(low) { 0.0 } else { velocity[low].max(0.0) };
        velocity[high] = if pressure.is_liquid(high - along) { 0.0 } else { velocity[high].min(0.0) };
    }
    velocity
}
