//! Allocating large columns quickly, and within the budget.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::budget::claim;

/// A column of zeros, to be filled in parallel.
pub fn zeroed<T: Zeroable + Send>(len: usize) -> Vec<T> {
    // The allocator would clear these on one thread, in small pages. Larger ones come cleared from the system.
    if (2 << 20..32 << 20).contains(&len.saturating_mul(size_of::<T>())) {
        return filled(len, |_| T::zeroed());
    }
    claim(len.saturating_mul(size_of::<T>()));
    let mut values = bytemuck::zeroed_vec(len);
    prefer_huge_pages(&mut values);
    values
}

/// A column whose element `i` is `element(i)`, filled in parallel.
pub fn filled<T: Send>(len: usize, element: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    claim(len.saturating_mul(size_of::<T>()));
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
