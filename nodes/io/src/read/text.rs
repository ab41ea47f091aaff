//! Lines, words and numbers, for the formats that are text.

use std::borrow::Cow;

use glam::{DVec3, Vec3};
use senrin_core::{Error, Result, bail};

/// UTF-8, or UTF-16 after a byte-order mark. Names in other encodings are garbled, but numbers are not.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Each byte that is not UTF-8 becomes a private character of its own, so that names in another encoding stay apart.
pub fn decode_keeping_names(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    if matches!(text, Cow::Borrowed(_)) || encoding_rs::Encoding::for_bom(bytes).is_some() {
        return text;
    }
    let private = |byte: &u8| char::from_u32(0xf700 + u32::from(*byte));
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(private)))
        .collect()
}

/// Only a file that is all text has a mark. Decoding any other would ruin its numbers.
pub fn without_byte_order_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) => decode(bytes).into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// The length of the first line, and where the second starts. Lines end in LF, CRLF or CR.
pub fn line_end(bytes: &[u8]) -> (usize, usize) {
    match memchr::memchr2(b'\n', b'\r', bytes) {
        Some(end) if bytes[end..].starts_with(b"\r\n") => (end, end + 2),
        Some(end) => (end, end + 1),
        None => (bytes.len(), bytes.len()),
    }
}

/// Some programs end a file with a NUL or Ctrl-Z, and files that were joined have byte-order marks in the middle.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}')
}

/// The lines that are not blank, trimmed.
pub struct Lines<'a> {
    pub rest: &'a str,
    /// Of the line last given, from 1.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// Puts the number of the line last given in front of an error.
    pub fn blame(&self, error: Error) -> Error {
        error.within(format_args!("line {}", self.number))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (end, next) = line_end(self.rest.as_bytes());
            let line = self.rest[..end].trim_matches(is_padding);
            self.rest = &self.rest[next..];
            self.number += 1;
            if !line.is_empty() {
                return Some(line);
            }
        }
        None
    }
}

/// The first word of a trimmed line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The words before any `#` comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line[..memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len())].split_whitespace()
}

/// A word from a file, made fit for a message: it may be a megabyte of binary data.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = word.chars().take(LONGEST).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("`{shown}{}`", if word.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

pub fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| {
        let has_decimal_comma = word.replacen(',', ".", 1).parse::<T>().is_ok();
        let hint = if has_decimal_comma { "; save the file with decimal points, not commas" } else { "" };
        Error::new(format!("{} is not a number{hint}", quoted(word)))
    })
}

/// The first `N` numbers of a line, with zeros for those that it lacks, and how many it has of them.
pub fn numbers<T: std::str::FromStr + Copy + Default, const N: usize>(line: &str) -> Result<([T; N], usize)> {
    let (mut values, mut count) = ([T::default(); N], 0);
    for word in words(line).take(N) {
        values[count] = number(word)?;
        count += 1;
    }
    Ok((values, count))
}

/// A position from the start of the `count` numbers that a line holds.
pub fn position(values: &[f64], count: usize, origin: DVec3) -> Result<Vec3> {
    if count < 3 {
        bail!("a vertex needs 3 coordinates, and this has {count}");
    }
    finite((DVec3::from_slice(values) - origin).as_vec3())
}

pub fn finite(position: Vec3) -> Result<Vec3> {
    if !position.is_finite() {
        bail!("the position {position} is NaN or infinite");
    }
    Ok(position)
}
