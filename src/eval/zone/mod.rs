//! Runs a zone: one turn to gather what it starts from, and one more as each iteration's outputs arrive.
//!
//! The end of a zone runs every iteration. Its start is normally handed its state by the end. Asked for by itself, as when a
//! node inside is viewed, it runs the iterations before the one that is wanted.

mod beginning;
mod lap;

use std::sync::Arc;

use senrin_core::{Value, memory};

pub(super) use self::lap::Lap;
use super::cache::Computed;
use super::plan::{Feed, Plan, Step, ZonePlan};
use super::request::Request;
use super::run::{Received, Turn};
use super::{Event, Watcher};
use crate::Problem;

/// Why a turn ends without a result.
enum Halt {
    Needs(Vec<Request>),
    Failed(Arc<Problem>),
}

enum Next {
    Iterate(Box<Lap>),
    Finish(Computed),
}

struct Driver<'a> {
    plan: &'a Plan,
    zone: &'a ZonePlan,
    request: Request,
    received: &'a Received,
}

/// `lap` is the iteration whose outputs have arrived, and is replaced by the next.
pub(super) fn turn(
    plan: &Plan,
    request: Request,
    received: &Received,
    lap: &mut Option<Lap>,
    watcher: &dyn Watcher,
    is_quiet: bool,
) -> Turn {
    let step = &plan.steps[request.step];
    let driver = Driver { plan, zone: &plan.zones[step.zone.expect("it starts or ends a zone")], request, received };
    let is_first = lap.is_none();
    let advance = || Ok(lap.take().map_or_else(|| driver.begin(), |lap| driver.go_on(lap)));
    match memory::guarded(advance).unwrap_or_else(|error| Err(driver.fail(error))) {
        Ok(Next::Iterate(next)) => {
            watcher.notice(&step.name, if is_first { Event::Started } else { Event::Progress(next.share_done()) });
            let start = next.start;
            let needs =
                driver.body_outputs().iter().filter_map(Feed::step_index).map(|step| start.for_step(step)).collect();
            Turn::Iterates { start, state: Arc::new(lap.insert(*next).state_for_body()), needs }
        }
        Ok(Next::Finish(computed)) => {
            computed
                .warnings
                .iter()
                .filter(|_| !is_quiet)
                .for_each(|warning| watcher.notice(&step.name, Event::Warning(warning)));
            watcher.notice(&step.name, Event::Computed { seconds: 0.0 });
            Turn::Finished(Ok(Arc::new(computed)))
        }
        Err(Halt::Needs(needs)) => Turn::Needs(needs),
        Err(Halt::Failed(problem)) => {
            watcher.notice(&step.name, Event::Failed(&problem));
            Turn::Finished(Err(problem))
        }
    }
}

impl Driver<'_> {
    fn start(&self) -> &Step {
        &self.plan.steps[self.zone.start]
    }

    fn end(&self) -> &Step {
        &self.plan.steps[self.zone.end]
    }

    fn body_outputs(&self) -> &[Feed] {
        &self.end().feeds[self.start().node.inputs.len()..][..self.zone.feedback.len()]
    }

    /// The iteration whose state is wanted, if that is what was asked for.
    fn wanted_iteration(&self) -> Option<u32> {
        (self.request.step == self.zone.start).then(|| self.request.iterations[self.zone.depth].index)
    }

    fn fail(&self, cause: impl std::fmt::Display) -> Halt {
        Halt::Failed(Arc::new(self.end().problem(cause)))
    }

    /// What each feed gives at its frame, with the iterations of `context`. All that is missing is asked for at once.
    fn read<'f>(
        &self,
        feeds: impl IntoIterator<Item = (&'f Feed, f64)>,
        context: &Request,
    ) -> Result<Vec<Value>, Halt> {
        let (mut values, mut needs) = (Vec::new(), Vec::new());
        for (feed, frame) in feeds {
            match feed {
                Feed::Value(value) => values.push(value.clone()),
                Feed::Keys(track) => values.push(track.at(frame)),
                Feed::Fault(problem) => return Err(Halt::Failed(problem.clone())),
                Feed::Step { index, output } => {
                    let request = Request { step: *index, frame, ..*context };
                    match self.received.get(&self.plan.steps[*index].key_in(&request)) {
                        Some(Some(Ok(computed))) => values.push(computed.outputs[*output].clone()),
                        Some(Some(Err(problem))) => return Err(Halt::Failed(problem.clone())),
                        _ => needs.push(request),
                    }
                }
            }
        }
        if needs.is_empty() { Ok(values) } else { Err(Halt::Needs(needs)) }
    }
}
