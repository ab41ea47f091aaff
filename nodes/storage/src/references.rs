//! Finding the files that another file names, such as a model's materials and textures.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use senrin_core::{Input, ListReferences};

use crate::file::folder_of;

/// Beside a packed file, this folder holds whatever cannot lie where that file says.
const LINKED: &str = "linked";

/// A name as a path on this system.
pub fn as_path(name: &str) -> PathBuf {
    name.trim().trim_matches('"').replace('\\', "/").into()
}

/// Where a pack keeps the file of this name, from the folder of the file that names it. No two names share a place.
pub fn linked_place(name: &str) -> PathBuf {
    let path = as_path(name);
    let hash = blake3::hash(path.to_string_lossy().as_bytes()).to_hex();
    Path::new(LINKED).join(&hash[..12]).join(path.file_name().unwrap_or_default())
}

/// Where a named file may be, in the order tried: where a pack has put it, at that path, or, since exporters write the
/// paths of their own machine, directly in `folder`.
fn candidates(folder: &Path, name: &str) -> Vec<PathBuf> {
    let (linked, path) = (folder.join(linked_place(name)), as_path(name));
    if linked.is_file() {
        return vec![linked];
    }
    vec![in_any_case(folder, &path), in_any_case(folder, path.file_name().unwrap_or_default().as_ref())]
}

/// A name that was written on Windows or macOS need not have the case of its file, or of its folders.
fn in_any_case(folder: &Path, name: &Path) -> PathBuf {
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let step = |so_far: PathBuf, part: &OsStr| {
        Some(so_far.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let names = Path::new(".").join(&so_far).read_dir().ok()?.flatten().map(|entry| entry.file_name());
            Some(so_far.join(names.filter(|own| folded(own) == folded(part)).min()?))
        })
    };
    name.iter().try_fold(folder.to_owned(), step).unwrap_or_else(|| folder.join(name))
}

/// The file that a name stands for. If there is none, it is the path as named. One that is not where the name says comes
/// with a warning, since it may be another that is called the same.
pub fn locate(folder: &Path, name: &str) -> (PathBuf, Option<String>) {
    match &candidates(folder, name)[..] {
        [as_named, beside] if !as_named.exists() && beside.is_file() => (
            beside.clone(),
            Some(format!("{} is not there, so {} stands in", as_path(name).display(), beside.display())),
        ),
        // A drive's letter, which is no folder of this one.
        [as_named, _] if name.get(1..2) == Some(":") && !as_named.exists() => (as_path(name), None),
        all => (all[0].clone(), None),
    }
}

/// The other files that a port's node reads along with `file`.
pub fn behind(file: &Path, port: &Input) -> Vec<PathBuf> {
    match (port.references, port.companions) {
        (Some(list), _) if file.is_file() => all_behind(file, list),
        (None, Some(list)) if file.is_file() => list(file),
        _ => Vec::new(),
    }
}

/// Every file that could change what `file` gives, whether it exists or not, in the order that they are named.
pub fn all_behind(file: &Path, list: ListReferences) -> Vec<PathBuf> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut unread = vec![(file.to_owned(), list)];
    while let Some((file, list)) = unread.pop() {
        for reference in list(&file) {
            // Whoever hashes these must not wait on a pipe or a device.
            let paths = candidates(folder_of(&file), &reference.name).into_iter();
            for path in paths.filter(|path| (path.is_file() || !path.exists()) && seen.insert(path.clone())) {
                unread.extend(reference.references.map(|list| (path.clone(), list)));
                found.push(path);
            }
        }
    }
    found
}
