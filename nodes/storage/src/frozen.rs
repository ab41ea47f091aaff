//! A `.simcache` file: a range of frames that belongs to the user. Its layout is in `docs/files.md`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use senrin_core::{Error, Geometry, Result, bail, memory};

use crate::{Frame, file};

pub const EXTENSION: &str = "simcache";
const MAGIC: &[u8; 8] = b"SENRINSC";
/// Format 2 adds instances. A file without any is written in format 1, which earlier releases read.
const FORMAT: u32 = 2;
const START_BYTES: usize = 28;
/// A frame's length and checksum.
const ENTRY_BYTES: usize = 40;
const SUM_BYTES: usize = 32;

/// Takes the frames in order.
pub struct Writer {
    file: File,
    /// Written last, into the room that was left for it.
    header: Vec<u8>,
}

impl Writer {
    pub fn new(mut file: File, frames: RangeInclusive<i32>, fps: f64) -> io::Result<Self> {
        let (first, count) = (*frames.start(), frames.count());
        file.seek(SeekFrom::Start((START_BYTES + count * ENTRY_BYTES + SUM_BYTES) as u64))?;
        let start =
            [&MAGIC[..], &1u32.to_le_bytes(), &first.to_le_bytes(), &(count as u32).to_le_bytes(), &fps.to_le_bytes()];
        Ok(Self { file, header: start.concat() })
    }

    pub fn push(&mut self, geometry: Geometry) -> io::Result<()> {
        if geometry.has_instances() {
            self.header[MAGIC.len()..][..4].copy_from_slice(&FORMAT.to_le_bytes());
        }
        let mut sum = blake3::Hasher::new();
        for piece in (Frame { geometry, ..Frame::default() }).encode() {
            self.file.write_all(&piece)?;
            sum.update(&piece);
        }
        self.header.extend(sum.count().to_le_bytes().iter().chain(sum.finalize().as_bytes()));
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&self.header)?;
        self.file.write_all(blake3::hash(&self.header).as_bytes())
    }
}

pub struct Frozen {
    pub frames: RangeInclusive<i32>,
    pub fps: f64,
    file: File,
    entries: Vec<[u8; ENTRY_BYTES]>,
}

/// Up to `len` bytes, and no more memory than the file can fill.
fn bytes_at(mut file: &File, start: u64, len: u64) -> Result<Vec<u8>> {
    let len = len.min(file.metadata().map_err(file::explain)?.len().saturating_sub(start));
    memory::ensure(len / 1000, 1000, "kilobytes of file")?;
    let mut bytes = vec![0; len as usize];
    if len > 0 {
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).map_err(file::explain)?;
    }
    Ok(bytes)
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|i| bytes[at + i])
}

impl Frozen {
    pub fn open(path: &Path) -> Result<Self> {
        file::ensure_plain(path)?;
        let file = File::open(path).map_err(file::explain)?;
        let start = bytes_at(&file, 0, START_BYTES as u64)?;
        if start.len() < START_BYTES || !start.starts_with(MAGIC) {
            bail!("this is not a frozen cache");
        }
        let (format, count) = (u32::from_le_bytes(field(&start, 8)), u32::from_le_bytes(field(&start, 16)));
        if !(1..=FORMAT).contains(&format) {
            bail!("it is in format {format}, and this Senrin reads formats 1 to {FORMAT}");
        }
        let header = bytes_at(&file, 0, (START_BYTES + SUM_BYTES) as u64 + u64::from(count) * ENTRY_BYTES as u64)?;
        let sound = header.split_last_chunk::<SUM_BYTES>().filter(|(body, sum)| blake3::hash(body) == **sum);
        let entries = sound.and_then(|(body, _)| body.get(START_BYTES..)).map(|table| table.as_chunks().0.to_vec());
        let first = i32::from_le_bytes(field(&start, 12));
        match (entries, count.checked_sub(1).and_then(|more| first.checked_add_unsigned(more))) {
            (Some(entries), Some(last)) if entries.len() == count as usize => {
                Ok(Self { frames: first..=last, fps: f64::from_le_bytes(field(&start, 20)), file, entries })
            }
            _ => bail!("its list of frames is damaged"),
        }
    }

    /// One of its `frames`.
    pub fn read(&self, frame: i32) -> Result<Geometry> {
        let (index, length) = (frame.abs_diff(*self.frames.start()) as usize, |entry: &[u8; ENTRY_BYTES]| {
            u64::from_le_bytes(field(entry, 0))
        });
        let header = (START_BYTES + self.entries.len() * ENTRY_BYTES + SUM_BYTES) as u64;
        let start = self.entries[..index].iter().map(length).fold(header, u64::saturating_add);
        let bytes = bytes_at(&self.file, start, length(&self.entries[index]))?;
        if (bytes.len() as u64) < length(&self.entries[index]) {
            bail!("the file is cut short before the end of frame {frame}");
        }
        if blake3::hash(&bytes) != field::<SUM_BYTES>(&self.entries[index], 8) {
            bail!("frame {frame} is damaged");
        }
        let unreadable = || Error::new(format!("frame {frame} is as it was written, but too large to read here"));
        Ok(Frame::decode(&bytes).ok_or_else(unreadable)?.geometry)
    }
}
