//! The part of a PLY file that says what the rest holds.

use senrin_core::{Error, Result, bail};

use crate::ply_names;
use crate::read::scalar::Scalar;
use crate::read::text::{self, quoted};

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

fn scalar_named(name: &str) -> Result<Scalar> {
    Ok(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "int64" => Scalar::I64,
        "uint64" => Scalar::U64,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => bail!("{} is not a PLY type", quoted(name)),
    })
}

pub struct Property {
    pub name: String,
    pub scalar: Scalar,
    /// The type of the length, if this is a list.
    pub length: Option<Scalar>,
}

pub struct Element {
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

#[derive(Default)]
pub struct Header {
    pub encoding: Option<Encoding>,
    pub elements: Vec<Element>,
    /// From MeshLab's `TextureFile` comments.
    pub textures: Vec<String>,
    pub is_senrins: bool,
    pub repeats_uvs: bool,
    pub lines: usize,
    pub bytes: usize,
}

impl Header {
    /// No real header is near this, and it bounds what is done for each property.
    pub const MOST_BYTES: usize = 1 << 20;

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (mut header, mut has_begun) = (Self::default(), false);
        while header.bytes < bytes.len().min(Self::MOST_BYTES) {
            let rest = &bytes[header.bytes..];
            let (end, next) = text::line_end(rest);
            let line = String::from_utf8_lossy(&rest[..end]);
            header.lines += 1;
            header.bytes += next;
            match line.trim() {
                "" => {}
                line if !has_begun && line.eq_ignore_ascii_case("ply") => has_begun = true,
                _ if !has_begun => bail!("line {}: this is not a PLY file, which starts with `ply`", header.lines),
                "end_header" => return Ok(header),
                line => header.add(line).map_err(|error| error.within(format_args!("line {}", header.lines)))?,
            }
        }
        bail!("line {}: the header is cut off before `end_header`", header.lines)
    }

    fn add(&mut self, line: &str) -> Result<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["format", "ascii", ..] => self.encoding = Some(Encoding::Text),
            ["format", "binary_little_endian", ..] => self.encoding = Some(Encoding::LittleEndian),
            ["format", "binary_big_endian", ..] => self.encoding = Some(Encoding::BigEndian),
            ["comment", tag, _, ..] if tag.eq_ignore_ascii_case("TextureFile") => {
                self.textures.push(text::first_word(text::first_word(line).1).1.to_owned());
            }
            ["comment", ..] if line.ends_with(ply_names::REPEATS_UVS) => self.repeats_uvs = true,
            ["comment" | "obj_info", ..] => self.is_senrins |= line.ends_with(ply_names::SIGNATURE),
            ["element", name, count] => {
                let Ok(count) = count.parse() else { bail!("{} is not a count", quoted(count)) };
                if self.elements.iter().any(|element| element.name == name) {
                    bail!("there are two elements named {}", quoted(name));
                }
                self.elements.push(Element { name: name.to_owned(), count, properties: Vec::new() });
            }
            ["property", "list", length, scalar, name] => {
                self.add_property(name, scalar, Some(scalar_named(length)?))?
            }
            ["property", scalar, name] => self.add_property(name, scalar, None)?,
            _ => bail!("{} is not a line of a PLY header", quoted(line)),
        }
        Ok(())
    }

    fn add_property(&mut self, name: &str, scalar: &str, length: Option<Scalar>) -> Result<()> {
        let element = self.elements.last_mut().ok_or_else(|| Error::new("a property comes before any element"))?;
        element.properties.push(Property { name: name.to_owned(), scalar: scalar_named(scalar)?, length });
        Ok(())
    }
}
