//! The evaluating thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use senrin_core::{Value, memory};
use senrin_storage::Stamp;

use super::{Activity, PictureOptions, Results, Shared, Shot, Wanted, blame, music, picture, scene, shot};
use crate::document::Resolved;
use crate::eval::{Feed, lock};
use crate::{Evaluator, Event, Place, Plan, Problem, Watcher};

const FILE_CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// How often a simulation is shown on its way to a far frame.
const GLIMPSE_INTERVAL: Duration = Duration::from_millis(300);

/// Finds where a kind of result, and its problem, are kept.
type Slots<T> = fn(&mut Results) -> (&mut Option<Arc<T>>, &mut Option<Problem>);

/// One request being answered.
pub struct Job<'a> {
    pub plan: &'a Arc<Plan>,
    pub frame: f64,
    pub wanted: &'a Wanted,
    evaluator: &'a Evaluator,
    shared: &'a Shared,
    activity: &'a Activity,
    /// `None` while one is being made.
    last_glimpse: &'a Mutex<Option<Instant>>,
    /// The picture that is being rendered, if its previews are wanted.
    previewed: Option<(&'a str, Panel)>,
}

/// Where previews go.
#[derive(Clone, Copy)]
enum Panel {
    Image(PictureOptions),
    Viewport,
}

impl Job<'_> {
    /// The same job, which shows each preview that leads to `output`.
    pub fn previewing<'a>(&'a self, output: &'a str, options: PictureOptions) -> Job<'a> {
        Job { previewed: Some((output, Panel::Image(options))), ..*self }
    }

    pub fn previewing_shot<'a>(&'a self, output: &'a str) -> Job<'a> {
        let is_through_camera = self.wanted.shot.is_some_and(|options| options.camera.is_none());
        Job { previewed: is_through_camera.then_some((output, Panel::Viewport)), ..*self }
    }

    /// What `feed` would be if `node` gave `outputs`, from what has been computed.
    pub fn as_if(&self, feed: &Feed, node: &str, outputs: &[Value]) -> Option<Value> {
        self.evaluator.draft(self.plan, feed, self.frame, node, outputs, &|| self.is_cancelled())
    }

    pub fn known(&self, feed: &Feed) -> Option<Value> {
        self.evaluator.known(self.plan, feed, self.frame)
    }

    pub fn evaluate(&self, feeds: Vec<Feed>) -> Vec<Result<Value, Problem>> {
        self.evaluator.evaluate_feeds(self.plan, feeds, self.frame, self)
    }

    pub fn evaluate_one(&self, feed: Feed) -> Result<Value, Problem> {
        self.evaluate(vec![feed]).remove(0)
    }

    /// Runs one part of the job, and shows its result unless it was cancelled.
    fn publish<T>(&self, work: impl FnOnce() -> Result<Option<Arc<T>>, Problem>, slots: Slots<T>) {
        let bug = |_| Err(senrin_core::Error::new("a bug stopped this result from being shown"));
        let guarded = catch_unwind(AssertUnwindSafe(|| memory::guarded(|| Ok(work())))).unwrap_or_else(bug);
        let outcome = guarded.unwrap_or_else(|error| Err(Problem::new(Place::Graph, error)));
        let outcome = outcome.map_err(|problem| {
            blame::at_its_cause(self, &problem).inspect(|cause| self.activity.blame(&problem, cause)).unwrap_or(problem)
        });
        let mut state = lock(&self.shared.state);
        if !self.is_cancelled() {
            let (result, problem) = slots(&mut state.results);
            *problem = outcome.map(|fresh| *result = fresh).err();
            self.shared.ctx.request_repaint();
        }
    }
}

