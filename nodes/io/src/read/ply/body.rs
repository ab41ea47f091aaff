//! From the rows of a PLY file, text or binary, to columns.

use std::collections::BTreeMap;
use std::str::SplitWhitespace;

use senrin_core::{Error, Result, bail, memory};

use super::header::{Element, Encoding, Header, Property};
use crate::ply_names;
use crate::read::Reading;
use crate::read::scalar::Scalar;
use crate::read::text::{self, Lines, quoted};

pub const CORNER_LISTS: [&str; 2] = [ply_names::CORNERS, "vertex_index"];

/// The values of one property. Only one of the three vectors of values is used.
pub struct Values {
    pub scalar: Scalar,
    /// Taken from each value, if they are coordinates.
    origin: f64,
    pub floats: Vec<f32>,
    pub integers: Vec<i32>,
    /// Known to be in range.
    pub points: Vec<u32>,
    /// The length of each row's list, if the property is one.
    pub lengths: Option<Vec<u32>>,
}

/// The columns of one element, by name.
#[derive(Default)]
pub struct Table {
    pub rows: usize,
    pub columns: BTreeMap<String, Values>,
}

#[derive(Clone, Copy)]
enum Role {
    Coordinate,
    Point,
    Other,
}

impl Role {
    fn of(element: &Element, property: &Property) -> Self {
        let name = &property.name.as_str();
        match (element.name.as_str(), property.length) {
            ("vertex", None) if ply_names::POSITION.contains(name) => Self::Coordinate,
            ("face", Some(_)) if CORNER_LISTS.contains(name) => Self::Point,
            ("edge", None) if ply_names::EDGE_ENDS.contains(name) => Self::Point,
            _ => Self::Other,
        }
    }
}

trait Rows {
    fn start_row(&mut self) -> Result<()>;
    fn value(&mut self, scalar: Scalar) -> Result<f64>;
    fn end_row(&mut self) -> Result<()>;
    fn least_bytes(scalar: Scalar) -> usize;
    fn bytes_left(&self) -> usize;
    fn has_more(&mut self) -> bool;
    fn blame(&self, error: Error) -> Error;
}

struct TextRows<'a> {
    lines: Lines<'a>,
    words: SplitWhitespace<'a>,
}

impl Rows for TextRows<'_> {
    fn start_row(&mut self) -> Result<()> {
        self.words = self.lines.next().ok_or_else(|| Error::new("the file is cut off"))?.split_whitespace();
        Ok(())
    }

    fn value(&mut self, scalar: Scalar) -> Result<f64> {
        let word = self.words.next().ok_or_else(|| Error::new("the line has fewer values than the header lists"))?;
        let value: f64 = text::number(word)?;
        if !scalar.is_float() && value.fract() != 0.0 {
            bail!("{} is not the whole number that the header lists", quoted(word));
        }
        Ok(value)
    }

    fn end_row(&mut self) -> Result<()> {
        if self.words.next().is_some_and(|word| !word.starts_with(['#', '{'])) {
            bail!("the line has more values than the header lists");
        }
        Ok(())
    }

    fn least_bytes(_: Scalar) -> usize {
        1
    }

    fn bytes_left(&self) -> usize {
        self.lines.rest.len()
    }

    fn has_more(&mut self) -> bool {
        self.lines.next().is_some()
    }

    fn blame(&self, error: Error) -> Error {
        self.lines.blame(error)
    }
}

struct BinaryRows<'a> {
    rest: &'a [u8],
    is_big_endian: bool,
}

impl Rows for BinaryRows<'_> {
    fn start_row(&mut self) -> Result<()> {
        Ok(())
    }

    #[inline]
    fn value(&mut self, scalar: Scalar) -> Result<f64> {
        let Some(bytes) = self.rest.split_off(..scalar.bytes()) else { bail!("the file is cut off") };
        Ok(scalar.number(bytes, self.is_big_endian))
    }

    fn end_row(&mut self) -> Result<()> {
        Ok(())
    }

    fn least_bytes(scalar: Scalar) -> usize {
        scalar.bytes()
    }

    fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    fn has_more(&mut self) -> bool {
        !self.rest.trim_ascii().is_empty()
    }

    fn blame(&self, error: Error) -> Error {
        error
    }
}

