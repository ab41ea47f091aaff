//! A file is written under a temporary name and then renamed, so nobody ever sees half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use senrin_core::{Error, Result, bail};

const BUFFER_BYTES: usize = 1 << 16;

pub type Output<'a> = BufWriter<Cancellable<'a>>;

/// Fails once the file is no longer wanted, which stops any encoder without its help.
pub struct Cancellable<'a> {
    file: &'a File,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_cancelled)() { Err(io::Error::other("cancelled")) } else { self.file.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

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
    let temporary = begin(path)?;
    let save = || {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Cancellable { file: temporary.as_file(), is_cancelled });
        fill(&mut out)?;
        out.into_inner()?;
        commit(temporary)
    };
    save().map_err(|error| if is_cancelled() { Error::new("cancelled") } else { explain(error) })
}

pub fn explain(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the file: {error}"))
}

/// The temporary file, which is removed unless it is [committed](commit).
pub fn begin(path: &Path) -> Result<AtomicWriteFile> {
    let target = link_target(path)?;
    // A rename would replace any of these without complaint.
    match fs::metadata(&target) {
        Ok(found) if found.is_dir() => bail!("this is a folder, not a file"),
        Ok(found) if !found.is_file() => bail!("this is a device, pipe or socket, not a file"),
        Ok(found) if found.permissions().readonly() => bail!("the file is read-only"),
        _ => {}
    }
    if let Some(folder) = target.parent() {
        fs::create_dir_all(folder).map_err(|error| match folder.ancestors().find(|ancestor| ancestor.is_file()) {
            Some(file) => Error::new(format!("cannot make its folder: {} is a file", file.display())),
            None => Error::new(format!("cannot make its folder: {error}")),
        })?;
    }
    AtomicWriteFile::open(&target).map_err(explain)
}

pub fn commit(temporary: AtomicWriteFile) -> io::Result<()> {
    // A full disk may show only now, and a `commit` that fails does not remove the temporary file.
    temporary.sync_all()?;
    temporary.commit()
}

/// Follows links, even to a file that does not exist yet, which `canonicalize` refuses.
fn link_target(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    bail!("its symbolic links form a loop")
}
