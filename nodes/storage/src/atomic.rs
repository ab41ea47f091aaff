//! A file is written under a temporary name and then renamed, so nobody ever sees half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use senrin_core::{Error, Result, bail};
use tempfile::NamedTempFile;

use crate::litter::Litter;

const BUFFER_BYTES: usize = 1 << 16;
const WRITE_BACK_BYTES: usize = 1 << 20;

pub type Output<'a> = BufWriter<Cancellable<'a>>;

/// Fails once the file is no longer wanted, which stops any encoder without its help.
pub struct Cancellable<'a> {
    file: &'a File,
    is_cancelled: &'a dyn Fn() -> bool,
    /// The bytes since the disk was last told to start.
    waiting: usize,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_cancelled)() {
            return Err(io::Error::other("cancelled"));
        }
        let written = self.file.write(bytes)?;
        self.waiting += written;
        if self.waiting >= WRITE_BACK_BYTES {
            start_write_back(self.file, std::mem::take(&mut self.waiting) as u64);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Has the disk start on the last bytes now, so that the flush at the end has little left to wait for.
#[cfg(target_os = "linux")]
fn start_write_back(mut file: &File, bytes: u64) {
    let start = file.stream_position().unwrap_or(0).saturating_sub(bytes);
    let _only_a_hint = rustix::fs::fadvise(file, start, bytes.try_into().ok(), rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn start_write_back(_: &File, _: u64) {}

impl Seek for Cancellable<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// Replaces the file at `path`, or the one that it links to, with what `fill` writes. Makes any missing folders.
///
/// If it fails, whatever was there is left as it was.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, &|| false, |out| fill(out)).map_err(|error| error.within(path.display()))
}

pub fn replace(
    path: &Path,
    is_cancelled: &dyn Fn() -> bool,
    fill: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
) -> Result<()> {
    let temporary = Unfinished::begin(path)?;
    let save = || {
        let mut out =
            BufWriter::with_capacity(BUFFER_BYTES, Cancellable { file: temporary.as_file(), is_cancelled, waiting: 0 });
        fill(&mut out)?;
        out.into_inner()?;
        temporary.commit()
    };
    save().map_err(|error| if is_cancelled() { Error::new("cancelled") } else { explain(error) })
}

pub fn explain(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the file: {error}"))
}

/// A file that is being written. Unless it is committed it leaves nothing, not even its new folders.
pub struct Unfinished {
    file: Litter<NamedTempFile>,
    target: PathBuf,
}

impl Unfinished {
    /// Fails if the file could not be put at `path`, so it also serves to find that out before any work is done.
    pub fn begin(path: &Path) -> Result<Self> {
        let target = check_replaceable(path)?;
        let folder = nearest_folder(&target)?;
        // Its name is short, since the target's may be as long as the system allows.
        let mut builder = tempfile::Builder::new();
        let file = builder.prefix(".senrin-").make_in(folder, |path| File::create_new(path)).map_err(|error| {
            // The error's own text would name the temporary file.
            Error::new(format!("cannot write in the folder {}: {}", folder.display(), error.kind()))
        })?;
        let file = Litter::new(file);
        if let Ok(old) = fs::metadata(&target) {
            keep_owner(file.as_file(), &old);
            let _not_every_disk_has_them = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, target })
    }

    pub fn as_file(&self) -> &File {
        self.file.as_file()
    }

    /// A folder that exists and is on the same disk, for other temporary files.
    pub fn folder(&self) -> &Path {
        crate::file::folder_of(self.file.path())
    }

    pub fn commit(self) -> io::Result<()> {
        // A full disk may show only now.
        self.as_file().sync_all()?;
        let folder = Path::new(".").join(crate::file::folder_of(&self.target));
        fs::create_dir_all(&folder)?;
        self.file.keep(|file| file.persist(&self.target))?;
        let _not_every_system_can = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, but anyone may keep a group that they are in.
    let _stays_ours = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

/// The file that writing to `path` would make or replace. Fails if something else is in its place.
pub fn check_replaceable(path: &Path) -> Result<PathBuf> {
    let target = link_target(path)?;
    // A rename would replace any of these without complaint.
    match fs::metadata(&target) {
        Ok(found) if found.is_dir() => bail!("this is a folder, not a file"),
        Ok(found) if !found.is_file() => bail!("this is a device, pipe or socket, not a file"),
        Ok(found) if found.permissions().readonly() => bail!("the file is read-only"),
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Err(explain(error)),
        _ => Ok(target),
    }
}

/// The innermost of a file's folders that exists already.
pub fn nearest_folder(file: &Path) -> Result<&Path> {
    let mut folders =
        file.ancestors().skip(1).map(|folder| if folder == Path::new("") { Path::new(".") } else { folder });
    match folders.find(|folder| folder.symlink_metadata().is_ok()) {
        Some(folder) if folder.is_dir() => Ok(folder),
        Some(other) if other.exists() => bail!("cannot make its folder: {} is a file", other.display()),
        Some(link) => bail!("cannot make its folder: {} is a link that leads nowhere", link.display()),
        None => bail!("cannot make its folder: no part of it exists"),
    }
}

/// Follows links, even to a file that does not exist yet, which `canonicalize` refuses.
pub fn link_target(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its symbolic links form a loop")
}
