//! Numbers, masks and packed lists of values, from what is left of a file.

use std::io::Read;

use exr::prelude::f16;
use flate2::read::ZlibDecoder;
use senrin_core::{Error, Result};

use super::{BLOSC, ONLY_ACTIVE, ZIP, blosc, inactive};

pub fn damaged(cause: &str) -> Error {
    Error::new(format!("the file is damaged or cut off: {cause}"))
}

#[derive(Clone)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(|| damaged("it ends too soon"))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(*self.take(N)?.first_chunk().expect("that many were taken"))
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i64(&mut self) -> Result<i64> {
        self.array().map(i64::from_le_bytes)
    }

    /// After their count.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let len = self.u32()?;
        self.take(len as usize)
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.counted()?).into_owned())
    }

    pub fn mask(&mut self, len: usize) -> Result<Mask<'a>> {
        self.take(len / 8).map(Mask)
    }
}

#[derive(Clone, Copy)]
pub struct Mask<'a>(&'a [u8]);

impl Mask<'_> {
    pub fn has(self, index: usize) -> bool {
        self.0[index / 8] >> (index % 8) & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|byte| byte.count_ones() as usize).sum()
    }
}

/// The bytes of a float.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Half = 2,
    Single = 4,
    Double = 8,
}

impl Width {
    /// NaN and infinity become zero.
    pub fn read(self, bytes: &mut Bytes<'_>) -> Result<f32> {
        let number = match self {
            Self::Half => f16::from_le_bytes(bytes.array()?).to_f32(),
            Self::Single => f32::from_le_bytes(bytes.array()?),
            Self::Double => f64::from_le_bytes(bytes.array()?) as f32,
        };
        Ok(if number.is_finite() { number } else { 0.0 })
    }
}

#[derive(Clone, Copy)]
pub struct Packing {
    pub compression: u32,
    /// Of the grid's own type.
    pub width: Width,
    /// Whether lists of values were narrowed to half floats when they were saved.
    pub is_halved: bool,
}

impl Packing {
    /// One value for each bit of `active`.
    pub fn values(self, bytes: &mut Bytes<'_>, active: Mask<'_>, background: f32) -> Result<Vec<f32>> {
        let (len, [code]) = (8 * active.0.len(), bytes.array()?);
        let (mut if_clear, mut if_set) =
            (if code == inactive::BACKGROUND { background } else { -background }, background);
        if matches!(code, inactive::ONE_GIVEN | inactive::GIVEN_OR_BACKGROUND | inactive::TWO_GIVEN) {
            if_clear = self.width.read(bytes)?;
        }
        if code == inactive::TWO_GIVEN {
            if_set = self.width.read(bytes)?;
        }
        let has_choice = (inactive::EITHER_SIGN..=inactive::TWO_GIVEN).contains(&code);
        let choice = has_choice.then(|| bytes.mask(len)).transpose()?;
        let has_all = code == inactive::ALL_STORED || self.compression & ONLY_ACTIVE == 0;
        let (count, width) =
            (if has_all { len } else { active.count() }, if self.is_halved { Width::Half } else { self.width });
        // An empty list of halved values has not even a length.
        let unpacked =
            if self.is_halved && count == 0 { Vec::new() } else { self.unpacked(bytes, count * width as usize)? };
        let mut stored = Bytes(&unpacked);
        let value = |index: usize| match has_all || active.has(index) {
            true => width.read(&mut stored),
            false => Ok(if choice.is_some_and(|choice| choice.has(index)) { if_set } else { if_clear }),
        };
        (0..len).map(value).collect()
    }

    fn unpacked(self, bytes: &mut Bytes<'_>, len: usize) -> Result<Vec<u8>> {
        // A length that is not above zero says that the bytes are plain.
        let packed_len = if self.compression & (ZIP | BLOSC) == 0 { 0 } else { bytes.i64()? };
        if packed_len <= 0 {
            return bytes.take(len).map(Vec::from);
        }
        let packed = bytes.take(packed_len as usize)?;
        if self.compression & BLOSC != 0 {
            return blosc::unpacked(packed, len);
        }
        let mut plain = vec![0; len];
        ZlibDecoder::new(packed)
            .read_exact(&mut plain)
            .map_err(|_| damaged("some zipped values cannot be unpacked"))?;
        Ok(plain)
    }
}
