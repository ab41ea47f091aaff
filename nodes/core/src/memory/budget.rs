//! What is left of the process's memory, and making room in it.
//!
//! It measures the process instead of keeping accounts, so nothing can be forgotten, and shared columns count once.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};
use std::sync::{PoisonError, RwLock, Weak};

use super::limit::{address_space, resident, total};
use crate::{Error, Result};

const LEAST_HEADROOM: u64 = 32 << 20;
const MOST_ALLOWANCE: u64 = 256 << 20;

/// The bytes that may be taken before the process is measured again.
static ALLOWANCE: AtomicU64 = AtomicU64::new(0);
/// A block counts as resident only once it is written to, so the program's allocator counts large ones here.
static LARGE_BLOCKS: AtomicI64 = AtomicI64::new(0);
/// Threads often run short together, and none may keep another from the caches.
static CACHES: RwLock<Vec<Weak<dyn Reclaim>>> = RwLock::new(Vec::new());

thread_local! {
    /// Measuring allocates a little, and the program's allocator asks for room too.
    static IS_MAKING_ROOM: Cell<bool> = const { Cell::new(false) };
}

/// Holds results that can be computed again.
pub trait Reclaim: Send + Sync {
    /// Lets go of about this many bytes, and returns whether there was anything to let go. It must not wait for long:
    /// the caller may hold any lock.
    fn release(&self, bytes: u64) -> bool;
}

/// Why there is no room.
#[derive(Clone, Copy, Debug)]
pub struct Shortage {
    needed: u64,
    left: u64,
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [needed, left, total] = [self.needed, self.left, total()].map(|bytes| bytes.div_ceil(1_000_000));
        write!(
            f,
            "out of memory: {needed} MB more is needed, and {left} MB is left of the {total} MB that Senrin may use here"
        )
    }
}

/// Lets the budget take memory back from a cache, for as long as that lives.
pub fn offer(cache: Weak<dyn Reclaim>) {
    let mut caches = CACHES.write().unwrap_or_else(PoisonError::into_inner);
    caches.retain(|other| other.strong_count() > 0);
    caches.push(cache);
}

/// For the program's allocator, as it takes or frees a large block.
pub fn count_large_blocks(change: i64) {
    LARGE_BLOCKS.fetch_add(change, Ordering::Relaxed);
}

/// Empties caches until `bytes` more fit, with headroom for the small things that nobody asks about.
pub fn make_room(bytes: u64) -> Result<()> {
    make_room_below(headroom(), bytes).map_err(|shortage| Error::new(shortage.to_string()))
}

/// With almost no headroom, for the last check before the system would end the program.
pub fn make_room_to_the_brim(bytes: u64) -> Result<(), Shortage> {
    make_room_below(headroom() / 4, bytes)
}

/// For code that cannot return an error. A shortage unwinds to the nearest [`guarded`], and prints nothing.
pub(super) fn claim(bytes: usize) {
    const TOO_SMALL_TO_MATTER: usize = 1 << 20;
    if bytes >= TOO_SMALL_TO_MATTER
        && let Err(shortage) = make_room_below(headroom(), bytes as u64)
    {
        resume_unwind(Box::new(shortage));
    }
}

/// Runs work that makes columns, and fails if one did not fit.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| match payload.downcast::<Shortage>() {
        Ok(shortage) => Err(Error::new(shortage.to_string())),
        Err(panic) => resume_unwind(panic),
    })
}

fn headroom() -> u64 {
    (total() / 20).max(LEAST_HEADROOM)
}

fn make_room_below(headroom: u64, bytes: u64) -> Result<(), Shortage> {
    let is_allowed = ALLOWANCE.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes)).is_ok();
    if is_allowed || IS_MAKING_ROOM.replace(true) {
        return Ok(());
    }
    let needed = bytes.saturating_add(headroom);
    let mut free = measure_free();
    let mut may_have_more = true;
    while free < needed && may_have_more {
        may_have_more = release_from_caches(needed - free);
        return_freed_memory();
        free = measure_free();
    }
    // Only a share, since other threads allocate too.
    let spare = free.saturating_sub(bytes).saturating_sub(self::headroom());
    ALLOWANCE.store((spare / 4).min(MOST_ALLOWANCE), Ordering::Relaxed);
    IS_MAKING_ROOM.set(false);
    if free < needed { Err(Shortage { needed: bytes, left: free.saturating_sub(headroom) }) } else { Ok(()) }
}

fn measure_free() -> u64 {
    let (in_use, reserved) =
        memory_stats::memory_stats().map_or((0, 0), |own| (own.physical_mem as u64, own.virtual_mem as u64));
    let large_blocks = LARGE_BLOCKS.load(Ordering::Relaxed).max(0) as u64;
    let free = resident().saturating_sub(in_use.max(large_blocks));
    address_space().map_or(free, |limit| free.min(limit.saturating_sub(reserved)))
}

fn release_from_caches(bytes: u64) -> bool {
    let Ok(caches) = CACHES.try_read().map(|caches| caches.clone()) else { return false };
    caches.iter().filter_map(Weak::upgrade).any(|cache| cache.release(bytes))
}

/// The allocator keeps freed memory for itself, where it still counts against the limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    // SAFETY: it takes a plain number, and touches only memory that is free.
    let _whether_any = unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn return_freed_memory() {}
