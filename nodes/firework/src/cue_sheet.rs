//! A table of cues, as people and spreadsheets write it. Cells are kept as text, so that editing one loses no other.

use std::path::Path;

use glam::Vec3;
use senrin_core::{Color, Dispatch, Error, Result, bail, did_you_mean};
use senrin_storage::file;

use crate::salt::SALTS;

const MOST_BYTES: u64 = 32 << 20;
const MOST_ROWS: usize = 200_000;
/// The lines of titles and notes that may stand above the header.
const MOST_PREAMBLE: usize = 100;
/// In seconds: more than a day.
const LATEST: f64 = 1e5;
/// The columns that replace a shell's own setting, each with its largest value.
pub const SETTINGS: [(&str, f64); 5] =
    [("number", 40.0), ("height", 1e5), ("radius", 1e5), ("life", 1e4), ("brightness", 1e6)];
pub const PLACEMENT: [&str; 6] = ["time", "shell", "x", "y", "angle", "color"];

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// In lower case, and without their units.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Its line in the text that was read, from 1.
    pub line: usize,
    cells: Vec<String>,
}

/// A row that has been understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// Of the burst, in seconds.
    pub time: f64,
    /// As [`Dispatch::key`] spells it.
    pub shell: String,
    pub place: Vec3,
    /// From the vertical toward +X, in degrees.
    pub angle: f32,
    pub color: Option<Color>,
    /// One for each of [`SETTINGS`]. 0 leaves the shell's own.
    pub settings: [f32; 5],
}

