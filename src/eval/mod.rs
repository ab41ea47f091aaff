//! The evaluator. It names no node: all that it knows comes from their declarations.

mod baking;
mod cache;
mod claims;
mod disk;
mod draft;
mod files;
mod gate;
mod keeping;
mod key;
mod plan;
mod program;
mod request;
mod run;
mod schedule;
mod scopes;
mod zone;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use senrin_core::{NodeRole, Value, memory};

#[cfg(feature = "editor")]
pub(crate) use baking::{CacheReport, CacheState};
pub(crate) use disk::DiskCache;
pub use plan::Plan;
#[cfg(feature = "editor")]
pub(crate) use plan::Step;
pub(crate) use plan::{Feed, is_within};
pub(crate) use program::SOURCE_HASH;

use crate::document::Resolved;
use crate::{Document, Place, Problem};

/// Something that happened to one node.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Its result was there already.
    Cached,
    Started,
    /// From 0 to 1.
    Progress(f32),
    /// Unfinished results, one for each output.
    Preview(&'a [Value]),
    Warning(&'a str),
    /// It stopped to wait for inputs that it asked for, or was cancelled, after this much of its own time.
    #[non_exhaustive]
    Paused {
        seconds: f64,
    },
    #[non_exhaustive]
    Computed {
        seconds: f64,
    },
    /// A frame has been put in the disk cache, on the way to the farthest that is waiting.
    #[non_exhaustive]
    Baked {
        frame: f64,
        goal: f64,
        outputs: &'a [Value],
    },
    /// The problem may be that of a node that it reads.
    Failed(&'a Problem),
    /// An [`Export`](crate::Export) has written this many of its frames. It is of no node.
    #[non_exhaustive]
    Written {
        done: usize,
        count: usize,
    },
}

/// Follows an evaluation, and may cancel it. Called from many threads at once.
pub trait Watcher: Sync {
    /// A node inside a graph node is named `outer/inner`.
    fn notice(&self, _node: &str, _event: Event<'_>) {}

    fn is_cancelled(&self) -> bool {
        false
    }

    /// Whether to go to the trouble of [`Event::Preview`].
    fn wants_previews(&self) -> bool {
        false
    }
}

impl Watcher for () {}

/// Computes the outputs of graphs, and remembers results by their keys.
#[derive(Debug)]
pub struct Evaluator {
    cache: Arc<cache::SharedCache>,
    files: files::Digests,
    disk: Option<DiskCache>,
}

/// Caches up to a quarter of the memory that the process may use, and less while other things need it.
impl Default for Evaluator {
    fn default() -> Self {
        Self::with_cache_bytes(usize::try_from(memory::total() / 4).unwrap_or(usize::MAX))
    }
}

impl Evaluator {
    pub fn with_cache_bytes(budget: usize) -> Self {
        let cache = Arc::new(cache::SharedCache(Mutex::new(cache::Cache::new(budget))));
        memory::offer(Arc::<cache::SharedCache>::downgrade(&cache));
        Self { cache, files: files::Digests::default(), disk: None }
    }

    /// Keeps the frames of simulations in a folder too, which other evaluators and processes may share.
    pub fn with_disk_cache(self, folder: Option<std::path::PathBuf>) -> Self {
        Self { disk: folder.map(DiskCache::new), ..self }
    }

    /// Takes a snapshot of the document and of the files that it reads. Plan again when either changes.
    pub fn plan(&self, document: &Document) -> Plan {
        self.plan_of(&document.snapshot())
    }

    pub(crate) fn plan_of(&self, graph: &Arc<Resolved>) -> Plan {
        self.adopt(Plan::new(graph, &self.files, None))
    }

    /// With every node of this role bypassed.
    pub(crate) fn plan_without(&self, document: &Document, role: NodeRole) -> Plan {
        self.adopt(Plan::new(&document.snapshot(), &self.files, Some(role)))
    }

    fn adopt(&self, plan: Plan) -> Plan {
        let outdated = lock(&self.cache.0).keep_for(plan.keys());
        drop(outdated);
        plan
    }

    /// One result for each name, which is an output of the graph or `NODE.OUTPUT`. A failure reaches only
    /// the outputs that depend on it. Runs on the current rayon pool.
    pub fn evaluate(
        &self,
        plan: &Plan,
        outputs: &[&str],
        frame: f64,
        watcher: &dyn Watcher,
    ) -> Vec<Result<Value, Problem>> {
        self.evaluate_feeds(plan, outputs.iter().map(|name| plan.feed(name)).collect(), frame, watcher)
    }

    pub(crate) fn evaluate_feeds(
        &self,
        plan: &Plan,
        feeds: Vec<Feed>,
        frame: f64,
        watcher: &dyn Watcher,
    ) -> Vec<Result<Value, Problem>> {
        if !frame.is_finite() {
            return vec![Err(Problem::new(Place::Graph, format!("frame {frame} cannot be evaluated"))); feeds.len()];
        }
        let answers = schedule::evaluate(self, plan, &feeds, frame, watcher);
        let result = |feed: Feed| match feed {
            Feed::Value(value) => Ok(value),
            Feed::Keys(track) => Ok(track.at(frame)),
            Feed::Fault(problem) => Err((*problem).clone()),
            Feed::Step { index, output } => Ok(answers.of(&plan.steps[index], frame)?.outputs[output].clone()),
        };
        feeds.into_iter().map(result).collect()
    }

    pub fn evaluate_one(&self, plan: &Plan, output: &str, frame: f64) -> Result<Value, Problem> {
        self.evaluate(plan, &[output], frame, &()).remove(0)
    }

    #[doc(hidden)]
    pub fn cached_bytes(&self) -> usize {
        lock(&self.cache.0).bytes()
    }

    /// Forgets the results that depend on time and were not used since the last call. A batch run calls
    /// it after each frame, so that its memory does not grow with the length of the shot.
    pub(crate) fn forget_idle_frames(&self) {
        let idle = lock(&self.cache.0).take_idle_frames();
        drop(idle);
    }
}

/// Only bookkeeping happens under these locks, never a node's work, so a poisoned one is still consistent.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
