//! The program's allocator. It is the process's own choice, so the library leaves it alone.
//!
//! Nodes ask the budget before their large allocations. This catches whatever does not ask: it has the cache give way,
//! and if that is not enough it ends a command with a message, where the system would abort or kill it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use senrin_core::memory;

/// The budget is told of blocks of this size at once, and of smaller ones when they add up to it.
const LARGE: usize = 1 << 20;

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static MAY_END_THE_PROGRAM: AtomicBool = AtomicBool::new(false);

thread_local! {
    static UNTOLD_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The allocator of the `senrin` program, for one that calls [`command_line`](crate::command_line). With it as the
/// `#[global_allocator]`, running out of memory gives a message and leaves no partial file.
pub struct Allocator;

/// A window holds unsaved work, so it is never ended on a forecast.
pub(super) fn set_up(has_window: bool) {
    tune(memory::address_space());
    // The limits are found now, since finding them allocates.
    memory::total();
    MAY_END_THE_PROGRAM.store(!has_window, Ordering::Relaxed);
    IS_WATCHING.store(true, Ordering::Relaxed);
}

#[inline]
fn ask_for(bytes: usize) {
    let untold = UNTOLD_BYTES.get() + bytes;
    UNTOLD_BYTES.set(if untold < LARGE { untold } else { 0 });
    if untold >= LARGE
        && IS_WATCHING.load(Ordering::Relaxed)
        && let Err(shortage) = memory::make_room_to_the_brim(untold as u64)
    {
        end_program(shortage);
    }
}

/// `old` and `new` are the block's sizes, and 0 if there is none.
#[inline]
fn account(block: *mut u8, old: usize, new: usize) -> *mut u8 {
    let counted = |bytes: usize| if bytes >= LARGE { bytes as i64 } else { 0 };
    if block.is_null() {
        end_program(format_args!("out of memory: the system refused {} MB", new.div_ceil(1_000_000)));
    } else if old.max(new) >= LARGE {
        memory::count_large_blocks(counted(new) - counted(old));
    }
    block
}

#[cold]
fn end_program(cause: impl std::fmt::Display) {
    if !MAY_END_THE_PROGRAM.load(Ordering::Relaxed) {
        return;
    }
    if IS_WATCHING.swap(false, Ordering::Relaxed) {
        super::say("error", cause);
    } else {
        // Another thread is ending the program, unless it needs a lock that this one holds.
        std::thread::sleep(Duration::from_secs(2));
    }
    senrin_storage::litter::remove_and_exit(1);
}

// SAFETY: every block comes from the system's allocator and goes back to it, unchanged. Nothing here unwinds: making
// room only measures, and drops cached values.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ask_for(layout.size());
        account(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ask_for(layout.size());
        account(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        ask_for(new_size.saturating_sub(layout.size()));
        account(unsafe { System.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        account(block, layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}

/// Each step of a simulation frees its grids and takes them again. By default glibc hands them back to the system in
/// between, and faulting them in again takes a fifth of a bake. But under a tight limit on address space, what it keeps
/// and the 64 MB that it reserves for each thread would crowd out the work.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn tune(address_space: Option<u64>) {
    const TIGHT: u64 = 4 << 30;
    const SPACE_FOR_AN_ARENA: u64 = 512 << 20;
    let mut settings = match address_space {
        Some(bytes) if bytes < TIGHT => vec![(libc::M_MMAP_THRESHOLD, 1 << 20)],
        // The first two are the most that glibc would move to by itself, which setting the third stops it from doing.
        _ => vec![(libc::M_MMAP_THRESHOLD, 32 << 20), (libc::M_TRIM_THRESHOLD, 64 << 20), (libc::M_TOP_PAD, 32 << 20)],
    };
    settings.extend(address_space.map(|bytes| (libc::M_ARENA_MAX, (bytes / SPACE_FOR_AN_ARENA).clamp(1, 1024) as i32)));
    for (setting, value) in settings {
        // SAFETY: it takes plain numbers, and changes only when memory is taken from the system and given back.
        let _only_a_hint = unsafe { libc::mallopt(setting, value) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn tune(_: Option<u64>) {}
