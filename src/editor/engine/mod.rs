//! Evaluation on a thread of its own, so that the window never waits.

mod activity;
mod bake;
mod blame;
mod edited;
mod look;
mod makers;
mod models;
mod music;
mod picture;
mod plate;
mod probe;
mod scene;
mod shot;
mod veil;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

pub use activity::{Activity, Status};
pub use bake::Bake;
pub use edited::{EditOptions, Marks};
use eframe::egui;
pub use look::Look;
pub use music::Music;
pub use picture::{Picture, PictureOptions, for_screen};
pub use probe::Probe;
pub use scene::{Scene, SceneOptions};
pub use shot::{Shot, ShotOptions};

use crate::document::Resolved;
use crate::eval::{CacheReport, lock};
use crate::{Evaluator, Plan, Problem};

/// How long outdated work may go on during a drag. It doubles until some work finishes, so a drag always
/// shows results, however slow the graph.
const PATIENCE: Duration = Duration::from_millis(500);
/// Quicker work than this is not announced, which would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(250);

/// What the panels on show need.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub revision: u64,
    pub frame: i32,
    /// `NODE.OUTPUT`.
    pub output: Option<String>,
    pub scene: Option<SceneOptions>,
    pub picture: Option<PictureOptions>,
    /// Set while the viewport is at rest on a picture.
    pub shot: Option<ShotOptions>,
}

/// The latest of each kind of result. One that fails leaves the last good one in place.
#[derive(Clone, Default)]
pub struct Results {
    pub scene: Option<Arc<Scene>>,
    pub scene_problem: Option<Problem>,
    pub picture: Option<Arc<Picture>>,
    pub picture_problem: Option<Problem>,
    pub shot: Option<Arc<Shot>>,
    pub shot_problem: Option<Problem>,
    pub music: Option<Arc<Music>>,
    music_problem: Option<Problem>,
    pub activity: Arc<Activity>,
    pub is_rendering: bool,
    pub caches: Arc<Vec<CacheReport>>,
    /// The node, the frame that it has reached, and the one that is wanted.
    pub simulating: Option<(String, f64, f64)>,
}

impl Results {
    pub fn problem(&self) -> Option<&Problem> {
        self.scene_problem.as_ref().or(self.picture_problem.as_ref()).or(self.shot_problem.as_ref())
    }
}

#[derive(Default)]
struct State {
    next: Option<(Wanted, Arc<Resolved>)>,
    running_since: Option<Instant>,
    cancelled_in_a_row: u32,
    results: Results,
    /// Of the graph that the reports of the caches are about.
    caches_revision: u64,
    /// The plan and the frame of the last request that was worked on, and how many have been.
    last_finished: Option<(Arc<Plan>, f64, u64)>,
    files_changed: bool,
    is_closed: bool,
}

struct Shared {
    state: Mutex<State>,
    wake: Condvar,
    is_cancelled: AtomicBool,
    ctx: egui::Context,
    evaluator: Evaluator,
}

impl Shared {
    fn report_caches(&self, plan: &Plan, revision: u64, output: Option<&str>) {
        let reports = self.evaluator.cache_reports(plan, output.as_slice());
        let mut state = lock(&self.state);
        if revision >= state.caches_revision && *state.results.caches != reports {
            state.results.caches = reports.into();
            self.ctx.request_repaint();
        }
        state.caches_revision = state.caches_revision.max(revision);
    }
}

pub struct Engine {
    shared: Arc<Shared>,
    wanted: Option<Wanted>,
    /// As they were at the start of this frame.
    pub results: Results,
    /// Whether `results` answer the last request.
    is_current: bool,
    pub bake: Option<Bake>,
    /// For what the pointer is on.
    pub probe: Probe,
    /// For the inspector.
    pub figures: Probe,
}

impl Engine {
    pub fn new(ctx: egui::Context, cache_folder: Option<std::path::PathBuf>) -> Self {
        let evaluator = Evaluator::default().with_disk_cache(cache_folder);
        let shared = Arc::new(Shared {
            state: Mutex::default(),
            wake: Condvar::new(),
            is_cancelled: false.into(),
            ctx,
            evaluator,
        });
        let for_worker = shared.clone();
        std::thread::spawn(move || worker::serve(&for_worker));
        Self {
            probe: Probe::new(shared.clone()),
            figures: Probe::new(shared.clone()),
            shared,
            wanted: None,
            results: Results::default(),
            is_current: false,
            bake: None,
        }
    }

    /// Bakes the caches behind an output, or goes on with a bake that is paused.
    pub fn start_bake(&mut self, revision: u64, graph: Arc<Resolved>, output: String) {
        let order = self.bake.take().map_or(bake::Order { revision, graph, output }, |paused| paused.order());
        self.bake = Some(Bake::start(self.shared.clone(), order));
    }

    /// Once, when a bake has ended by itself.
    pub fn bake_outcome(&mut self) -> Option<Result<(), Problem>> {
        self.bake.as_mut()?.outcome().inspect(|_| self.bake = None)
    }

    /// Call on every frame. `is_streaming` says that more requests are on their way, as in a drag.
    pub fn want(&mut self, wanted: Wanted, graph: Arc<Resolved>, is_streaming: bool) {
        self.bake.as_ref().inspect(|bake| bake.follow(wanted.revision, graph.clone()));
        let mut state = lock(&self.shared.state);
        if self.wanted.as_ref() != Some(&wanted) {
            (self.wanted, self.is_current) = (Some(wanted.clone()), false);
            state.next = Some((wanted, graph));
            self.shared.wake.notify_one();
        }
        let patience = if is_streaming { PATIENCE * (1 << state.cancelled_in_a_row.min(8)) } else { Duration::ZERO };
        if state.next.is_some() && state.running_since.is_some_and(|start| start.elapsed() >= patience) {
            self.shared.is_cancelled.store(true, Ordering::Relaxed);
        }
        if !self.is_current {
            self.shared.ctx.request_repaint_after(Duration::from_millis(120));
        }
    }

    /// Takes the latest results. Returns whether a file that the graph reads has changed.
    pub fn collect(&mut self) -> bool {
        let mut state = lock(&self.shared.state);
        self.is_current = state.next.is_none() && state.running_since.is_none();
        self.results = Results { is_rendering: !self.is_current, ..state.results.clone() };
        std::mem::take(&mut state.files_changed)
    }

    /// For when another graph is opened.
    pub fn forget_results(&mut self) {
        let mut state = lock(&self.shared.state);
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        (state.results, self.results, self.wanted, self.bake) = Default::default();
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current
    }

    /// The node at work, if the work is taking a while.
    pub fn slow_node(&self) -> Option<String> {
        let start = lock(&self.shared.state).running_since?;
        self.results.activity.at_work().filter(|_| start.elapsed() > NOTICEABLE)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        lock(&self.shared.state).is_closed = true;
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        self.shared.wake.notify_one();
    }
}
