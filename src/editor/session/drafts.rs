//! Saves the presets that have been changed in place.

use std::path::Path;

use super::Session;
use crate::document::Filing;
use crate::editor::backup::keep_copy;
use crate::editor::wording::name_of;
use crate::{Graph, Problem};

impl Session {
    /// The files' names.
    pub fn changed_presets(&self) -> Vec<String> {
        self.document.graph().drafts().map(|(file, _)| name_of(Some(&file))).collect()
    }

    /// Those that cannot be written stay in the graph.
    pub fn save_presets(&mut self) -> Result<(), Problem> {
        let whole = self.document.snapshot();
        let outcomes = Vec::from_iter(whole.graph.drafts().map(|(file, draft)| self.save_preset(&file, draft)));
        if !outcomes.is_empty() {
            self.reload();
        }
        outcomes.into_iter().collect()
    }

    fn save_preset(&mut self, file: &Path, draft: &Graph) -> Result<(), Problem> {
        let earlier = Graph::load(file).ok();
        if earlier.as_ref() != Some(draft) {
            // Other shots were approved with it, and someone else may have changed it meanwhile.
            std::fs::read(file).ok().map(|old| keep_copy(file, &old)).transpose()?;
            draft.save(file)?;
        }
        self.document.settle_draft(file, earlier.as_ref());
        Ok(())
    }

    /// For when a preset's file has been replaced, moved or removed. Its links must have been resolved.
    pub fn forget_draft(&mut self, file: &Path) {
        self.document.move_drafts(file, |_| None);
        self.reload();
    }

    /// For when a preset has been renamed or filed anew, so that undo still reaches the changes made inside it.
    pub fn follow_preset(&mut self, from: &Path, to: &Path, filing: &Filing) {
        self.document.move_drafts(from, |draft| {
            let mut moved = draft.belonging_to(Some(to));
            moved.filing.clone_from(filing);
            Some(moved)
        });
        self.reload();
    }

    /// Undo may change a preset that is not on the canvas, and that other shots use.
    pub(super) fn mention_presets_changed_since(&mut self, before: &Graph) {
        let now = self.document.graph();
        let is_on_canvas = |file: &Path| self.scope.preset().and_then(Graph::path) == Some(file);
        let files = Vec::from_iter(before.drafts().chain(now.drafts()).map(|(file, _)| file));
        let changed = files.into_iter().find(|file| before.draft_of(file) != now.draft_of(file) && !is_on_canvas(file));
        if let Some(file) = changed {
            self.inform(format!("That step was inside the preset {}", name_of(Some(&file))));
        }
    }
}
