//! A graph made ready to run: graph nodes expanded into one flat list of steps, each with its key.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use senrin_core::{Fetch, Input, Keeping, NodeType, Output, PortType, Value};

use super::files::{Digest, Digests};
use super::gate;
use super::key::{KeyWriter, NodeKey, ResultKey};
use crate::document::{Definition, Resolved, Source, Stamp, Track};
use crate::{Place, Problem};

/// What a step's input reads.
#[derive(Clone, Debug)]
pub(crate) enum Feed {
    Value(Value),
    Keys(Arc<Track>),
    Step { index: usize, output: usize },
    Fault(Arc<Problem>),
}

#[derive(Debug)]
pub(crate) struct Step {
    /// `outer/inner` inside a graph node.
    pub name: String,
    pub node: Arc<NodeType>,
    pub feeds: Vec<Feed>,
    pub(super) files: Vec<Arc<Digest>>,
    key: NodeKey,
    depends_on_time: bool,
    /// The key that its frames are on disk under: its own, or that of the step whose frames it passes on.
    pub(super) store: Option<NodeKey>,
    /// The graph that the node is written in.
    home: Arc<Resolved>,
}

impl Step {
    pub(super) fn key_at(&self, frame: f64) -> ResultKey {
        ResultKey { node: self.key, frame: self.depends_on_time.then(|| (frame + 0.0).to_bits()) }
    }

    pub(super) fn writes_frames(&self) -> bool {
        self.store == Some(self.key)
    }

    /// The file that a cache plays in place of its input.
    pub(super) fn frozen_file(&self) -> Option<&Path> {
        let mut files = self
            .feeds
            .iter()
            .filter_map(|feed| if let Feed::Value(Value::File(path)) = feed { Some(&**path) } else { None });
        files.find(|path| self.node.keeping == Keeping::InputFrames && !path.as_os_str().is_empty())
    }

    pub fn feed(&self, port: &str) -> Option<&Feed> {
        self.node.inputs.iter().position(|input| input.name == port).map(|index| &self.feeds[index])
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        let own_name = self.name.rsplit('/').next().unwrap_or_default();
        Problem {
            place: Place::Node(self.name.clone()),
            ..self.home.graph.problem(Place::Node(own_name.into()), cause)
        }
    }
}

/// A snapshot of a document, which can be evaluated on another thread while editing goes on.
#[derive(Debug)]
pub struct Plan {
    pub(super) steps: Vec<Step>,
    pub(super) fps: f64,
    outputs: IndexMap<String, Feed>,
    /// The outputs of each node, by the way to its graph: empty, or such as `outer/inner/`.
    node_outputs: HashMap<String, Vec<Vec<Feed>>>,
    resolved: Arc<Resolved>,
}

impl Plan {
    pub(super) fn new(resolved: &Arc<Resolved>, digests: &Digests) -> Self {
        let fps = resolved.graph.timeline().fps;
        let mut planner =
            Planner { steps: Vec::new(), fps, digests, digested: HashMap::new(), node_outputs: HashMap::new() };
        let inputs: Vec<Feed> = resolved.inputs.iter().map(|input| Feed::Value(input.default.clone())).collect();
        let outputs = planner.expand(resolved, "", &inputs);
        let outputs = resolved.outputs.iter().map(|output| output.name.clone()).zip(outputs).collect();
        Self { steps: planner.steps, fps, outputs, node_outputs: planner.node_outputs, resolved: resolved.clone() }
    }

