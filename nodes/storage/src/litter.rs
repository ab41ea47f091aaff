//! The temporary files and folders that exist now, for a program that must end with no time to unwind.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn paths() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps a path on the list while it lives. Removing the file in the usual course of things is still its owner's job.
#[derive(Debug)]
pub struct Litter(PathBuf);

impl Litter {
    pub fn note(path: &Path) -> Self {
        paths().insert(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        paths().remove(&self.0);
    }
}

/// Removes everything on the list, and ends the program.
pub fn remove_and_exit(status: i32) -> ! {
    // It does not wait for long, since this very thread may have run out of memory while it held the list.
    let attempt = |_| PATHS.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok();
    let held_to_the_end = (0..200).find_map(attempt);
    for path in held_to_the_end.iter().flat_map(|paths| paths.iter()) {
        let _nothing_more_to_try = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::process::exit(status)
}
