//! Long chains of nodes, each read only by the next. If each link adds to the last, as with merges, keeping them all
//! takes memory that grows with the square of the length. So the cache keeps a few, and an edit starts from the nearest.

use super::{Feed, Step};
use crate::eval::cache::Computed;
use crate::eval::run::first_feeds;

const LONGEST_KEPT_WHOLE: usize = 64;
const CHECKPOINTS: usize = 8;
/// The links at each end, where edits are likeliest.
const KEPT_AT_ENDS: usize = 2;
const SMALL_BYTES: usize = 64 << 10;
const SLOW_SECONDS: f64 = 0.25;

impl Step {
    pub(in crate::eval) fn is_worth_caching(&self, computed: &Computed) -> bool {
        !self.is_passing || computed.bytes() < SMALL_BYTES || computed.seconds > SLOW_SECONDS
    }
}

/// The steps come after those that they read.
pub(super) fn mark_passing(steps: &mut [Step]) {
    let mut readers = vec![0; steps.len()];
    steps.iter().flat_map(|step| &step.feeds).filter_map(Feed::step_index).for_each(|index| readers[index] += 1);

    // Of the steps that only one step reads, the one with the longest chain behind it continues that chain.
    let (mut lengths, mut previous) = (vec![1; steps.len()], vec![None; steps.len()]);
    for (index, step) in steps.iter().enumerate() {
        let is_link = |&before: &usize| {
            let other = &steps[before];
            readers[before] == 1
                && other.depends_on_time == step.depends_on_time
                && !other.node.uses_time
                && other.levels == 0
                && other.store.is_none()
        };
        previous[index] =
            first_feeds(step).filter_map(Feed::step_index).filter(is_link).max_by_key(|&link| lengths[link]);
        lengths[index] += previous[index].map_or(0, |before| lengths[before]);
    }

    let mut whole_lengths = lengths.clone();
    for index in (0..steps.len()).rev() {
        let (place, whole) = (lengths[index], whole_lengths[index]);
        if let Some(before) = previous[index] {
            whole_lengths[before] = whole;
        }
        let is_inner = place > KEPT_AT_ENDS && place + KEPT_AT_ENDS <= whole;
        steps[index].is_passing = whole > LONGEST_KEPT_WHOLE && is_inner && place % whole.div_ceil(CHECKPOINTS) != 0;
    }
}
