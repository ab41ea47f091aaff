//! Houdini's classic binary geometry, version 5: big-endian, with each point's attributes after its position.

use std::io::Read;

use senrin_core::{Result, bail, memory};

use super::{Array, take};
use crate::read::text::{self, quoted};
use crate::read::{Mesh, Reading};

const FLOAT: u32 = 0;
const INTEGER: u32 = 1;
/// A number that picks one of a list of strings.
const INDEX: u32 = 4;
const VECTOR: u32 = 5;

fn number(bytes: &mut &[u8], size: usize) -> Result<u32> {
    Ok(take(bytes, 1, size)?.iter().fold(0, |bits, byte| bits << 8 | u32::from(*byte)))
}

fn string(bytes: &mut &[u8]) -> Result<String> {
    let len = number(bytes, 2)?;
    Ok(text::decode(take(bytes, len as usize, 1)?).into_owned())
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    // Partio compresses these files without changing their names.
    let mut file: Box<dyn Read> = if bytes.starts_with(&[0x1f, 0x8b]) {
        Box::new(flate2::bufread::MultiGzDecoder::new(bytes))
    } else {
        Box::new(bytes)
    };
    let mut read = |len: u64, into: &mut Vec<u8>| match file.by_ref().take(len).read_to_end(into) {
        Ok(_) => Ok(()),
        Err(error) => bail!("its gzip is damaged or cut short: {error}"),
    };
    const MOST_HEADER_BYTES: u64 = 16 << 20;
    let mut whole = Vec::new();
    read(MOST_HEADER_BYTES, &mut whole)?;
    let Some(mut rest) = whole.strip_prefix(b"BgeoV\0\0\0\x05") else {
        let is_modern = whole.starts_with(b"\x7fNSJ") || whole.starts_with(b"scf1");
        bail!(
            "{}",
            if is_modern {
                "this is Houdini's newer BGEO; save it from Houdini as .bhclassic"
            } else {
                "this is not a classic BGEO file, version 5"
            }
        );
    };
    let counts: Vec<u32> = (0..8).map(|_| number(&mut rest, 4)).collect::<Result<_>>()?;
    let (count, mut arrays) = (counts[0] as usize, Vec::new());
    for _ in 0..counts[4] {
        // The high half of the type only says what a vector stands for.
        let (name, width, kind) = (string(&mut rest)?, number(&mut rest, 2)? as usize, number(&mut rest, 4)? & 0xffff);
        match kind {
            FLOAT | INTEGER | VECTOR => drop(take(&mut rest, width, 4)?),
            INDEX => (0..number(&mut rest, 4)?).try_for_each(|_| string(&mut rest).map(drop))?,
            _ => bail!("attribute {} has type {kind}, which is not read", quoted(&name)),
        }
        arrays.push(Array { name, width, is_whole: matches!(kind, INTEGER | INDEX), numbers: Vec::new() });
    }
    let (start, words) = (whole.len() - rest.len(), 4 + arrays.iter().map(|array| array.width).sum::<usize>());
    memory::ensure(count as u64, 16 * words, "points")?;
    read((start + 4 * words * count).saturating_sub(whole.len()) as u64, &mut whole)?;
    let table = take(&mut &whole[start..], count, 4 * words)?.as_chunks::<4>().0;
    let fill = |array: &mut Array, first: usize| {
        let word = |i: usize| table[i / array.width * words + first + i % array.width];
        let number =
            |i| if array.is_whole { i32::from_be_bytes(word(i)).into() } else { f32::from_be_bytes(word(i)).into() };
        array.numbers = memory::filled(count * array.width, number);
        first + array.width
    };
    let mut positions = Array { name: String::new(), width: 3, is_whole: false, numbers: Vec::new() };
    fill(&mut positions, 0);
    // The fourth coordinate is a weight.
    arrays.iter_mut().fold(4, |first, array| fill(array, first));
    super::points(&positions, arrays, reading)
}
