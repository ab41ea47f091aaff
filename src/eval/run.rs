//! Runs one node once. It either finishes, fails, or asks for results that it does not have yet.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use indexmap::IndexMap;
use senrin_core::{Context, Fetch, Host, Result, Time, Value, bail, memory};

use super::cache::Computed;
use super::key::ResultKey;
use super::plan::{Feed, Plan, Step};
use super::request::Request;
use super::{Event, Watcher, lock};
use crate::Problem;

const ROOM_TO_GO_ON: usize = 16 << 20;

pub(super) type Outcome = Result<Arc<Computed>, Arc<Problem>>;

/// What a node has asked for, in order. It holds each result itself, so the cache may evict it meanwhile.
pub(super) type Received = IndexMap<ResultKey, Option<Outcome>>;

pub(super) enum Turn {
    Finished(Outcome),
    Needs(Vec<Request>),
    /// A zone has begun an iteration with this state, and needs its body's outputs.
    Iterates {
        start: Request,
        state: Arc<Computed>,
        needs: Vec<Request>,
    },
    /// Another evaluation is computing the same frame.
    Claimed,
    Cancelled,
}

/// The feeds that are computed before a step first runs.
pub(super) fn first_feeds(step: &Step) -> impl Iterator<Item = &Feed> {
    let of_ports = step.ports().filter(|(input, _)| input.fetch == Fetch::First).map(|(_, feed)| feed);
    of_ports.chain(&step.feeds[step.node.inputs.len()..])
}

/// With `is_quiet`, the warnings are only returned. Only a result that `is_shown` gives previews.
pub(super) fn run(
    plan: &Plan,
    request: Request,
    received: &Received,
    watcher: &dyn Watcher,
    is_quiet: bool,
    is_shown: bool,
) -> Turn {
    let step = &plan.steps[request.step];
    let fail = |problem: Arc<Problem>| {
        watcher.notice(&step.name, Event::Failed(&problem));
        Turn::Finished(Err(problem))
    };
    let faults = first_feeds(step).filter_map(|feed| if let Feed::Fault(fault) = feed { Some(fault) } else { None });
    let failures = received.values().flatten().filter_map(|outcome| outcome.as_ref().err());
    if let Some(problem) = faults.chain(failures).next() {
        return fail(problem.clone());
    }

    watcher.notice(&step.name, Event::Started);
    let host = Running { plan, request, received, watcher, is_shown, said: Mutex::default() };
    let started = Instant::now();
    let returned =
        catch_unwind(AssertUnwindSafe(|| memory::guarded(|| (step.node.compute)(&Context::new(&step.node, &host)))));
    let seconds = started.elapsed().as_secs_f64();
    let Said { needs, fault, warnings } = std::mem::take(&mut *lock(&host.said));

    // What the node returned counts only if it was not told to stop: it may have swallowed that error.
    if let Some(problem) = fault {
        return fail(problem);
    }
    if watcher.is_cancelled() || !needs.is_empty() {
        watcher.notice(&step.name, Event::Paused { seconds });
        return if watcher.is_cancelled() { Turn::Cancelled } else { Turn::Needs(needs) };
    }
    match vetted(step, request.frame, returned) {
        Ok(outputs) => {
            warnings
                .iter()
                .filter(|_| !is_quiet)
                .for_each(|warning| watcher.notice(&step.name, Event::Warning(warning)));
            watcher.notice(&step.name, Event::Computed { seconds });
            Turn::Finished(Ok(Arc::new(Computed { outputs, warnings, seconds, is_on_disk: false })))
        }
        Err(error) => fail(Arc::new(step.problem(error))),
    }
}

fn vetted(step: &Step, frame: f64, returned: std::thread::Result<Result<Vec<Value>>>) -> Result<Vec<Value>> {
    let outputs = returned.or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        bail!("a bug in `{}` stopped it: {}", step.node.name, said.unwrap_or("no message"))
    })??;
    let declared = &step.node.outputs;
    let fits = declared.iter().zip(&outputs).all(|(output, value)| output.port_type.accepts(value.port_type()));
    if outputs.len() != declared.len() || !fits {
        bail!("a bug in `{}`: its results are not those that it declares", step.node.name);
    }
    if let Some(path) = step.files.iter().find_map(|digest| digest.changed_around(frame)) {
        bail!("{} changed during the evaluation", path.display());
    }
    // Results that each fit may not fit together, and a node need not have asked before it made its own.
    memory::make_room(outputs.iter().map(Value::bytes).sum::<usize>().min(ROOM_TO_GO_ON) as u64)?;
    Ok(outputs)
}

#[derive(Default)]
struct Said {
    needs: Vec<Request>,
    fault: Option<Arc<Problem>>,
    warnings: Vec<String>,
}

struct Running<'a> {
    plan: &'a Plan,
    request: Request,
    received: &'a Received,
    watcher: &'a dyn Watcher,
    is_shown: bool,
    said: Mutex<Said>,
}

impl Running<'_> {
    fn step(&self) -> &Step {
        &self.plan.steps[self.request.step]
    }

    fn result_of(&self, request: Request, output: usize) -> Result<Value> {
        if !request.frame.is_finite() {
            bail!("frame {} cannot be evaluated", request.frame);
        }
        if let Some(Some(Ok(computed))) = self.received.get(&self.plan.steps[request.step].key_in(&request)) {
            return Ok(computed.outputs[output].clone());
        }
        lock(&self.said).needs.push(request);
        bail!("waiting for an input")
    }
}

impl Host for Running<'_> {
    fn time(&self) -> Time {
        Time { frame: self.request.frame, fps: self.plan.fps }
    }

    fn input(&self, index: usize, frame: f64) -> Result<Value> {
        match &self.step().feeds[index] {
            Feed::Value(value) => Ok(value.clone()),
            Feed::Keys(track) => Ok(track.at(frame)),
            Feed::Step { index, output } => self.result_of(Request { step: *index, frame, ..self.request }, *output),
            Feed::Fault(problem) => {
                lock(&self.said).fault.get_or_insert_with(|| problem.clone());
                bail!("{problem}")
            }
        }
    }

    fn is_wired(&self, index: usize) -> bool {
        !matches!(self.step().feeds[index], Feed::Value(_))
    }

    fn is_animated(&self, index: usize) -> bool {
        match &self.step().feeds[index] {
            Feed::Keys(track) => track.varies(),
            feed => self.plan.step_of(feed).is_some_and(|step| step.depends_on_time),
        }
    }

    fn zone_values(&self) -> Result<Vec<Value>> {
        let of_zone = self.step().node.inputs.len()..self.step().feeds.len();
        of_zone.map(|index| self.input(index, self.request.frame)).collect()
    }

    fn own_output(&self, index: usize, frame: f64) -> Result<Value> {
        self.result_of(Request { frame, ..self.request }, index)
    }

    fn is_cancelled(&self) -> bool {
        self.watcher.is_cancelled()
    }

    fn progress(&self, fraction: f32) {
        self.watcher.notice(&self.step().name, Event::Progress(fraction));
    }

    fn preview(&self, outputs: &dyn Fn() -> Vec<Value>) {
        if self.is_shown && self.watcher.wants_previews() {
            self.watcher.notice(&self.step().name, Event::Preview(&outputs()));
        }
    }

    fn warn(&self, message: String) {
        lock(&self.said).warnings.push(message);
    }
}
