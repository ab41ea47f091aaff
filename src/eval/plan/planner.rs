//! Expands graph nodes into steps, and makes their keys.

use std::collections::HashMap;
use std::sync::Arc;

use senrin_core::{Fetch, Input, Keeping, NodeRole, NodeType, Output, PortRole, PortType, Value};

use super::dispatch::Dispatcher;
use super::zones::Enclosing;
use super::{Feed, Plan, Step, ZonePlan, chains};
use crate::document::{Definition, Finder, Library, Resolved, Source};
use crate::eval::files::{Digest, Digests, Reading};
use crate::eval::key::{KeyWriter, NodeKey};
use crate::eval::{gate, program};

/// Behind a longer row of caches, a frame is simply written again.
const MOST_EARLIER_STORES: usize = 8;

impl Plan {
    pub(in crate::eval) fn new(resolved: &Arc<Resolved>, digests: &Digests, left_out: Option<NodeRole>) -> Self {
        let fps = resolved.graph.timeline().fps;
        let no_library = Library::default();
        let mut planner = Planner {
            finder: Finder::new(resolved.library.as_ref().unwrap_or(&no_library), &resolved.graph),
            is_dispatching: false,
            steps: Vec::new(),
            zones: Vec::new(),
            enclosing: Arc::default(),
            fps,
            left_out,
            digests,
            digested: HashMap::new(),
            node_outputs: HashMap::new(),
        };
        let own =
            |(input, track): (&Input, &Option<_>)| track.clone().map_or(Feed::Value(input.default.clone()), Feed::Keys);
        let inputs: Vec<Feed> = resolved.inputs.iter().zip(&resolved.input_tracks).map(own).collect();
        let outputs = planner.expand_node(resolved, "graph", "", &inputs, resolved);
        let outputs = resolved.outputs.iter().map(|output| output.name.clone()).zip(outputs).collect();
        chains::mark_passing(&mut planner.steps);
        Self {
            steps: planner.steps,
            zones: planner.zones,
            fps,
            outputs,
            node_outputs: planner.node_outputs,
            resolved: resolved.clone(),
            stamps: [resolved.stamps.clone(), planner.finder.into_stamps()].concat(),
        }
    }
}

pub(super) struct Planner<'a> {
    pub steps: Vec<Step>,
    pub zones: Vec<ZonePlan>,
    /// The zones that are being expanded, from the outermost in.
    pub enclosing: Arc<[Enclosing]>,
    pub finder: Finder<'a>,
    /// Whether a preset that a node's text names is being expanded.
    pub is_dispatching: bool,
    fps: f64,
    /// Nodes of this role count as bypassed.
    left_out: Option<NodeRole>,
    digests: &'a Digests,
    /// So that many nodes that read one new file hash it once.
    digested: HashMap<Reading, Arc<Digest>>,
    node_outputs: HashMap<String, Vec<Vec<Feed>>>,
}

