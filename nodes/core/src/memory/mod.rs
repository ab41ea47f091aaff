//! Refusing work that cannot fit, and allocating large columns quickly.
//!
//! Results in flight, the cache, hierarchies and exporters all draw on one budget: the process's limit, less what the
//! process holds now. When that runs low, the cache gives way first.

mod budget;
mod columns;
mod limit;

#[doc(hidden)]
pub use budget::{Reclaim, Shortage, count_large_blocks, guarded, make_room, make_room_to_the_brim, offer};
pub use columns::{filled, zeroed};
pub use limit::total;
#[doc(hidden)]
pub use limit::{address_space, chosen_gigabytes};

use crate::{Result, bail};

/// Indices and ids are 32-bit.
const MOST_ELEMENTS: u64 = i32::MAX as u64;

/// Refuses `count` things of `bytes_each` if they would take over half of [`total`], or more than is left beside
/// everything else. Call it before allocating; `what` is a plural, such as "points".
pub fn ensure(count: u64, bytes_each: usize, what: &str) -> Result<usize> {
    let (needed, allowed) = (count as f64 * bytes_each as f64, total() as f64 / 2.0);
    if needed > allowed {
        let (needed, allowed) = (needed / 1e9, allowed / 1e9);
        bail!("{count} {what} need {needed:.1} GB of memory, and one node may take {allowed:.1} GB here");
    }
    if count > MOST_ELEMENTS {
        bail!("{count} {what} are more than the limit of {MOST_ELEMENTS}");
    }
    if let Err(shortage) = make_room(needed as u64) {
        bail!("{count} {what} do not fit: {shortage}");
    }
    Ok(count as usize)
}
