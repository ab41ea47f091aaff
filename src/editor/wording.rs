//! Messages and names as the window shows them.

use std::path::Path;

/// A message that was written to follow a colon, as a sentence.
pub fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn name_of(path: Option<&Path>) -> String {
    path.and_then(Path::file_name).map_or_else(|| "Untitled".to_owned(), |name| name.to_string_lossy().into_owned())
}
