//! Places primitives along the way to the targets, with radii that suit what is held. Lengths are in cells.

use glam::DVec3;

use super::deformation::Primitive;
use super::targets::Target;
use crate::grid::Grid;
use crate::lattice::Space;

const LEAST_RADIUS: f64 = 12.0;
/// Liquid that fills less than the first share of a ball round it is a jet, a sheet or a drop. Over the second it is bulk.
const THIN_SHARES: [f32; 2] = [0.25, 0.4];
const BALL: f32 = 8.0;
/// The radius for a jet, as a multiple of its own, and the least. The flow has half of its speed at 0.4 of the radius.
const JET_RADII: f32 = 4.0;
const THIN_RADIUS: f32 = 6.0;
/// In radii: how far apart primitives are placed.
const APART: f64 = 0.4;
const MOST_PRIMITIVES: usize = 120;

pub struct Placing<'a> {
    pub controls: &'a [Vec<Target>],
    /// For each control. `None` suits its move.
    pub radii: &'a [Option<f64>],
    /// That of the targets.
    pub space: Space,
    /// The liquid with its thin parts, if radii are to suit them.
    pub whole: Option<&'a Grid>,
}

impl Placing<'_> {
    /// One for each target.
    fn radii_of(&self, control: &[Target], given: Option<f64>) -> Vec<f64> {
        let longest = control.iter().map(|target| target.place.distance(target.source)).fold(0.0, f32::max);
        let usual = LEAST_RADIUS.max(2.0 * f64::from(longest));
        let suited = |target: &Target| {
            let Some(whole) = self.whole else { return usual };
            let ([thin, bulk], source) = (THIN_SHARES, whole.space.local(self.space.world(target.source)));
            let share = whole.share_round(source, BALL);
            // That of a jet whose tip is at the ball's centre.
            let own = BALL * (4.0 / 3.0 * share).sqrt();
            let radius = f64::from((JET_RADII * own).max(THIN_RADIUS)).min(usual);
            radius + (usual - radius) * f64::from(((share - thin) / (bulk - thin)).clamp(0.0, 1.0))
        };
        control.iter().map(|target| given.unwrap_or_else(|| suited(target))).collect()
    }

    /// Those of the first round. Returns each target's radius.
    pub fn place_first(&self, primitives: &mut Vec<Primitive>, is_calm: bool) -> Vec<f64> {
        let mut ways = Vec::from_iter(self.controls.iter().zip(self.radii).flat_map(|(own, given)| {
            let radii = self.radii_of(own, *given);
            own.iter().zip(radii).map(|(target, radius)| (target.place.as_dvec3(), target.source.as_dvec3(), radius))
        }));
        let radii = Vec::from_iter(ways.iter().map(|way| way.2));
        ways.sort_by(|a, b| b.0.distance(b.1).total_cmp(&a.0.distance(a.1)));
        if is_calm {
            // From the middle outward among moves of one length, so that a symmetric target gets symmetric primitives.
            let middle = ways.iter().map(|way| way.0).sum::<DVec3>() / ways.len() as f64;
            ways.sort_by_key(|way| (-(way.0.distance(way.1) / 2.0) as i64, (10.0 * way.0.distance(middle)) as i64));
        }
        for (place, source, radius) in ways {
            let steps = (place.distance(source) / (APART * radius)).ceil().max(2.0);
            (0..=steps as usize)
                .for_each(|step| _ = add(primitives, 0, place.lerp(source, step as f64 / steps), radius));
        }
        radii
    }
}

/// Unless one of those from `first` on is near already.
pub fn add(primitives: &mut Vec<Primitive>, first: usize, centre: DVec3, radius: f64) -> bool {
    let is_room = primitives.len() < MOST_PRIMITIVES
        && primitives[first..].iter().all(|other| other.centre.distance(centre) > APART * radius);
    primitives.extend(is_room.then_some(Primitive { centre, radius, wind: DVec3::ZERO, swirl: DVec3::ZERO }));
    is_room
}
