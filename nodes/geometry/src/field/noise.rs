use glam::{Vec3, Vec4};
use noise_functions::{Perlin, Sample};
use senrin_core::random::Random;
use senrin_core::{Context, Element, Family, Field, Input, NodeType, Output, PortType, Result, Value};

use crate::ports;

/// Keeps the lattice's cell numbers inside 32 bits.
const FARTHEST: f32 = 1e9;

pub fn node() -> NodeType {
    NodeType::new("noise", Family::Field, "Smooth random variation through space: layered Perlin noise.", compute)
        .input(Input::reading("position", Field::position(), "Where to sample it.").unit("m"))
        .input(
            Input::vector("scale", Vec3::ONE, "Higher gives smaller features.").unit("1/m").slider(0.0, 10.0).field(),
        )
        .input(Input::int("octaves", 3, "The number of layers, each twice as fine as the last.").range(1.0, 16.0))
        .input(Input::float("roughness", 0.5, "The strength of each layer beside the last.").range(0.0, 1.0).field())
        .input(Input::float("phase", 0.0, "Changes the pattern smoothly. Wire time to it.").slider(0.0, 10.0).field())
        .input(Input::seed().field())
        .output(ports::value(PortType::Float, "A number from 0 to 1, around 0.5."))
        .output(Output::new("vector", PortType::Vector, "Three numbers from -1 to 1, for offsets.").follows_inputs())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let noise = Noise {
        position: Field::map2(&ctx.get("position")?, &ctx.get("scale")?, |at: Vec3, scale: Vec3| at * scale)?,
        phase: ctx.get("phase")?,
        seed: ctx.get("seed")?,
        octaves: ctx.get("octaves")?,
        roughness: ctx.get("roughness")?,
    };
    Ok(vec![noise.number()?.into(), noise.vector()?.into()])
}

/// Noise fields, for this node and for formulas.
pub struct Noise {
    position: Field,
    phase: Field,
    seed: Field,
    octaves: usize,
    roughness: Field,
}

impl Noise {
    pub fn one_octave(position: &Field, seed: &Field, phase: &Field) -> Self {
        let roughness = Field::constant(0f32);
        Self { position: position.clone(), phase: phase.clone(), seed: seed.clone(), octaves: 1, roughness }
    }

    pub fn number(&self) -> Result<Field> {
        self.field(|[signed]| 0.5 + 0.5 * signed)
    }

    pub fn vector(&self) -> Result<Field> {
        self.field(Vec3::from_array)
    }

    fn field<const CHANNELS: usize, T: Element>(&self, finish: fn([f32; CHANNELS]) -> T) -> Result<Field> {
        let (root, octaves) = (Random::new("noise", 0), self.octaves);
        let sample = move |position: Vec3, phase: f32, seed: i32, roughness: f32| {
            let mut random = root.of(seed.into());
            finish(std::array::from_fn(|_| layered(position.extend(phase), octaves, roughness, &mut random)))
        };
        Field::map4(&self.position, &self.phase, &self.seed, &self.roughness, sample)
    }
}

/// From -1 to 1.
fn layered(mut at: Vec4, octaves: usize, roughness: f32, random: &mut Random) -> f32 {
    // A sequence of its own, so that adding octaves to one channel leaves the next as it was.
    let channel = random.bits();
    let mut layers = random.of(channel as i64);
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for _ in 0..octaves {
        let bits = layers.bits();
        // Perlin noise is zero at whole coordinates, which is where the points of grids tend to be.
        let shift = Vec4::from_array([32, 40, 48, 56].map(|bit| 0.1 + f32::from((bits >> bit) as u8) / 320.0));
        let place = (at + shift).clamp(Vec4::splat(-FARTHEST), Vec4::splat(FARTHEST));
        sum += weight * Perlin.sample_with_seed(place.to_array(), bits as i32);
        total += weight;
        weight *= roughness.clamp(0.0, 1.0);
        at *= 2.0;
    }
    (sum / total).clamp(-1.0, 1.0)
}
