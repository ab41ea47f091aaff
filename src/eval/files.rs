//! The content of input files, for keys. A file is read again only when it may have changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use senrin_core::Input;
use senrin_io::{files_of, numbered_files};

use super::lock;
use crate::document::Stamp;

/// Some file systems keep time this coarsely, so a younger file could change again and look the same.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

type ListCompanions = fn(&Path) -> Vec<PathBuf>;

/// A file and those that it refers to, as they were at one moment.
#[derive(Debug)]
pub(super) struct Digest {
    pub hash: [u8; 32],
    stamps: Vec<Stamp>,
    taken: SystemTime,
    /// Of a numbered sequence, which may gain files.
    pattern: Option<PathBuf>,
}

impl Digest {
    fn new(path: &Path, companions: Option<ListCompanions>) -> Self {
        let taken = SystemTime::now();
        let mut stamps = vec![Stamp::of(path.to_owned())];
        let companions =
            companions.filter(|_| stamps[0].about_file().is_some()).map(|list| list(path)).unwrap_or_default();
        stamps.extend(companions.into_iter().map(Stamp::of));
        let mut all = blake3::Hasher::new();
        for stamp in &stamps {
            let (path, mut one) = (&stamp.path, blake3::Hasher::new());
            let read =
                stamp.about_file().and_then(|_| one.update_reader(std::fs::File::open(path).ok()?).ok().map(drop));
            if read.is_none() {
                // Errors name the path, so two unreadable files must not share a key.
                one = blake3::Hasher::new_derive_key("unreadable file");
                one.update(path.as_os_str().as_encoded_bytes());
            }
            all.update(one.finalize().as_bytes());
        }
        Self { hash: all.finalize().into(), stamps, taken, pattern: None }
    }

    /// Reading gigabytes to plan one frame would cost more than the frame.
    fn of_bulky(path: &Path) -> Self {
        let stamps = Vec::from_iter(files_of(path).into_iter().map(Stamp::of));
        let mut all = blake3::Hasher::new();
        for stamp in &stamps {
            let (file, stamp) = (&stamp.path, stamp.about_file());
            let name = if stamp.is_some() { file.file_name().unwrap_or_default() } else { file.as_os_str() };
            let stamp = stamp.map(|(len, changed)| {
                (len, changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_nanos())
            });
            all.update(name.as_encoded_bytes()).update(format!("/{stamp:?}/").as_bytes());
        }
        Self { hash: all.finalize().into(), stamps, taken: SystemTime::now(), pattern: Some(path.to_owned()) }
    }

    pub fn is_outdated(&self) -> bool {
        let has_grown =
            |files: std::collections::BTreeMap<i32, PathBuf>| !files.is_empty() && !files.values().eq(self.paths());
        self.changed_file().is_some() || self.pattern.as_deref().and_then(numbered_files).is_some_and(has_grown)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.stamps.iter().map(|stamp| stamp.path.as_path())
    }

    /// The first file that is no longer as it was.
    pub fn changed_file(&self) -> Option<&Path> {
        self.stamps.iter().find(|stamp| stamp.is_outdated()).map(|stamp| stamp.path.as_path())
    }

    /// The same, for after each frame. A sequence's files are too many to look at that often.
    pub fn changed_meanwhile(&self) -> Option<&Path> {
        (self.pattern.is_none() || self.stamps.len() == 1).then(|| self.changed_file())?
    }

    fn is_settled(&self) -> bool {
        let is_near = |changed: SystemTime| {
            self.taken.duration_since(changed).unwrap_or_else(|ahead| ahead.duration()) < CLOCK_GRAIN
        };
        !self.stamps.iter().filter_map(Stamp::about_file).any(|(_, changed)| is_near(changed))
    }
}

/// By path and by the kind of node that reads it, since each kind lists its own companions.
#[derive(Debug, Default)]
pub(super) struct Digests(Mutex<HashMap<(PathBuf, &'static str), Arc<Digest>>>);

impl Digests {
    pub fn of(&self, path: &Path, reader: &'static str, port: &Input) -> Arc<Digest> {
        if port.is_bulky {
            return Arc::new(Digest::of_bulky(path));
        }
        let entry = (path.to_owned(), reader);
        let known = lock(&self.0).get(&entry).cloned();
        known.filter(|digest| digest.is_settled() && digest.changed_file().is_none()).unwrap_or_else(|| {
            let digest = Arc::new(Digest::new(path, port.companions));
            lock(&self.0).insert(entry, digest.clone());
            digest
        })
    }
}
