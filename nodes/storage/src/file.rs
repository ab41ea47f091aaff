//! Getting the bytes of a file that a user has named.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use senrin_core::{Error, Result, bail, memory};

pub fn explain(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::new("the file does not exist"),
        _ => Error::new(format!("cannot read the file: {error}")),
    }
}

/// The length of an ordinary file. Asked before opening, since opening a pipe waits for a writer.
pub fn ensure_plain(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path).map_err(explain)?;
    if metadata.is_dir() {
        bail!("this is a folder, not a file");
    }
    if !metadata.is_file() {
        bail!("this is a device, pipe or socket, not a file");
    }
    Ok(metadata.len())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_start(path, u64::MAX)
}

/// The first `most` bytes, or all of a shorter file.
pub fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    /// The bytes themselves, and about twice as much for what is parsed from them.
    const MEMORY_PER_BYTE: usize = 3;
    let len = ensure_plain(path)?.min(most);
    if len == 0 {
        bail!("the file is empty");
    }
    memory::ensure(len / 1000, 1000 * MEMORY_PER_BYTE, "kilobytes of file")?;
    let mut bytes = Vec::with_capacity(len as usize);
    File::open(path).and_then(|file| file.take(len).read_to_end(&mut bytes)).map_err(explain)?;
    Ok(bytes)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
