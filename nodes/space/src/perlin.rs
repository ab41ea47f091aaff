//! Four-dimensional Perlin noise, written so that a loop over it becomes vector instructions.
//!
//! Saved graphs keep their look, so its lattice is the one that Senrin has always had: the multipliers and the gradients
//! are those of FastNoise2. A test holds the two together.

const AXIS_MULTIPLIERS: [i32; 4] = [501_125_321, 1_136_930_381, 1_720_413_743, 1_066_037_191];
const MIXER: i32 = 0x27d4_eb2d;
/// Brings the result to about -1 to 1.
const GAIN: f32 = 0.964_921_4;

/// A place's cell along one axis.
#[derive(Clone, Copy)]
struct Axis {
    /// For the low side and the high one: its part of the hash, and the distance from it.
    sides: [(i32, f32); 2],
    ease: f32,
}

impl Axis {
    #[inline(always)]
    fn new(place: f32, multiplier: i32) -> Self {
        let cell = place.floor();
        // A cast must saturate, which no vector instruction does. Adding 1.5 * 2^52 leaves the integer in the low bits.
        let number = (f64::from(cell) + 6_755_399_441_055_744.0).to_bits() as i32;
        let (hash, t) = (number.wrapping_mul(multiplier), place - cell);
        Self {
            sides: [(hash, t), (hash.wrapping_add(multiplier), t - 1.0)],
            ease: t * t * t * (t * (t * 6.0 - 15.0) + 10.0),
        }
    }

    #[inline(always)]
    fn blend(self, side: impl Fn((i32, f32)) -> f32) -> f32 {
        let (low, high) = (side(self.sides[0]), side(self.sides[1]));
        low + self.ease * (high - low)
    }
}

/// The gradient at a corner runs along three of the four axes, with a sign for each.
#[inline(always)]
fn slope(corner: i32, [x, y, z, w]: [f32; 4]) -> f32 {
    let mixed = corner.wrapping_mul(MIXER);
    let bits = (mixed ^ (mixed >> 15)) as u32;
    let left_out = bits >> 3 & 3;
    let signed = |distance: f32, bit: u32| f32::from_bits(distance.to_bits() ^ (bits >> bit << 31));
    signed(if left_out == 0 { y } else { x }, 0)
        + signed(if left_out <= 1 { z } else { y }, 1)
        + signed(if left_out <= 2 { w } else { z }, 2)
}

/// `place` lies within 2^31 of the origin.
#[inline(always)]
pub fn perlin(place: [f32; 4], seed: i32) -> f32 {
    let x = Axis::new(place[0], AXIS_MULTIPLIERS[0]);
    let y = Axis::new(place[1], AXIS_MULTIPLIERS[1]);
    let z = Axis::new(place[2], AXIS_MULTIPLIERS[2]);
    let w = Axis::new(place[3], AXIS_MULTIPLIERS[3]);
    GAIN * w.blend(
        #[inline(always)]
        |w| {
            z.blend(
                #[inline(always)]
                |z| {
                    y.blend(
                        #[inline(always)]
                        |y| {
                            x.blend(
                                #[inline(always)]
                                |x| slope(seed ^ x.0 ^ y.0 ^ z.0 ^ w.0, [x.1, y.1, z.1, w.1]),
                            )
                        },
                    )
                },
            )
        },
    )
}

#[cfg(test)]
mod tests {
    use noise_functions::{Perlin, Sample};
    use senrin_core::random::Random;

    #[test]
    fn it_is_the_noise_that_released_graphs_had() {
        let mut random = Random::new("test", 0);
        for reach in [1.0, 100.0, 1e9].repeat(5000) {
            let (place, seed) = ([0; 4].map(|_| reach * random.signed()), random.bits() as i32);
            assert_eq!(super::perlin(place, seed), Perlin.sample_with_seed(place, seed), "{place:?}");
        }
    }
}
