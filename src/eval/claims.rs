//! The frames that are being simulated in this process, so that a bake, the viewport and an export share the work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::lock;

/// The files that the frames will have.
static CLAIMED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static RELEASED: Condvar = Condvar::new();

/// A node holds it only while it runs and its frame is written. A simulation group also holds it while it waits for its
/// body, which needs only earlier frames and steps before it in the plan. So claims cannot deadlock.
pub(super) struct Claim(PathBuf);

impl Claim {
    /// `None` if another evaluation has it.
    pub fn take(file: &Path) -> Option<Self> {
        lock(&CLAIMED).insert(file.to_owned()).then(|| Self(file.to_owned()))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&CLAIMED).remove(&self.0);
        RELEASED.notify_all();
    }
}

/// Returns when any claim is given up, or after a moment, so that the caller can see whether it is cancelled.
pub(super) fn wait_a_moment() {
    drop(RELEASED.wait_timeout(lock(&CLAIMED), Duration::from_millis(20)));
}
