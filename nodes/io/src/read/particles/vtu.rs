//! VTK's XML files of points. An array is text, base64 or raw bytes after the XML, and may be compressed in blocks.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use roxmltree::Node;
use senrin_core::{Error, Geometry, Result, bail, memory};

use super::vtk_types;
use super::{Array, take};
use crate::read::scalar::Scalar;
use crate::read::text::{self, quoted};
use crate::read::{Mesh, Reading, xml};

/// Real files have a few dozen.
const MOST_NESTED: usize = 64;

struct Layout<'a> {
    is_big_endian: bool,
    /// Of the lengths that come before an array.
    header: Scalar,
    compressor: &'a str,
    appended: &'a [u8],
    is_appended_raw: bool,
}

/// Bytes, or the base64 of one or more runs of them.
struct Stream<'a> {
    rest: &'a [u8],
    is_raw: bool,
    /// Decoded with the last that were taken.
    spare: Vec<u8>,
}

impl<'a> Stream<'a> {
    fn take(&mut self, count: usize, size: usize) -> Result<Cow<'a, [u8]>> {
        if self.is_raw {
            return Ok(take(&mut self.rest, count, size)?.into());
        }
        let (len, mut bytes) = (count.saturating_mul(size), std::mem::take(&mut self.spare));
        let letters = take(&mut self.rest, len.saturating_sub(bytes.len()).div_ceil(3), 4)?;
        if base64::prelude::BASE64_STANDARD.decode_vec(letters, &mut bytes).is_err() || bytes.len() < len {
            bail!("its base64 is damaged");
        }
        self.spare = bytes.split_off(len);
        Ok(bytes.into())
    }
}

impl Layout<'_> {
    fn bytes<'a>(&self, mut stream: Stream<'a>) -> Result<Cow<'a, [u8]>> {
        let mut lengths = |count| -> Result<Vec<usize>> {
            let numbers = self.header.numbers(&stream.take(count, self.header.bytes())?, self.is_big_endian)?;
            Ok(numbers.into_iter().map(|length| length as usize).collect())
        };
        if self.compressor.is_empty() {
            let length = lengths(1)?[0];
            return stream.take(length, 1);
        }
        let (blocks, block_size) = lengths(3).map(|start| (start[0], start[1]))?;
        let (stored, mut bytes) = (lengths(blocks)?, Vec::new());
        memory::ensure((blocks as u64).saturating_mul(block_size as u64) / 1000, 3000, "kilobytes of numbers")?;
        for length in stored {
            let block = stream.take(length, 1)?;
            let is_sound = match self.compressor {
                "vtkZLibDataCompressor" => {
                    flate2::bufread::ZlibDecoder::new(&*block).take(block_size as u64).read_to_end(&mut bytes).is_ok()
                }
                "vtkLZ4DataCompressor" => {
                    lz4_flex::decompress(&block, block_size.min(256 * length)).map(|block| bytes.extend(block)).is_ok()
                }
                other => bail!("{} is not read; save it with ZLib, LZ4 or no compression", quoted(other)),
            };
            if !is_sound {
                bail!("its compressed numbers are damaged");
            }
        }
        Ok(bytes.into())
    }

    fn array(&self, tag: Node<'_, '_>) -> Result<Array> {
        let (name, said) =
            (tag.attribute("Name").unwrap_or_default(), |key| tag.attribute(key).unwrap_or_default().trim());
        let read = || {
            let scalar = vtk_types::named(said("type"))?;
            let words =
                tag.children().filter(Node::is_text).filter_map(|child| child.text()).flat_map(str::split_whitespace);
            let decoded = |rest, is_raw| {
                scalar.numbers(&self.bytes(Stream { rest, is_raw, spare: Vec::new() })?, self.is_big_endian)
            };
            let letters: String = if said("format") == "binary" { words.clone().collect() } else { String::new() };
            let numbers = match said("format") {
                "appended" => decoded(
                    self.appended.get(text::number(said("offset"))?..).unwrap_or_default(),
                    self.is_appended_raw,
                )?,
                "binary" => decoded(letters.as_bytes(), false)?,
                _ => words.map(text::number).collect::<Result<_>>()?,
            };
            let width = tag.attribute("NumberOfComponents").map_or(Ok(1), text::number::<u16>)?.into();
            Ok(Array { name: name.to_owned(), width, is_whole: !scalar.is_float(), numbers })
        };
        read().map_err(|error: Error| error.within(format_args!("array {}", quoted(name))))
    }
}

fn holds_no_numbers(tag: &Node<'_, '_>) -> bool {
    matches!(tag.attribute("type"), Some("String" | "Bit"))
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    // Raw bytes are no XML, so the document is closed before them.
    let marker =
        memchr::memmem::find(bytes, b"<AppendedData").and_then(|tag| Some(tag + memchr::memchr(b'_', &bytes[tag..])?));
    let xml =
        text::decode(&bytes[..marker.unwrap_or(bytes.len())]) + marker.map_or("", |_| "</AppendedData></VTKFile>");
    if xml::depth(&xml) > MOST_NESTED {
        bail!("its tags are nested over {MOST_NESTED} deep");
    }
    let document = roxmltree::Document::parse(&xml)
        .map_err(|error| Error::new(format!("its XML is damaged or cut short: {error}")))?;
    let root = document.root_element();
    let layout = Layout {
        is_big_endian: root.attribute("byte_order") == Some("BigEndian"),
        header: vtk_types::named(root.attribute("header_type").unwrap_or("UInt32"))?,
        compressor: root.attribute("compressor").unwrap_or_default(),
        appended: marker.map_or(&[], |marker| &bytes[marker + 1..]),
        is_appended_raw: root.children().any(|tag| tag.attribute("encoding") == Some("raw")),
    };
    let mut pieces = Vec::new();
    for piece in root.descendants().filter(|tag| tag.has_tag_name("Piece")) {
        reading.progress.check()?;
        let within = |name: &'static str| {
            piece.children().filter(move |tag| tag.has_tag_name(name)).flat_map(|tag| tag.children())
        };
        let arrays = |name: &'static str| {
            within(name)
                .filter(|tag| tag.has_tag_name("DataArray") && !holds_no_numbers(tag))
                .map(|tag| layout.array(tag))
        };
        for tag in within("PointData").filter(holds_no_numbers) {
            reading.warn(super::not_numbers(tag.attribute("Name").unwrap_or_default()));
        }
        let has_any = |name| piece.attribute(name).is_some_and(|count| count.trim() != "0");
        let mut cell_types = within("Cells").filter(|tag| tag.attribute("Name") == Some("types"));
        if ["NumberOfLines", "NumberOfPolys", "NumberOfStrips"].into_iter().any(has_any)
            || cell_types.any(|tag| layout.array(tag).is_ok_and(|types| super::has_shapes(&types)))
        {
            reading.warn(super::ONLY_POINTS);
        }
        let count: usize = text::number(piece.attribute("NumberOfPoints").unwrap_or_default().trim())?;
        match arrays("Points").next().transpose()? {
            Some(positions) if positions.numbers.len() / 3 == count => {
                pieces.push(super::points(&positions, arrays("PointData").collect::<Result<_>>()?, reading)?.geometry);
            }
            None if count == 0 => pieces.push(Geometry::default()),
            _ => bail!("a piece does not have the {count} points that it says"),
        }
    }
    if pieces.is_empty() {
        bail!("the file has no `Piece` with points");
    }
    Ok(Geometry::merge(&pieces)?.into())
}
