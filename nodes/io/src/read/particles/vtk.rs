//! Legacy VTK: lines of keywords, each followed by its numbers as text or as big-endian binary.

use senrin_core::{Result, bail};

use super::vtk_types;
use super::{Array, take};
use crate::read::text::{self, quoted};
use crate::read::{Mesh, Reading};

struct Sections<'a> {
    rest: &'a [u8],
    is_binary: bool,
}

impl Sections<'_> {
    fn line(&mut self) -> String {
        // The first byte of binary numbers may be a line feed, so a lone CR is no end here.
        let end = if self.is_binary {
            memchr::memchr(b'\n', self.rest).map_or(self.rest.len(), |end| end + 1)
        } else {
            text::line_end(self.rest).1
        };
        text::decode(self.rest.split_off(..end).unwrap_or_default()).trim_matches(text::is_padding).to_owned()
    }

    fn is_next(&self, keyword: &str) -> bool {
        self.rest
            .trim_ascii_start()
            .get(..keyword.len())
            .is_some_and(|next| next.eq_ignore_ascii_case(keyword.as_bytes()))
    }

    /// The words of the next line that has any, passing over what describes an array.
    fn words(&mut self) -> Option<Vec<String>> {
        while !self.rest.is_empty() {
            match self.line() {
                line if line.eq_ignore_ascii_case("METADATA") => while !self.line().is_empty() {},
                line if !line.is_empty() => return Some(line.split_whitespace().map(str::to_owned).collect()),
                _ => {}
            }
        }
        None
    }

    fn array(&mut self, name: &str, count: usize, width: usize, scalar: &str) -> Result<Array> {
        let (name, count) =
            (percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned(), count.saturating_mul(width));
        match scalar.to_ascii_lowercase().as_str() {
            "string" | "utf8_string" => (0..count).try_for_each(|_| self.pass_text())?,
            "bit" if self.is_binary => drop(take(&mut self.rest, count.div_ceil(8), 1)?),
            "bit" => drop(self.array("", count, 1, "int")?),
            _ => return self.numbers(name, count, width, scalar),
        }
        Ok(Array { name, width: 0, is_whole: false, numbers: Vec::new() })
    }

    /// In a binary file its length comes first. The top two bits say whether that has 8, 4, 2 or 1 bytes.
    fn pass_text(&mut self) -> Result<()> {
        let Some(&first) = self.rest.first() else { bail!("the file is cut short") };
        if !self.is_binary {
            self.line();
            return Ok(());
        }
        let stated = &take(&mut self.rest, 8 >> (first >> 6), 1)?[1..];
        let len = stated.iter().fold(usize::from(first & 63), |len, &byte| len << 8 | usize::from(byte));
        take(&mut self.rest, len, 1).map(drop)
    }

    fn numbers(&mut self, name: String, count: usize, width: usize, scalar: &str) -> Result<Array> {
        let scalar = vtk_types::named(scalar)?;
        let numbers = if self.is_binary {
            scalar.numbers(take(&mut self.rest, count, scalar.bytes())?, true)?
        } else {
            let number = |_| {
                self.rest = self.rest.trim_ascii_start();
                let len = self.rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
                text::number(&String::from_utf8_lossy(take(&mut self.rest, len.max(1), 1)?))
            };
            (0..count).map(number).collect::<Result<_>>()?
        };
        Ok(Array { name, width, is_whole: !scalar.is_float(), numbers })
    }

    /// The arrays that a line of keywords begins, for `count` points or cells.
    fn arrays(&mut self, words: &[String], count: usize) -> Result<Vec<Array>> {
        let word = |index: usize| words.get(index).map_or("", String::as_str);
        let (keyword, byte) = (word(0).to_ascii_uppercase(), if self.is_binary { "unsigned_char" } else { "float" });
        Ok(vec![match keyword.as_str() {
            "SCALARS" => {
                self.is_next("LOOKUP_TABLE").then(|| self.words());
                self.array(word(1), count, if words.len() > 3 { text::number(word(3))? } else { 1 }, word(2))?
            }
            "COLOR_SCALARS" => self.array("color", count, text::number(word(2))?, byte)?,
            "VECTORS" | "NORMALS" => self.array(word(1), count, 3, word(2))?,
            "GLOBAL_IDS" | "PEDIGREE_IDS" => self.array(word(1), count, 1, word(2))?,
            "TENSORS" | "TENSORS6" => self.array(word(1), count, if keyword == "TENSORS" { 9 } else { 6 }, word(2))?,
            "TEXTURE_COORDINATES" => self.array(word(1), count, text::number(word(2))?, word(3))?,
            "LOOKUP_TABLE" => return self.array("", text::number(word(2))?, 4, byte).map(|_| Vec::new()),
            "FIELD" => {
                let member = |_| match &self.words().unwrap_or_default()[..] {
                    [name, width, count, scalar] => {
                        self.array(name, text::number(count)?, text::number(width)?, scalar)
                    }
                    _ => bail!("the file is cut short, or a field's array has no name, size and type"),
                };
                return (0..text::number::<usize>(word(2))?).map(member).collect();
            }
            _ => bail!("{} is no keyword of VTK", quoted(word(0))),
        }])
    }
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let bytes = text::without_byte_order_mark(bytes);
    let mut file = Sections { rest: &bytes, is_binary: false };
    if !file.line().to_ascii_lowercase().starts_with("# vtk") {
        bail!("this is not a legacy VTK file: it does not start with `# vtk DataFile`");
    }
    let _title = file.line();
    file.is_binary = file.line().eq_ignore_ascii_case("BINARY");
    let (mut positions, mut arrays, mut count, mut is_of_points) = (None, Vec::new(), 0, false);
    let mut has_shapes = false;
    while let Some(words) = file.words() {
        reading.progress.report(bytes.len() - file.rest.len(), bytes.len())?;
        let word = |index: usize| words.get(index).map_or("", String::as_str);
        let keyword = word(0).to_ascii_uppercase();
        has_shapes |= ["LINES", "POLYGONS", "TRIANGLE_STRIPS"].contains(&&*keyword) && word(2) != "0";
        let mut section = || {
            match keyword.as_str() {
                "DATASET"
                    if !["POLYDATA", "UNSTRUCTURED_GRID", "STRUCTURED_GRID"]
                        .contains(&&*word(1).to_ascii_uppercase()) =>
                {
                    bail!("{} has no points of its own", quoted(word(1)))
                }
                "DATASET" | "DIMENSIONS" => {}
                "POINTS" => positions = Some(file.array("", text::number(word(1))?, 3, word(2))?),
                "CELLS" | "VERTICES" | "LINES" | "POLYGONS" | "TRIANGLE_STRIPS" if file.is_next("OFFSETS") => {
                    for size in [word(1), word(2)] {
                        let scalar = file.words().and_then(|mut words| words.pop()).unwrap_or_default();
                        file.array("", text::number(size)?, 1, &scalar)?;
                    }
                }
                "CELLS" | "VERTICES" | "LINES" | "POLYGONS" | "TRIANGLE_STRIPS" => {
                    drop(file.array("", text::number(word(2))?, 1, "int")?)
                }
                "CELL_TYPES" => has_shapes |= super::has_shapes(&file.array("", text::number(word(1))?, 1, "int")?),
                "POINT_DATA" | "CELL_DATA" => (count, is_of_points) = (text::number(word(1))?, keyword == "POINT_DATA"),
                _ => arrays.extend(file.arrays(&words, count)?.into_iter().filter(|_| is_of_points)),
            }
            Ok(())
        };
        section().map_err(|error| error.within(format_args!("at {}", quoted(&words.join(" ")))))?;
    }
    if has_shapes {
        reading.warn(super::ONLY_POINTS);
    }
    let Some(positions) = positions else { bail!("the file has no `POINTS`") };
    super::points(&positions, arrays, reading)
}
