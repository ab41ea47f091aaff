//! The nodes that are added to draw geometry. The user did not make them, so their warnings name no node.

use super::Target;
use crate::eval::is_within;

pub struct AddedNodes {
    names: Vec<String>,
    has_many_frames: bool,
}

impl AddedNodes {
    pub fn of(targets: &[Target]) -> Self {
        Self {
            names: targets.iter().filter_map(|target| target.added_node.clone()).collect(),
            has_many_frames: targets.iter().any(|target| target.frames.start() != target.frames.end()),
        }
    }

    /// The name to give with a node's warning, which may be empty. `None` if the warning is not worth giving.
    pub fn name_in_warning<'a>(&self, node: &'a str) -> Option<&'a str> {
        match self.names.iter().any(|added| is_within(node, added)) {
            // Some frames of an animation may well be empty.
            true if self.has_many_frames => None,
            true => Some(""),
            false => Some(node),
        }
    }
}
