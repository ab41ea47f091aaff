//! Which of a step's frames go to the disk cache, and whether they are there.

use senrin_core::{Keeping, Value, memory};

use super::cache::Computed;
use super::key::ResultKey;
use super::plan::Step;
use super::run::Received;
use super::{DiskCache, Plan};
use crate::Problem;

/// A whole frame does, unless a simulation only passed it on.
pub(super) fn belongs_on_disk(step: &Step, frame: f64, computed: &Computed, received: &Received) -> bool {
    let is_passed_on = |given: &Value| match (given, &computed.outputs[0]) {
        (Value::Geometry(given), Value::Geometry(result)) => given.shares_everything_with(result),
        _ => false,
    };
    let from_others = received.iter().filter(|(key, _)| key.node != step.key_at(frame).node);
    let mut given = from_others.filter_map(|(_, outcome)| outcome.as_ref()?.as_ref().ok()).flat_map(|own| &own.outputs);
    frame.fract() == 0.0 && !(step.node.keeping == Keeping::OwnFrames && step.zone.is_none() && given.any(is_passed_on))
}

/// Under its own key, or that of a step whose frames it passes on.
pub(super) fn is_on_disk(disk: &DiskCache, step: &Step, frame: f64) -> bool {
    step.stored_key_at(frame).is_some_and(|key| disk.has(key)) || is_in_an_earlier_store(disk, step, frame)
}

fn is_in_an_earlier_store(disk: &DiskCache, step: &Step, frame: f64) -> bool {
    step.earlier_stores.iter().any(|&node| disk.has(ResultKey { node, ..step.key_at(frame) }))
}

/// Writes the frame, unless a step before this one has it on disk. Returns whether it wrote.
pub(super) fn keep(
    disk: &DiskCache,
    plan: &Plan,
    step: &Step,
    frame: f64,
    computed: &Computed,
) -> Result<bool, Problem> {
    let Some(key) = step.stored_key_at(frame).filter(|_| !is_in_an_earlier_store(disk, step, frame)) else {
        return Ok(false);
    };
    let written = memory::guarded(|| disk.write(key, computed, &plan.origin_of(step)));
    written.map(|()| true).map_err(|error| step.problem(format!("cannot keep this frame in the cache: {error}")))
}
