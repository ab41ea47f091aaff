//! Goes through a binary layer before the parser does, since that believes every count and follows every offset.
//!
//! The layout is that of `pxr/usd/sdf/crateFile.cpp` in OpenUSD.

use std::io::Cursor;

use openusd::sdf::Value;
use openusd::usdc::CrateFile;
use senrin_core::{Error, Result, bail, memory};

use super::values::{check_path, text_of};
use crate::read::stage::DEEPEST;

/// What LZ4 can reach, times the four integers that one byte can then stand for.
const BEST_RATIO: u64 = 255 * 4;

const IS_ARRAY: u64 = 1 << 63;
const IS_INLINE: u64 = 1 << 62;
const IS_COMPRESSED: u64 = 1 << 61;

/// The codes of the types that need more than their size to be checked.
mod code {
    pub const ASSET: u8 = 12;
    pub const DICTIONARY: u8 = 31;
    pub const REFERENCES: u8 = 35;
    pub const TIME_SAMPLES: u8 = 46;
    pub const PAYLOAD: u8 = 47;
    pub const STRINGS: u8 = 50;
    pub const PAYLOADS: u8 = 55;
    pub const REALS: [u8; 4] = [7, 8, 9, 56];
    pub const LIST_EDITS: [u8; 10] = [32, 33, 34, 35, 36, 37, 38, 39, 54, 55];
    pub const VECTORS: [u8; 7] = [40, 41, 45, 48, 49, 50, 58];
}

/// Of one item of a type, in the file.
fn bytes_of(code: u8) -> u64 {
    const PLAIN: [u64; 31] =
        [1, 1, 1, 4, 4, 8, 8, 2, 4, 8, 4, 4, 4, 32, 72, 128, 32, 16, 8, 16, 8, 4, 8, 24, 12, 6, 12, 32, 16, 8, 16];
    match code {
        37 | 39 | 45 | 48 | 56 | 58 => 8,
        49 => 16,
        _ => PLAIN.get(usize::from(code)).copied().unwrap_or(4),
    }
}

fn damaged() -> Error {
    Error::new("the file is damaged or cut off: a count or an offset goes past its end")
}

#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a [u8],
    at: u64,
}

impl<'a> Place<'a> {
    fn take(&mut self, count: u64, size: u64) -> Result<&'a [u8]> {
        let (start, end) = (self.at, self.at.saturating_add(count.saturating_mul(size)));
        self.at = end;
        self.file.get(start as usize..end as usize).ok_or_else(damaged)
    }

    fn number(&mut self, size: u64) -> Result<u64> {
        Ok(self.take(1, size)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A compressed block that is said to hold `count` things.
    fn block(&mut self, count: u64) -> Result<&'a [u8]> {
        let len = self.number(8)?;
        let block = self.take(len, 1)?;
        if count > len * BEST_RATIO { Err(damaged()) } else { Ok(block) }
    }

    /// An offset that counts from where it stands.
    fn jump(&mut self) -> Result<()> {
        self.at = self.at.wrapping_add(self.number(8)?);
        Ok(())
    }

    fn minor_version(self) -> u8 {
        self.file[9]
    }
}

pub fn check(file: &[u8]) -> Result<()> {
    checked(file).map(drop)
}

fn checked(file: &[u8]) -> Result<CrateFile<Cursor<&[u8]>>> {
    let mut contents = Place { file, at: Place { file, at: 16 }.number(8)? };
    if file[8] != 0 || !(4..=12).contains(&file[9]) {
        bail!("it is version {}.{} of binary USD, and 0.4 to 0.12 are read; save it as .usda", file[8], file[9]);
    }
    for _ in 0..contents.number(8)? {
        let (name, start, _size) = (contents.take(16, 1)?, contents.number(8)?, contents.number(8)?);
        check_section(name.split(|&byte| byte == 0).next().unwrap_or_default(), Place { file, at: start })?;
    }
    let mut parsed =
        CrateFile::open(Cursor::new(file)).map_err(|error| Error::new(format!("the file is damaged: {error:#}")))?;
    parsed.paths.iter().try_for_each(check_path)?;
    let mut values = Values { file, steps_left: 4 * file.len() as u64, bytes: 0 };
    for field in &parsed.fields {
        values.check(field.value_rep.0, 0)?;
    }
    memory::ensure(values.bytes / 1000, 2000, "kilobytes of values")?;
    for field in parsed.fields.clone() {
        if parsed.tokens.get(field.token_index).is_some_and(|name| name == "defaultPrim")
            && let Some(name) = parsed.value(field.value_rep).ok().and_then(text_of)
        {
            check_path(&name.as_str().into())?;
        }
    }
    Ok(parsed)
}

