//! A point on each line of text. A header says what the columns are. Without one, their values must.

use senrin_core::{Result, bail};

use super::Array;
use crate::read::text::{self, Lines, quoted};
use crate::read::{Mesh, Reading};

/// What spreadsheets, scanners and Houdini call the parts of a vector, in lower case and with only letters and digits.
const VECTORS: [(&str, &[[&str; 3]]); 4] = [
    (
        POSITION,
        &[
            ["x", "y", "z"],
            ["px", "py", "pz"],
            ["posx", "posy", "posz"],
            ["positionx", "positiony", "positionz"],
            ["points0", "points1", "points2"],
        ],
    ),
    ("normal", &[["nx", "ny", "nz"], ["normalx", "normaly", "normalz"]]),
    ("velocity", &[["vx", "vy", "vz"], ["velocityx", "velocityy", "velocityz"]]),
    ("color", &[["r", "g", "b"], ["red", "green", "blue"], ["cdr", "cdg", "cdb"], ["cdx", "cdy", "cdz"]]),
];
const POSITION: &str = "position";
/// What a spreadsheet saves for a formula that failed. A row that starts with one is no comment.
const FAILED_CELLS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
/// Far more than the 62 of a Gaussian splat.
const MOST_COLUMNS: usize = 1024;

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let all = text::decode(bytes);
    let (mut lines, mut header, mut columns) = (Lines::new(&all), Vec::new(), Vec::<Result<Vec<f64>>>::new());
    let mut is_header_a_comment = false;
    while let Some(line) = lines.next() {
        reading.tick(lines.number, all.len() - lines.rest.len(), all.len())?;
        let is_comment = line.starts_with(['#', '/']) && !FAILED_CELLS.iter().any(|mark| line.starts_with(mark));
        let row = cells(if is_comment { line.trim_start_matches(['#', '/', ' ']) } else { line });
        let is_number = |cell: &&str| cell.replace(',', ".").parse::<f64>().is_ok();
        // Once there is a header, a row may start with a label.
        let is_heading = || {
            row.len() == 1
                || !if header.is_empty() { row.first().is_some_and(is_number) } else { row.iter().any(is_number) }
        };
        if columns.is_empty() && (is_comment || is_heading()) {
            if place_of(POSITION, &row).is_some() {
                (header, is_header_a_comment) = (row, is_comment);
            }
            continue;
        }
        if is_comment || row.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if columns.is_empty() {
            if is_header_a_comment && header.len() != row.len() {
                header.clear();
            } else if !header.is_empty() && header.len() < row.len() {
                reading.warn(format_args!(
                    "its header names {} columns and its first row has {}, so the header is ignored",
                    header.len(),
                    row.len()
                ));
                header.clear();
            }
            columns.resize_with(header.len().max(row.len()).max(3), || Ok(Vec::new()));
        }
        add_row(&row, &header, &mut columns, &lines)?;
    }
    if columns.is_empty() {
        bail!("no line of the file holds a point");
    }
    let mut arrays =
        if header.is_empty() { by_their_values(columns, reading) } else { by_name(&header, columns, reading) };
    super::points(&arrays.remove(0), arrays, reading)
}

/// Commas part the columns only where nothing else does, so that a decimal comma is an error. Only spaces and tabs may repeat.
fn cells(line: &str) -> Vec<&str> {
    let is_by_commas = line.contains(", ")
        || line.contains(" ,")
        || line.contains("\",\"")
        || !line.contains([' ', '\t'])
        || line.matches(',').count() > line.split_whitespace().count();
    let cells: Vec<&str> = match line {
        _ if line.contains(';') => line.split(';').take(MOST_COLUMNS).collect(),
        _ if is_by_commas && line.contains(',') => line.split(',').take(MOST_COLUMNS).collect(),
        _ => line.split_whitespace().take(MOST_COLUMNS).collect(),
    };
    let mut cells = Vec::from_iter(cells.into_iter().map(|cell| cell.trim().trim_matches('"')));
    while cells.pop_if(|last| last.is_empty()).is_some() {}
    cells
}

