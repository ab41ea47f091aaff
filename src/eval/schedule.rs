//! Decides which node runs next.
//!
//! A request becomes a task, which waits on the heap until everything that it needs has arrived. So no
//! thread ever blocks on another or recurses into one, and two requests for one key share a task.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use senrin_core::{Keeping, Value};

use super::cache::{Cache, Computed};
use super::key::ResultKey;
use super::plan::{Feed, Plan};
use super::run::{Outcome, Received, Request, Turn, first_feeds, run};
use super::{DiskCache, Event, Watcher, lock};
use crate::{Place, Problem};

/// Stops a simulation that is asked for a frame absurdly far away.
const MOST_WAITING: usize = 1_500_000;

pub(super) fn evaluate(
    plan: &Plan,
    cache: &Mutex<Cache>,
    disk: Option<&DiskCache>,
    feeds: Vec<Feed>,
    frame: f64,
    watcher: &dyn Watcher,
) -> Vec<Result<Value, Problem>> {
    if !frame.is_finite() {
        return vec![Err(Problem::new(Place::Graph, format!("frame {frame} cannot be evaluated"))); feeds.len()];
    }
    let scheduler = Scheduler { plan, cache, disk, watcher, state: Mutex::default() };
    let hits = scheduler.ask(&mut lock(&scheduler.state), None, requests(&feeds, frame));
    scheduler.announce(hits);
    rayon::scope(|scope| scheduler.add_runners(scope));

    let answers = std::mem::take(&mut lock(&scheduler.state).answers);
    let result = |feed: Feed| match feed {
        Feed::Value(value) => Ok(value),
        Feed::Keys(track) => Ok(track.at(frame)),
        Feed::Fault(problem) => Err((*problem).clone()),
        Feed::Step { index, output } => match &answers[&plan.steps[index].key_at(frame)] {
            Some(Ok(computed)) => Ok(computed.outputs[output].clone()),
            Some(Err(problem)) => Err((**problem).clone()),
            None => Err(Problem::new(Place::Graph, "cancelled")),
        },
    };
    feeds.into_iter().map(result).collect()
}

fn requests<'a>(feeds: impl IntoIterator<Item = &'a Feed>, frame: f64) -> Vec<Request> {
    let request =
        |feed: &Feed| if let Feed::Step { index, .. } = feed { Some(Request { step: *index, frame }) } else { None };
    feeds.into_iter().filter_map(request).collect()
}

/// The task that asked, or `None` for the caller.
type Asker = Option<ResultKey>;

struct Task {
    request: Request,
    received: Received,
    missing: usize,
    askers: Vec<Asker>,
    /// The disk cache is tried first, so that a frame which is there needs none of its inputs.
    may_be_on_disk: bool,
}

#[derive(Default)]
struct State {
    tasks: HashMap<ResultKey, Task>,
    /// A stack, so that a branch is finished and its intermediate results let go before the next starts.
    ready: Vec<ResultKey>,
    runners: usize,
    /// Failures are not cached, but each is computed once in an evaluation.
    failed: HashMap<ResultKey, Arc<Problem>>,
    answers: Received,
    /// The farthest frame that has been asked of each step that writes frames.
    goals: HashMap<usize, f64>,
}

impl State {
    fn received_by(&mut self, asker: Asker) -> &mut Received {
        match asker {
            Some(key) => &mut self.task(key).received,
            None => &mut self.answers,
        }
    }

    fn task(&mut self, key: ResultKey) -> &mut Task {
        self.tasks.get_mut(&key).expect("a task stays until it is finished")
    }

    fn finish(&mut self, key: ResultKey, outcome: &Outcome) {
        if let Err(problem) = outcome {
            self.failed.insert(key, problem.clone());
        }
        for asker in self.tasks.remove(&key).into_iter().flat_map(|task| task.askers) {
            self.received_by(asker).insert(key, Some(outcome.clone()));
            if let Some(asker) = asker {
                self.task(asker).missing -= 1;
                if self.task(asker).missing == 0 {
                    self.ready.push(asker);
                }
            }
        }
    }
}

struct Scheduler<'a> {
    plan: &'a Plan,
    cache: &'a Mutex<Cache>,
    disk: Option<&'a DiskCache>,
    watcher: &'a dyn Watcher,
    state: Mutex<State>,
}