impl Planner<'_> {
    /// Adds a graph's steps. Returns the feeds of its outputs.
    pub fn expand(&mut self, graph: &Arc<Resolved>, prefix: &str, inputs: &[Feed]) -> Vec<Feed> {
        let feed = |source: &Source, node_outputs: &[Vec<Feed>]| match source {
            Source::Wire { node, output } => node_outputs[*node][*output].clone(),
            Source::Input(index) => inputs[*index].clone(),
            constant => Feed::of_constant(constant),
        };
        let mut node_outputs: Vec<Vec<Feed>> = Vec::with_capacity(graph.nodes.len());
        for node in &graph.nodes {
            let feeds: Vec<Feed> = node.sources.iter().map(|source| feed(source, &node_outputs)).collect();
            let name = format!("{prefix}{}", node.name);
            let outputs = match (&node.fault, &node.definition) {
                (Some(fault), _) => vec![Feed::Fault(fault.clone()); node.outputs.len()],
                (None, None) => Vec::new(),
                (None, Some(definition)) if node.bypassed || self.is_left_out(definition) => {
                    let inputs = definition.inputs();
                    definition.outputs().iter().map(|output| passed_through(output, inputs, &feeds)).collect()
                }
                (None, Some(Definition::Graph(inner))) => {
                    let admit = |(port, feed)| self.admitted(&name, port, feed, graph);
                    let feeds: Vec<Feed> = inner.inputs.iter().zip(feeds).map(admit).collect();
                    self.expand_node(inner, &name, &format!("{name}/"), &feeds, graph)
                }
                (None, Some(Definition::Node(declared))) if let Some(dispatch) = declared.dispatch => {
                    let feed_of = &|source: &Source| feed(source, &node_outputs);
                    self.dispatch(
                        dispatch,
                        &Dispatcher { name: &name, node, declared, feeds: &feeds, home: graph, feed_of },
                    )
                }
                (None, Some(Definition::Node(declared))) => {
                    let index = self.add_step(name, declared, feeds, graph);
                    (0..declared.outputs.len()).map(|output| Feed::Step { index, output }).collect()
                }
            };
            node_outputs.push(outputs);
        }
        let outputs = graph.output_sources.iter().map(|source| feed(source, &node_outputs)).collect();
        self.node_outputs.insert(prefix.to_owned(), node_outputs);
        outputs
    }

    fn is_left_out(&self, definition: &Definition) -> bool {
        matches!(definition, Definition::Node(node) if node.role.is_some() && node.role == self.left_out)
    }

    fn step_of(&self, feed: &Feed) -> Option<&Step> {
        feed.step_index().map(|index| &self.steps[index])
    }

    fn carries_trails(&self, node: &NodeType, feeds: &[Feed]) -> bool {
        let inputs = node.inputs.iter().zip(feeds);
        let geometries = inputs.filter(|(input, _)| matches!(input.port_type, PortType::Geometry | PortType::Any));
        node.outputs.iter().any(|output| output.role == Some(PortRole::Trails))
            || geometries.filter_map(|(_, feed)| self.step_of(feed)).any(|step| step.carries_trails)
    }

    /// What the inside of a graph node reads from one of its ports.
    pub fn admitted(&mut self, node: &str, port: &Input, feed: Feed, home: &Arc<Resolved>) -> Feed {
        let passes = match &feed {
            Feed::Value(value) => match port.admit(value.clone()) {
                Ok(value) => return Feed::Value(value),
                Err(_) => false,
            },
            Feed::Keys(track) => track.values.iter().all(|value| port.admit(value.clone()).as_ref() == Ok(value)),
            Feed::Step { index, output } => !gate::is_needed(port, self.steps[*index].node.outputs[*output].port_type),
            Feed::Fault(_) => true,
        };
        if passes {
            return feed;
        }
        let gate = Arc::new(gate::node(port));
        let rules = gate.inputs[1..].iter().map(|input| Feed::Value(input.default.clone()));
        let feeds = std::iter::once(feed).chain(rules).collect();
        Feed::Step { index: self.add_step(node.to_owned(), &gate, feeds, home), output: 0 }
    }

    pub fn add_step(
        &mut self,
        name: String,
        node: &Arc<NodeType>,
        mut feeds: Vec<Feed>,
        home: &Arc<Resolved>,
    ) -> usize {
        // Before inputs are ruled out, so that a frozen cache of trails is still trails.
        let carries_trails = self.carries_trails(node, &feeds);
        for (index, input) in node.inputs.iter().enumerate() {
            if is_ruled_out(input, node, &feeds) {
                feeds[index] = Feed::Value(input.default.clone());
            }
        }
        let node = &with_time_if_read(node, &feeds);
        feeds.extend(self.zone_feeds(node.zone_use));
        let (key, files, depends_on_time) = self.key_of(node, &feeds);
        let levels = feeds.iter().filter_map(|feed| self.step_of(feed)).fold(0, |all, step| all | step.levels);
        let uses_other_code =
            !node.is_built_in || feeds.iter().filter_map(|feed| self.step_of(feed)).any(|step| step.uses_other_code);
        let (keeps_frames, earlier_stores) =
            match (node.keeping, feeds.first().and_then(|feed| source_of(&self.steps, feed))) {
                (Keeping::OwnFrames, _) => (true, Vec::new()),
                (Keeping::InputFrames, Some(source)) => (
                    true,
                    source.store.iter().chain(&source.earlier_stores).take(MOST_EARLIER_STORES).copied().collect(),
                ),
                _ => (false, Vec::new()),
            };
        self.steps.push(Step {
            name,
            node: node.clone(),
            feeds,
            files,
            key,
            depends_on_time,
            enclosing: self.enclosing.clone(),
            levels,
            zone: None,
            store: keeps_frames.then(|| program::store_key(key, uses_other_code)),
            earlier_stores,
            uses_other_code,
            carries_trails,
            is_passing: false,
            home: home.clone(),
        });
        self.steps.len() - 1
    }

    /// With the files that are in it, and whether the step depends on time.
    fn key_of(&mut self, node: &NodeType, feeds: &[Feed]) -> (NodeKey, Vec<Arc<Digest>>, bool) {
        let (mut key, mut files, mut depends_on_time) = (KeyWriter::default(), Vec::new(), node.uses_time);
        key.part(node.name).part(node.version.to_le_bytes());
        if node.uses_time || node.reads_nearby_frames {
            key.part(self.fps.to_le_bytes());
        }
        for feed in &feeds[node.inputs.len()..] {
            self.step_of(feed).into_iter().for_each(|start| _ = key.part(start.key));
        }
        for (input, feed) in node.inputs.iter().zip(feeds) {
            let (values, is_animated): (&[Value], bool) = match feed {
                Feed::Value(value) => (std::slice::from_ref(value), false),
                Feed::Keys(track) => {
                    key.part("keys").track(track);
                    (&track.values, track.varies())
                }
                Feed::Step { index, output } => {
                    key.part("wire").part(self.steps[*index].key).count(*output);
                    (&[], self.steps[*index].depends_on_time)
                }
                Feed::Fault(problem) => {
                    key.part("fault").part(problem.to_string());
                    (&[], false)
                }
            };
            depends_on_time |= is_animated && input.fetch != Fetch::AtFixedFrames;
            for value in values {
                key.value(value);
                if let Value::File(path) = value {
                    let digest = self.digested.entry((path.clone(), node.name, input.name.clone()));
                    let digest = digest.or_insert_with_key(|reading| self.digests.of(reading, input));
                    key.part(digest.hash);
                    files.push(digest.clone());
                }
            }
        }
        (key.finish(), files, depends_on_time)
    }
}

