//! Says what a pin or a wire carries, and which node made a point. It looks only at what has been computed, so pointing never starts any work.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use senrin_core::glam::Vec3;
use senrin_core::{Bounds, Domain, Field, Geometry, Value, memory};

use super::{Scene, Shared};
use crate::editor::widgets::{brief, counted};
use crate::eval::{Feed, lock};
use crate::{Evaluator, Literal, Plan};

const MOST_NAMED: usize = 24;

/// The output, and how many requests the engine had finished.
type Question = (String, u64);

pub struct Probe {
    shared: Arc<Shared>,
    latest: Arc<Mutex<(Question, Option<String>)>>,
    search: Mutex<Option<JoinHandle<Vec<String>>>>,
}

impl Probe {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, latest: Arc::default(), search: Mutex::default() }
    }

    pub fn seek_makers(&self, scene: &Scene, point: usize) {
        let (shared, origin) = (self.shared.clone(), scene.origin.clone());
        let work = move || origin.map_or(Vec::new(), |origin| origin.makers(&shared.evaluator, point));
        *lock(&self.search) = Some(std::thread::spawn(work));
    }

    /// Once, when they have been found: the full names of the node that made the point, and of those after it.
    pub fn found_makers(&self) -> Option<Vec<String>> {
        if self.is_busy() {
            self.shared.ctx.request_repaint();
        }
        lock(&self.search).take_if(|search| search.is_finished())?.join().ok()
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.search).is_some()
    }

    /// A whole number that has been computed. `output` is `NODE.OUTPUT`.
    pub fn number(&self, output: &str) -> Option<i32> {
        let (plan, frame, _) = lock(&self.shared.state).last_finished.clone()?;
        self.shared.evaluator.known(&plan, &plan.feed(output), frame)?.get().ok()
    }

    /// `output` is `NODE.OUTPUT`. The answer comes a little later, since a field must be measured.
    pub fn describe(&self, output: &str) -> Option<String> {
        let (plan, frame, serial) = lock(&self.shared.state).last_finished.clone()?;
        let (question, mut latest) = ((output.to_owned(), serial), lock(&self.latest));
        if latest.0 != question {
            let until_then = latest.1.take().filter(|_| latest.0.0 == output);
            *latest = (question.clone(), until_then);
            let (shared, slot) = (self.shared.clone(), self.latest.clone());
            rayon::spawn(move || {
                let is_outdated = || lock(&slot).0 != question;
                if is_outdated() {
                    return;
                }
                let answer =
                    memory::guarded(|| Ok(described(&shared.evaluator, &plan, &plan.feed(&question.0), frame)));
                if !is_outdated() {
                    lock(&slot).1 = answer.ok().flatten();
                    shared.ctx.request_repaint();
                }
            });
        }
        latest.1.clone()
    }
}

fn described(evaluator: &Evaluator, plan: &Plan, feed: &Feed, frame: f64) -> Option<String> {
    let Some(value) = evaluator.known(plan, feed, frame) else { return Some("Not computed for this view.".to_owned()) };
    match value {
        Value::Geometry(geometry) => Some(of_geometry(&geometry)),
        Value::Image(image) => Some(format!("{} × {} pixels", image.width(), image.height())),
        Value::Field(field) => {
            let under = evaluator.known(plan, plan.geometry_under(feed)?, frame)?;
            of_field(&field, &under.get().ok()?)
        }
        Value::Float(number) => Some(brief(number)),
        Value::Vector(parts) => Some(triple(parts)),
        other => Some(Literal::from_value(&other)?.to_string()),
    }
}

fn triple(parts: Vec3) -> String {
    format!("({})", parts.to_array().map(brief).join(", "))
}

fn of_geometry(geometry: &Geometry) -> String {
    let used = Domain::OPTIONS.iter().filter(|(_, domain)| geometry.len(*domain) > 0);
    let counts = Vec::from_iter(used.map(|(name, domain)| counted(geometry.len(*domain), name)));
    let mut names = Vec::from_iter(geometry.attributes().map(|(name, _)| format!("`{name}`")));
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["…".to_owned()]);
    }
    match geometry.is_empty() {
        true => "Empty".to_owned(),
        false => format!("{}\n{}", counts.join(", "), names.join(", ")).trim_end().to_owned(),
    }
}

fn of_field(field: &Field, geometry: &Geometry) -> Option<String> {
    let values = match field.evaluate(geometry, Domain::Point, Default::default()) {
        Ok(values) => Some(values).filter(|values| !values.is_empty())?,
        Err(error) => return Some(format!("On its geometry's points: {error}")),
    };
    let Bounds { min, max } = Bounds::of(values.values::<Vec3>().ok()?.iter().copied());
    let [from, to] = [min, max].map(|end| if field.kind().is_scalar() { brief(end.x) } else { triple(end) });
    Some(format!("From {from} to {to}, on {}", counted(values.len(), "point")))
}
