//! Looks at every file that a run would write, before anything is computed.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use senrin_storage::atomic::{Unfinished, check_replaceable, link_target};
use senrin_storage::file::folder_of;

use super::Target;
use crate::Document;
use crate::document::without_dots;

pub enum Refusal {
    /// Two outputs need one place.
    Clash(String),
    Input(String),
    Unwritable(String),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Clash(message) | Self::Input(message) | Self::Unwritable(message)) = self;
        f.write_str(message)
    }
}

/// Fails if two outputs would land on one file, or one on a file that the graph reads, or where it cannot be written.
pub fn check(targets: &[Target], document: &Document, skips_existing: bool) -> Result<(), Refusal> {
    let files = targets.iter().flat_map(|target| target.files(skips_existing));
    check_all(files, || document.snapshot().input_files())
}

/// The same for one file that is made from several graphs.
pub fn check_file(file: &Path, documents: impl Iterator<Item = Document>) -> Result<(), Refusal> {
    check_all([file.to_owned()].into_iter(), || documents.flat_map(|own| own.snapshot().input_files()).collect())
}

fn check_all(files: impl Iterator<Item = PathBuf>, inputs: impl FnOnce() -> HashSet<PathBuf>) -> Result<(), Refusal> {
    // Listing them reads every model, and is needed only if a file would be replaced.
    let inputs = LazyCell::new(inputs);
    let (mut places, mut unwritable) = (Places::default(), None);
    for file in files {
        // Most files of a long sequence are new, and need no more than this one look.
        let is_new = file.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let target = if is_new { None } else { link_target(&file).ok() };
        let is_first_in_its_folder = places.take(target.as_deref().unwrap_or(&file))?;
        if !is_new && file.canonicalize().is_ok_and(|existing| inputs.contains(&existing)) {
            let cause = "the graph reads this file, so it is not written over";
            return Err(Refusal::Input(format!("{}: {cause}", file.display())));
        }
        let failure = match (is_first_in_its_folder, is_new) {
            // Only making a file shows whether a folder takes one.
            (true, _) => Unfinished::begin(&file).err(),
            (false, false) => check_replaceable(&file).err(),
            (false, true) => None,
        };
        unwritable = unwritable.or(failure.map(|error| error.within(file.display())));
    }
    unwritable.map_or(Ok(()), |error| Err(Refusal::Unwritable(error.to_string())))
}

/// Where files would land, however their paths are spelled.
#[derive(Default)]
struct Places {
    files: HashSet<OsString>,
    folders: HashSet<OsString>,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Places {
    /// Returns whether the file is the first in its folder.
    fn take(&mut self, file: &Path) -> Result<bool, Refusal> {
        let nested = || Refusal::Clash(format!("{}: one output's file would be another's folder", file.display()));
        let is_first = !self.real_folders.contains_key(folder_of(file));
        if is_first {
            let folder = real_folder(folder_of(file));
            for key in folder.ancestors().map(as_the_disk_compares) {
                if self.files.contains(&key) {
                    return Err(nested());
                }
                self.folders.insert(key);
            }
            self.real_folders.insert(folder_of(file).to_owned(), folder);
        }
        let key = as_the_disk_compares(&self.real_folders[folder_of(file)].join(file.file_name().unwrap_or_default()));
        if self.folders.contains(&key) {
            return Err(nested());
        }
        if !self.files.insert(key) {
            return Err(Refusal::Clash(format!("two outputs would be written to {}", file.display())));
        }
        Ok(is_first)
    }
}

/// With links and dots resolved, in the part that does not exist yet too.
fn real_folder(folder: &Path) -> PathBuf {
    let whole = std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    whole.components().fold(PathBuf::new(), |so_far, part| {
        let next = so_far.join(part);
        next.canonicalize().unwrap_or_else(|_| without_dots(&next))
    })
}

fn as_the_disk_compares(place: &Path) -> OsString {
    if cfg!(any(target_os = "macos", windows)) { place.to_string_lossy().to_lowercase().into() } else { place.into() }
}