/// The step behind a feed, past any switches whose choice is fixed.
pub(super) fn source_of<'a>(steps: &'a [Step], feed: &Feed) -> Option<&'a Step> {
    let chosen = |step: &&Step| {
        let mut wired = step.node.inputs.iter().zip(&step.feeds).filter(|(_, feed)| !matches!(feed, Feed::Value(_)));
        let (input, feed) = wired.next().filter(|_| step.node.is_built_in && wired.next().is_none())?;
        let is_branch = input.port_type == PortType::Any && input.only_when.is_some();
        Some(&steps[feed.step_index().filter(|_| is_branch)?])
    };
    std::iter::successors(Some(&steps[feed.step_index()?]), chosen).last()
}

/// A formula depends on time only if it names it, and a file only if it has frames. One that arrives on a wire may.
fn with_time_if_read(node: &Arc<NodeType>, feeds: &[Feed]) -> Arc<NodeType> {
    match (node.uses_time_if, feeds.first()) {
        (None, _) => node.clone(),
        (Some(reads_time), Some(Feed::Value(Value::Text(text)))) if !reads_time(text) => node.clone(),
        (Some(reads_time), Some(Feed::Value(Value::File(path)))) if !reads_time(&path.to_string_lossy()) => {
            node.clone()
        }
        (Some(_), _) => Arc::new(NodeType::clone(node).uses_time()),
    }
}

/// Whether a constant on another port makes this input irrelevant.
fn is_ruled_out(input: &Input, node: &NodeType, feeds: &[Feed]) -> bool {
    let Some((port, relevant)) = &input.only_when else { return false };
    match node.inputs.iter().zip(feeds).find(|(other, _)| other.name == *port) {
        Some((_, Feed::Value(Value::Field(_)))) => false,
        Some((other, Feed::Value(value))) => other.admit(value.clone()).is_ok_and(|value| !relevant.contains(&value)),
        _ => false,
    }
}

/// A bypassed node's output is its first input of the same declared type, or else the first that fits.
fn passed_through(output: &Output, inputs: &[Input], feeds: &[Feed]) -> Feed {
    let is_alike = |index: &usize| inputs[*index].port_type == output.port_type;
    let first = (0..inputs.len()).find(is_alike);
    // A retired port stands in for its successor only where it is wired.
    let is_idle = |index: &usize| {
        (inputs[*index].is_retired || inputs[*index].takes_many) && matches!(feeds[*index], Feed::Value(_))
    };
    let same = (0..inputs.len()).filter(is_alike).find(|index| !is_idle(index)).or(first);
    let fitting = same.or_else(|| inputs.iter().position(|input| output.port_type.accepts(input.port_type)));
    fitting.map_or_else(|| Feed::Value(output.port_type.blank()), |index| feeds[index].clone())
}
