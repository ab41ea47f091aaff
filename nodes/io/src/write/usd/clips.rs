//! A stage that plays a file for each frame, as USD's value clips.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use senrin_core::Result;

use crate::{numbered_files, write_atomically};

/// Starts a file's second line. Files with the same attributes have the same rest.
pub const LAYOUT_LINE: &str = "# Written by Senrin, layout ";

/// Writes `stage`, which plays every file of the pattern that is on disk, and lies beside them.
pub fn join_clips(pattern: &Path, stage: &Path, fps: f64) -> Result<()> {
    let mut joined = BTreeMap::new();
    // Another task of a farm may have added frames meanwhile, and its stage may just have been replaced.
    while let Some(files) = numbered_files(pattern).filter(|files| *files != joined && !files.is_empty()) {
        write_atomically(stage, |out| write(&files, fps, out))?;
        joined = files;
    }
    Ok(())
}

fn asset(file: &Path) -> io::Result<String> {
    match file.file_name().unwrap_or_default().to_string_lossy() {
        name if name.contains(char::is_control) => {
            Err(io::Error::other("USD cannot refer to a name with control characters"))
        }
        name => Ok(format!("@@@./{}@@@", name.replace("@@@", "\\@@@"))),
    }
}

fn write(files: &BTreeMap<i32, PathBuf>, fps: f64, out: &mut dyn Write) -> io::Result<()> {
    // Clips give only values, so the prims come from one file of each layout.
    let mut layouts = BTreeMap::new();
    for file in files.values() {
        let layout = BufReader::new(File::open(file)?.take(256)).lines().nth(1).transpose()?;
        layouts.entry(layout).or_insert(asset(file)?);
    }
    let (frames, list) = (Vec::from_iter(files.keys().copied()), |items: Vec<String>| items.join(", "));
    writeln!(out, "#usda 1.0\n{}\ndef Xform \"World\" (", super::header(&(frames[0]..=frames[frames.len() - 1]), fps))?;
    writeln!(out, "    prepend references = [{}]", list(layouts.into_values().collect()))?;
    writeln!(out, "    clips = {{\n        dictionary default = {{\n            string primPath = \"/World\"")?;
    writeln!(
        out,
        "            asset[] assetPaths = [{}]",
        list(files.values().map(|file| asset(file)).collect::<io::Result<_>>()?)
    )?;
    writeln!(
        out,
        "            double2[] active = [{}]",
        list(frames.iter().zip(0..).map(|(frame, index)| format!("({frame}, {index})")).collect())
    )?;
    writeln!(
        out,
        "            double2[] times = [{}]",
        list(frames.iter().map(|frame| format!("({frame}, {frame})")).collect())
    )?;
    writeln!(out, "        }}\n    }}\n)\n{{\n}}")
}