/// A table for each element, by name.
pub fn read(header: &Header, body: &[u8], reading: &mut Reading<'_>) -> Result<BTreeMap<String, Table>> {
    match header.encoding {
        None => bail!("the header has no `format` line"),
        Some(Encoding::Text) => {
            let text = text::decode(body);
            let lines = Lines { number: header.lines, ..Lines::new(&text) };
            read_tables(header, TextRows { lines, words: "".split_whitespace() }, reading)
        }
        Some(order) => {
            read_tables(header, BinaryRows { rest: body, is_big_endian: order == Encoding::BigEndian }, reading)
        }
    }
}

fn read_tables(header: &Header, mut rows: impl Rows, reading: &mut Reading<'_>) -> Result<BTreeMap<String, Table>> {
    let points = header.elements.iter().find(|element| element.name == "vertex").map_or(0, |element| element.count);
    let mut tables = BTreeMap::new();
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        tables.insert(element.name.clone(), read_table(element, points, &mut rows, reading)?);
    }
    if rows.has_more() {
        reading.warn(rows.blame(Error::new("there is more data than the header counts, and it is left out")));
    }
    Ok(tables)
}

fn read_table<R: Rows>(element: &Element, points: u64, rows: &mut R, reading: &Reading<'_>) -> Result<Table> {
    let (count, properties) = (element.count, &element.properties);
    let row_bytes: usize =
        properties.iter().map(|property| R::least_bytes(property.length.unwrap_or(property.scalar))).sum();
    if count > (rows.bytes_left() / row_bytes) as u64 {
        let (name, left) = (quoted(&element.name), rows.bytes_left());
        bail!("the file is cut off: its header promises {count} of {name}, and only {left} bytes are left");
    }
    let count = memory::ensure(count, 2 * size_of::<f32>() * properties.len(), "rows")?;
    let mut columns: Vec<_> = properties
        .iter()
        .map(|property| (Role::of(element, property), Values::new(property, reading.origin)))
        .collect();
    for row in 0..count {
        reading.tick(row, row, count)?;
        let mut read_row = || {
            rows.start_row()?;
            for (property, (role, values)) in properties.iter().zip(&mut columns) {
                let length = property.length.map_or(Ok(1.0), |scalar| rows.value(scalar))?;
                if length != f64::from(length as u32) {
                    bail!("a list cannot have {length} items");
                }
                for _ in 0..length as u32 {
                    values.push(rows.value(property.scalar)?, *role, points)?;
                }
                if let Some(lengths) = &mut values.lengths {
                    lengths.push(length as u32);
                }
            }
            rows.end_row()
        };
        read_row()
            .map_err(|error| rows.blame(error.within(format_args!("{} {} of {count}", element.name, row + 1))))?;
    }
    let named = properties.iter().zip(columns).map(|(property, (_, values))| (property.name.clone(), values));
    Ok(Table { rows: count, columns: named.collect() })
}

impl Values {
    fn new(property: &Property, origin: glam::DVec3) -> Self {
        let origin =
            crate::ply_names::POSITION.iter().position(|axis| *axis == property.name).map_or(0.0, |axis| origin[axis]);
        let lengths = property.length.map(|_| Vec::new());
        Self { scalar: property.scalar, floats: Vec::new(), integers: Vec::new(), points: Vec::new(), lengths, origin }
    }

    #[inline]
    fn push(&mut self, value: f64, role: Role, points: u64) -> Result<()> {
        match role {
            Role::Coordinate if !(value as f32).is_finite() => bail!("the position is NaN or infinite"),
            Role::Coordinate => self.floats.push((value - self.origin) as f32),
            Role::Point if value == f64::from(value as u32) && value < points as f64 => self.points.push(value as u32),
            Role::Point => bail!("index {value} is out of range: the file has {points} vertices"),
            Role::Other if self.scalar.is_float() => self.floats.push(value as f32),
            // Wrapping keeps large unsigned ids distinct, where clamping would not.
            Role::Other => self.integers.push(value as i64 as i32),
        }
        Ok(())
    }

    #[inline]
    pub fn float(&self, index: usize) -> f32 {
        self.floats.get(index).copied().unwrap_or_else(|| self.integers[index] as f32)
    }
}
