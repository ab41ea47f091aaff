//! A Poisson-disk scatter with an exact count: darts are thrown in rounds, and the distance that they
//! must keep shrinks from round to round until there are enough.

use glam::{I64Vec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::random::Random;
use senrin_core::{Progress, Result};

use senrin_space::sites::{Ground, Site};

/// As a share of the perfect spacing. Darts alone jam at about 0.77 of it, and take long to get there.
const FIRST_DISTANCE: f32 = 0.85;
const SHRINK: f32 = 0.94;
/// Below this the ground must overlap itself, and the distance falls fast so that the scatter ends.
const CROWDED: f32 = 0.4;
const DARTS_IN_A_BATCH: usize = 4096;

pub fn scatter(ground: &dyn Ground, count: usize, random: &Random, progress: Progress<'_>) -> Result<Vec<Site>> {
    let mut sites = Vec::with_capacity(count);
    let mut darts_thrown = 0;
    let mut board = Board::new(ground.spacing(&ground.draw(&mut random.of(-1)), count));
    let mut distance = FIRST_DISTANCE;
    while sites.len() < count {
        let round = darts_thrown..darts_thrown + (2 * count).max(256);
        darts_thrown = round.end;
        for start in round.clone().step_by(DARTS_IN_A_BATCH) {
            progress.report(sites.len(), count)?;
            // Most darts miss, and finding that out needs no order. The rest are settled one by one.
            let batch = (start..round.end.min(start + DARTS_IN_A_BATCH)).into_par_iter().with_min_len(256);
            let throw = |number: usize| {
                let site = ground.draw(&mut random.of(number as i64));
                let dart = Dart { place: ground.place(&site), spacing: ground.spacing(&site, count) };
                board.has_room(dart, distance).then_some((site, dart))
            };
            for (site, dart) in batch.filter_map(throw).collect::<Vec<_>>() {
                if sites.len() < count && board.has_room(dart, distance) {
                    board.add(dart);
                    sites.push(site);
                }
            }
            if sites.len() == count {
                break;
            }
        }
        distance = match distance {
            CROWDED.. => distance * SHRINK,
            0.02.. => distance * 0.5,
            _ => 0.0,
        };
        if distance > 0.0 && distance < CROWDED && sites.len() < count {
            board = board.narrowed(distance);
        }
    }
    Ok(sites)
}

#[derive(Clone, Copy)]
struct Dart {
    place: Vec3,
    spacing: f32,
}

const NONE: u32 = u32::MAX;

/// A hashed grid for each octave of spacing, so that a cell holds few darts however the density varies.
struct Board {
    usual_spacing: f32,
    /// The longest distance that it can be asked about.
    reach: f32,
    /// Each dart, and the one before it in its cell.
    darts: Vec<(Dart, u32)>,
    latest_in_cell: FxHashMap<u64, u32>,
    finest: i32,
    coarsest: i32,
}

impl Board {
    fn new(usual_spacing: f32) -> Self {
        Self {
            usual_spacing,
            reach: FIRST_DISTANCE,
            darts: Vec::new(),
            latest_in_cell: FxHashMap::default(),
            finest: i32::MAX,
            coarsest: i32::MIN,
        }
    }

    /// With smaller cells, or crowded ground would put nearly every dart in each search.
    fn narrowed(self, reach: f32) -> Self {
        let mut narrow = Self { reach, ..Self::new(self.usual_spacing) };
        self.darts.into_iter().for_each(|(dart, _)| narrow.add(dart));
        narrow
    }

    fn octave(&self, dart: Dart) -> i32 {
        ((dart.spacing / self.usual_spacing).log2() - 1e-3).ceil().clamp(-40.0, 40.0) as i32
    }

    /// In cells that are twice as wide as the octave's widest distance, so a search covers two each way.
    fn in_cells(&self, place: Vec3, octave: i32) -> Vec3 {
        (place / (2.01 * self.reach * self.usual_spacing * (octave as f32).exp2()))
            .clamp(Vec3::splat(-1e15), Vec3::splat(1e15))
    }

    fn add(&mut self, dart: Dart) {
        let octave = self.octave(dart);
        let cell = self.in_cells(dart.place, octave).floor().as_i64vec3();
        let before = self.latest_in_cell.insert(cell_key(cell, octave), self.darts.len() as u32);
        self.darts.push((dart, before.unwrap_or(NONE)));
        (self.finest, self.coarsest) = (self.finest.min(octave), self.coarsest.max(octave));
    }

    /// Two darts keep `distance` times the smaller of their spacings.
    fn has_room(&self, dart: Dart, distance: f32) -> bool {
        let own = self.octave(dart);
        let is_too_near = |other: &Dart| {
            dart.place.distance_squared(other.place) < (distance * dart.spacing.min(other.spacing)).powi(2)
        };
        distance == 0.0
            || ((own - 1).max(self.finest)..=(own + 1).min(self.coarsest)).all(|octave| {
                let at = self.in_cells(dart.place, octave);
                let (cell, toward) = (at.floor().as_i64vec3(), (at - at.floor() - 0.5).signum().as_i64vec3());
                let around = (0..8).map(|i| cell + toward * I64Vec3::new(i & 1, i >> 1 & 1, i >> 2));
                !around.flat_map(|cell| self.darts_in(cell_key(cell, octave))).any(is_too_near)
            })
    }

    fn darts_in(&self, key: u64) -> impl Iterator<Item = &Dart> {
        let latest = self.latest_in_cell.get(&key).map(|&index| &self.darts[index as usize]);
        std::iter::successors(latest, |(_, before)| self.darts.get(*before as usize)).map(|(dart, _)| dart)
    }
}

/// Cells that share a key cost a longer search, never a wrong answer.
fn cell_key(cell: I64Vec3, octave: i32) -> u64 {
    let parts = [cell.x, cell.y, cell.z, octave.into()];
    parts.into_iter().fold(0, |key: u64, part| key.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(part as u64))
}
