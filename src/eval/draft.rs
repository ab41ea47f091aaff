//! Carries a node's unfinished results through the nodes that follow it, so that a preview looks like the final picture.

use std::collections::HashMap;

use senrin_core::{Fetch, Time, Value};

use super::{Evaluator, Feed, Plan, lock};

impl Evaluator {
    /// What a feed gives, if that needs no computing.
    pub(crate) fn known(&self, plan: &Plan, feed: &Feed, frame: f64) -> Option<Value> {
        match feed {
            Feed::Value(value) => Some(value.clone()),
            Feed::Keys(track) => Some(track.at(frame)),
            Feed::Step { index, output } => {
                Some(lock(&self.cache.0).get(plan.steps[*index].key_at(frame))?.outputs[*output].clone())
            }
            Feed::Fault(_) => None,
        }
    }

    /// What `feed` would be if `node` gave `outputs`. `None` if it does not follow from that node, or needs something that
    /// is not computed yet. Nothing is cached.
    pub(crate) fn draft(
        &self,
        plan: &Plan,
        feed: &Feed,
        frame: f64,
        node: &str,
        outputs: &[Value],
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Value> {
        let Feed::Step { index: last, output } = *feed else { return None };
        // Two nodes with one key are computed once, under either name.
        let key = plan.key_of(node)?;
        let (mut is_needed, mut drafts) = (vec![false; last + 1], HashMap::<usize, Vec<Value>>::new());
        is_needed[last] = true;
        for index in (0..=last).rev() {
            if plan.steps[index].key_at(frame).node == key {
                drafts.insert(index, outputs.to_vec());
            } else if is_needed[index] {
                plan.steps[index].feeds.iter().filter_map(Feed::step_index).for_each(|source| is_needed[source] = true);
            }
        }
        for (index, step) in plan.steps[..=last].iter().enumerate().filter(|(index, _)| is_needed[*index]) {
            let follows = step.feeds.iter().filter_map(Feed::step_index).any(|source| drafts.contains_key(&source));
            if !follows || drafts.contains_key(&index) {
                continue;
            }
            let (mut inputs, mut is_ready) = (Vec::new(), true);
            for (input, feed) in step.node.inputs.iter().zip(&step.feeds) {
                let value = match feed {
                    Feed::Value(value) if *value == input.default => continue,
                    Feed::Step { index, output } if drafts.contains_key(index) => Some(drafts[index][*output].clone()),
                    _ => self.known(plan, feed, frame),
                };
                is_ready &= value.is_some() || input.fetch != Fetch::First;
                inputs.extend(value.map(|value| (input.name.as_str(), value)));
            }
            let call = || step.node.call_until(&inputs, Time { frame, fps: plan.fps }, is_cancelled).ok();
            drafts.extend(is_ready.then(call).flatten().map(|outputs| (index, outputs)));
        }
        Some(drafts.remove(&last)?.swap_remove(output))
    }
}
