//! Decides which node runs next.
//!
//! A request becomes a task, which waits on the heap until everything that it needs has arrived. So no
//! worker ever blocks on another or recurses into one, and two requests for one key share a task.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use senrin_core::Keeping;

use super::cache::{Cache, Computed};
use super::claims::{self, Claim};
use super::key::ResultKey;
use super::plan::{Feed, Plan, Step};
use super::request::Request;
use super::run::{Outcome, Received, Turn, first_feeds, run};
use super::scopes::Scopes;
use super::zone::{self, Lap};
use super::{DiskCache, Evaluator, Event, Watcher, keeping, lock};
use crate::{Place, Problem};

/// Stops a simulation that is asked for a frame absurdly far away.
const MOST_WAITING: usize = 1_500_000;

pub(super) struct Answers(Received);

impl Answers {
    /// Of a step that was asked for.
    pub fn of(&self, step: &Step, frame: f64) -> Result<&Computed, Problem> {
        match &self.0[&step.key_at(frame)] {
            Some(Ok(computed)) => Ok(computed),
            Some(Err(problem)) => Err((**problem).clone()),
            None => Err(Problem::new(Place::Graph, "cancelled")),
        }
    }
}

pub(super) fn evaluate(
    evaluator: &Evaluator,
    plan: &Plan,
    feeds: &[Feed],
    frame: f64,
    watcher: &dyn Watcher,
) -> Answers {
    let (cache, disk) = (&evaluator.cache.0, evaluator.disk.as_ref());
    // A thread of the pool may have left the very work that it would wait for, to steal this.
    let may_wait = rayon::current_thread_index().is_none();
    let scheduler = Scheduler { plan, cache, disk, watcher, may_wait, frame, state: Mutex::default() };
    let viewed = |step: usize| Request { step, frame, iterations: plan.steps[step].viewed_iterations(frame) };
    let hits = scheduler.ask(
        &mut lock(&scheduler.state),
        None,
        feeds.iter().filter_map(Feed::step_index).map(viewed).collect(),
    );
    scheduler.announce(hits);
    loop {
        rayon::scope(|scope| scheduler.add_runners(scope));
        let mut state = lock(&scheduler.state);
        if state.parked.is_empty() || watcher.is_cancelled() {
            return Answers(std::mem::take(&mut state.answers));
        }
        state.ready = std::mem::take(&mut state.parked);
        claims::wait_a_moment();
    }
}

fn requests<'a>(feeds: impl IntoIterator<Item = &'a Feed>, context: Request) -> Vec<Request> {
    feeds.into_iter().filter_map(Feed::step_index).map(|step| context.for_step(step)).collect()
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
    /// For a zone, the iteration that is running.
    lap: Option<Box<Lap>>,
    claim: Option<Claim>,
}

