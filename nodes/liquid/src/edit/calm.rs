//! The liquid round a stroke, which the fit must disturb no more than it has to. Left free, it grows humps and fins, and
//! air is drawn down the walls and under it. Lengths are in cells.

use std::collections::HashSet;

use glam::Vec3A;

use super::surface::Surface;
use super::targets::Target;

/// About how many places each list has.
const ON_SURFACE: f32 = 48.0;
const INSIDE: f32 = 1400.0;
const ALOFT: usize = 200;
/// From the targets to the nearest place on the surface.
const GAP: f32 = 3.0;
/// From this far under a target, the liquid stays.
const SINKING: f32 = 2.5;
/// The share of the depth that stays wet everywhere.
const LOWEST_SHARE: f32 = 0.3;

#[derive(Default)]
pub struct Calm {
    /// These should rise or sink little.
    pub surface: Vec<Vec3A>,
    /// These lie under the stroke or against a solid, and should stay wet.
    pub wet: Vec<Vec3A>,
    /// The flow at these should be slow, as a real liquid takes the way of least energy.
    pub inside: Vec<Vec3A>,
    /// These are in jets and splashes that the stroke does not hold, and the flow should pass them by.
    pub aloft: Vec<Vec3A>,
}

fn level_gap(target: &Target, place: Vec3A) -> f32 {
    (target.place - place).truncate().length()
}

/// Places in the liquid that stands over the rest, within `reach` of a target but not held by any.
fn aloft(surface: &Surface<'_>, targets: &[Vec<Target>], reach: f32) -> Vec<Vec3A> {
    let (Some(whole), Some(level)) = (surface.whole, surface.level()) else { return Vec::new() };
    let (lattice, all) = (&whole.space.lattice, || targets.iter().flatten());
    let wet = (0..lattice.len()).filter(|&index| whole.distances[index] < 0.5 && lattice.holds(index));
    let over = Vec::from_iter(wet.map(|index| lattice.corner(index) + 0.5).filter(|place| place.z > level + GAP + 1.0));
    let is_free = |place: &Vec3A| {
        all().any(|target| target.place.distance(*place) < reach)
            && all().all(|target| target.place.distance(*place).min(target.source.distance(*place)) > GAP + 1.0)
    };
    over.iter().copied().step_by((over.len() / ALOFT) | 1).filter(is_free).collect()
}

impl Calm {
    /// Round the targets that slide.
    pub fn round(surface: &Surface<'_>, targets: &[Vec<Target>]) -> Self {
        let (grid, all) = (surface.grid, || targets.iter().flatten());
        let sliding = || all().filter(|target| target.slides);
        let Some(longest) = sliding().map(|target| target.place.distance(target.source)).reduce(f32::max) else {
            return Self::default();
        };
        let reach = GAP + 1.5 * longest.max(6.0);
        let clearance = |place: Vec3A| grid.tank.as_ref().map_or(f32::MAX, |tank| tank.clearance(place));

        let is_round = |place: &Vec3A| {
            sliding().any(|target| target.source.distance(*place) < reach)
                && all().all(|target| level_gap(target, *place) > GAP)
        };
        let mut round = Vec::from_iter(surface.places().filter(is_round));
        // Those by a solid come first, since a film that climbs it would otherwise slip between them.
        round.sort_by_key(|place| clearance(*place) > 2.0);
        // The surface has about a place for each cell.
        let (apart, mut taken) = ((round.len() as f32 / ON_SURFACE).sqrt().max(2.0), HashSet::new());
        let aloft = aloft(surface, targets, 2.0 * reach);
        let surface = round.into_iter().filter(|place| taken.insert((*place / apart).floor().as_ivec3())).collect();

        let size = grid.tank.as_ref().map_or(grid.space.lattice.cells.as_vec3a(), |tank| tank.size);
        let low = sliding().fold(Vec3A::MAX, |low, target| low.min(target.source - reach)).max(Vec3A::splat(0.5));
        let high = sliding().fold(Vec3A::MIN, |high, target| high.max(target.source + reach)).min(size - 0.5).max(low);
        let steps = ((high - low) / ((high - low + 1.0).element_product() / INSIDE).cbrt()).ceil().max(Vec3A::ONE);
        let [across, along, up] = steps.to_array().map(|steps| steps as u32 + 1);
        let lattice = (0..across * along * up).map(|i| glam::uvec3(i % across, i / across % along, i / across / along));
        let places = lattice.map(|step| low + (high - low) * step.as_vec3a() / steps);
        let inside = Vec::from_iter(places.filter(|place| grid.at(*place) < 0.0 && clearance(*place) > 0.0));
        let stays_wet = |place: &Vec3A| {
            let Some(over) = all().min_by(|a, b| level_gap(a, *place).total_cmp(&level_gap(b, *place))) else {
                return false;
            };
            let (is_by_solid, is_deep) = (clearance(*place) < 2.0, grid.at(*place) < -SINKING);
            match level_gap(over, *place) < GAP {
                // Air could come in from above or along a solid, and never only in between.
                true => (is_by_solid || !is_deep) && place.z < over.place.z - SINKING,
                // Elsewhere the liquid must be free to sink, since the stroke is filled from there.
                false => is_by_solid && is_deep && place.z < low.z + LOWEST_SHARE * (over.source.z - low.z),
            }
        };
        Self { surface, wet: inside.iter().copied().filter(stays_wet).collect(), inside, aloft }
    }

    pub fn shift(&mut self, by: Vec3A) {
        self.surface
            .iter_mut()
            .chain(&mut self.wet)
            .chain(&mut self.inside)
            .chain(&mut self.aloft)
            .for_each(|place| *place += by);
    }
}
