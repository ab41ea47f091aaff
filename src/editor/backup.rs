//! Keeps what a save would otherwise lose.

use std::path::{Path, PathBuf};

use crate::Problem;
use crate::document::unused_name;

/// Writes what a file holds beside it, under a name that is free.
pub fn keep_copy(path: &Path, old: &[u8]) -> Result<PathBuf, Problem> {
    let copy = path.with_added_extension(unused_name("bak", |extension| path.with_added_extension(extension).exists()));
    let written = senrin_storage::write_atomically(&copy, |file| file.write_all(old));
    written.map(|()| copy).map_err(|error| Problem::in_file("", error))
}