    /// The name and kind of every node that can run, those inside graph nodes included.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.node_steps().map(|step| (step.name.as_str(), step.node.name))
    }

    /// The hash that a node's results are cached under, apart from their frame.
    pub fn key_of(&self, node: &str) -> Option<[u8; 32]> {
        self.node_steps().find(|step| step.name == node).map(|step| step.key)
    }

    /// Whether a node reads the file, under any of its names.
    pub(crate) fn reads(&self, file: &Path) -> bool {
        let mut read = self.steps.iter().flat_map(|step| &step.files).flat_map(|digest| digest.paths());
        file.canonicalize().is_ok_and(|file| read.any(|path| path.canonicalize().is_ok_and(|path| path == file)))
    }

    pub(crate) fn reads_files(&self) -> bool {
        self.steps
            .iter()
            .flat_map(|step| &step.files)
            .flat_map(|digest| digest.paths())
            .any(|path| !path.as_os_str().is_empty())
    }

    /// Whether a file that a node reads is no longer as it was when the plan was made.
    pub(crate) fn files_changed(&self) -> bool {
        self.steps.iter().flat_map(|step| &step.files).any(|digest| digest.is_outdated())
    }

    /// What a node is known by from one version of its graph to the next.
    pub(super) fn origin_of(&self, step: &Step) -> String {
        let origin = &self.resolved.graph;
        format!("{}\n{}", origin.path().map_or(origin.label().into(), Path::to_string_lossy), step.name)
    }

    pub(crate) fn fps(&self) -> f64 {
        self.fps
    }

    /// The graph files and the folders of presets that the graph was made from.
    pub(crate) fn stamps(&self) -> &[Stamp] {
        &self.resolved.stamps
    }

    pub(crate) fn step_of(&self, feed: &Feed) -> Option<&Step> {
        if let Feed::Step { index, .. } = feed { Some(&self.steps[*index]) } else { None }
    }

    /// The first camera that makes a picture, or else the first of any.
    pub(crate) fn camera(&self) -> Option<Feed> {
        let output_of =
            |step: &Step, port_type| step.node.outputs.iter().position(|output| output.port_type == port_type);
        let used = self
            .steps
            .iter()
            .filter(|step| output_of(step, PortType::Image).is_some())
            .filter_map(|step| step.feed("camera"));
        let made = self
            .steps
            .iter()
            .enumerate()
            .filter_map(|(index, step)| Some(Feed::Step { index, output: output_of(step, PortType::Camera)? }));
        used.filter(|feed| self.step_of(feed).is_some()).cloned().chain(made).next()
    }

    /// Equal for two feeds that give the same value.
    pub(crate) fn identity(&self, feed: &Feed, frame: f64) -> NodeKey {
        let mut key = KeyWriter::default();
        match feed {
            Feed::Value(value) => key.value(value),
            Feed::Keys(track) => key.value(&track.at(frame)),
            Feed::Fault(problem) => key.part(problem.to_string()),
            Feed::Step { index, output } => {
                let ResultKey { node, frame } = self.steps[*index].key_at(frame);
                key.part(node).count(*output).part(frame.unwrap_or_default().to_le_bytes())
            }
        }
        .finish()
    }

    fn node_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.node.name != gate::KIND)
    }

    pub(super) fn keys(&self) -> HashSet<NodeKey> {
        self.steps.iter().map(|step| step.key).collect()
    }

    /// An output of the graph, `NODE.OUTPUT`, or `OUTER/INNER.OUTPUT`.
    pub(crate) fn feed(&self, name: &str) -> Feed {
        match self.resolved.find_output(name).map(|(_, source)| source) {
            Ok(Source::Wire { node, output }) => {
                let graph = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
                let idle =
                    || Feed::Fault(Arc::new(Problem::new(Place::Graph, "it is inside a node that does not run")));
                self.node_outputs.get(graph).map_or_else(idle, |nodes| nodes[node][output].clone())
            }
            Ok(_) => self.outputs[name].clone(),
            Err(problem) => Feed::Fault(Arc::new(problem)),
        }
    }
}

struct Planner<'a> {
    steps: Vec<Step>,
    fps: f64,
    digests: &'a Digests,
    /// So that many nodes that read one new file hash it once.
    digested: HashMap<(Arc<Path>, &'static str), Arc<Digest>>,
    node_outputs: HashMap<String, Vec<Vec<Feed>>>,
}

