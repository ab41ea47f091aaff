//! The results of the iterations that are running now. They are let go as each iteration ends, and never enter the
//! cache, so a long loop takes no more memory than a short one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::cache::Computed;
use super::key::ResultKey;
use super::plan::Plan;
use super::request::Request;

#[derive(Default)]
pub(super) struct Scope {
    /// The viewer may run a loop up to an iteration while the graph's output runs it too.
    users: usize,
    results: HashMap<ResultKey, Arc<Computed>>,
    /// Each with the step that gave it.
    pub warnings: Vec<(usize, String)>,
}

/// By the key of the zone's start, at any frame.
#[derive(Default)]
pub(super) struct Scopes(HashMap<ResultKey, Scope>);

fn scope_key(plan: &Plan, request: &Request) -> Option<ResultKey> {
    let start = plan.steps[request.step].loop_start()?;
    Some(ResultKey { frame: None, ..plan.steps[start].key_in(request) })
}

impl Scopes {
    pub fn open(&mut self, plan: &Plan, start: &Request, state: Arc<Computed>) {
        let scope = self.0.entry(scope_key(plan, start).expect("a start depends on its own zone")).or_default();
        scope.users += 1;
        scope.results.insert(plan.steps[start.step].key_in(start), state);
    }

    /// Returns what the iteration held, for the caller to free outside its lock.
    pub fn close(&mut self, plan: &Plan, start: &Request) -> Scope {
        let Some(Entry::Occupied(mut scope)) = scope_key(plan, start).map(|key| self.0.entry(key)) else {
            return Scope::default();
        };
        scope.get_mut().users -= 1;
        if scope.get().users == 0 {
            scope.remove()
        } else {
            Scope { warnings: scope.get().warnings.clone(), ..Scope::default() }
        }
    }

    pub fn is_open(&self, plan: &Plan, request: &Request) -> bool {
        scope_key(plan, request).is_some_and(|key| self.0.contains_key(&key))
    }

    pub fn get(&self, plan: &Plan, request: &Request, key: ResultKey) -> Option<Arc<Computed>> {
        self.0.get(&scope_key(plan, request)?)?.results.get(&key).cloned()
    }

    /// Returns whether the result belongs to an iteration that is running.
    pub fn put(&mut self, plan: &Plan, request: &Request, key: ResultKey, computed: &Arc<Computed>) -> bool {
        let Some(scope) = scope_key(plan, request).and_then(|key| self.0.get_mut(&key)) else { return false };
        scope.warnings.extend(computed.warnings.iter().map(|warning| (request.step, warning.clone())));
        scope.results.insert(key, computed.clone());
        true
    }
}
