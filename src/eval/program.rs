//! Which program filled the disk cache. A simulation steps from its last frame, so one that other code made would spoil
//! every frame after it, even if nobody raised a node's version.

use std::sync::LazyLock;

use super::key::{KeyWriter, NodeKey};

/// Made by `build.rs`. Builds of one source share frames, with or without the editor.
pub const SOURCE_HASH: &str = env!("SENRIN_SOURCE_HASH");

/// The key that a step's frames have on disk. `uses_other_code` is whether a node from another crate has a part in them.
pub(super) fn store_key(step: NodeKey, uses_other_code: bool) -> NodeKey {
    let program = if uses_other_code { executable_hash() } else { SOURCE_HASH };
    KeyWriter::default().part(step).part(program).finish()
}

/// Another crate's source is not known, but it is in the program's file.
fn executable_hash() -> &'static str {
    static HASH: LazyLock<String> = LazyLock::new(|| {
        let read =
            || Ok(blake3::Hasher::new().update_reader(std::fs::File::open(std::env::current_exe()?)?)?.finalize());
        let only_this_run = |_: std::io::Error| format!("{} {:?}", std::process::id(), std::time::SystemTime::now());
        read().map_or_else(only_this_run, |hash| hash.to_string())
    });
    &HASH
}
