//! Keeps a graph's relative paths true when it goes from one folder to another.

use std::path::{Path, PathBuf};

use super::{Graph, NodeKind};

impl Graph {
    /// With every path that is not empty changed.
    pub(super) fn with_paths(&self, change: impl Fn(&mut PathBuf)) -> Self {
        let change = |path: &mut PathBuf| {
            if !path.as_os_str().is_empty() {
                change(path);
            }
        };
        let mut changed = self.clone();
        changed.inputs.values_mut().filter_map(|input| input.default.as_mut()).for_each(|d| d.for_each_path(&change));
        for &index in self.names.values() {
            let node = changed.node_mut(index);
            node.ports.values_mut().for_each(|binding| binding.for_each_path(&change));
            if let NodeKind::Graph(path) = &mut node.kind {
                change(path);
            }
        }
        changed
    }

    /// As it must be written in `file` to reach the same files.
    pub(super) fn seen_from(&self, file: &Path) -> Self {
        let new_folder = resolve_links(file).parent().map(Path::to_path_buf).unwrap_or_default();
        if resolve_links(self.folder()) == new_folder {
            return self.clone();
        }
        self.with_paths(|path| {
            if path.is_relative() {
                *path = from_folder(&self.folder().join(&path), &new_folder);
            }
        })
    }

    /// The file that it was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref()
    }

    /// A file's path as this graph holds it.
    pub(crate) fn relative(&self, file: &Path) -> PathBuf {
        if file.as_os_str().is_empty() { file.to_owned() } else { from_folder(file, &resolve_links(self.folder())) }
    }

    pub(crate) fn with_absolute_paths(&self) -> Self {
        self.with_paths(|path| *path = real_path(&self.folder().join(&path)))
    }

    /// As if it had been read from `file`, with every path relative to that.
    pub(crate) fn belonging_to(&self, file: Option<&Path>) -> Self {
        let label = file.map(|file| file.display().to_string()).unwrap_or_default();
        let origin = super::graph::Origin { label, path: file.map(resolve_links), ..Default::default() };
        let moved = Self { origin: origin.into(), ..self.with_absolute_paths() };
        moved.with_paths(|path| *path = moved.relative(path))
    }
}

/// A graph's folder has its links resolved, so a leading `..` can be taken off it, which reads better in messages.
pub(super) fn joined<'a>(mut folder: &'a Path, mut path: &'a Path) -> PathBuf {
    while let (Some(parent), Ok(rest)) = (folder.parent(), path.strip_prefix("..")) {
        (folder, path) = (parent, rest);
    }
    folder.join(path)
}

fn from_folder(file: &Path, folder: &Path) -> PathBuf {
    pathdiff::diff_paths(real_path(file), folder).unwrap_or_else(|| real_path(file))
}

/// The file itself may be a link, which is the user's to point elsewhere.
fn real_path(file: &Path) -> PathBuf {
    resolve_links(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default())
}

/// An absolute path with links resolved as far as it exists, so that `..` from it means what it says.
fn resolve_links(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolved =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?).iter().collect());
    path.ancestors().find_map(resolved).unwrap_or(path.clone())
}