impl Default for Sheet {
    fn default() -> Self {
        Self { columns: ["time", "shell", "x"].map(String::from).into(), rows: Vec::new() }
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten().map(move |record| {
        let (line, byte) = record.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        // A record is said to start at the blank lines before it.
        let blanks = text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        Row { line: line + blanks, cells: record.iter().map(|cell| unguarded(cell.trim()).to_owned()).collect() }
    })
}

fn column_name(heading: &str) -> String {
    match Dispatch::key(heading.split(['(', '[']).next().unwrap_or_default()) {
        name if name == "colour" => "color".into(),
        name => name,
    }
}

/// Whether a spreadsheet would run the cell.
fn is_formula(cell: &str) -> bool {
    cell.starts_with(['=', '+', '-', '@']) && number_in(cell).is_none()
}

fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

pub fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `6.5`, `1:06.5` or `0:01:06.5`.
pub fn seconds_in(cell: &str) -> Option<f64> {
    let parts = cell.trim_end_matches(['s', ' ']).split(':').map(number_in).collect::<Option<Vec<_>>>()?;
    let is_clock = |parts: &[f64]| !cell.starts_with('-') && parts[1..].iter().all(|part| (0.0..60.0).contains(part));
    let seconds = parts.iter().fold(0.0, |sum, part| 60.0 * sum + part);
    (parts.len() == 1 || parts.len() <= 3 && is_clock(&parts)).then_some(seconds).filter(|own| own.abs() <= LATEST)
}

fn color_in(cell: &str) -> Result<Color> {
    let key = Dispatch::key(cell);
    let hex =
        key.strip_prefix('#').filter(|digits| digits.len() == 6).and_then(|own| u32::from_str_radix(own, 16).ok());
    let parts = cell.split_whitespace().map(|part| number_in(part).filter(|own| (0.0..1e6).contains(own)));
    match (SALTS.iter().find(|(salt, (name, _))| [*salt, *name].contains(&&*key)), hex) {
        (Some((_, (_, color))), _) => Ok(*color),
        (_, Some(bits)) => Ok(Color::from_srgb(Vec3::from([16, 8, 0].map(|at| (bits >> at & 255) as f32 / 255.0)))),
        _ if let Some(&[red, green, blue]) = parts.collect::<Option<Vec<_>>>().as_deref() => {
            Ok(Color::new(red as f32, green as f32, blue as f32))
        }
        _ => bail!("`{cell}` is not a colour{}", did_you_mean(&key, SALTS.iter().map(|salt| salt.1.0))),
    }
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            if file::ensure_plain(path)? > MOST_BYTES {
                bail!("a cue sheet may have at most {} MB", MOST_BYTES >> 20);
            }
            let bytes = file::read(path)?;
            if bytes.starts_with(b"PK\x03\x04") {
                bail!("this is a workbook; save it as CSV");
            }
            Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
        };
        read().map_err(|error| error.within(path.display()))
    }

    /// Cells are split by commas, semicolons or tabs, as the header's are.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let names = |row: &Row| Vec::from_iter(row.cells.iter().map(|cell| column_name(cell)));
        let is_header = |row: &Row| PLACEMENT[..2].iter().all(|needed| names(row).iter().any(|own| own == needed));
        for delimiter in *b",;\t" {
            let mut rows = records(&text, delimiter);
            let Some(header) = rows.by_ref().take(MOST_PREAMBLE).find(is_header) else { continue };
            let rows =
                Vec::from_iter(rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).take(MOST_ROWS + 1));
            if rows.len() > MOST_ROWS {
                bail!("a cue sheet may have at most {MOST_ROWS} rows");
            }
            return Ok(Self { columns: names(&header), rows });
        }
        bail!("no row names the columns; start with one such as `time,shell,x`")
    }

    /// As CSV, with the header first.
    pub fn lines(&self) -> Vec<String> {
        let line = |cells: &[String]| {
            let mut writer = csv::WriterBuilder::new().buffer_capacity(128).from_writer(Vec::new());
            let guarded = cells.iter().map(|cell| if is_formula(cell) { format!("'{cell}") } else { cell.clone() });
            let padding = std::iter::repeat_n(String::new(), self.columns.len().saturating_sub(cells.len()));
            writer.write_record(guarded.chain(padding)).expect("it writes to memory");
            String::from_utf8_lossy(&writer.into_inner().expect("it writes to memory")).trim_end().to_owned()
        };
        [line(&self.columns)].into_iter().chain(self.rows.iter().map(|row| line(&row.cells))).collect()
    }

    /// Empty if there is no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        self.columns.iter().position(|own| own == column).and_then(|at| row.cells.get(at)).map_or("", String::as_str)
    }

    /// Adds the column if it is new.
    pub fn set(&mut self, row: usize, column: &str, text: &str) {
        let at = match self.columns.iter().position(|own| own == column) {
            Some(at) => at,
            None if text.is_empty() => return,
            None => {
                self.columns.push(column.to_owned());
                self.columns.len() - 1
            }
        };
        let cells = &mut self.rows[row].cells;
        cells.resize(cells.len().max(at + 1), String::new());
        cells[at] = text.to_owned();
    }

    /// Adds the rows of another sheet, whose columns may differ.
    pub fn append(&mut self, other: &Self) {
        for row in &other.rows {
            self.rows.push(Row::default());
            other.columns.iter().zip(&row.cells).for_each(|(column, cell)| self.set(self.rows.len() - 1, column, cell));
        }
    }

    /// The error names the row.
    pub fn cue(&self, row: &Row) -> Result<Cue> {
        self.understand(row).map_err(|error| error.within(format_args!("row {}", row.line)))
    }

    fn understand(&self, row: &Row) -> Result<Cue> {
        if row.cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            bail!("it has more cells than the header; a cell with a comma in it needs quotes");
        }
        let number = |column: &str, [least, most]: [f64; 2]| match self.cell(row, column) {
            "" => Ok(0.0),
            cell => number_in(cell).filter(|own| (least..=most).contains(own)).map(|own| own as f32).ok_or_else(|| {
                Error::new(format!("`{column}` must be a number from {least} to {most}, and not `{cell}`"))
            }),
        };
        let (time, shell, color) = (self.cell(row, "time"), self.cell(row, "shell"), self.cell(row, "color"));
        let Some(time) = seconds_in(time) else { bail!("`{time}` is not a time; write seconds, or m:ss.s") };
        if shell.is_empty() {
            bail!("it names no shell");
        }
        let mut settings = [0.0; 5];
        for (setting, (column, most)) in settings.iter_mut().zip(SETTINGS) {
            *setting = number(column, [0.0, most])?;
        }
        Ok(Cue {
            time,
            shell: Dispatch::key(shell),
            place: Vec3::new(number("x", [-1e6, 1e6])?, number("y", [-1e6, 1e6])?, 0.0),
            angle: number("angle", [-90.0, 90.0])?,
            color: Some(color).filter(|cell| !cell.is_empty()).map(color_in).transpose()?,
            settings,
        })
    }
}
