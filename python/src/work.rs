//! Long work, on other threads. The calling thread lets go of the GIL, and wakes now and then for Ctrl-C and to show progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use senrin::{Event, Problem, Watcher};

const WAKE_EVERY: Duration = Duration::from_millis(50);
/// As much as a program's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child of `fork`, as `multiprocessing` makes, has none of its parent's threads, so it starts its own.
fn pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut known = lock(&POOL);
    if let Some((_, pool)) = known.as_ref().filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = Arc::new(pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?);
    // Dropping the parent's would wake threads that are not there.
    std::mem::forget(known.replace((std::process::id(), pool.clone())));
    Ok(pool)
}

#[derive(Default)]
struct State {
    node: String,
    of_node: f64,
    /// A simulation's frame, and the one that it is on its way to.
    baking: Option<[f64; 2]>,
    /// The frames that are written, and all that there are.
    written: Option<[usize; 2]>,
    warnings: Vec<String>,
}

impl State {
    fn report(&self) -> (f64, String) {
        match (self.written, self.baking) {
            (Some([done, count]), _) => (done as f64 / count as f64, format!("{done} of {count} frames")),
            (None, Some([frame, goal])) => {
                ((frame / goal).clamp(0.0, 1.0), format!("simulating frame {frame} of {goal}"))
            }
            (None, None) => (self.of_node, self.node.clone()),
        }
    }
}

#[derive(Default)]
pub struct Follower {
    state: Mutex<State>,
    is_cancelled: AtomicBool,
}

impl Watcher for Follower {
    fn notice(&self, node: &str, event: Event<'_>) {
        let mut state = lock(&self.state);
        match event {
            Event::Started => (state.node, state.of_node) = (node.into(), 0.0),
            Event::Progress(fraction) => (state.node, state.of_node) = (node.into(), fraction.into()),
            Event::Baked { frame, goal, .. } => state.baking = (frame < goal).then_some([frame, goal]),
            Event::Written { done, count, .. } => state.written = Some([done, count]),
            Event::Warning(warning) => {
                let warning = if node.is_empty() { warning.into() } else { format!("node `{node}`: {warning}") };
                if !state.warnings.contains(&warning) {
                    state.warnings.push(warning);
                }
            }
            _ => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// Returns the result and its warnings. `progress` is called with a fraction and some words. If it raises an exception,
/// as Ctrl-C does, the work is stopped and waited for, so that it leaves no partial file.
pub fn run<T: Send>(
    py: Python<'_>,
    progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Follower) -> Result<T, Problem> + Send,
) -> PyResult<(T, Vec<String>)> {
    let (pool, follower, (sender, receiver)) = (pool()?, &Follower::default(), mpsc::channel());
    let receiver = Mutex::new(receiver);
    let mut stopped = Ok(());
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(follower))));
        loop {
            match py.detach(|| lock(&receiver).recv_timeout(WAKE_EVERY)) {
                Err(RecvTimeoutError::Timeout) if stopped.is_ok() => {
                    let report = lock(&follower.state).report();
                    stopped =
                        py.check_signals().and_then(|()| progress.map_or(Ok(()), |own| own.call1(report).map(drop)));
                    follower.is_cancelled.store(stopped.is_err(), Ordering::Relaxed);
                }
                Err(RecvTimeoutError::Timeout) => {}
                finished => return finished.ok(),
            }
        }
    });
    stopped?;
    let result = result.expect("the scope passes a panic on").map_err(crate::raised)?;
    Ok((result, std::mem::take(&mut lock(&follower.state).warnings)))
}

/// For work that has no node to blame.
pub fn run_plain<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Follower) -> senrin::node::Result<T> + Send,
) -> PyResult<(T, Vec<String>)> {
    run(py, None, |follower| senrin::node::memory::guarded(|| work(follower)).map_err(senrin::scripting::problem))
}
