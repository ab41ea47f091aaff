//! Which file of a sequence of pictures or volumes a frame shows.

use std::path::{Path, PathBuf};

use senrin_core::{Context, Result, bail};
use senrin_storage::sequence;

pub fn is_sequence(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().contains('#')) && !path.is_file()
}

/// A frame that has no file holds the one before it, or else the first.
pub fn file_of(ctx: &Context<'_>, pattern: &Path, frame: f64) -> Result<PathBuf> {
    if let Some(file) = sequence::padded_file(pattern, frame) {
        return Ok(file);
    }
    let files = sequence::numbered_files(pattern).unwrap_or_default();
    let Some((&first, &last)) = files.keys().next().zip(files.keys().next_back()) else {
        bail!("{}: no file has this name, with a number in place of the ####", pattern.display())
    };
    let (&found, file) = files.range(..=(frame as i32).max(first)).next_back().expect("the first is in range");
    if f64::from(found) != frame {
        ctx.warn(format!(
            "a frame has no file, so the nearest is held; the files run from {first} to {last}, and a `frame_offset` of {} \
             starts them at frame 1",
            i64::from(first) - 1
        ));
    }
    Ok(file.clone())
}
