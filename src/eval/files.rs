//! The content of input files, for keys. A file is read again only when it may have changed.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use senrin_core::Input;
use senrin_storage::Stamp;
use senrin_storage::references::behind;
use senrin_storage::sequence::files_by_frame;

use super::lock;

/// A file or a sequence, and the files that it refers to, as they were at one moment.
#[derive(Debug)]
pub(super) struct Digest {
    pub hash: [u8; 32],
    /// Each frame's file, followed by those that it refers to. A single file stands at frame 0.
    frames: BTreeMap<i32, Vec<Stamp>>,
    taken: SystemTime,
    /// Of a numbered sequence, which may gain files.
    pattern: Option<PathBuf>,
}

fn content_hash(stamp: &Stamp) -> blake3::Hash {
    let read = || Some(blake3::Hasher::new().update_reader(std::fs::File::open(&stamp.path).ok()?).ok()?.finalize());
    // Errors name the path, so two unreadable files must not share a key.
    let unreadable = || blake3::derive_key("unreadable file", stamp.path.as_os_str().as_encoded_bytes()).into();
    stamp.is_file().then(read).flatten().unwrap_or_else(unreadable)
}

impl Digest {
    fn new(path: &Path, port: &Input) -> Self {
        let taken = SystemTime::now();
        let stamps = |file: PathBuf| {
            let own = Stamp::of(file);
            let others = behind(&own.path, port).into_iter().map(Stamp::of);
            Vec::from_iter([own].into_iter().chain(others))
        };
        let mut files = if path.is_file() { [(0, path.to_owned())].into() } else { files_by_frame(path) };
        if !port.is_bulky {
            // Any other node reads only the first file of a sequence.
            files = files.into_values().take(1).map(|file| (0, file)).collect();
        }
        let frames = BTreeMap::from_iter(files.into_iter().map(|(frame, file)| (frame, stamps(file))));
        // Reading gigabytes to plan one frame would cost more than the frame.
        let hash_of = if port.is_bulky { Stamp::fingerprint } else { content_hash };
        let mut all = blake3::Hasher::new();
        for (frame, stamps) in &frames {
            all.update(&frame.to_le_bytes());
            for stamp in stamps {
                all.update(hash_of(stamp).as_bytes());
            }
        }
        Self { hash: all.finalize().into(), frames, taken, pattern: port.is_bulky.then(|| path.to_owned()) }
    }

    fn stamps(&self) -> impl Iterator<Item = &Stamp> {
        self.frames.values().flatten()
    }

    pub fn names_a_file(&self) -> bool {
        self.stamps().any(|stamp| !stamp.path.as_os_str().is_empty())
    }

    pub fn is_outdated(&self) -> bool {
        self.stamps().any(Stamp::is_outdated) || self.regrown_pattern().is_some()
    }

    /// The pattern, if it stands for other files now.
    fn regrown_pattern(&self) -> Option<&Path> {
        let known = self.frames.values().map(|stamps| &stamps[0].path);
        self.pattern.as_deref().filter(|pattern| !files_by_frame(pattern).values().eq(known))
    }

    /// A file that a node would read for this frame, and that is no longer as it was. A sequence's files are too many
    /// to look at them all after each frame.
    pub fn changed_around(&self, frame: f64) -> Option<&Path> {
        let (floor, ceiling) = (frame.floor() as i32, frame.ceil() as i32);
        let (before, after) = (self.frames.range(..=floor).next_back(), self.frames.range(ceiling..).next());
        let around = before.into_iter().chain(after.filter(|(frame, _)| **frame != floor));
        let changed = around.flat_map(|(_, stamps)| stamps).find(|stamp| stamp.is_outdated());
        let is_in_a_gap = !(self.frames.contains_key(&floor) && self.frames.contains_key(&ceiling));
        changed.map(|stamp| stamp.path.as_path()).or_else(|| is_in_a_gap.then(|| self.regrown_pattern())?)
    }

    fn is_settled(&self) -> bool {
        self.stamps().all(|stamp| stamp.was_settled_at(self.taken))
    }
}

/// A path, and the kind of node and the port that read it, since each port lists its own companions.
pub(super) type Reading = (Arc<Path>, &'static str, String);

#[derive(Debug, Default)]
pub(super) struct Digests(Mutex<HashMap<Reading, Arc<Digest>>>);

impl Digests {
    pub fn of(&self, reading: &Reading, port: &Input) -> Arc<Digest> {
        let known = lock(&self.0).get(reading).cloned();
        known.filter(|digest| digest.is_settled() && !digest.is_outdated()).unwrap_or_else(|| {
            let digest = Arc::new(Digest::new(&reading.0, port));
            lock(&self.0).insert(reading.clone(), digest.clone());
            digest
        })
    }
}
