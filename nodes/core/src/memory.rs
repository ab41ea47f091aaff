//! Refusing work that cannot fit, and allocating large columns quickly.

use std::sync::LazyLock;

use bytemuck::Zeroable;
use rayon::prelude::*;

use crate::{Result, bail};

/// Indices and ids are 32-bit.
const MOST_ELEMENTS: u64 = i32::MAX as u64;

/// The bytes that this process may use: the machine's memory, or a lower limit set on the process.
pub fn total() -> u64 {
    static TOTAL: LazyLock<u64> = LazyLock::new(|| {
        let ram = sysinfo::RefreshKind::nothing().with_memory(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let system = sysinfo::System::new_with_specifics(ram).ok();
        let container = system.as_ref().and_then(|system| system.cgroup_limits()).map(|limits| limits.total_memory);
        #[cfg(target_os = "linux")]
        let address_space = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(target_os = "linux"))]
        let address_space = None;
        let limits = [system.map(|system| system.total_memory()), container, address_space];
        limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(8 << 30)
    });
    *TOTAL
}

/// Refuses `count` things of `bytes_each` if they would take over half of [`total`], which leaves
/// room for a node's inputs and the cache. Call it before allocating; `what` is a plural, such as "points".
pub fn ensure(count: u64, bytes_each: usize, what: &str) -> Result<usize> {
    let (needed, allowed) = (count as f64 * bytes_each as f64, total() as f64 / 2.0);
    if needed > allowed {
        let (needed, allowed) = (needed / 1e9, allowed / 1e9);
        bail!("{count} {what} need {needed:.1} GB of memory, and one node may take {allowed:.1} GB here");
    }
    if count > MOST_ELEMENTS {
        bail!("{count} {what} are more than the limit of {MOST_ELEMENTS}");
    }
    Ok(count as usize)
}

/// A column of zeros, to be filled in parallel.
pub fn zeroed<T: Zeroable + Send>(len: usize) -> Vec<T> {
    // The allocator would clear these on one thread, in small pages. Larger ones come cleared from the system.
    if (2 << 20..32 << 20).contains(&len.saturating_mul(size_of::<T>())) {
        return filled(len, |_| T::zeroed());
    }
    let mut values = bytemuck::zeroed_vec(len);
    prefer_huge_pages(&mut values);
    values
}

/// A column whose element `i` is `element(i)`, filled in parallel.
pub fn filled<T: Send>(len: usize, element: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    let mut values = Vec::with_capacity(len);
    prefer_huge_pages(&mut values);
    values.par_extend((0..len).into_par_iter().with_min_len(4096).map(element));
    values
}

/// Faulting a large column in 4 kB at a time takes longer than computing it.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn prefer_huge_pages<T>(values: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = values.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let bytes = (values.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range lies inside the vector's allocation, and this advice does not change its contents.
        let _only_a_hint = unsafe { rustix::mm::madvise(start.add(skipped).cast(), bytes, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut Vec<T>) {}
