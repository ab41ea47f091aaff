//! Presets that are being changed from inside a graph that uses them. A draft is part of that graph, so it is undone
//! and recovered with it, and every instance follows it. It goes to the preset's file when it is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::migrate::PresetMigration;
use super::paths::resolve_links;
use super::{Edit, Graph, Place, Problem};

#[derive(Clone, Debug)]
pub(super) struct Draft {
    /// From the folder of the graph that has the draft.
    pub file: PathBuf,
    /// Its own paths start where the file is.
    pub graph: Arc<Graph>,
}

impl Graph {
    /// Each with its file.
    pub(crate) fn drafts(&self) -> impl Iterator<Item = (PathBuf, &Self)> {
        self.drafts.iter().map(|draft| (resolve_links(&self.folder().join(&draft.file)), &*draft.graph))
    }

    fn draft_index(&self, file: &Path) -> Option<usize> {
        self.drafts().position(|(own, _)| own == file)
    }

    #[cfg(feature = "editor")]
    pub(crate) fn draft_of(&self, file: &Path) -> Option<&Self> {
        self.draft_index(file).map(|index| &*self.drafts[index].graph)
    }

    pub(super) fn set_draft(&mut self, preset: Self) -> Result<(), Problem> {
        let file = preset.path().ok_or_else(|| Problem::new(Place::Graph, "a built-in preset cannot be changed"))?;
        let (index, file) = (self.draft_index(file), self.relative(file));
        let draft = Draft { file, graph: Arc::new(preset) };
        match index {
            Some(index) => self.drafts[index] = draft,
            None => self.drafts.push(draft),
        }
        Ok(())
    }

    #[cfg(feature = "editor")]
    pub(super) fn drop_draft(&mut self, file: &Path) {
        self.draft_index(file).map(|index| self.drafts.remove(index));
    }

    /// Makes an edit of a preset. A port that it renames gets a migration, which brings every instance along.
    pub(super) fn edit_as_preset(&mut self, edit: Edit) -> Result<(), Problem> {
        let mut migration = PresetMigration { version: self.version() + 1, ..PresetMigration::default() };
        match &edit {
            Edit::RenameInput { from, to } => _ = migration.renamed_inputs.insert(from.clone(), to.clone()),
            Edit::RenameOutput { from, to } => _ = migration.renamed_outputs.insert(from.clone(), to.clone()),
            _ => return edit.apply(self),
        }
        edit.apply(self)?;
        self.migrations.push(migration);
        Ok(())
    }
}
