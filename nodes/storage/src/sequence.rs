//! Numbered files, named as one by a run of `#`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What comes before and after the last run of two or more `#` in the file's name.
fn around_number(pattern: &Path) -> Option<(&str, &str)> {
    let (before, after) = pattern.file_name()?.to_str()?.rsplit_once("##")?;
    Some((before.trim_end_matches('#'), after))
}

/// The files that a pattern stands for, however their numbers are padded. `None` if it is no pattern.
pub fn numbered_files(pattern: &Path) -> Option<BTreeMap<i32, PathBuf>> {
    let ((before, after), folder) = (around_number(pattern)?, pattern.parent()?);
    let names = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(names.filter_map(|entry| entry.file_name().into_string().ok()));
    // Of two files with one number, the last stays. That must be the one that `padded_file` gives.
    let padded_length = pattern.file_name()?.len();
    names.sort_by_cached_key(|name| (name.len() == padded_length, name.clone()));
    let numbered =
        |name: &String| Some((name.strip_prefix(before)?.strip_suffix(after)?.parse().ok()?, folder.join(name)));
    Some(names.iter().filter_map(numbered).collect())
}

/// The files that a pattern stands for, by frame, or else the path itself at frame 0.
pub fn files_by_frame(path: &Path) -> BTreeMap<i32, PathBuf> {
    numbered_files(path).filter(|files| !files.is_empty()).unwrap_or_else(|| [(0, path.to_owned())].into())
}

/// The same, without their frames.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    files_by_frame(path).into_values().collect()
}

/// A whole frame's file, if it is padded as the pattern is. Listing the folder for each frame would take quadratic time.
pub fn padded_file(pattern: &Path, frame: f64) -> Option<PathBuf> {
    let (before, after) = around_number(pattern).filter(|_| frame.fract() == 0.0)?;
    let width = pattern.file_name()?.len() - before.len() - after.len();
    Some(pattern.with_file_name(format!("{before}{:0width$}{after}", frame as i64))).filter(|file| file.is_file())
}

/// The pattern of the sequence that a file is part of, if there are others beside it.
pub fn sequence_of(file: &Path) -> Option<PathBuf> {
    let name = file.file_name()?.to_str()?;
    let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
    let before = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
    let pattern = file.with_file_name(format!("{before}####{}", &name[end..]));
    numbered_files(&pattern).filter(|files| files.len() > 1).map(|_| pattern)
}