/// A fault in a coordinate is an error. One in another column leaves that column out.
fn add_row(row: &[&str], header: &[&str], columns: &mut [Result<Vec<f64>>], lines: &Lines<'_>) -> Result<()> {
    if header.is_empty() && row.len() < 3 {
        bail!("line {}: a point needs 3 coordinates, and this has {}", lines.number, row.len());
    }
    if !header.is_empty() && row.len() > header.len() {
        bail!("line {}: it has {} cells, and the header names {}", lines.number, row.len(), header.len());
    }
    for (index, column) in columns.iter_mut().enumerate() {
        let Ok(numbers) = column else { continue };
        let number = match row.get(index).filter(|cell| !cell.is_empty()) {
            Some(cell) => text::number(cell),
            None => Err(senrin_core::Error::new(format!("cell {} is empty", index + 1))),
        };
        match number.map_err(|error| lines.blame(error)) {
            Ok(number) => numbers.push(number),
            Err(error) if place_of(POSITION, header).unwrap_or([0, 1, 2]).contains(&index) => return Err(error),
            Err(error) => *column = Err(error),
        }
    }
    Ok(())
}

/// The columns that hold a vector.
fn place_of(vector: &str, header: &[&str]) -> Option<[usize; 3]> {
    let plain = |name: &str| {
        let without_unit =
            name.split(['(', '[']).next().filter(|stem| name.contains(" (") && !stem.is_empty()).unwrap_or(name);
        without_unit.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
    };
    let names = Vec::from_iter(header.iter().map(|name| plain(name)));
    let find = |part: &str| names.iter().position(|name| name == part);
    let spellings = VECTORS.iter().find(|own| own.0 == vector)?.1;
    spellings.iter().find_map(|[x, y, z]| Some([find(x)?, find(y)?, find(z)?]))
}

fn joined(name: &str, columns: &[Result<Vec<f64>>], places: [usize; 3]) -> Option<Array> {
    let [x, y, z] = places.map(|place| columns.get(place)?.as_ref().ok());
    let numbers = Vec::from_iter(x?.iter().zip(y?).zip(z?).flat_map(|((x, y), z)| [*x, *y, *z]));
    Some(Array { name: name.into(), width: 3, is_whole: are_bytes(&numbers), numbers })
}

fn are_bytes(numbers: &[f64]) -> bool {
    numbers.iter().all(|part| part.fract() == 0.0 && (0.0..=255.0).contains(part))
        && numbers.iter().any(|part| *part > 1.0)
}

/// The positions come first.
fn by_name(header: &[&str], columns: Vec<Result<Vec<f64>>>, reading: &mut Reading<'_>) -> Vec<Array> {
    let (mut arrays, mut taken) = (Vec::new(), Vec::new());
    for (name, _) in VECTORS {
        if let Some(places) = place_of(name, header)
            && let Some(array) = joined(name, &columns, places)
        {
            arrays.push(array);
            taken.extend(places);
        }
    }
    // Graphs read these three as one attribute, whatever the header calls them.
    if taken == [0, 1, 2] {
        arrays.extend(second_triple(&columns));
    }
    for (index, column) in columns.into_iter().enumerate().filter(|own| !taken.contains(&own.0)) {
        let name = if header[index].is_empty() {
            format!("column_{}", index + 1)
        } else {
            header[index].replace(char::is_whitespace, "_")
        };
        match column {
            Ok(numbers) => arrays.push(Array { name, width: 1, is_whole: false, numbers }),
            Err(error) => reading.warn(format_args!("the column {} is left out: {error}", quoted(&name))),
        }
    }
    arrays
}

/// The positions come first.
fn by_their_values(columns: Vec<Result<Vec<f64>>>, reading: &mut Reading<'_>) -> Vec<Array> {
    let more = second_triple(&columns);
    let used = if more.is_some() { 6 } else { 3 };
    if columns.len() > used {
        reading.warn(format_args!(
            "only the first {used} of its {} columns are read; name them in a first line, such as `x y z intensity r g b`",
            columns.len()
        ));
    }
    joined(POSITION, &columns, [0, 1, 2]).into_iter().chain(more).collect()
}

/// The three columns after the position, named for what their values look like.
fn second_triple(columns: &[Result<Vec<f64>>]) -> Option<Array> {
    let is_unit = |triple: &[f64; 3]| (glam::DVec3::from(*triple).length() - 1.0).abs() < 0.01;
    joined("columns", columns, [3, 4, 5]).map(|array| match array {
        _ if array.numbers.as_chunks().0.iter().all(is_unit) => Array { name: "normal".into(), ..array },
        _ if array.is_whole => Array { name: "color".into(), ..array },
        _ => array,
    })
}
