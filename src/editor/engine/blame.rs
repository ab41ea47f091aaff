//! A field is measured by the node that reads it, so that is where a bad attribute fails. This finds who asked for it.

use senrin_core::Value;

use super::worker::Job;
use crate::Problem;
use crate::editor::session::scope::full_node_of;
use crate::eval::Step;

/// The same problem at the node that caused it. `None` if it is there already.
pub(super) fn at_its_cause(job: &Job<'_>, problem: &Problem) -> Option<Problem> {
    let attribute = problem.cause.split_once("attribute `")?.1.split('`').next()?;
    let reader = job.plan.step_named(full_node_of(problem)?)?;
    let source = |step: &&Step| {
        let asks_for_it = |feed: &&_| matches!(job.known(feed), Some(Value::Field(field)) if field.reads_attribute(|name| name == attribute));
        step.feeds.iter().filter(asks_for_it).find_map(|feed| job.plan.step_of(feed))
    };
    let cause = std::iter::successors(source(&reader), source).last()?;
    let complaint = &problem.cause[problem.cause.find("attribute `")?..];
    Some(cause.problem(format!("in `{}`, {complaint}", reader.name)))
}
