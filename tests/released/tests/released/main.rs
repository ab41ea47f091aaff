//! Tests may be added here. One that has been released is never changed to make it pass.

mod document_api;
mod family_api;
mod looks;
mod node_api;

use std::path::{Path, PathBuf};

/// A file that the first release made.
fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("ce7664f").join(path)
}
