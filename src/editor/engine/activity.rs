//! What each node on the canvas is doing, and how it went last time.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use crate::editor::session::scope::full_node_of;
use crate::eval::{is_within, lock};
use crate::{Event, Place, Plan, Problem};

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub seconds: Option<f64>,
    pub progress: Option<f32>,
    pub error: Option<String>,
    /// The node before it whose mistake it failed on.
    pub stopped_by: Option<String>,
    pub warnings: Vec<String>,
}

/// A node that runs. A graph used as a node has several.
#[derive(Default)]
struct Part {
    status: Status,
    /// Gathered for the result that is on its way.
    new_warnings: Vec<String>,
    failed_this_time: bool,
    /// The key that it had in the latest plan.
    key: Option<[u8; 32]>,
}

#[derive(Default)]
pub struct Activity(Mutex<HashMap<String, BTreeMap<String, Part>>>);

impl Activity {
    pub(super) fn notice(&self, name: &str, event: Event<'_>) {
        let (node, inner) = name.split_once('/').unwrap_or((name, ""));
        let mut nodes = lock(&self.0);
        let part = nodes.entry(node.to_owned()).or_default().entry(inner.to_owned()).or_default();
        let status = &mut part.status;
        match event {
            Event::Started => status.progress = Some(0.0),
            Event::Progress(fraction) => status.progress = Some(fraction),
            Event::Paused { .. } => status.progress = None,
            Event::Warning(warning) if !part.new_warnings.iter().any(|known| known == warning) => {
                part.new_warnings.push(warning.to_owned());
            }
            Event::Cached => status.warnings = std::mem::take(&mut part.new_warnings),
            Event::Computed { seconds } => {
                let warnings = std::mem::take(&mut part.new_warnings);
                *status = Status { seconds: Some(seconds), warnings, ..Status::default() };
            }
            // The nodes downstream of a failure are told of it too, and are not to blame.
            Event::Failed(problem) if full_node_of(problem).is_some_and(|failed| is_within(name, failed)) => {
                let error = match &problem.place {
                    Place::Port { port, .. } => format!("port `{port}`: {}", problem.cause),
                    _ => problem.cause.clone(),
                };
                (*status, part.failed_this_time) = (Status { error: Some(error), ..Status::default() }, true);
            }
            Event::Failed(_)
            | Event::Warning(_)
            | Event::Preview { .. }
            | Event::Baked { .. }
            | Event::Written { .. } => {}
        }
    }

    /// Moves an error from the node that failed to the one that caused it.
    pub(super) fn blame(&self, failed: &Problem, cause: &Problem) {
        let (Some(failed), Some(culprit)) = (full_node_of(failed), full_node_of(cause)) else { return };
        self.notice(culprit, Event::Failed(cause));
        let (node, inner) = failed.split_once('/').unwrap_or((failed, ""));
        if let Some(part) = lock(&self.0).get_mut(node).and_then(|parts| parts.get_mut(inner)) {
            (part.status.error, part.status.stopped_by) = (None, Some(culprit.to_owned()));
        }
    }

    /// Forgets the nodes that are gone, and the warnings of those that have changed: a node behind a cached one is not
    /// run again, so nothing else would.
    pub(super) fn follow(&self, plan: &Plan) {
        let (mut nodes, mut kept) = (lock(&self.0), HashMap::<String, BTreeMap<String, Part>>::new());
        for (name, key) in plan.keyed_nodes() {
            let (node, inner) = name.split_once('/').unwrap_or((name, ""));
            let mut part = nodes.get_mut(node).and_then(|parts| parts.remove(inner)).unwrap_or_default();
            if part.key.replace(key) != Some(key) {
                part.status.warnings.clear();
            }
            kept.entry(node.to_owned()).or_default().insert(inner.to_owned(), part);
        }
        *nodes = kept;
    }

    /// After a whole evaluation, the errors that did not come up again are over.
    pub(super) fn finish(&self, was_whole: bool) {
        for part in lock(&self.0).values_mut().flat_map(BTreeMap::values_mut) {
            part.status.progress = None;
            if !std::mem::take(&mut part.failed_this_time) && was_whole {
                (part.status.error, part.status.stopped_by) = (None, None);
            }
        }
    }

    /// By a node's full name.
    pub fn of(&self, name: &str) -> Status {
        let (nodes, (node, inner)) = (lock(&self.0), name.split_once('/').unwrap_or((name, "")));
        let is_part = |(part, _): &(&String, &Part)| inner.is_empty() || is_within(part, inner);
        let parts = || nodes.get(node).into_iter().flatten().filter(is_part).map(|(_, part)| &part.status);
        Status {
            seconds: parts().filter_map(|part| part.seconds).reduce(|sum, seconds| sum + seconds),
            progress: parts().find_map(|part| part.progress),
            error: parts().find_map(|part| part.error.clone()),
            stopped_by: parts().find_map(|part| part.stopped_by.clone()).filter(|cause| !is_within(cause, name)),
            warnings: parts().flat_map(|part| part.warnings.clone()).collect(),
        }
    }

    pub(super) fn at_work(&self) -> Option<String> {
        let nodes = lock(&self.0);
        let working = nodes.iter().filter(|(_, parts)| parts.values().any(|part| part.status.progress.is_some()));
        working.map(|(name, _)| name).min().cloned()
    }
}
