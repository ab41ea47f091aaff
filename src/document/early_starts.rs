//! Simulations start at frame 1 unless they are told otherwise, and a film's shots start at 1001.

use senrin_core::{PortRole, Value};

use super::{Place, Problem, Resolved, ResolvedNode, Source};

/// In frames. A shorter run before the shot is a usual pre-roll.
const LONGEST_PRE_ROLL: i32 = 250;

/// A start frame that was left at its default, long before the shot.
pub(crate) struct EarlyStart {
    pub port: String,
    pub cause: String,
}

impl Resolved {
    /// Those of one node, in a shot that starts at `first`.
    pub(crate) fn early_starts(&self, name: &str, first: i32) -> Vec<EarlyStart> {
        self.node(name).map_or_else(Vec::new, |node| self.early_starts_of(node, first))
    }

    fn early_starts_of(&self, node: &ResolvedNode, first: i32) -> Vec<EarlyStart> {
        let is_unset = |port: &str| self.graph.node(&node.name).is_some_and(|written| written.binding(port).is_none());
        let inputs = node.definition.iter().flat_map(|definition| definition.inputs());
        let unset = inputs
            .zip(&node.sources)
            .filter(|(input, _)| input.role == Some(PortRole::StartFrame) && !node.bypassed && is_unset(&input.name));
        let early = unset.filter_map(|(input, source)| {
            let Source::Value(Value::Int(start)) = source else { return None };
            let (port, frames) = (input.name.clone(), first.saturating_sub(*start));
            let cause = format!(
                "it starts at frame {start}, so {frames} frames are simulated before the shot; set `{port}` to {first}"
            );
            (frames > LONGEST_PRE_ROLL).then_some(EarlyStart { port, cause })
        });
        early.collect()
    }

    /// Those of this graph and its groups, as warnings.
    pub(crate) fn all_early_starts(&self) -> Vec<Problem> {
        let (first, mut found) = (self.graph.timeline().frames.0, Vec::new());
        let mut graphs = vec![(String::new(), self)];
        while let Some((prefix, graph)) = graphs.pop() {
            for node in &graph.nodes {
                let name = format!("{prefix}{}", node.name);
                let early = graph.early_starts_of(node, first).into_iter();
                found.extend(early.map(|own| self.graph.problem(Place::Node(name.clone()), own.cause)));
                let is_group =
                    graph.graph.node(&node.name).is_some_and(|own| matches!(own.kind, super::NodeKind::Group(_)));
                graphs.extend(node.inner().filter(|_| is_group).map(|inner| (format!("{name}/"), &**inner)));
            }
        }
        found
    }
}
