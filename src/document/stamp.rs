//! Tells whether a file has changed, without reading it.

use std::path::PathBuf;
use std::time::SystemTime;

/// A file or a folder as it was at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    /// Its length and time of change, or `None` if it was not there.
    about: Option<(u64, SystemTime)>,
    is_plain_file: bool,
}

impl Stamp {
    pub fn of(path: PathBuf) -> Self {
        let found = path.metadata().ok();
        let about = found.as_ref().map(|found| (found.len(), found.modified().unwrap_or(SystemTime::UNIX_EPOCH)));
        Self { path, about, is_plain_file: found.is_some_and(|found| found.is_file()) }
    }

    pub fn is_outdated(&self) -> bool {
        *self != Self::of(self.path.clone())
    }

    /// Its length and time of change, unless it was missing, or a folder or a pipe, which cannot be read as a file.
    pub fn about_file(&self) -> Option<(u64, SystemTime)> {
        self.about.filter(|_| self.is_plain_file)
    }
}
