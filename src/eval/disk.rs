//! Frames of simulations on disk, as `KEY/FRAME.frame`.
//!
//! A key names its content, and a file appears whole or not at all. So processes share a folder with no lock: at worst
//! two write the same bytes, or one computes again what another has just evicted.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use senrin_core::{Error, Result, memory};
use senrin_storage::State;
use senrin_storage::litter::Litter;

use super::cache::Computed;
use super::key::{NodeKey, ResultKey};

/// It is in the checksum, so the frames of another layout count as damaged, and are computed again.
const LAYOUT: &[u8] = b"senrin frame 2";
const EXTENSION: &str = ".frame";
/// An empty file with this ending names a node of a graph that the frames beside it were made for. It also marks the
/// folder as the cache's own: the user may have others that are named by a hash.
const ORIGIN: &str = ".origin";
/// They follow the extension in the name of a frame that is being written.
const RANDOM_LETTERS: usize = 6;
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
    /// The frames that it has removed to make room.
    pub(super) evicted: AtomicU64,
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

/// The sum comes first in the file, and is worked out while the rest is written.
fn write_with_checksum(mut file: &File, key: ResultKey, pieces: &[Vec<u8>]) -> std::io::Result<()> {
    file.write_all(&[0; blake3::OUT_LEN])?;
    let (written, sum) = rayon::join(
        || pieces.iter().try_for_each(|piece| file.write_all(piece)),
        || checksum(key, pieces.iter().map(Vec::as_slice)),
    );
    written.and_then(|()| file.rewind()).and_then(|()| file.write_all(&sum))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Only under the very name that the cache gives it.
fn frame_of(file: &fs::DirEntry) -> Option<i32> {
    let name = file.file_name();
    let number = name.to_str()?.strip_suffix(EXTENSION)?;
    number.parse().ok().filter(|frame: &i32| frame.to_string() == number)
}

fn is_hash(name: &[u8]) -> bool {
    blake3::Hash::from_hex(name).is_ok()
}

fn is_origin(file: &fs::DirEntry) -> bool {
    file.file_name().as_encoded_bytes().strip_suffix(ORIGIN.as_bytes()).is_some_and(is_hash)
        && file.metadata().is_ok_and(|about| about.is_file() && about.len() == 0)
}

fn is_temporary(file: &fs::DirEntry) -> bool {
    let is_random = |rest: &[u8]| rest.len() == RANDOM_LETTERS && rest.iter().all(u8::is_ascii_alphanumeric);
    file.file_name().as_encoded_bytes().strip_prefix(EXTENSION.as_bytes()).is_some_and(is_random)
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
            evicted: 0.into(),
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
            .filter(|key| is_hash(key.file_name().as_encoded_bytes()) && key.file_type().is_ok_and(|own| own.is_dir()))
            .map(|key| key.path())
    }

    fn marked_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.key_folders().filter(|folder| entries(folder).any(|file| is_origin(&file)))
    }

    /// `None` between frames, which are not kept.
    pub(super) fn path(&self, key: ResultKey) -> Option<PathBuf> {
        let frame = Some(key.frame.map_or(0.0, f64::from_bits)).filter(|frame| frame.fract() == 0.0)?;
        Some(self.folder_of(key.node).join(format!("{frame}{EXTENSION}")))
    }

    /// Whether it is sound shows only when it is read.
    pub(super) fn has(&self, key: ResultKey) -> bool {
        self.path(key).is_some_and(|file| file.is_file())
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
        let path = self.path(key)?;
        memory::make_room(senrin_storage::file::ensure_plain(&path).ok()?).ok()?;
        let bytes = fs::read(&path).ok()?;
        let (_, body) = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(key, [*body]))?;
        let State { values, warnings } = memory::guarded(|| Ok(State::decode(body))).ok()??;
        let _stays_old = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(Computed { outputs: values, warnings, seconds: 0.0, is_on_disk: true })
    }

    pub(super) fn write(&self, key: ResultKey, computed: &Computed, origin: &str) -> Result<()> {
        let Some(path) = self.path(key) else { return Ok(()) };
        memory::make_room(computed.bytes() as u64)?;
        let pieces = State { values: computed.outputs.clone(), warnings: computed.warnings.clone() }.encode()?;
        let bytes = pieces.iter().map(|piece| piece.len() as u64).sum();
        self.written.fetch_add(bytes, Ordering::Relaxed);
        if self.allowance.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes)).is_err() {
            let allowance = self.budget / 20;
            self.allowance.store(allowance, Ordering::Relaxed);
            let _freed_by_another_process = self.trim_to((self.budget - allowance).saturating_sub(bytes));
        }
        // It does not wait for the disk: a frame that a power cut spoils fails its checksum, and is computed again.
        let folder = self.folder_of(key.node);
        let marker = folder.join(origin_name(origin));
        // On a farm it may be another user's.
        let mark = || if marker.exists() { Ok(()) } else { File::create(&marker).map(drop) };
        let write = || {
            fs::create_dir_all(&folder)?;
            mark()?;
            let mut builder = tempfile::Builder::new();
            builder.prefix(EXTENSION).rand_bytes(RANDOM_LETTERS);
            let file = Litter::new(builder.make_in(&folder, |path| File::create_new(path))?);
            write_with_checksum(file.as_file(), key, &pieces)?;
            file.keep(|file| file.persist(&path))?;
            mark()
        };
        // Another process may have trimmed the folder away just then.
        write().or_else(|_| write()).map_err(|error| Error::new(format!("{}: {error}", self.folder.display())))
    }

    /// Its own frames and no other files, with what a killed bake left half written.
    pub fn stored(&self) -> Vec<Stored> {
        let about = |file: fs::DirEntry| {
            let about = file.metadata().ok().filter(fs::Metadata::is_file)?;
            let last_use = about.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            let is_stale = is_temporary(&file) && last_use.elapsed().is_ok_and(|age| age > LONGEST_WRITE);
            (is_stale || frame_of(&file).is_some()).then(|| Stored { path: file.path(), bytes: about.len(), last_use })
        };
        self.marked_folders().flat_map(|folder| entries(&folder)).filter_map(about).collect()
    }

    /// Removes the least recently used frames until the rest fit. Returns the first failure, after trying them all.
    pub fn trim_to(&self, mut room: u64) -> std::io::Result<()> {
        let (mut stored, mut outcome) = (self.stored(), Ok(()));
        stored.sort_by_key(|file| std::cmp::Reverse(file.last_use));
        for file in stored {
            match room.checked_sub(file.bytes.max(1)) {
                Some(left) => room = left,
                None => {
                    self.evicted.fetch_add(1, Ordering::Relaxed);
                    (room, outcome) = (0, outcome.and(fs::remove_file(&file.path)));
                }
            }
        }
        for folder in self.marked_folders().filter(|folder| entries(folder).all(|file| is_origin(&file))) {
            let _unless_another_writes = entries(&folder)
                .filter(is_origin)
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
        let key =
            |frame: f64| ResultKey { node: [7; 32], frame: Some(frame.to_bits()), iterations: Default::default() };
        for frame in [1.0, 2.0, 3.0] {
            let computed = Computed { outputs: vec![Geometry::default().into()], ..Computed::default() };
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
