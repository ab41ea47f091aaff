use std::sync::{Arc, Mutex, PoisonError};

use senrin_core::Result;

/// Keeps something that follows from its owner and is slow to make. It is made when a render first needs it, so a
/// viewport never pays for it.
pub struct Memo<T>(Mutex<Option<Arc<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Memo<T> {
    /// The lock is not held while `make` runs, since that uses rayon. Two renders may then both make it.
    pub fn get_or_make(&self, fits: impl Fn(&T) -> bool, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let slot = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot().clone().filter(|kept| fits(kept));
        let made = kept.map_or_else(|| make().map(Arc::new), Ok)?;
        Ok(slot().insert(made).clone())
    }

    pub fn put(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(value));
    }

    /// Empties it, whether or not what it held fits.
    pub fn take(&self, fits: impl Fn(&T) -> bool) -> Option<T> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        kept.and_then(Arc::into_inner).filter(fits)
    }
}