impl Planner<'_> {
    /// Adds a graph's steps. Returns the feeds of its outputs.
    fn expand(&mut self, graph: &Arc<Resolved>, prefix: &str, inputs: &[Feed]) -> Vec<Feed> {
        let feed = |source: &Source, node_outputs: &[Vec<Feed>]| match source {
            Source::Value(value) => Feed::Value(value.clone()),
            Source::Keys(track) => Feed::Keys(track.clone()),
            Source::Wire { node, output } => node_outputs[*node][*output].clone(),
            Source::Input(index) => inputs[*index].clone(),
            Source::Fault(problem) => Feed::Fault(problem.clone()),
        };
        let mut node_outputs: Vec<Vec<Feed>> = Vec::with_capacity(graph.nodes.len());
        for node in &graph.nodes {
            let feeds: Vec<Feed> = node.sources.iter().map(|source| feed(source, &node_outputs)).collect();
            let name = format!("{prefix}{}", node.name);
            node_outputs.push(match (&node.fault, &node.definition) {
                (Some(fault), _) => vec![Feed::Fault(fault.clone()); node.outputs.len()],
                (None, None) => Vec::new(),
                (None, Some(definition)) if node.bypassed => {
                    let inputs = definition.inputs();
                    definition.outputs().iter().map(|output| passed_through(output, inputs, &feeds)).collect()
                }
                (None, Some(Definition::Graph(inner))) => {
                    let admit = |(port, feed)| self.admitted(&name, port, feed, graph);
                    let feeds: Vec<Feed> = inner.inputs.iter().zip(feeds).map(admit).collect();
                    self.expand(inner, &format!("{name}/"), &feeds)
                }
                (None, Some(Definition::Node(declared))) => {
                    let index = self.add_step(name, declared, feeds, graph);
                    (0..declared.outputs.len()).map(|output| Feed::Step { index, output }).collect()
                }
            });
        }
        let outputs = graph.output_sources.iter().map(|source| feed(source, &node_outputs)).collect();
        self.node_outputs.insert(prefix.to_owned(), node_outputs);
        outputs
    }

    /// What the inside of a graph node reads from one of its ports.
    fn admitted(&mut self, node: &str, port: &Input, feed: Feed, home: &Arc<Resolved>) -> Feed {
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

    fn add_step(&mut self, name: String, node: &Arc<NodeType>, mut feeds: Vec<Feed>, home: &Arc<Resolved>) -> usize {
        for (index, input) in node.inputs.iter().enumerate() {
            if is_ruled_out(input, node, &feeds) {
                feeds[index] = Feed::Value(input.default.clone());
            }
        }
        let (mut key, mut files, mut depends_on_time) = (KeyWriter::default(), Vec::new(), node.uses_time);
        key.part(node.name).part(node.version.to_le_bytes());
        if node.uses_time {
            key.part(self.fps.to_le_bytes());
        }
        for (input, feed) in node.inputs.iter().zip(&feeds) {
            let (values, is_animated): (&[Value], bool) = match feed {
                Feed::Value(value) => (std::slice::from_ref(value), false),
                Feed::Keys(track) => {
                    key.part("keys").spline(&track.spline);
                    (&track.values, track.values.iter().any(|value| *value != track.values[0]))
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
                    let digest = self.digested.entry((path.clone(), node.name));
                    let digest = digest.or_insert_with(|| self.digests.of(path, node.name, input));
                    key.part(digest.hash);
                    files.push(digest.clone());
                }
            }
        }
        let (node, key, home) = (node.clone(), key.finish(), home.clone());
        let store = match (node.keeping, feeds.first()) {
            (Keeping::OwnFrames, _) => Some(key),
            (Keeping::InputFrames, Some(Feed::Step { index, .. })) => self.steps[*index].store.or(Some(key)),
            _ => None,
        };
        self.steps.push(Step { name, node, feeds, files, key, depends_on_time, store, home });
        self.steps.len() - 1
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
    let same = inputs.iter().position(|input| input.port_type == output.port_type);
    let fitting = same.or_else(|| inputs.iter().position(|input| output.port_type.accepts(input.port_type)));
    fitting.map_or_else(|| Feed::Value(output.port_type.blank()), |index| feeds[index].clone())
}
