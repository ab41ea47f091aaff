//! Follows a point of the geometry on show back to the node that made it.

use std::sync::Arc;

use senrin_core::{Domain, Geometry, PortType};

use crate::eval::Feed;
use crate::{Evaluator, Plan};

/// What a scene's geometry is merged from.
#[derive(Clone)]
pub struct Origin {
    pub plan: Arc<Plan>,
    pub frame: f64,
    pub feeds: Vec<Feed>,
}

struct Part<'a> {
    feed: &'a Feed,
    geometry: Geometry,
    is_scene: bool,
}

/// Whether the parts, end to end, have the elements of `whole`.
fn make_up(parts: &[Part<'_>], whole: &Geometry) -> bool {
    let adds_up = |domain| parts.iter().map(|part| part.geometry.len(domain)).sum::<usize>() == whole.len(domain);
    [Domain::Point, Domain::Polyline, Domain::Triangle].into_iter().all(adds_up)
        && parts.iter().any(|part| part.geometry.has_instances()) == whole.has_instances()
}

impl Origin {
    /// Those that have been computed, and have points.
    fn parts<'a>(&self, evaluator: &Evaluator, feeds: impl IntoIterator<Item = &'a Feed>) -> Vec<Part<'a>> {
        let part = |feed| {
            let value = evaluator.known(&self.plan, feed, self.frame)?;
            let geometry = super::veil::shape_of(&value).ok()?;
            (!geometry.is_empty()).then_some(Part { feed, geometry, is_scene: value.port_type() == PortType::Scene })
        };
        feeds.into_iter().filter_map(part).collect()
    }

    /// The full names of the node that made the point, and of those that changed it before it joined anything else.
    pub(super) fn makers(&self, evaluator: &Evaluator, mut point: usize) -> Vec<String> {
        let (mut parts, mut names) = (self.parts(evaluator, &self.feeds), Vec::new());
        let mut was_scene = false;
        loop {
            let holds_it = |part: &&Part<'_>| {
                let beyond = point.checked_sub(part.geometry.len(Domain::Point));
                point = beyond.unwrap_or(point);
                beyond.is_none()
            };
            let Some(part) = parts.iter().find(holds_it) else { break };
            let Some(step) = self.plan.step_of(part.feed) else { break };
            // What only joined it to other things, or passed on a scene that had it, is none of its makers.
            if part.is_scene || parts.len() > 1 && !was_scene {
                names.clear();
            }
            names.push(step.name.clone());
            let (whole, mut before) = (part.geometry.clone(), self.parts(evaluator, &step.feeds));
            was_scene = part.is_scene;
            if !make_up(&before, &whole) {
                // The others may be only looked up, as a ray's target is.
                before.truncate(1);
            }
            parts = if make_up(&before, &whole) { before } else { Vec::new() };
        }
        names.reverse();
        names
    }
}