impl Watcher for Job<'_> {
    fn notice(&self, node: &str, event: Event<'_>) {
        self.activity.notice(node, event);
        if let Event::Baked { frame, goal, outputs } = event {
            lock(&self.shared.state).results.simulating = (frame < goal).then(|| (node.to_owned(), frame, goal));
            self.shared.report_caches(self.plan, self.wanted.revision, self.wanted.output.as_deref());
            if let (Some(Value::Geometry(particles)), Some(_)) = (outputs.first(), &self.wanted.scene)
                && frame + 1.0 < goal
                && lock(self.last_glimpse).take_if(|last| last.elapsed() > GLIMPSE_INTERVAL).is_some()
            {
                self.publish(|| scene::glimpse(particles), |results| (&mut results.scene, &mut results.scene_problem));
                *lock(self.last_glimpse) = Some(Instant::now());
            }
        }
        if let (Event::Preview(outputs), Some((output, panel))) = (event, self.previewed)
            && let Some(Value::Image(image)) = self.as_if(&self.plan.feed(output), node, outputs)
            && !self.is_cancelled()
        {
            match panel {
                Panel::Image(options) => self.publish(
                    || Ok(picture::Picture::of(self.plan, output, image, options, None)),
                    |results| (&mut results.picture, &mut results.picture_problem),
                ),
                Panel::Viewport => self.publish(
                    || Ok(Shot::of(self, image, None)),
                    |results| (&mut results.shot, &mut results.shot_problem),
                ),
            }
        }
    }

    fn wants_previews(&self) -> bool {
        self.previewed.is_some()
    }

    fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Ordering::Relaxed)
    }
}

pub fn serve(shared: &Shared) {
    let evaluator = &shared.evaluator;
    let mut planned: Option<(u64, Arc<Plan>, Arc<Resolved>)> = None;
    while let Some((wanted, graph, last)) = next_request(shared, planned.as_ref().map(|planned| &*planned.1)) {
        // The preview of an edit is another graph at the same revision.
        planned.take_if(|(revision, _, source)| *revision != wanted.revision || !Arc::ptr_eq(source, &graph));
        let (_, plan, _) = planned.get_or_insert_with(|| {
            let plan = evaluator.plan_of(&graph);
            last.activity.follow(&plan);
            (wanted.revision, Arc::new(plan), graph.clone())
        });
        let (frame, output) = (wanted.frame.into(), wanted.output.as_deref());
        let last_glimpse = &Mutex::new(Some(Instant::now()));
        let job = Job {
            plan,
            frame,
            wanted: &wanted,
            evaluator,
            shared,
            activity: &last.activity,
            last_glimpse,
            previewed: None,
        };
        shared.report_caches(plan, wanted.revision, output);
        job.publish(|| Ok(music::build(&job)), |results| (&mut results.music, &mut results.music_problem));
        job.publish(
            || {
                wanted
                    .scene
                    .as_ref()
                    .map_or(Ok(None), |options| scene::build(&job, output, options, last.scene.as_deref()))
            },
            |results| (&mut results.scene, &mut results.scene_problem),
        );
        job.publish(
            || match wanted.picture {
                Some(options) => picture::build(&job, &graph, output, options, last.picture.clone()),
                None => Ok(last.picture.clone()),
            },
            |results| (&mut results.picture, &mut results.picture_problem),
        );
        let scene = lock(&shared.state).results.scene.clone().filter(|scene| Some(&*scene.output) == output);
        job.publish(
            || match wanted.shot.zip(scene) {
                Some((options, scene)) => shot::build(&job, options, &scene, last.shot.as_ref()),
                None => Ok(last.shot.clone()),
            },
            |results| (&mut results.shot, &mut results.shot_problem),
        );
        last.activity.finish(!job.is_cancelled());
        let mut state = lock(&shared.state);
        state.cancelled_in_a_row = if job.is_cancelled() { state.cancelled_in_a_row + 1 } else { 0 };
        (state.running_since, state.results.simulating) = (None, None);
        state.last_finished = Some((plan.clone(), frame, state.last_finished.as_ref().map_or(0, |last| last.2 + 1)));
        shared.ctx.request_repaint();
    }
}

/// Sleeps until there is work, and meanwhile watches the files and the presets that the last plan reads.
fn next_request(shared: &Shared, plan: Option<&Plan>) -> Option<(Wanted, Arc<Resolved>, Results)> {
    let mut watched = plan.filter(|plan| plan.reads_files() || !plan.stamps().is_empty());
    loop {
        if watched.take_if(|plan| plan.files_changed() || plan.stamps().iter().any(Stamp::is_outdated)).is_some() {
            lock(&shared.state).files_changed = true;
            shared.ctx.request_repaint();
        }
        let timeout = if watched.is_some() { FILE_CHECK_INTERVAL } else { Duration::from_secs(3600) };
        let woken = shared.wake.wait_timeout_while(lock(&shared.state), timeout, |s| s.next.is_none() && !s.is_closed);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        if state.is_closed {
            return None;
        }
        if let Some((wanted, graph)) = state.next.take() {
            shared.is_cancelled.store(false, Ordering::Relaxed);
            state.running_since = Some(Instant::now());
            return Some((wanted, graph, state.results.clone()));
        }
    }
}