fn check_section(name: &[u8], mut place: Place<'_>) -> Result<()> {
    let blocks = match name {
        b"TOKENS" | b"STRINGS" | b"FIELDSETS" => 1,
        b"FIELDS" => 2,
        b"PATHS" | b"SPECS" => 3,
        _ => return Ok(()),
    };
    let mut count = place.number(8)?;
    if name == b"STRINGS" {
        return place.take(count, 4).map(drop);
    }
    // These two give the size of what is compressed apart from the size of their table.
    let compressed = if name == b"TOKENS" || name == b"PATHS" { place.number(8)? } else { count };
    count = count.max(compressed);
    let mut last = &[][..];
    for _ in 0..blocks {
        last = place.block(count)?;
    }
    memory::ensure(count, if name == b"TOKENS" { 24 } else { 256 }, "names")?;
    if name == b"PATHS" { check_tree(&integers(last, compressed as usize).ok_or_else(damaged)?) } else { Ok(()) }
}

/// Each is stored as its difference from the one before: the commonest, or one of 1, 2 or 4 bytes, as two bits say.
fn integers(block: &[u8], count: usize) -> Option<Vec<i32>> {
    if count == 0 {
        return Some(Vec::new());
    }
    let bytes = lz4_flex::decompress(block.get(1..)?, 4 + count.div_ceil(4) + 4 * count).ok()?;
    let (commonest, rest) = bytes.split_first_chunk()?;
    let ((codes, mut rest), mut value) = (rest.split_at_checked(count.div_ceil(4))?, 0i32);
    let next = |index: usize| {
        value = value.wrapping_add(match codes[index / 4] >> (2 * (index % 4)) & 3 {
            0 => i32::from_le_bytes(*commonest),
            1 => i8::from_le_bytes(rest.split_off(..1)?.try_into().ok()?).into(),
            2 => i16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?).into(),
            _ => i32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?),
        });
        Some(value)
    };
    (0..count).map(next).collect()
}

/// A path's jump is how far off its next sibling is, with its first child next to it. With -1 it has only a child,
/// with 0 only a sibling, and with -2 neither. Jumps that overlap would be followed an exponential number of times.
fn check_tree(jumps: &[i32]) -> Result<()> {
    let (mut waiting, mut visits) = (Vec::from_iter((!jumps.is_empty()).then_some((0, 0))), 0);
    while let Some((index, depth)) = waiting.pop() {
        visits += 1;
        let jump = *jumps.get(index).filter(|_| visits <= jumps.len()).ok_or_else(damaged)?;
        if depth > 2 * DEEPEST {
            bail!("its objects are nested over {DEEPEST} deep");
        }
        waiting.extend((jump >= 0).then(|| (index + jump.max(1) as usize, depth)));
        waiting.extend((jump > 0 || jump == -1).then_some((index + 1, depth + 1)));
    }
    Ok(())
}

struct Values<'a> {
    file: &'a [u8],
    /// Values may hold each other many times over.
    steps_left: u64,
    /// That they take once they are read.
    bytes: u64,
}

