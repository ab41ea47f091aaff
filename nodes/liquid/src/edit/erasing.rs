//! Which particles a brush takes, and the frame from which each is gone.

use glam::{IVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Bounds, Domain, Geometry, Progress, Result, names};
use senrin_space::Target;

use super::follow;

pub const GONE: &str = "gone";
/// A loose piece with more of the liquid than this is a body of its own, and only what the brush touches goes.
const MOST_OF_A_BLOB: f32 = 0.15;
/// A blob has yet to take off while other liquid fills this share of the space round it.
const BURIED: f32 = 0.25;
/// A cell with no more particles than this is too empty to show as a link between two pieces.
const STRAYS: usize = 2;
/// The frames that it takes to melt away there.
const MELTING: f32 = 4.0;

fn cell_of(point: Vec3, cell: f32) -> IVec3 {
    (point / cell).floor().clamp(Vec3::splat(-1e9), Vec3::splat(1e9)).as_ivec3()
}

fn around(cell: IVec3) -> impl Iterator<Item = IVec3> {
    (0..27).map(move |i| cell + IVec3::new(i % 3, i / 3 % 3, i / 9) - 1)
}

/// The indices of the points in each piece that has one of `seeds`. Cells that share a face are of one piece, and
/// strays go with the piece beside them.
fn pieces(points: &[Vec3], seeds: impl Iterator<Item = usize>, cell: f32) -> Vec<Vec<usize>> {
    let mut unreached = FxHashMap::<IVec3, Vec<usize>>::default();
    points.iter().zip(0..).for_each(|(point, index)| unreached.entry(cell_of(*point, cell)).or_default().push(index));
    let piece = |seed: usize| {
        let (mut piece, mut front) = (Vec::new(), vec![cell_of(points[seed], cell)]);
        while let Some(next) = front.pop() {
            if let Some(own) = unreached.remove(&next) {
                let links = own.len() > STRAYS || piece.is_empty();
                let joins = |other: &IVec3| {
                    let shares_face = (other - next).abs().element_sum() == 1;
                    unreached.get(other).is_some_and(|theirs| match theirs.len() > STRAYS {
                        true => own.len() > STRAYS && shares_face,
                        false => links,
                    })
                };
                front.extend(around(next).filter(joins));
                piece.extend(own);
            }
        }
        piece
    };
    seeds.map(piece).filter(|piece| !piece.is_empty()).collect()
}

/// The particles under the brushes, and all of each loose blob that those touch. Each brush is its dabs and its radius.
pub fn taken(points: &[Vec3], brushes: &[(Vec<Vec3>, f32)], spacing: f32, progress: Progress<'_>) -> Result<Vec<u32>> {
    let within = |places: Vec<Vec3>, reach: f32| -> Result<Vec<usize>> {
        let places = Target::new(&Geometry::from_points(places), Domain::Point, progress)?;
        let is_near = |index: &usize| places.nearest(points[*index], reach, &mut 0).is_some();
        Ok((0..points.len()).into_par_iter().with_min_len(4096).filter(is_near).collect())
    };
    let loose = |seeds: &[usize], most: usize| {
        let pieces = pieces(points, seeds.iter().copied(), 2.0 * spacing);
        Vec::from_iter(pieces.into_iter().filter(|piece| piece.len() <= most).flatten())
    };
    let mut taken = Vec::new();
    for (dabs, radius) in brushes {
        taken.extend(within(dabs.clone(), radius.max(3.0 * spacing))?);
    }
    taken.extend(loose(&taken, (MOST_OF_A_BLOB * points.len() as f32) as usize));
    if !taken.is_empty() {
        // The crumbs round a blob would be left hanging.
        let beside = within(taken.iter().map(|&index| points[index]).collect(), 4.0 * spacing)?;
        taken.extend(loose(&beside, taken.len() / 8));
    }
    let mut taken = Vec::from_iter(taken.into_iter().map(|index| index as u32));
    taken.sort_unstable();
    taken.dedup();
    Ok(taken)
}

/// Follows erased particles back from the keyframe, until they are buried in other liquid.
pub struct Trace {
    ids: Vec<i32>,
    /// Those that are still in flight, as places in `ids`.
    blobs: Vec<Vec<usize>>,
    /// Other liquid is counted in the 27 cubes of this side round each particle.
    cube: f32,
    spacing: f32,
    /// For each, the first frame that lacks it.
    pub gone: Vec<i32>,
}

impl Trace {
    pub fn new(erased: &[Vec3], ids: Vec<i32>, spacing: f32) -> Self {
        let blobs = pieces(erased, 0..erased.len(), 2.0 * spacing);
        let largest = blobs.iter().map(Vec::len).max().unwrap_or(0);
        let cube = (0.5 * (largest as f32).cbrt()).clamp(2.0, 8.0) * spacing;
        Self { gone: vec![i32::MIN; ids.len()], ids, blobs, cube, spacing }
    }

    pub fn is_done(&self) -> bool {
        self.blobs.is_empty()
    }

    /// Looks at the next frame back. If that `is_last`, what is still in flight melts away there.
    pub fn look(&mut self, frame: i32, particles: &Geometry, is_last: bool) -> Result<()> {
        let ids = particles.values_on::<i32>(names::ID, Domain::Point)?.unwrap_or_default();
        let (points, found) = (particles.positions(), follow::found(&self.ids, &ids));
        let mut places = vec![None; self.ids.len()];
        found.iter().for_each(|&(own, index)| places[own] = Some(points[index]));
        let others = self.others_round(points, &found);
        let room = 27.0 * (self.cube / self.spacing).powi(3);
        let cover = |place: Vec3| around(cell_of(place, self.cube)).map(|cube| others[&cube]).sum::<f32>() / room;
        self.blobs.retain(|blob| {
            // One that is yet to be poured is never there at all.
            for &own in blob.iter().filter(|&&own| places[own].is_none()) {
                self.gone[own] = self.gone[own].max(frame + 1);
            }
            let mut covers = Vec::from_iter(blob.iter().filter_map(|&own| Some((cover(places[own]?), own))));
            let is_buried = covers.iter().map(|own| own.0).sum::<f32>() > BURIED * covers.len() as f32;
            if is_buried || is_last {
                // The least covered would show first, so they go first.
                covers.sort_by(|a, b| b.0.total_cmp(&a.0));
                for (rank, (_, own)) in covers.iter().enumerate() {
                    self.gone[*own] = frame - (MELTING * rank as f32 / covers.len() as f32) as i32;
                }
            }
            !(is_buried || is_last || covers.is_empty())
        });
        Ok(())
    }

    /// How many particles that stay are in each cube beside one that goes.
    fn others_round(&self, points: &[Vec3], found: &[(usize, usize)]) -> FxHashMap<IVec3, f32> {
        let own = || found.iter().map(|pair| points[pair.1]);
        let homes = FxHashSet::from_iter(own().map(|point| cell_of(point, self.cube)));
        let mut counts = FxHashMap::from_iter(homes.into_iter().flat_map(around).map(|cube| (cube, 0.0)));
        let bounds = Bounds::of(own());
        let (low, high) = (bounds.min - 2.0 * self.cube, bounds.max + 2.0 * self.cube);
        let near = points.iter().copied().filter(|point| (point.cmpgt(low) & point.cmplt(high)).all());
        for (point, change) in near.map(|point| (point, 1.0)).chain(own().map(|point| (point, -1.0))) {
            counts.entry(cell_of(point, self.cube)).and_modify(|count| *count += change);
        }
        counts
    }
}
