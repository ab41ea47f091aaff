//! How the program's allocator treats freed memory. It is the process's own choice, so the library leaves it alone.

/// Each step of a simulation frees its grids and takes them again. By default glibc hands them back to the system in
/// between, and faulting them in again takes a fifth of a bake.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn keep_freed_memory() {
    // The first two are the most that glibc would move to by itself, which setting the third stops it from doing.
    let settings = [(libc::M_MMAP_THRESHOLD, 32), (libc::M_TRIM_THRESHOLD, 64), (libc::M_TOP_PAD, 32)];
    for (setting, mebibytes) in settings {
        // SAFETY: it takes plain numbers, and changes only when memory is taken from the system and given back.
        let _only_a_hint = unsafe { libc::mallopt(setting, mebibytes << 20) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
