//! Keeps a graph's relative paths true when it goes from one folder to another.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::graph::Origin;
use super::{Graph, Node, NodeKind, Preset};

impl Graph {
    /// With every node changed, in groups too, though not in its name or its wires.
    fn with_nodes(&self, change: &dyn Fn(&mut Node)) -> Self {
        let mut changed = self.clone();
        for &index in self.names.values() {
            let node = changed.node_mut(index);
            change(node);
            if let NodeKind::Group(inner) = &mut node.kind {
                *inner = inner.with_nodes(change).into();
            }
        }
        changed
    }

    /// With every path that is not empty changed.
    pub(super) fn with_paths(&self, change: impl Fn(&mut PathBuf)) -> Self {
        let change = |path: &mut PathBuf| {
            if !path.as_os_str().is_empty() {
                change(path);
            }
        };
        let of_inputs = |graph: &mut Self| {
            let defaults = graph.inputs.values_mut().filter_map(|input| input.default.as_mut());
            defaults.for_each(|default| default.for_each_path(&change));
        };
        let mut changed = self.with_nodes(&|node| {
            node.ports.values_mut().for_each(|binding| binding.for_each_path(&change));
            match &mut node.kind {
                NodeKind::Graph(path) => change(path),
                NodeKind::Group(inner) => of_inputs(Arc::make_mut(inner)),
                NodeKind::Node(_) | NodeKind::Preset(_) => {}
            }
        });
        of_inputs(&mut changed);
        changed.drafts.iter_mut().for_each(|draft| change(&mut draft.file));
        changed
    }

    /// With the presets beside it named by their files, which still holds in another folder.
    fn with_presets_pinned(&self) -> Self {
        let beside = self.preset_folder().map(|folder| Preset::all_in(&folder)).unwrap_or_default();
        self.with_nodes(&|node| {
            let mut others = beside.iter().filter(|preset| preset.file.as_deref() != self.path());
            if let Some(preset) = others.find(|preset| node.kind == NodeKind::Preset(preset.name.clone())) {
                node.kind = NodeKind::Graph(self.relative(preset.file.as_deref().expect("it is in a folder")));
            }
        })
    }

    /// `other`, which has absolute paths, as it must be written to be part of this graph.
    pub(super) fn adopted(&self, other: &Self) -> Self {
        let beside = self.preset_folder().map(|folder| resolve_links(&folder));
        let unpinned = other.with_nodes(&|node| {
            if let NodeKind::Graph(file) = &node.kind
                && file.parent() == beside.as_deref()
                && let Some(preset) = Preset::in_file(file.clone())
            {
                node.kind = NodeKind::Preset(preset.name);
            }
        });
        unpinned.with_paths(|path| *path = self.relative(path))
    }

    /// As it must be written in `file` to reach the same files.
    pub(super) fn seen_from(&self, file: &Path) -> Self {
        let new_folder = resolve_links(file).parent().map(Path::to_path_buf).unwrap_or_default();
        if resolve_links(self.folder()) == new_folder {
            return self.clone();
        }
        self.with_presets_pinned().with_paths(|path| {
            if path.is_relative() {
                *path = from_folder(&self.folder().join(&path), &new_folder);
            }
        })
    }

    /// As if it had been saved as `file`, and read back.
    pub(super) fn moved_to(&self, file: &Path) -> Self {
        Self { origin: origin_of(Some(file)), ..self.seen_from(file) }
    }

    pub(crate) fn marked_built_in(self, is_built_in: bool) -> Self {
        Self { origin: Arc::new(Origin { is_built_in, ..Origin::clone(&self.origin) }), ..self }
    }

    /// The file that it was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref()
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> &str {
        &self.origin.label
    }

    /// A file's path as this graph holds it.
    pub(crate) fn relative(&self, file: &Path) -> PathBuf {
        if file.as_os_str().is_empty() { file.to_owned() } else { from_folder(file, &resolve_links(self.folder())) }
    }

    pub(crate) fn with_absolute_paths(&self) -> Self {
        self.with_presets_pinned().with_paths(|path| *path = real_path(&self.folder().join(&path)))
    }

    /// As if it had been read from `file`, with every path relative to that.
    pub(crate) fn belonging_to(&self, file: Option<&Path>) -> Self {
        let moved = Self { origin: origin_of(file), ..self.with_absolute_paths() };
        moved.adopted(&moved)
    }
}

fn origin_of(file: Option<&Path>) -> Arc<Origin> {
    let label = file.map(|file| file.display().to_string()).unwrap_or_default();
    Arc::new(Origin { label, path: file.map(resolve_links), ..Origin::default() })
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
pub(super) fn resolve_links(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolved =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?).iter().collect());
    path.ancestors().find_map(resolved).unwrap_or(path.clone())
}

/// Without the folders that the path only passes through, unless they are links.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |whole, part| match whole.parent() {
        Some(parent) if part == Component::ParentDir && !whole.is_symlink() && !whole.ends_with("..") => parent.into(),
        _ => whole.join(part),
    })
}
