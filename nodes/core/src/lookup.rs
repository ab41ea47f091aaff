//! A smooth function of a positive number, read from a table. It is for what is done to every pixel.

/// The table runs from 2 to the power of this, for this many octaves.
const FIRST_OCTAVE: i32 = -40;
const OCTAVES: usize = 64;
/// The bits of a float below those that pick its entry, which leaves 128 entries to an octave.
const DROPPED_BITS: u32 = 16;
const ENTRIES: usize = OCTAVES << (23 - DROPPED_BITS);
const FIRST_BITS: u32 = ((127 + FIRST_OCTAVE) as u32) << 23;
const LAST_BITS: u32 = FIRST_BITS + ((ENTRIES as u32) << DROPPED_BITS) - 1;

/// It is right to about five digits from 1e-12 to 1e7, and holds its ends outside that.
pub struct Lookup(Box<[[f32; 2]; ENTRIES]>);

impl Lookup {
    pub fn of(function: impl Fn(f32) -> f32) -> Self {
        let at = |entry: usize| function(f32::from_bits(FIRST_BITS + ((entry as u32) << DROPPED_BITS)));
        let ends = Vec::from_iter((0..=ENTRIES).map(at));
        let entries = Box::<[_]>::from_iter(ends.windows(2).map(|pair| [pair[0], pair[1] - pair[0]]));
        Self(entries.try_into().expect("it has that many"))
    }

    /// `number` is not negative.
    #[inline(always)]
    pub fn at(&self, number: f32) -> f32 {
        let bits = (number.to_bits() as i32).clamp(FIRST_BITS as i32, LAST_BITS as i32) as u32 - FIRST_BITS;
        let [value, rise] = self.0[(bits >> DROPPED_BITS) as usize % ENTRIES];
        value + rise * (f32::from(bits as u16) / (1 << DROPPED_BITS) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::Lookup;
    use crate::random::Random;

    #[test]
    fn it_has_five_digits_of_a_power() {
        let (lookup, mut random) = (Lookup::of(|number| number.powf(1.0 / 2.4)), Random::new("test", 0));
        for number in (0..10_000).map(|_| 10f32.powf(18.0 * random.unit() - 11.5)) {
            assert!((lookup.at(number) / number.powf(1.0 / 2.4) - 1.0).abs() < 1e-5, "{number}");
        }
    }
}
