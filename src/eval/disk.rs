//! Frames of simulations on disk, as `KEY/FRAME.frame`.
//!
//! A key names its content, and a file appears whole or not at all. So processes share a folder with no lock: at worst
//! two write the same bytes, or one computes again what another has just evicted.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use senrin_core::{Error, Result, Value};
use senrin_io::Frame;

use super::cache::Computed;
use super::key::{NodeKey, ResultKey};

/// It is in the checksum, so the frames of another layout count as damaged, and are computed again.
const LAYOUT: &[u8] = b"senrin frame 1";
const EXTENSION: &str = ".frame";
/// An empty file with this ending names a node of a graph that the frames beside it were made for.
const ORIGIN: &str = ".origin";
const USUAL_GIGABYTES: f64 = 20.0;
/// A temporary file that is older was left by a bake that was killed.
const LONGEST_WRITE: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub struct DiskCache {
    pub folder: PathBuf,
    pub budget: u64,
    /// The bytes that may be written before the folder is measured again.
    allowance: AtomicU64,
    pub(super) written: AtomicU64,
}

pub struct Stored {
    pub path: PathBuf,
    pub bytes: u64,
    last_use: SystemTime,
}

fn checksum<'a>(key: ResultKey, pieces: impl IntoIterator<Item = &'a [u8]>) -> [u8; 32] {
    let mut sum = blake3::Hasher::new();
    sum.update(LAYOUT).update(&key.node).update(&key.frame.unwrap_or_default().to_le_bytes());
    pieces.into_iter().fold(&mut sum, |sum, piece| sum.update(piece)).finalize().into()
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn frame_of(file: &fs::DirEntry) -> Option<i32> {
    file.file_name().to_str()?.strip_suffix(EXTENSION)?.parse().ok()
}

fn origin_name(origin: &str) -> String {
    format!("{}{ORIGIN}", blake3::hash(origin.as_bytes()))
}

impl DiskCache {
    /// The size that the cache may have, or why the one that is asked for is not used.
    pub fn gigabytes() -> Result<f64, String> {
        let Ok(text) = std::env::var("SENRIN_CACHE_GB") else { return Ok(USUAL_GIGABYTES) };
        let size = text.trim().parse().ok().filter(|size| *size >= 0.0);
        size.ok_or_else(|| {
            format!("SENRIN_CACHE_GB is `{text}`, not a number such as 50, so {USUAL_GIGABYTES} is used")
        })
    }

    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            budget: (Self::gigabytes().unwrap_or(USUAL_GIGABYTES) * 1e9) as u64,
            allowance: 0.into(),
            written: 0.into(),
        }
    }

    pub fn usual_folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("SENRIN_CACHE").filter(|folder| !folder.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("senrin")))
    }

    fn folder_of(&self, node: NodeKey) -> PathBuf {
        self.folder.join(blake3::Hash::from(node).to_hex().as_str())
    }

    fn key_folders(&self) -> impl Iterator<Item = PathBuf> {
        entries(&self.folder)
            .filter(|key| blake3::Hash::from_hex(key.file_name().as_encoded_bytes()).is_ok())
            .map(|key| key.path())
    }

    /// `None` between frames, which are not kept.
    fn path(&self, key: ResultKey) -> Option<PathBuf> {
        let frame = Some(key.frame.map_or(0.0, f64::from_bits)).filter(|frame| frame.fract() == 0.0)?;
        Some(self.folder_of(key.node).join(format!("{frame}{EXTENSION}")))
    }

    /// In order. Whether they are sound shows only when they are read.
    pub(super) fn frames(&self, node: NodeKey) -> Vec<i32> {
        let mut frames = Vec::from_iter(entries(&self.folder_of(node)).filter_map(|file| frame_of(&file)));
        frames.sort_unstable();
        frames
    }

    /// Whether there are frames that were made for this node of a graph, under any key.
    pub(super) fn knows(&self, origin: &str) -> bool {
        self.key_folders().any(|folder| folder.join(origin_name(origin)).exists())
    }

    /// `None` if it is missing or damaged.
    pub(super) fn read(&self, key: ResultKey) -> Option<Computed> {
        let path = self.path(key).filter(|path| path.is_file())?;
        let bytes = fs::read(&path).ok()?;
        let (_, body) = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(key, [*body]))?;
        let Frame { geometry, counts, warnings } = Frame::decode(body)?;
        let _stays_old = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        let outputs = std::iter::once(geometry.into()).chain(counts.into_iter().map(Value::from));
        Some(Computed { outputs: outputs.collect(), warnings })
    }

    pub(super) fn write(&self, key: ResultKey, computed: &Computed, origin: &str) -> Result<()> {
        let (Some(path), [first, others @ ..]) = (self.path(key), &computed.outputs[..]) else { return Ok(()) };
        let counts = others.iter().map(Value::get).collect::<Result<_>>()?;
        let pieces = Frame { geometry: first.get()?, counts, warnings: computed.warnings.clone() }.encode();
        let bytes = pieces.iter().map(|piece| piece.len() as u64).sum();
        self.written.fetch_add(bytes, Ordering::Relaxed);
        if self.allowance.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes)).is_err() {
            let allowance = self.budget / 20;
            self.allowance.store(allowance, Ordering::Relaxed);
            let _freed_by_another_process = self.trim_to((self.budget - allowance).saturating_sub(bytes));
        }
        // It does not wait for the disk: a frame that a power cut spoils fails its checksum, and is computed again.
        let (folder, sum) = (self.folder_of(key.node), checksum(key, pieces.iter().map(Vec::as_slice)));
        let write = || {
            fs::create_dir_all(&folder)?;
            let mut file =
                tempfile::Builder::new().prefix(EXTENSION).make_in(&folder, |path| File::create_new(path))?;
            std::iter::once(&sum[..])
                .chain(pieces.iter().map(Vec::as_slice))
                .try_for_each(|piece| file.as_file_mut().write_all(piece))?;
            file.persist(&path).map_err(|failure| failure.error)
        };
        // Another process may have trimmed the folder away just then.
        write().or_else(|_| write()).map_err(|error| Error::new(format!("{}: {error}", self.folder.display())))?;
        let _only_says_outdated = File::create(path.with_file_name(origin_name(origin)));
        Ok(())
    }

    /// Its own frames and no other files, with what a killed bake left half written.
    pub fn stored(&self) -> Vec<Stored> {
        let about = |file: fs::DirEntry| {
            let about = file.metadata().ok()?;
            let last_use = about.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            let is_temporary = file.file_name().to_string_lossy().contains(EXTENSION);
            let is_stale = is_temporary && last_use.elapsed().is_ok_and(|age| age > LONGEST_WRITE);
            (is_stale || frame_of(&file).is_some()).then(|| Stored { path: file.path(), bytes: about.len(), last_use })
        };
        self.key_folders().flat_map(|folder| entries(&folder)).filter_map(about).collect()
    }

    /// Removes the least recently used frames until the rest fit. Returns the first failure, after trying them all.
    pub fn trim_to(&self, mut room: u64) -> std::io::Result<()> {
        let (mut stored, mut outcome) = (self.stored(), Ok(()));
        stored.sort_by_key(|file| std::cmp::Reverse(file.last_use));
        for file in stored {
            match room.checked_sub(file.bytes.max(1)) {
                Some(left) => room = left,
                None => (room, outcome) = (0, outcome.and(fs::remove_file(&file.path))),
            }
        }
        let is_origin = |file: fs::DirEntry| file.file_name().to_string_lossy().ends_with(ORIGIN);
        for folder in self.key_folders().filter(|folder| entries(folder).all(is_origin)) {
            let _unless_another_writes = entries(&folder)
                .try_for_each(|file| fs::remove_file(file.path()))
                .and_then(|()| fs::remove_dir(folder));
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use senrin_core::Geometry;

    use super::*;

    #[test]
    fn the_least_recently_used_frames_go_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.frame"), "mine").unwrap();
        let cache = DiskCache::new(folder.path().into());
        let key = |frame: f64| ResultKey { node: [7; 32], frame: Some(frame.to_bits()) };
        for frame in [1.0, 2.0, 3.0] {
            let computed = Computed { outputs: vec![Geometry::default().into()], warnings: Vec::new() };
            cache.write(key(frame), &computed, "shot").unwrap();
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs_f64(frame);
            File::options().write(true).open(cache.path(key(frame)).unwrap()).unwrap().set_modified(long_ago).unwrap();
        }
        cache.read(key(1.0)).unwrap();
        cache.trim_to(2 * cache.stored()[0].bytes).unwrap();
        assert_eq!((cache.frames([7; 32]), cache.knows("shot")), (vec![1, 3], true));
        cache.trim_to(0).unwrap();
        assert_eq!((fs::read_dir(folder.path()).unwrap().count(), cache.knows("shot")), (1, false));
    }
}
