//! Runs a parser from another crate, which may recurse deeply, or panic on a damaged file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use senrin_core::{Error, Result, memory};

/// Only what is used of it takes memory.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// A panic prints nothing, and becomes an error. `format` is the name of what is being read.
pub fn guarded<T>(format: &str, parse: impl FnOnce() -> Result<T>) -> Result<T> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |details| {
            if !IS_GUARDED.get() {
                usual(details);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = stacker::grow(STACK_BYTES, || panic::catch_unwind(AssertUnwindSafe(|| memory::guarded(parse))));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|_| Err(Error::new(format!("it cannot be read as {format}, and may be damaged"))))
}
