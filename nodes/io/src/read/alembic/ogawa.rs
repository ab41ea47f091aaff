//! Ogawa, the container: groups that list other groups and runs of bytes, by where they start.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use senrin_core::{Error, Result, bail, memory};
use senrin_storage::file;

const IS_DATA: u64 = 1 << 63;

/// A cache may be larger than the memory, so each part is read when it is needed.
pub struct Ogawa {
    file: Mutex<File>,
    len: u64,
}

/// A group or a run of bytes.
#[derive(Clone, Copy, Default)]
pub struct Child(u64);

pub fn damaged(cause: &str) -> Error {
    Error::new(format!("the file is damaged or cut off: {cause}"))
}

impl Ogawa {
    /// With the children of its root.
    pub fn open(path: &Path) -> Result<(Self, Vec<Child>)> {
        let start = file::read_start(path, 16)?;
        match start.split_first_chunk::<8>() {
            Some((b"Ogawa\xff\0\x01", root)) if root.len() == 8 => {
                let file = Mutex::new(File::open(path).map_err(file::explain)?);
                let archive = Self { file, len: file::ensure_plain(path)? };
                let children = archive.group(Child(Cursor(root).whole(8)?))?;
                Ok((archive, children))
            }
            Some((b"Ogawa\0\0\x01", _)) => bail!("the program that wrote it did not finish"),
            _ if start.starts_with(b"\x89HDF") => {
                bail!("it is of the old HDF5 kind; convert it to Ogawa with `abcconvert`")
            }
            _ if start.starts_with(b"Ogawa") => Err(damaged("its header is not whole")),
            _ => bail!("this is not an Alembic file: it does not start with `Ogawa`"),
        }
    }

    /// The things of `size` bytes that follow a count of them.
    fn counted(&self, start: u64, size: u64) -> Result<Vec<u8>> {
        if start == 0 {
            return Ok(Vec::new());
        }
        let len = Cursor(&self.bytes(start, 8)?).whole(8)?.saturating_mul(size);
        self.bytes(start + 8, len)
    }

    fn bytes(&self, start: u64, len: u64) -> Result<Vec<u8>> {
        if start.saturating_add(len) > self.len {
            return Err(damaged("a part lies past its end"));
        }
        memory::ensure(len / 1000, 3000, "kilobytes of numbers")?;
        let mut bytes = vec![0; len as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).map_err(file::explain)?;
        Ok(bytes)
    }

    pub fn group(&self, child: Child) -> Result<Vec<Child>> {
        if child.0 & IS_DATA != 0 {
            return Err(damaged("there is data in place of a group"));
        }
        Ok(self.counted(child.0, 8)?.as_chunks().0.iter().map(|&bytes| Child(u64::from_le_bytes(bytes))).collect())
    }

    pub fn data(&self, child: Child) -> Result<Vec<u8>> {
        if child.0 & IS_DATA == 0 {
            return Err(damaged("there is a group in place of data"));
        }
        self.counted(child.0 & !IS_DATA, 1)
    }

    /// The data that ends a group and describes the rest, if it has any.
    pub fn headers(&self, children: &[Child]) -> Result<Vec<u8>> {
        children.last().filter(|last| last.0 & IS_DATA != 0).map_or(Ok(Vec::new()), |&last| self.data(last))
    }

    pub fn len(&self) -> u64 {
        self.len
    }
}

/// What is left of some bytes.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| damaged("a header ends too soon"))
    }

    /// Little-endian, of `size` bytes.
    pub fn whole(&mut self, size: usize) -> Result<u64> {
        Ok(self.take(size)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    pub fn real(&mut self) -> Result<f64> {
        self.whole(8).map(f64::from_bits)
    }

    /// After its length, which has `size` bytes.
    pub fn text(&mut self, size: usize) -> Result<String> {
        let len = self.whole(size)?;
        Ok(String::from_utf8_lossy(self.take(len as usize)?).into_owned())
    }
}