impl Values<'_> {
    /// `stored` has a value's flags, its type, and either the value or where it is.
    fn check(&mut self, stored: u64, depth: usize) -> Result<()> {
        self.steps_left = self.steps_left.checked_sub(1).filter(|_| depth <= DEEPEST).ok_or_else(damaged)?;
        let (code, mut place) = ((stored >> 48) as u8, Place { file: self.file, at: stored & ((1 << 48) - 1) });
        match code {
            code::DICTIONARY if stored & IS_INLINE == 0 => self.dictionary(&mut place, depth),
            code::TIME_SAMPLES => {
                place.jump()?;
                self.check(place.number(8)?, depth + 1)?;
                place.jump()?;
                (0..place.number(8)?).try_for_each(|_| self.check(place.number(8)?, depth + 1))
            }
            _ if code::LIST_EDITS.contains(&code) => {
                let lists = (place.number(1)? & 0x7e).count_ones();
                (0..lists).try_for_each(|_| self.list(code, &mut place, depth))
            }
            _ if code::VECTORS.contains(&code) => self.list(code, &mut place, depth),
            _ if stored & IS_ARRAY != 0 && place.at != 0 => self.array(code, stored & IS_COMPRESSED != 0, place),
            _ => Ok(()),
        }
    }

    fn dictionary(&mut self, place: &mut Place<'_>, depth: usize) -> Result<()> {
        for _ in 0..place.number(8)? {
            let _key = place.number(4)?;
            place.jump()?;
            self.check(place.number(8)?, depth + 1)?;
        }
        Ok(())
    }

    fn list(&mut self, code: u8, place: &mut Place<'_>, depth: usize) -> Result<()> {
        let count = place.number(8)?;
        self.bytes = self.bytes.saturating_add(count.saturating_mul(32));
        match code {
            code::REFERENCES => {
                (0..count).try_for_each(|_| place.take(1, 24).and_then(|_| self.dictionary(place, depth)))
            }
            code::PAYLOADS => place.take(count, if place.minor_version() < 8 { 8 } else { 24 }).map(drop),
            _ => place.take(count, bytes_of(code)).map(drop),
        }
    }

    fn array(&mut self, code: u8, is_compressed: bool, mut place: Place<'_>) -> Result<()> {
        let (version, is_real) = (place.minor_version(), code::REALS.contains(&code));
        place.take(u64::from(version < 5), 4)?;
        let count = place.number(if version < 7 { 4 } else { 8 })?;
        self.bytes = self.bytes.saturating_add(count.saturating_mul(bytes_of(code)));
        let may_be_compressed = if is_real { version >= 6 } else { version >= 5 && (3..=6).contains(&code) };
        if !(is_compressed && may_be_compressed && count >= 4) {
            return place.take(count, bytes_of(code)).map(drop);
        }
        // Real numbers are compressed as whole ones, or as indices into a table.
        if is_real && place.number(1)? == u64::from(b't') {
            let entries = place.number(4)?;
            place.take(entries, bytes_of(code))?;
        }
        place.block(count).map(drop)
    }
}

/// The files that it names.
pub fn assets(file: &[u8]) -> Result<Vec<String>> {
    let (mut parsed, mut names) = (checked(file)?, Vec::new());
    for field in parsed.fields.clone() {
        let lists_layers = parsed.tokens.get(field.token_index).is_some_and(|name| name == "subLayers");
        match (field.value_rep.0 >> 48) as u8 {
            code::ASSET | code::DICTIONARY | code::REFERENCES | code::PAYLOAD | code::PAYLOADS => {}
            code::STRINGS if lists_layers => {}
            _ => continue,
        }
        match parsed.value(field.value_rep) {
            Ok(Value::StringVec(layers)) => names.extend(layers),
            Ok(value) => add_assets(&value, &mut names),
            Err(_) => {}
        }
    }
    Ok(names)
}

fn add_assets(value: &Value, names: &mut Vec<String>) {
    match value {
        Value::AssetPath(own) => names.push(own.authored_path.clone()),
        Value::AssetPathVec(all) => names.extend(all.iter().map(|own| own.authored_path.clone())),
        Value::Dictionary(all) => all.values().for_each(|own| add_assets(own, names)),
        Value::ReferenceListOp(all) => names.extend(all.iter().map(|own| own.asset_path.clone())),
        Value::PayloadListOp(all) => names.extend(all.iter().map(|own| own.asset_path.clone())),
        Value::Payload(own) => names.push(own.asset_path.clone()),
        _ => {}
    }
}
