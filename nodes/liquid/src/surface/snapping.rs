//! Makes a surface meet solids with no gap, and keeps it from showing through thin ones.

use glam::{IVec3, UVec3, Vec3, Vec3A};

use super::chunk::Patch;
use crate::solids::{SIDE, Solids};
use crate::tank::Tank;

/// In the tank's cells: how far the liquid may reach into a solid, where a renderer then sees no air between them.
const DEEPEST: f32 = 1.0;
/// A sheet has no inside, so the liquid keeps this far off it.
const OFF_SHEETS: f32 = 0.04;

pub struct Snapping<'a> {
    patch: &'a Patch<'a>,
    tank: &'a Tank,
    solids: Vec<&'a Solids>,
    /// The tank's cells in one of the patch's.
    scale: f32,
}

impl<'a> Snapping<'a> {
    /// `None` if no solid is near.
    pub fn new(patch: &'a Patch<'a>) -> Option<Self> {
        let (tank, low) = (patch.recipe.tank?, patch.first.as_vec3a());
        let (scale, high) = (patch.recipe.cell / tank.cell, low + patch.lattice.cells.as_vec3a());
        let solids = Vec::from_iter(
            patch.recipe.solids.iter().map(|own| &**own).filter(|own| own.may_reach(low * scale, high * scale)),
        );
        (!solids.is_empty()).then_some(Self { patch, tank, solids, scale })
    }

    fn in_tank(&self, place: Vec3A) -> Vec3A {
        (place + self.patch.first.as_vec3a()) * self.scale
    }

    /// The blur spreads liquid into a solid, and as much is missing beside it. It is put back, as a mirror would.
    pub fn make_up_for_solids(&self, shares: &mut [f32]) {
        let (lattice, sigma) = (&self.patch.lattice, (self.patch.recipe.sigma.powi(2) + 1.0 / 6.0).sqrt() * self.scale);
        for solids in &self.solids {
            let mut block = (IVec3::MAX, None);
            for (index, share) in shares.iter_mut().enumerate().filter(|(_, share)| **share > 0.004) {
                let place = self.in_tank(lattice.corner(index) + 0.5);
                let cell = self.tank.lattice.cell_of(place).0;
                if block.0 != cell & !(SIDE - 1) {
                    block = (cell & !(SIDE - 1), solids.block(cell & !(SIDE - 1)));
                }
                let Some(contact) = block.1.as_ref().and_then(|own| own.get()).map(|own| own.get(cell)) else {
                    continue;
                };
                let distance = contact.height(place - cell.as_vec3a() - 0.5).abs() / sigma;
                // Near the normal distribution's tail, and with an end.
                *share /= 1.0 - 0.5 * (1.0 - distance / 3.0).max(0.0).powi(3);
            }
        }
    }

    /// Brings each point that is beyond the middle of a wall, as the nearest particle sees it, back to there. Returns
    /// how many it kept off sheets.
    pub fn snap(&self, places: &mut [Vec3A], normals: &mut [Vec3]) -> usize {
        let (lattice, particles) = (&self.patch.lattice, &self.patch.places);
        let mut residents = vec![u32::MAX; lattice.len()];
        particles.iter().zip(0..).for_each(|(place, particle)| residents[lattice.index_at(*place)] = particle);
        let reach = (1.5 * self.patch.recipe.sigma).ceil() as i32;
        let nearest_particle = |place: Vec3A| {
            let [low, high] = [-reach, reach]
                .map(|step| (place.as_ivec3() + step).clamp(IVec3::ZERO, lattice.cells.as_ivec3() - 1).as_uvec3());
            let rows =
                (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| lattice.index(UVec3::new(low.x, y, z))));
            let near = rows
                .flat_map(|first| &residents[first..=first + (high.x - low.x) as usize])
                .filter_map(|own| particles.get(*own as usize));
            near.copied().min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)))
        };
        let mut off_sheets = 0;
        for (solids, mut hint) in self.solids.iter().map(|own| (own, 0)) {
            for (place, normal) in places.iter_mut().zip(&mut *normals) {
                let point = self.in_tank(*place);
                if solids.nearest(point, 2.0 * self.patch.recipe.sigma * self.scale, &mut hint).is_none() {
                    continue;
                }
                let Some(face) =
                    nearest_particle(*place).and_then(|from| solids.crossing(self.in_tank(from), point, 0.0))
                else {
                    continue;
                };
                // It keeps its place along the wall, unless it has come right through.
                let foot = point - face.normal * (point - face.place).dot(face.normal);
                let face = solids
                    .nearest(foot + face.normal * 0.03, 1.0, &mut 0)
                    .filter(|own| own.normal.dot(face.normal) > 0.7)
                    .unwrap_or(face);
                let far_side =
                    solids.crossing(face.place - face.normal * 0.004, face.place - face.normal * 2.0 * DEEPEST, 0.0);
                let depth =
                    if face.is_closed { far_side.map_or(DEEPEST, |far| 0.5 * far.distance) } else { -OFF_SHEETS };
                if face.is_closed && (face.place - point).dot(face.normal) < depth {
                    continue;
                }
                *place = (face.place - face.normal * depth) / self.scale - self.patch.first.as_vec3a();
                *normal = (-face.normal).into();
                off_sheets += usize::from(!face.is_closed);
            }
        }
        off_sheets
    }
}
