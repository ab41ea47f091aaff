//! The temporary files and folders that exist now, for a program that must end with no time to unwind.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn paths() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary file or folder, which is on the list until it has removed itself.
#[derive(Debug)]
pub struct Litter<T> {
    // Fields are dropped in this order.
    temporary: T,
    entry: Entry,
}

#[derive(Debug)]
struct Entry(PathBuf);

impl Drop for Entry {
    fn drop(&mut self) {
        paths().remove(&self.0);
    }
}

impl<T: AsRef<Path>> Litter<T> {
    pub fn new(temporary: T) -> Self {
        let path = temporary.as_ref().to_owned();
        paths().insert(path.clone());
        Self { temporary, entry: Entry(path) }
    }

    /// Takes it off the list once `keep` has put it in its place.
    pub fn keep<R>(self, keep: impl FnOnce(T) -> R) -> R {
        let kept = keep(self.temporary);
        drop(self.entry);
        kept
    }
}

impl<T> Deref for Litter<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.temporary
    }
}

/// Removes everything on the list, and ends the program.
pub fn remove_and_exit(status: i32) -> ! {
    // It does not wait for long, since this very thread may have run out of memory while it held the list.
    let attempt = |_| PATHS.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok();
    let held_to_the_end = (0..200).find_map(attempt);
    for path in held_to_the_end.iter().flat_map(|paths| paths.iter()) {
        // Another thread may still be adding to a folder.
        let remove = |_| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).is_ok();
        let _nothing_more_to_try = (0..3).any(remove);
    }
    std::process::exit(status)
}
