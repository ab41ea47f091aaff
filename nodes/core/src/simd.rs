//! Vector instructions, chosen for the processor that the program finds itself on.

/// Runs `work` with the widest vector instructions there are. Only code that is inlined into it gains, so mark the closure
/// and what it calls `#[inline(always)]`. Rust never fuses or reorders arithmetic, so every processor gives the same bytes.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn vectorized<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}