#[derive(Default)]
struct State {
    tasks: HashMap<ResultKey, Task>,
    /// A stack, so that a branch is finished and its intermediate results let go before the next starts.
    ready: Vec<ResultKey>,
    /// Ready, but being computed by another evaluation.
    parked: Vec<ResultKey>,
    runners: usize,
    /// Failures are not cached, but each is computed once in an evaluation.
    failed: HashMap<ResultKey, Arc<Problem>>,
    scopes: Scopes,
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
    /// Whether the caller's thread may wait for a frame that another evaluation is computing.
    may_wait: bool,
    /// The one that the caller asked for.
    frame: f64,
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
                let key = step.key_in(&request);
                if state.received_by(asker).contains_key(&key) {
                    continue;
                }
                let in_cache = || lock(self.cache).get(key).inspect(|hit| hits.push((request.step, hit.clone())));
                let cached = state.scopes.get(self.plan, &request, key).or_else(in_cache);
                let mut known = cached.map(Ok).or_else(|| state.failed.get(&key).cloned().map(Err));
                if known.is_none() && state.tasks.len() >= MOST_WAITING {
                    let cause = format!("over {MOST_WAITING} results would have to be computed first");
                    known = Some(Err(Arc::new(step.problem(cause))));
                }
                if known.is_none() {
                    missing += 1;
                    let may_be_on_disk = self.disk.is_some() && step.store.is_some();
                    if may_be_on_disk {
                        let goal = state.goals.entry(request.step).or_insert(request.frame);
                        *goal = goal.max(request.frame);
                    }
                    let entry = state.tasks.entry(key);
                    if matches!(entry, Entry::Vacant(_)) {
                        unanswered.push((Some(key), requests(first_feeds(step).filter(|_| !may_be_on_disk), request)));
                    }
                    let new_task = || Task {
                        request,
                        received: Received::new(),
                        missing: 0,
                        askers: Vec::new(),
                        may_be_on_disk,
                        lap: None,
                        claim: None,
                    };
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
                    if let Ok(computed) = &outcome {
                        self.remember(key, request, computed);
                    }
                    lock(&self.state).finish(key, &outcome);
                }
                Turn::Needs(needs) => {
                    let mut state = lock(&self.state);
                    state.task(key).received = received;
                    let hits = self.ask(&mut state, Some(key), needs);
                    drop(state);
                    self.announce(hits);
                }
                Turn::Iterates { start, state: first, needs } => {
                    drop(received);
                    let mut state = lock(&self.state);
                    state.scopes.open(self.plan, &start, first);
                    let hits = self.ask(&mut state, Some(key), needs);
                    drop(state);
                    self.announce(hits);
                }
                Turn::Claimed => {
                    let mut state = lock(&self.state);
                    state.task(key).received = received;
                    state.parked.push(key);
                }
                Turn::Cancelled => {}
            }
        }
    }

    fn remember(&self, key: ResultKey, request: Request, computed: &Arc<Computed>) {
        let step = &self.plan.steps[request.step];
        let is_of_an_iteration = lock(&self.state).scopes.put(self.plan, &request, key, computed);
        // A simulation inside a loop needs its last frame at the next, and a state that had to be worked out may be again.
        let outlasts_it = step.node.keeping != Keeping::Nothing || step.loop_start() == Some(request.step);
        let is_asked_for = || lock(&self.state).answers.contains_key(&key);
        if (step.is_worth_caching(computed) && (outlasts_it || !is_of_an_iteration)) || is_asked_for() {
            let evicted = lock(self.cache).insert(key, computed.clone());
            drop((evicted, computed.is_on_disk.then(|| lock(self.cache).note_on_disk(key))));
        }
    }

    fn run(&self, key: ResultKey, request: Request, received: &Received) -> Turn {
        let step = &self.plan.steps[request.step];
        // The zone passes on the first warning of each node, where every iteration might give one.
        let is_quiet = step.loop_start().is_some() && lock(&self.state).scopes.is_open(self.plan, &request);
        if step.zone.is_none() {
            return run(
                self.plan,
                request,
                received,
                self.watcher,
                is_quiet,
                request.frame == self.frame || !step.depends_on_time,
            );
        }
        let mut lap = lock(&self.state).task(key).lap.take().map(|lap| *lap);
        if let Some(lap) = &mut lap {
            let scope = lock(&self.state).scopes.close(self.plan, &lap.start);
            lap.note(scope.warnings);
        }
        let turn = zone::turn(self.plan, request, received, &mut lap, self.watcher, is_quiet);
        lock(&self.state).task(key).lap = lap.map(Box::new);
        turn
    }

    fn read_or_run(&self, key: ResultKey, request: Request, received: &Received) -> Turn {
        let step = &self.plan.steps[request.step];
        let (Some(disk), Some(stored_key)) = (self.disk, step.stored_key_at(request.frame)) else {
            return self.run(key, request, received);
        };
        // A zone keeps its claim from its first substep to its last.
        let is_under_way = lock(&self.state).task(key).lap.is_some();
        let claim = disk.path(stored_key).filter(|_| !is_under_way).map(|file| Claim::take(&file));
        if self.may_wait && matches!(claim, Some(None)) {
            return Turn::Claimed;
        }
        // At every turn, since another evaluation or process may have made the frame while this task waited.
        let made = || {
            let in_memory = lock(self.cache).get(key);
            in_memory.or_else(|| disk.read(stored_key).map(Arc::new))
        };
        if let Some(stored) = (!is_under_way).then(made).flatten() {
            self.announce(vec![(request.step, stored.clone())]);
            return Turn::Finished(Ok(stored));
        }
        if std::mem::take(&mut lock(&self.state).task(key).may_be_on_disk) {
            return Turn::Needs(requests(first_feeds(step), request));
        }
        match self.run(key, request, received) {
            Turn::Finished(Ok(computed)) if keeping::belongs_on_disk(step, request.frame, &computed, received) => {
                Turn::Finished(self.put_on_disk(disk, request, computed))
            }
            turn @ Turn::Iterates { .. } if !is_under_way => {
                lock(&self.state).task(key).claim = claim.flatten();
                turn
            }
            turn => turn,
        }
    }

    fn put_on_disk(&self, disk: &DiskCache, request: Request, mut computed: Arc<Computed>) -> Outcome {
        let step = &self.plan.steps[request.step];
        let is_new = keeping::keep(disk, self.plan, step, request.frame, &computed)
            .inspect_err(|problem| self.watcher.notice(&step.name, Event::Failed(problem)))?;
        Arc::get_mut(&mut computed).expect("it has just been made").is_on_disk = true;
        if is_new {
            let goal = lock(&self.state).goals[&request.step];
            self.watcher.notice(&step.name, Event::Baked { frame: request.frame, goal, outputs: &computed.outputs });
        }
        Ok(computed)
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