impl Scheduler<'_> {
    /// Answers each request from the cache or gives it a task, and does the same for the new tasks' own
    /// inputs. Returns the steps that the cache answered for.
    fn ask(&self, state: &mut State, asker: Asker, requests_made: Vec<Request>) -> Vec<(usize, Arc<Computed>)> {
        let mut hits = Vec::new();
        let mut unanswered = vec![(asker, requests_made)];
        while let Some((asker, requests_made)) = unanswered.pop() {
            let mut missing = 0;
            for request in requests_made {
                let step = &self.plan.steps[request.step];
                let key = step.key_at(request.frame);
                if state.received_by(asker).contains_key(&key) {
                    continue;
                }
                let cached = lock(self.cache).get(key).inspect(|hit| hits.push((request.step, hit.clone())));
                let mut known = cached.map(Ok).or_else(|| state.failed.get(&key).cloned().map(Err));
                if known.is_none() && state.tasks.len() >= MOST_WAITING {
                    let cause = format!("over {MOST_WAITING} results would have to be computed first");
                    known = Some(Err(Arc::new(step.problem(cause))));
                }
                if known.is_none() {
                    missing += 1;
                    let may_be_on_disk = self.disk.is_some() && step.writes_frames();
                    if may_be_on_disk {
                        let goal = state.goals.entry(request.step).or_insert(request.frame);
                        *goal = goal.max(request.frame);
                    }
                    let entry = state.tasks.entry(key);
                    if matches!(entry, Entry::Vacant(_)) {
                        unanswered
                            .push((Some(key), requests(first_feeds(step).filter(|_| !may_be_on_disk), request.frame)));
                    }
                    let new_task =
                        || Task { request, received: Received::new(), missing: 0, askers: Vec::new(), may_be_on_disk };
                    entry.or_insert_with(new_task).askers.push(asker);
                }
                state.received_by(asker).insert(key, known);
            }
            if let Some(asker) = asker {
                state.task(asker).missing = missing;
                state.ready.extend((missing == 0).then_some(asker));
            }
        }
        hits
    }

    fn announce(&self, hits: Vec<(usize, Arc<Computed>)>) {
        for (step, computed) in hits {
            let name = &self.plan.steps[step].name;
            computed.warnings.iter().for_each(|warning| self.watcher.notice(name, Event::Warning(warning)));
            self.watcher.notice(name, Event::Cached);
        }
    }

    /// At most one runner for each thread, which bounds both memory and the nesting of stolen work.
    fn add_runners<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let mut state = lock(&self.state);
        let wanted = state.ready.len().min(rayon::current_num_threads().saturating_sub(state.runners));
        state.runners += wanted;
        drop(state);
        (0..wanted).for_each(|_| scope.spawn(|scope| self.run_ready_tasks(scope)));
    }

    fn run_ready_tasks<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        while let Some((key, request, received)) = self.next_task() {
            self.add_runners(scope);
            match self.read_or_run(key, request, &received) {
                Turn::Finished(outcome) => {
                    drop(received);
                    let evicted = outcome.as_ref().map(|computed| lock(self.cache).insert(key, computed.clone()));
                    let is_on_disk = self.disk.is_some() && self.plan.steps[request.step].store.is_some();
                    drop((evicted, is_on_disk.then(|| lock(self.cache).note_on_disk(key))));
                    lock(&self.state).finish(key, &outcome);
                }
                Turn::Needs(needs) => {
                    let mut state = lock(&self.state);
                    state.task(key).received = received;
                    let hits = self.ask(&mut state, Some(key), needs);
                    drop(state);
                    self.announce(hits);
                }
                Turn::Cancelled => {}
            }
        }
    }

    fn read_or_run(&self, key: ResultKey, request: Request, received: &Received) -> Turn {
        let step = &self.plan.steps[request.step];
        let Some(disk) = self.disk.filter(|_| step.writes_frames()) else {
            return run(self.plan, request, received, self.watcher);
        };
        if std::mem::take(&mut lock(&self.state).task(key).may_be_on_disk) {
            let Some(stored) = disk.read(key).map(Arc::new) else {
                return Turn::Needs(requests(first_feeds(step), request.frame));
            };
            self.announce(vec![(request.step, stored.clone())]);
            return Turn::Finished(Ok(stored));
        }
        let turn = run(self.plan, request, received, self.watcher);
        let Turn::Finished(Ok(computed)) = &turn else { return turn };
        let is_passed_on = |given: &Value| matches!((given, &computed.outputs[0]), (Value::Geometry(a), Value::Geometry(b)) if a.shares_everything_with(b));
        let given = received
            .iter()
            .filter(|(other, _)| other.node != key.node)
            .filter_map(|(_, outcome)| outcome.as_ref()?.as_ref().ok());
        if request.frame.fract() != 0.0
            || (step.node.keeping == Keeping::OwnFrames && given.flat_map(|other| &other.outputs).any(is_passed_on))
        {
            return turn;
        }
        if let Err(error) = disk.write(key, computed, &self.plan.origin_of(step)) {
            let problem = Arc::new(step.problem(format!("cannot keep this frame in the cache: {error}")));
            self.watcher.notice(&step.name, Event::Failed(&problem));
            return Turn::Finished(Err(problem));
        }
        let goal = lock(&self.state).goals[&request.step];
        self.watcher.notice(&step.name, Event::Baked { frame: request.frame, goal, outputs: &computed.outputs });
        turn
    }

    /// A runner that gets `None` has been counted out, and must stop.
    fn next_task(&self) -> Option<(ResultKey, Request, Received)> {
        let is_cancelled = self.watcher.is_cancelled();
        let mut state = lock(&self.state);
        let Some(key) = state.ready.pop().filter(|_| !is_cancelled) else {
            state.runners -= 1;
            return None;
        };
        let task = state.task(key);
        Some((key, task.request, std::mem::take(&mut task.received)))
    }
}
