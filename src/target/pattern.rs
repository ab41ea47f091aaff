//! A file's name with a run of `#` for the frame.

use std::ops::Range;
use std::path::{Path, PathBuf};

use senrin_io::Format;

/// Whether one file takes all the frames.
pub fn is_animation(file: &str) -> bool {
    !is_sequence(file) && Format::of(Path::new(file)).is_ok_and(Format::is_animation)
}

pub fn holds_many(file: &str) -> bool {
    is_sequence(file) || is_animation(file)
}

pub fn is_sequence(file: &str) -> bool {
    hashes(file).is_some()
}

/// Another program's way to write the frame, if a name that has no run of `#` holds one.
pub fn foreign_frame_mark(file: &str) -> Option<&'static str> {
    let marks = ["$F", "${F", "%04d", "%03d", "%d", "<f>", "<frame>"];
    marks.into_iter().find(|mark| !is_sequence(file) && file.contains(mark))
}

/// The frame is padded to the length of the run.
pub fn file_at(file: &str, frame: i32) -> PathBuf {
    numbered(file, |width| format!("{frame:0width$}"))
}

pub(super) fn numbered(file: &str, number: impl Fn(usize) -> String) -> PathBuf {
    let Some(run) = hashes(file) else { return file.into() };
    format!("{}{}{}", &file[..run.start], number(run.len()), &file[run.end..]).into()
}

/// The last run of two or more `#`. One in the name of a folder that exists is only part of that name.
fn hashes(file: &str) -> Option<Range<usize>> {
    let end = file.rfind("##")? + 2;
    let end_of_name = file[end..].find(std::path::is_separator).map_or(file.len(), |length| end + length);
    (!Path::new(&file[..end_of_name]).is_dir()).then(|| file[..end].trim_end_matches('#').len()..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_run_of_hashes_is_the_frame() {
        assert_eq!(file_at("take#1/a.####.png", 7), Path::new("take#1/a.0007.png"));
        assert_eq!(file_at("take#1.png", 7), Path::new("take#1.png"));
    }

    #[test]
    fn hashes_in_a_folder_are_the_frame_unless_that_folder_exists() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("take##1/a.png");
        assert_eq!(file_at(file.to_str().unwrap(), 7), root.path().join("take071/a.png"));
        std::fs::create_dir(file.parent().unwrap()).unwrap();
        assert_eq!(file_at(file.to_str().unwrap(), 7), file);
    }
}
