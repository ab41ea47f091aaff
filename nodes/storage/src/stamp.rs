//! Tells one file from another, and whether it has changed, without reading it.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Some file systems keep time this coarsely, so a younger file could change again and look the same.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

/// A file or a folder as it was at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    /// `None` if it was not there.
    about: Option<About>,
}

#[derive(Clone, Debug, PartialEq)]
struct About {
    is_plain_file: bool,
    length: u64,
    modified: SystemTime,
    /// Copies and archives keep a file's length and time of change, but not these two.
    identity: Vec<u8>,
    touched: SystemTime,
}

/// The inode, and when it last changed. The device is left out, as each machine of a farm numbers a share its own way.
#[cfg(unix)]
fn identity_and_touch(_: &Path, found: &Metadata) -> (Vec<u8>, SystemTime) {
    use std::os::unix::fs::MetadataExt;
    let since_epoch = Duration::new(found.ctime().max(0) as u64, found.ctime_nsec() as u32);
    (found.ino().to_le_bytes().into(), SystemTime::UNIX_EPOCH + since_epoch)
}

#[cfg(not(unix))]
fn identity_and_touch(path: &Path, found: &Metadata) -> (Vec<u8>, SystemTime) {
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    (real_path.into_os_string().into_encoded_bytes(), found.created().unwrap_or(SystemTime::UNIX_EPOCH))
}

impl Stamp {
    pub fn of(path: PathBuf) -> Self {
        let about = path.metadata().ok().map(|found| {
            let (identity, touched) = identity_and_touch(&path, &found);
            let modified = found.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            About { is_plain_file: found.is_file(), length: found.len(), modified, identity, touched }
        });
        Self { path, about }
    }

    pub fn is_outdated(&self) -> bool {
        *self != Self::of(self.path.clone())
    }

    /// Not if it was missing, or a folder or a pipe, which cannot be read as a file.
    pub fn is_file(&self) -> bool {
        self.about.as_ref().is_some_and(|about| about.is_plain_file)
    }

    /// Whether any change after `moment` is sure to show.
    pub fn was_settled_at(&self, moment: SystemTime) -> bool {
        let is_far = |time| moment.duration_since(time).unwrap_or_else(|ahead| ahead.duration()) >= CLOCK_GRAIN;
        self.about.as_ref().is_none_or(|about| is_far(about.modified) && is_far(about.touched))
    }

    /// Stands for the content of a file that is too large to read.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hash = blake3::Hasher::new();
        let Some(about) = self.about.as_ref().filter(|about| about.is_plain_file) else {
            return hash.update(self.path.as_os_str().as_encoded_bytes()).finalize();
        };
        for time in [about.modified, about.touched] {
            hash.update(&time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos().to_le_bytes());
        }
        hash.update(&about.length.to_le_bytes()).update(&about.identity);
        hash.update(self.path.file_name().unwrap_or_default().as_encoded_bytes()).finalize()
    }
}
