//! Saves the presets that have been changed in place.

use std::path::Path;

use super::Session;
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
        self.document.settle_draft(file, None);
        self.reload();
    }
}
