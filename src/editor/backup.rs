//! Keeps what a save would otherwise lose.

use std::path::{Path, PathBuf};

use crate::document::unused_name;
use crate::{Graph, Problem};

/// Writes what a file holds beside it, under a name that is free.
pub fn keep_copy(path: &Path, old: &[u8]) -> Result<PathBuf, Problem> {
    let copy = path.with_added_extension(unused_name("bak", |extension| path.with_added_extension(extension).exists()));
    let written = senrin_storage::write_atomically(&copy, |file| file.write_all(old));
    written.map(|()| copy).map_err(|error| Problem::in_file("", error))
}

/// Copies a file whose comments saving `graph` over it would lose, and returns the copy.
pub fn keep_comments(path: &Path, graph: &Graph) -> Result<Option<PathBuf>, Problem> {
    let marks = |text: &str| text.matches("//").count() + text.matches("/*").count();
    let old = std::fs::read(path).unwrap_or_default();
    if marks(&encoding_rs::UTF_8.decode(&old).0) <= marks(&graph.to_string()) {
        return Ok(None);
    }
    keep_copy(path, &old).map(Some)
}
