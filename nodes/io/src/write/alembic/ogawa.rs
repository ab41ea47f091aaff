//! Ogawa, Alembic's container. Data goes to the file as it comes, and groups follow at the end.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

const IS_DATA: u64 = 1 << 63;
/// Where the header says whether the file is finished. The root's place follows, after the version.
const FINISHED_AT: u64 = 5;

pub type Hash = [u8; 16];

/// A group or a run of bytes that is in the file.
#[derive(Clone, Copy, PartialEq)]
pub struct Child(u64);

impl Child {
    pub const NO_DATA: Self = Self(IS_DATA);
}

pub fn hash_of(bytes: &[u8]) -> Hash {
    *blake3::hash(bytes).as_bytes().first_chunk().expect("it is longer")
}

pub struct Ogawa {
    out: BufWriter<File>,
    len: u64,
    /// Values that repeat, in any property, are written once.
    samples: HashMap<Hash, Child>,
}

impl Ogawa {
    pub fn new(file: File) -> io::Result<Self> {
        let mut ogawa = Self { out: BufWriter::new(file), len: 0, samples: HashMap::new() };
        ogawa.append(&[b"Ogawa\0\0\x01", &[0; 8]]).map(|_| ogawa)
    }

    fn append(&mut self, parts: &[&[u8]]) -> io::Result<u64> {
        let start = self.len;
        for part in parts {
            self.out.write_all(part)?;
            self.len += part.len() as u64;
        }
        Ok(start)
    }

    pub fn data(&mut self, bytes: &[u8]) -> io::Result<Child> {
        if bytes.is_empty() {
            return Ok(Child::NO_DATA);
        }
        Ok(Child(IS_DATA | self.append(&[&(bytes.len() as u64).to_le_bytes(), bytes])?))
    }

    /// Values after their hash, which is returned too.
    pub fn sample(&mut self, values: &[u8]) -> io::Result<(Child, Hash)> {
        let hash = hash_of(values);
        if let Some(earlier) = self.samples.get(&hash) {
            return Ok((*earlier, hash));
        }
        let len = (hash.len() + values.len()) as u64;
        let child = Child(IS_DATA | self.append(&[&len.to_le_bytes(), &hash, values])?);
        self.samples.insert(hash, child);
        Ok((child, hash))
    }

    pub fn group(&mut self, children: &[Child]) -> io::Result<Child> {
        if children.is_empty() {
            return Ok(Child(0));
        }
        let places = Vec::from_iter(children.iter().flat_map(|child| child.0.to_le_bytes()));
        self.append(&[&(children.len() as u64).to_le_bytes(), &places]).map(Child)
    }

    pub fn finish(mut self, root: &[Child]) -> io::Result<()> {
        let root = self.group(root)?;
        self.out.seek(SeekFrom::Start(FINISHED_AT))?;
        self.append(&[b"\xff\0\x01", &root.0.to_le_bytes()])?;
        self.out.flush()
    }
}
