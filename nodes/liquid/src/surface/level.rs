//! Where the surface lies in the blurred share of liquid.
//!
//! A level of a half is right for a wide, flat surface. Blurring lowers whatever is thin or curved, by an amount that
//! the share's Laplacian shows. For sheets, threads and drops alike, the true surface is within a few hundredths of
//! `exp(-0.75 r) / 2`, where `r` is minus the Laplacian times the blur's variance, over the share.

use glam::{UVec3, Vec3A};

use super::chunk::Patch;

/// Less `r` than this is only the particles' unevenness, and a pool stays as smooth as the blur made it.
const FLAT: f32 = 0.12;
/// A part too faint to reach any level is drawn this far from its crest, in cells.
const THINNEST: f32 = 0.95;

/// Negative in the liquid.
pub fn outside(patch: &Patch<'_>, shares: &[f32]) -> Vec<f32> {
    let (recipe, lattice) = (patch.recipe, &patch.lattice);
    let mut values = Vec::from_iter(shares.iter().map(|share| recipe.level - share));
    if !recipe.keeps_thin_parts {
        return values;
    }
    // Spreading a particle over its cells is a blur too.
    let variance = recipe.sigma.powi(2) + 1.0 / 6.0;
    let faintest = 0.5 * recipe.weight / (std::f32::consts::TAU * variance).powf(1.5);
    for (y, z) in (0..lattice.cells.z).flat_map(|z| (0..lattice.cells.y).map(move |y| (y, z))) {
        let first = lattice.index(UVec3::new(0, y, z));
        for (x, &own) in (0..)
            .zip(&shares[first..first + lattice.cells.x as usize])
            .filter(|(_, own)| (faintest..0.75).contains(*own))
        {
            let (cell, index) = (UVec3::new(x, y, z), first + x as usize);
            // Past the lattice's sides the shares are mirrored.
            let beside = |is_there: &dyn Fn(usize) -> bool, sign: isize| {
                Vec3A::from([0, 1, 2].map(|axis| {
                    if is_there(axis) {
                        shares[index.wrapping_add_signed(sign * lattice.strides[axis] as isize)]
                    } else {
                        own
                    }
                }))
            };
            let (low, high) =
                (beside(&|axis| cell[axis] > 0, -1), beside(&|axis| cell[axis] + 1 < lattice.cells[axis], 1));
            let crest = variance * (6.0 * own - (low + high).element_sum()) / own;
            if crest > FLAT {
                // Just inside any surface the share has a crest too, which says nothing of its thickness.
                let thinness = (crest - FLAT) * ((0.7 - own) / 0.25).clamp(0.0, 1.0);
                let lowered = recipe.level * (1.0 - 0.85 * thinness / 16.0).max(0.0).powi(16);
                let from_crest = variance * 0.5 * (high - low).length() / own;
                let faint =
                    (from_crest - THINNEST).max(2.0 * (0.45 - crest)) * 0.15 + (1.0 - own / (1.5 * faintest)).max(0.0);
                values[index] = (lowered - own).min(faint);
            }
        }
    }
    values
}
