//! Fills the caches for the whole range on a thread of its own, and follows the graph as it is edited.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Shared;
use crate::document::Resolved;
use crate::eval::{Feed, lock};
use crate::{Event, Problem, Watcher};

/// What to bake: the caches behind an output of a graph.
#[derive(Clone)]
pub struct Order {
    pub revision: u64,
    pub graph: Arc<Resolved>,
    pub output: String,
}

struct Run {
    order: Mutex<Order>,
    is_stopped: AtomicBool,
    frame: AtomicI32,
    /// When a frame was last written, and the usual seconds from one to the next.
    pace: Mutex<Option<(Instant, Option<f32>)>>,
}

/// One pass over the range, which is given up when the order changes.
struct Pass<'a>(&'a Run, (u64, (i32, i32)));

impl Order {
    fn version(&self) -> (u64, (i32, i32)) {
        (self.revision, self.graph.graph.timeline().frames)
    }
}

impl Watcher for Pass<'_> {
    fn notice(&self, _: &str, event: Event<'_>) {
        if let Event::Baked { .. } = event {
            let mut pace = lock(&self.0.pace);
            let usual = pace.map(|(last, usual)| {
                usual.map_or(last.elapsed().as_secs_f32(), |usual| 0.8 * usual + 0.2 * last.elapsed().as_secs_f32())
            });
            *pace = Some((Instant::now(), usual));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_stopped.load(Ordering::Relaxed) || lock(&self.0.order).version() != self.1
    }
}

pub struct Bake {
    run: Arc<Run>,
    /// `None` while it is paused.
    thread: Option<JoinHandle<Result<(), Problem>>>,
}

impl Bake {
    pub(super) fn start(shared: Arc<Shared>, order: Order) -> Self {
        let frame = (order.graph.graph.timeline().frames.0 - 1).into();
        let run = Arc::new(Run { order: order.into(), is_stopped: false.into(), frame, pace: Mutex::default() });
        let own = run.clone();
        let work = move || loop {
            let order = lock(&own.order).clone();
            let (plan, pass, (first, last)) =
                (shared.evaluator.plan_of(&order.graph), Pass(&own, order.version()), order.version().1);
            if let Feed::Fault(problem) = plan.feed(&order.output) {
                return Err(Problem::clone(&problem));
            }
            let mut shown = Instant::now();
            let baked = shared.evaluator.bake(&plan, &[&order.output], first..=last, &pass, |frame| {
                own.frame.store(frame, Ordering::Relaxed);
                if shown.elapsed() > Duration::from_millis(100) {
                    shared.report_caches(&plan, order.revision, Some(&order.output));
                    shown = Instant::now();
                }
            });
            shared.report_caches(&plan, order.revision, Some(&order.output));
            if own.is_stopped.load(Ordering::Relaxed) || !pass.is_cancelled() {
                return baked;
            }
        };
        Self { run, thread: Some(std::thread::spawn(work)) }
    }

    /// It keeps to the output that it was started for.
    pub(super) fn follow(&self, revision: u64, graph: Arc<Resolved>) {
        let mut order = lock(&self.run.order);
        (order.revision, order.graph) = (revision, graph);
    }

    pub(super) fn order(&self) -> Order {
        lock(&self.run.order).clone()
    }

    /// Gives up the frame in hand. Those before it are on disk, so starting again goes on from there.
    pub fn pause(&mut self) {
        self.run.is_stopped.store(true, Ordering::Relaxed);
        self.thread = None;
    }

    pub fn is_paused(&self) -> bool {
        self.thread.is_none()
    }

    pub(super) fn outcome(&mut self) -> Option<Result<(), Problem>> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?;
        Some(ended.join().unwrap_or_else(|_| Err(Problem::new(crate::Place::Graph, "a bug stopped it"))))
    }

    /// The last frame that is done.
    pub fn frame(&self) -> i32 {
        self.run.frame.load(Ordering::Relaxed)
    }

    pub fn seconds_a_frame(&self) -> Option<f32> {
        lock(&self.run.pace).and_then(|(_, usual)| usual)
    }
}

impl Drop for Bake {
    fn drop(&mut self) {
        self.pause();
    }
}
