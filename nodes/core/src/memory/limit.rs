//! How much memory the process may have.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// For a system that does not say how much it has.
const GUESS: u64 = 8 << 30;

/// The bytes that this process may use: the machine's memory, or a lower limit set on the process.
pub fn total() -> u64 {
    address_space().map_or(resident(), |bytes| bytes.min(resident()))
}

/// The limit on memory that is really in use.
pub(super) fn resident() -> u64 {
    static RESIDENT: LazyLock<u64> = LazyLock::new(|| {
        let chosen = chosen_gigabytes().ok().flatten().map(|gigabytes| (gigabytes * 1e9) as u64);
        of_system().into_iter().chain(chosen).min().unwrap_or(GUESS)
    });
    *RESIDENT
}

/// The machine's memory, or the limit of the process's own control group, which is where Slurm's `--mem` goes.
fn of_system() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let mut system = System::new_with_specifics(ram).ok()?;
    let own_group = sysinfo::get_current_pid().ok().and_then(|own| {
        let only_its_files = ProcessRefreshKind::nothing().without_tasks();
        let _has_no_group_then =
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_its_files);
        system.process(own)?.cgroup_limits()
    });
    let groups = [own_group, system.cgroup_limits()].into_iter().flatten().map(|group| group.total_memory);
    groups.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// The limit that the user has set, or why it is not used.
pub fn chosen_gigabytes() -> Result<Option<f64>, String> {
    let Ok(text) = std::env::var("SENRIN_MEMORY_GB") else { return Ok(None) };
    match text.trim().parse::<f64>() {
        Ok(gigabytes) if gigabytes > 0.0 => Ok(Some(gigabytes)),
        _ => Err(format!("SENRIN_MEMORY_GB is `{text}`, not a number such as 16, so it is not used")),
    }
}

/// The limit that `ulimit -v` sets. It counts memory that is only reserved, too.
#[cfg(target_os = "linux")]
pub fn address_space() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> =
        LazyLock::new(|| rustix::process::getrlimit(rustix::process::Resource::As).current);
    *LIMIT
}

#[cfg(not(target_os = "linux"))]
pub fn address_space() -> Option<u64> {
    None
}
