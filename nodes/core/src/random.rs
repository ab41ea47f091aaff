//! Randomness as a hash of a seed and an element's id, so that order and threads change nothing.

/// The random numbers of one element.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// `purpose` keeps two nodes with the same seed from drawing the same numbers.
    pub fn new(purpose: &str, seed: i32) -> Self {
        Self(purpose.bytes().fold(mix(seed as u64), |state, byte| mix(state ^ u64::from(byte))))
    }

    /// The independent sequence that belongs to `id`.
    #[inline]
    pub fn of(&self, id: i64) -> Self {
        Self(mix(self.0 ^ mix(id as u64)))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// Uniform in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Uniform in [0, 1), fine enough to choose among billions.
    #[inline]
    pub fn unit_f64(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in [-1, 1).
    #[inline]
    pub fn signed(&mut self) -> f32 {
        2.0 * self.unit() - 1.0
    }
}

/// The output function of SplitMix64 (Steele, Lea and Flood 2014).
#[inline]
fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn neighbouring_ids_and_seeds_are_uniform_and_uncorrelated() {
        let count = 100_000;
        let draw = |seed, id| f64::from(Random::new("test", seed).of(id).signed());
        let mean = |term: &dyn Fn(i64) -> f64| (0..count).map(term).sum::<f64>() / count as f64;
        assert!(mean(&|id| draw(0, id)).abs() < 0.01);
        assert!((mean(&|id| draw(0, id).powi(2)) - 1.0 / 3.0).abs() < 0.01);
        assert!(mean(&|id| draw(0, id) * draw(0, id + 1)).abs() < 0.01);
        assert!(mean(&|id| draw(0, id) * draw(1, id)).abs() < 0.01);
    }
}
