//! The part of a surface that lies in one chunk. Two chunks work out the cells between them in the same way, to the bit.

use std::sync::Arc;

use glam::{IVec3, Vec3, Vec3A, Vec4};
use senrin_core::{Progress, Result};

use super::snapping::Snapping;
use super::{ALIGNMENT, CORE, Recipe, level};
use crate::filter::{blurred, enlarged};
use crate::grid::{closed, net};
use crate::lattice::Lattice;

#[derive(Default)]
pub struct Piece {
    pub places: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// For each attribute.
    pub amounts: Vec<Vec<Vec3>>,
    pub triangles: Vec<[u32; 3]>,
    /// The points that another piece may have too, in order, each with its cell.
    pub seams: Vec<(u32, IVec3)>,
    pub fullest: f32,
    pub off_sheets: usize,
}

/// Some cells of the whole, with the particles that bear on them.
pub struct Patch<'a> {
    pub recipe: &'a Recipe<'a>,
    pub first: IVec3,
    pub lattice: Lattice,
    /// From its first cell.
    pub places: Vec<Vec3A>,
}

impl<'a> Patch<'a> {
    /// The chunk with a margin, or as much of that as the particles reach.
    fn new(recipe: &'a Recipe<'a>, chunk: IVec3, points: &[Vec3], indices: &[u32]) -> Self {
        let mut places = Vec::from_iter(indices.iter().map(|index| recipe.local(points[*index as usize])));
        let [low, high] = places.iter().fold([places[0]; 2], |[low, high], place| [low.min(*place), high.max(*place)]);
        let (margin, [least, most]) = (recipe.margin(), recipe.limits());
        let first = ((low.floor().as_ivec3().max(chunk * CORE) - margin) & !(ALIGNMENT - 1)).max(least);
        let end = (high.ceil().as_ivec3().min((chunk + 1) * CORE) + margin).min(most).max(first + 1);
        places.iter_mut().for_each(|place| *place -= first.as_vec3a());
        Self { recipe, first, lattice: Lattice::new((end - first).as_uvec3()), places }
    }

    fn shares(&self, progress: Progress<'_>) -> Result<Vec<f32>> {
        let mut shares = vec![0.0; self.lattice.len()];
        for place in &self.places {
            self.lattice.at_centres(*place).for_each(|index, weight| shares[index] += weight * self.recipe.weight);
        }
        blurred(self.lattice, shares, self.recipe.sigma, progress)
    }

    /// The mean of an attribute round each of some places, on cells of twice the side.
    fn blended(&self, value: impl Fn(usize) -> Vec3, at: &[Vec3A], progress: Progress<'_>) -> Result<Vec<Vec3>> {
        let lattice = Lattice::new((self.lattice.cells + 1) / 2);
        let mut sums = vec![Vec4::ZERO; lattice.len()];
        for (particle, place) in self.places.iter().enumerate() {
            let carried = value(particle).extend(1.0);
            lattice.at_centres(0.5 * *place).for_each(|index, weight| sums[index] += carried * weight);
        }
        let sums = blurred(lattice, sums, 0.3 * self.recipe.sigma.max(1.4), progress)?;
        let mean = |place: &Vec3A| lattice.at_centres(0.5 * *place).sample(&sums);
        Ok(at.iter().map(mean).map(|sum| sum.truncate() / sum.w.max(1e-20)).collect())
    }
}

impl Piece {
    pub fn new(
        recipe: &Recipe<'_>,
        chunk: IVec3,
        points: &[Vec3],
        indices: &[u32],
        amounts: &[Arc<Vec<Vec3>>],
        progress: Progress<'_>,
    ) -> Result<Self> {
        let patch = Patch::new(recipe, chunk, points, indices);
        let (mut shares, snapping) = (patch.shares(progress)?, Snapping::new(&patch));
        let mut values = level::outside(&patch, &shares);
        // This comes second, since it leaves a ridge along each wall, which would be taken for a sheet.
        if let Some(snapping) = &snapping {
            snapping.make_up_for_solids(&mut shares);
            values.iter_mut().zip(&shares).for_each(|(value, share)| *value = value.min(recipe.level - share));
        }
        let (fullest, factor) = (shares.into_iter().fold(0.0, f32::max), recipe.enlarging);
        let (lattice, values) =
            if factor > 1.0 { enlarged(patch.lattice, values, factor, progress)? } else { (patch.lattice, values) };
        let values = closed(&lattice, values);

        // It makes the faces across the edges that end in its own cells.
        let finer = |cells: IVec3| (cells.as_dvec3() * f64::from(factor)).round().as_ivec3();
        let (first, core) = (finer(patch.first), [finer(chunk * CORE), finer((chunk + 1) * CORE)]);
        let (cells, places, triangles) = net::part_of_net(&lattice, &values, core.map(|end| end - first));
        let is_on_seam = |cell: &IVec3| (cell.cmpeq(core[0] - 1) | cell.cmpeq(core[1] - 1)).any();
        let seams = (0..).zip(cells.iter().map(|cell| *cell + first)).filter(|(_, cell)| is_on_seam(cell)).collect();
        let slope = |place: &Vec3A| {
            let value = |place: Vec3A| lattice.with_spares(place).sample(&values);
            Vec3::from(Vec3A::AXES.map(|axis| value(place + 0.5 * axis) - value(place - 0.5 * axis)))
                .normalize_or(Vec3::Z)
        };
        let (mut normals, mut places): (Vec<_>, Vec<_>) =
            places.iter().map(|place| (slope(place), *place / factor)).unzip();
        let off_sheets = snapping.map_or(0, |snapping| snapping.snap(&mut places, &mut normals));
        let blended = |values: &Arc<Vec<Vec3>>| match places.is_empty() {
            true => Ok(Vec::new()),
            false => patch.blended(|particle| values[indices[particle] as usize], &places, progress),
        };
        let amounts = amounts.iter().map(blended).collect::<Result<_>>()?;
        let places = places
            .iter()
            .map(|place| (recipe.origin + (*place + patch.first.as_vec3a()) * recipe.cell).into())
            .collect();
        Ok(Self { places, normals, amounts, triangles, seams, fullest, off_sheets })
    }
}
