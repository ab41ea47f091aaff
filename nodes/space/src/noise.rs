//! Fields of layered noise, for nodes and for formulas.

use glam::{Vec3, Vec4};
use senrin_core::random::Random;
use senrin_core::{Column, Element, Field, Kind, Result, vectorized};

use crate::perlin::perlin;

/// Keeps the lattice's cell numbers inside 32 bits.
const FARTHEST: f32 = 1e9;
/// Half of the distance over which a curl measures slopes, in cells of its finest layer.
const CURL_REACH: f32 = 0.05;

pub struct Noise {
    /// In cells of the coarsest layer.
    pub position: Field,
    pub phase: Field,
    pub seed: Field,
    pub octaves: usize,
    pub roughness: Field,
}

impl Noise {
    pub fn one_octave(position: &Field, seed: &Field, phase: &Field) -> Self {
        let roughness = Field::constant(0f32);
        Self { position: position.clone(), phase: phase.clone(), seed: seed.clone(), octaves: 1, roughness }
    }

    /// From 0 to 1.
    pub fn number(&self) -> Result<Field> {
        self.field(Kind::Float, |batch| {
            Vec::from_iter(batch.channel(0, Vec3::ZERO).iter().map(|signed| 0.5 + 0.5 * signed)).into()
        })
    }

    /// Each part from -1 to 1.
    pub fn vector(&self) -> Result<Field> {
        self.field(Kind::Vector, |batch| joined([0, 1, 2].map(|channel| batch.channel(channel, Vec3::ZERO))))
    }

    /// The curl of [`Self::vector`], which swirls and has no sources or sinks (Bridson, Hourihan and Nordenstam 2007).
    /// Its length is about 1.
    pub fn curl(&self) -> Result<Field> {
        let reach = CURL_REACH / (1 << (self.octaves - 1).min(6)) as f32;
        self.field(Kind::Vector, move |batch| {
            let slope = |channel: usize, axis: usize| {
                let [ahead, behind] =
                    [reach, -reach].map(|step| batch.channel(channel % 3, step * Vec3::AXES[axis % 3]));
                ahead.into_iter().zip(behind).map(move |(ahead, behind)| (ahead - behind) / (2.0 * reach))
            };
            joined([0, 1, 2].map(|axis| {
                slope(axis + 2, axis + 1).zip(slope(axis + 1, axis + 2)).map(|(a, b)| 0.6 * (a - b)).collect()
            }))
        })
    }

    fn field(&self, kind: Kind, finish: impl Fn(&Batch<'_>) -> Column + Send + Sync + 'static) -> Result<Field> {
        let kinds = [
            (&self.position, Kind::Vector),
            (&self.phase, Kind::Float),
            (&self.seed, Kind::Int),
            (&self.roughness, Kind::Float),
        ];
        let (arguments, octaves) =
            (kinds.iter().map(|(field, kind)| field.convert(*kind)).collect::<Result<_>>()?, self.octaves);
        Ok(Field::kernel(kind, arguments, move |columns, len| {
            fn of<T: Element>(column: &Column, len: usize) -> &[T] {
                &T::peek(column).expect("converted above")[..len]
            }
            let places =
                [0, 1, 2].map(|axis| Vec::from_iter(of::<Vec3>(columns[0], len).iter().map(|place| place[axis])));
            finish(&Batch {
                places,
                phases: of(columns[1], len),
                seeds: of(columns[2], len),
                roughness: of(columns[3], len),
                octaves,
            })
        }))
    }
}

fn joined([x, y, z]: [Vec<f32>; 3]) -> Column {
    Vec::from_iter(x.iter().zip(&y).zip(&z).map(|((&x, &y), &z)| Vec3::new(x, y, z))).into()
}

struct Batch<'a> {
    /// By axis.
    places: [Vec<f32>; 3],
    phases: &'a [f32],
    seeds: &'a [i32],
    roughness: &'a [f32],
    octaves: usize,
}

/// Gives a random number for each layer. Each channel has a sequence of its own, so that adding octaves to one leaves the
/// next as it was.
fn layers(seed: i32, channel: usize) -> Random {
    let mut random = Random::new("noise", 0).of(seed.into());
    let own = (0..=channel).fold(0, |_, _| random.bits());
    random.of(own as i64)
}

/// Perlin noise is zero at whole coordinates, which is where the points of grids tend to be. So each layer is shifted.
fn shift_and_seed(bits: u64) -> (Vec4, i32) {
    (Vec4::from_array([32, 40, 48, 56].map(|bit| 0.1 + f32::from((bits >> bit) as u8) / 320.0)), bits as i32)
}

impl Batch<'_> {
    /// From -1 to 1.
    fn channel(&self, channel: usize, offset: Vec3) -> Vec<f32> {
        let len = self.seeds.len();
        let (mut sums, mut totals, mut weights, mut layer) =
            (vec![0f32; len], vec![0f32; len], vec![1f32; len], vec![0f32; len]);
        let mut start = 0;
        // Nearly always one run, with one seed.
        let runs = self.seeds.chunk_by(|a, b| a == b).map(|run| {
            start += run.len();
            (start - run.len()..start, layers(run[0], channel))
        });
        let mut runs = Vec::from_iter(runs);
        for octave in 0..self.octaves {
            for (run, random) in &mut runs {
                let places = [
                    &self.places[0][run.clone()],
                    &self.places[1][run.clone()],
                    &self.places[2][run.clone()],
                    &self.phases[run.clone()],
                ];
                sample_layer(
                    places,
                    offset,
                    (1 << octave) as f32,
                    shift_and_seed(random.bits()),
                    &mut layer[run.clone()],
                );
            }
            sums.iter_mut().zip(&weights).zip(&layer).for_each(|((sum, weight), own)| *sum += weight * own);
            totals.iter_mut().zip(&weights).for_each(|(total, weight)| *total += weight);
            weights.iter_mut().zip(self.roughness).for_each(|(weight, roughness)| *weight *= roughness.clamp(0.0, 1.0));
        }
        sums.iter().zip(&totals).map(|(sum, total)| (sum / total).clamp(-1.0, 1.0)).collect()
    }
}

#[inline(never)]
fn sample_layer([x, y, z, w]: [&[f32]; 4], offset: Vec3, fineness: f32, (shift, seed): (Vec4, i32), out: &mut [f32]) {
    let (shift, offset) = (shift.to_array(), offset.extend(0.0).to_array());
    vectorized(
        #[inline(always)]
        move || {
            let at = |own: f32, axis: usize| {
                let place = (own + offset[axis]) * fineness + shift[axis];
                let place = if place > -FARTHEST { place } else { -FARTHEST };
                if place < FARTHEST { place } else { FARTHEST }
            };
            for ((((out, &x), &y), &z), &w) in out.iter_mut().zip(x).zip(y).zip(z).zip(w) {
                *out = perlin([at(x, 0), at(y, 1), at(z, 2), at(w, 3)], seed);
            }
        },
    );
}
