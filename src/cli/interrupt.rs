//! Ctrl-C, and the signals with which a farm stops a task.

use std::sync::atomic::{AtomicBool, Ordering};

use senrin_storage::litter;

pub const EXIT_STATUS: u8 = 130;

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// The first signal asks the work to stop, which lets a write in progress clean up. The second does not wait.
pub fn stop_the_work() {
    let _keeps_default_handling = ctrlc::set_handler(|| {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            litter::remove_and_exit(EXIT_STATUS.into());
        }
    });
}

/// For the editor, whose unsaved work is in its recovery file already.
pub fn end_the_program() {
    let _keeps_default_handling = ctrlc::set_handler(|| litter::remove_and_exit(EXIT_STATUS.into()));
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
