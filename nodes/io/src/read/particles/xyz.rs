//! A point on each line of text, or bare triples of little-endian floats as splashsurf has them.

use senrin_core::{Result, bail};

use super::Array;
use crate::read::scalar::Scalar;
use crate::read::text::{self, Lines};
use crate::read::{Mesh, Reading};

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let array = |name: &str, is_whole, numbers| Array { name: name.into(), width: 3, is_whole, numbers };
    let all = text::decode(bytes);
    if all.trim_matches(text::is_padding).chars().take(4096).any(|c| c.is_control() && !c.is_whitespace()) {
        if !bytes.len().is_multiple_of(12) {
            bail!("the file is cut short: it is neither text nor whole triples of 32-bit numbers");
        }
        return super::points(&array("", false, Scalar::F32.numbers(bytes, false)?), Vec::new(), reading);
    }
    let (mut lines, mut positions, mut others) = (Lines::new(&all), Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        reading.tick(lines.number, all.len() - lines.rest.len(), all.len())?;
        // Commas part the columns only where nothing else does, so that a decimal comma is an error.
        let has_commas = line.contains(", ") || !line.contains([' ', '\t', ';']);
        let words = line.split(|c: char| c.is_whitespace() || c == ';' || (has_commas && c == ','));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(6));
        let is_heading = words.len() == 1 || !line.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        if line.starts_with(['#', '/']) || (positions.is_empty() && is_heading) {
            continue;
        }
        let numbers =
            words.into_iter().map(text::number).collect::<Result<Vec<f64>>>().map_err(|error| lines.blame(error))?;
        let Some((position, rest)) = numbers.split_first_chunk::<3>() else {
            bail!("line {}: a point needs 3 coordinates, and this has {}", lines.number, numbers.len());
        };
        positions.extend(position);
        others.extend(rest.first_chunk::<3>().into_iter().flatten());
    }
    if positions.is_empty() {
        bail!("no line of the file holds a point");
    }
    // Columns have no names, so their values must say what they are.
    let is_unit = |triple: &[f64; 3]| (glam::DVec3::from(*triple).length() - 1.0).abs() < 0.01;
    let more = match others {
        _ if others.len() != positions.len() => None,
        _ if others.as_chunks().0.iter().all(is_unit) => Some(array("normal", false, others)),
        _ if others.iter().all(|part| part.fract() == 0.0 && (0.0..=255.0).contains(part))
            && others.iter().any(|part| *part > 1.0) =>
        {
            Some(array("color", true, others))
        }
        _ => Some(array("columns", false, others)),
    };
    super::points(&array("", false, positions), more.into_iter().collect(), reading)
}
