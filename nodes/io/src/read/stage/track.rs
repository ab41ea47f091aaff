//! A list of numbers that may change with time.

use std::sync::Arc;

use senrin_core::Result;

/// A frame's time is worked out in one way here, and was in another by the program that wrote it.
const SAME_MOMENT: f64 = 1e-5;

pub type Values<T> = Arc<Vec<T>>;

#[derive(Clone)]
pub struct Track<T> {
    /// The seconds of each sample. There is at least one.
    times: Arc<Vec<f64>>,
    read: Arc<dyn Fn(usize) -> Result<Values<T>> + Send + Sync>,
}

impl<T: Send + Sync + 'static> Track<T> {
    /// `read` gives a sample by its number, whenever it is needed.
    pub fn new(times: Vec<f64>, read: impl Fn(usize) -> Result<Values<T>> + Send + Sync + 'static) -> Self {
        assert!(!times.is_empty());
        Self { times: Arc::new(times), read: Arc::new(read) }
    }

    pub fn constant(values: Vec<T>) -> Self {
        let values = Arc::new(values);
        Self::new(vec![0.0], move |_| Ok(values.clone()))
    }

    pub fn is_constant(&self) -> bool {
        self.times.len() == 1
    }

    fn number_at(&self, seconds: f64) -> usize {
        self.times.partition_point(|&time| time <= seconds + SAME_MOMENT).saturating_sub(1)
    }

    /// When the sample that [`Self::held`] gives was taken.
    pub fn time_held(&self, seconds: f64) -> f64 {
        self.times[self.number_at(seconds)]
    }

    /// The seconds from the latest sample to the next, or zero after the last.
    pub fn gap(&self, seconds: f64) -> f64 {
        let number = self.number_at(seconds);
        self.times.get(number + 1).map_or(0.0, |next| next - self.times[number])
    }

    /// The latest sample, or else the first.
    pub fn held(&self, seconds: f64) -> Result<Values<T>> {
        (self.read)(self.number_at(seconds))
    }

    /// The latest sample and the next, and the share of the way between them. If their lengths differ, both are the latest.
    pub fn around(&self, seconds: f64) -> Result<(Values<T>, Values<T>, f64)> {
        let number = self.number_at(seconds);
        let (before, since) = ((self.read)(number)?, seconds - self.times[number]);
        if let Some(next_time) = self.times.get(number + 1).filter(|_| since > SAME_MOMENT) {
            let after = (self.read)(number + 1)?;
            if after.len() == before.len() {
                return Ok((before, after, since / (next_time - self.times[number])));
            }
        }
        Ok((before.clone(), before, 0.0))
    }
}

impl Track<f32> {
    pub fn blended(&self, seconds: f64) -> Result<Values<f32>> {
        let (before, after, share) = self.around(seconds)?;
        let mixed = || before.iter().zip(after.iter()).map(|(a, b)| a + (b - a) * share as f32).collect();
        Ok(if share == 0.0 { before.clone() } else { Arc::new(mixed()) })
    }
}

impl Track<f64> {
    pub fn blended(&self, seconds: f64) -> Result<Vec<f64>> {
        let (before, after, share) = self.around(seconds)?;
        Ok(before.iter().zip(after.iter()).map(|(a, b)| a + (b - a) * share).collect())
    }
}

/// The first `N` numbers, with zeros for any that are missing.
pub fn first<const N: usize>(numbers: &[f64]) -> [f64; N] {
    std::array::from_fn(|i| numbers.get(i).copied().unwrap_or_default())
}
