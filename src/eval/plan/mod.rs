//! A graph made ready to run: graph nodes expanded into one flat list of steps, each with its key.

mod chains;
mod dispatch;
mod planner;
mod zones;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use senrin_core::{Geometry, Input, Keeping, NodeType, Output, PortRole, PortType, Value, names};
use senrin_storage::Stamp;
use zones::Enclosing;
pub(super) use zones::ZonePlan;

use super::files::Digest;
use super::gate;
use super::key::{KeyWriter, NodeKey, ResultKey};
use super::request::{Iteration, Iterations, Request};
use crate::document::{Resolved, Source, Track};
use crate::{Place, Problem};

/// What a step's input reads.
#[derive(Clone, Debug)]
pub(crate) enum Feed {
    Value(Value),
    Keys(Arc<Track>),
    Step { index: usize, output: usize },
    Fault(Arc<Problem>),
}

impl Feed {
    /// For a source that is no wire and no input.
    fn of_constant(source: &Source) -> Self {
        match source {
            Source::Value(value) => Self::Value(value.clone()),
            Source::Keys(track) => Self::Keys(track.clone()),
            Source::Fault(problem) => Self::Fault(problem.clone()),
            Source::Wire { .. } | Source::Input(_) => {
                Self::Fault(Arc::new(Problem::new(Place::Graph, "a variation holds only values")))
            }
        }
    }

    /// The position in the plan of the step that it reads.
    pub(super) fn step_index(&self) -> Option<usize> {
        if let Self::Step { index, .. } = self { Some(*index) } else { None }
    }
}

/// Whether a node's full name is that of `outer`, or of a node inside it.
pub(crate) fn is_within(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[derive(Debug)]
pub(crate) struct Step {
    /// `outer/inner` inside a graph node.
    pub name: String,
    pub node: Arc<NodeType>,
    /// One for each input, and then any that the node reads from the zone round it.
    pub feeds: Vec<Feed>,
    pub(super) files: Vec<Arc<Digest>>,
    key: NodeKey,
    pub(super) depends_on_time: bool,
    /// The zones round it, from the outermost in.
    enclosing: Arc<[Enclosing]>,
    /// A bit for each of those whose iteration it depends on.
    levels: u8,
    /// For the start or the end of a zone, that zone's position in the plan.
    pub(super) zone: Option<usize>,
    /// The key that its frames are on disk under, if it keeps any.
    pub(super) store: Option<NodeKey>,
    /// Those of the steps whose frames it passes on. What they have on disk is not written again.
    pub(super) earlier_stores: Vec<NodeKey>,
    /// Whether it, or a step before it, is a node from outside Senrin.
    uses_other_code: bool,
    /// Whether its geometry comes from an output that is declared to be trails.
    carries_trails: bool,
    /// Whether it is one of many links of a chain, each of which is read only by the next.
    is_passing: bool,
    /// The graph that the node is written in.
    home: Arc<Resolved>,
}

impl Step {
    pub(super) fn key_in(&self, request: &Request) -> ResultKey {
        self.key_with(request.frame, &request.iterations)
    }

    /// Inside a zone, at the iteration that is viewed.
    pub(super) fn key_at(&self, frame: f64) -> ResultKey {
        self.key_with(frame, &self.viewed_iterations(frame))
    }

    fn key_with(&self, frame: f64, all: &Iterations) -> ResultKey {
        let iterations =
            std::array::from_fn(|depth| if self.levels >> depth & 1 == 1 { all[depth] } else { Iteration::default() });
        ResultKey { node: self.key, frame: self.depends_on_time.then(|| (frame + 0.0).to_bits()), iterations }
    }

    pub(super) fn viewed_iterations(&self, frame: f64) -> Iterations {
        std::array::from_fn(|depth| {
            self.enclosing.get(depth).map_or(Iteration::default(), |zone| zone.viewed_at(frame))
        })
    }

    /// The start of the innermost zone whose iteration it depends on.
    pub(super) fn loop_start(&self) -> Option<usize> {
        Some(self.enclosing[self.levels.checked_ilog2()? as usize].start)
    }

    pub(super) fn stored_key_at(&self, frame: f64) -> Option<ResultKey> {
        Some(ResultKey { node: self.store?, ..self.key_at(frame) })
    }

    /// Each input with what it reads.
    pub fn ports(&self) -> impl Iterator<Item = (&Input, &Feed)> {
        self.node.inputs.iter().zip(&self.feeds)
    }

    /// What each input of this type reads.
    pub fn feeds_of(&self, port_type: PortType) -> impl Iterator<Item = &Feed> {
        self.ports().filter(move |(input, _)| input.port_type == port_type).map(|(_, feed)| feed)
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
    pub(super) zones: Vec<ZonePlan>,
    pub(super) fps: f64,
    outputs: IndexMap<String, Feed>,
    /// The outputs of each node, by the way to its graph: empty, or such as `outer/inner/`.
    node_outputs: HashMap<String, Vec<Vec<Feed>>>,
    resolved: Arc<Resolved>,
    stamps: Vec<Stamp>,
}

impl Plan {
    /// The name and kind of every node that can run, those inside graph nodes included.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.node_steps().map(|step| (step.name.as_str(), step.node.name))
    }

    /// The hash that a node's results are cached under, apart from their frame.
    #[doc(hidden)]
    pub fn key_of(&self, node: &str) -> Option<[u8; 32]> {
        self.keyed_nodes().find(|(name, _)| *name == node).map(|(_, key)| key)
    }

    pub(crate) fn keyed_nodes(&self) -> impl Iterator<Item = (&str, NodeKey)> {
        self.node_steps().map(|step| (step.name.as_str(), step.key))
    }

    pub(crate) fn reads_nearby_frames(&self) -> bool {
        self.steps.iter().any(|step| step.node.reads_nearby_frames)
    }

    pub(crate) fn reads_files(&self) -> bool {
        self.steps.iter().flat_map(|step| &step.files).any(|digest| digest.names_a_file())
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
        &self.stamps
    }

    pub(crate) fn step_of(&self, feed: &Feed) -> Option<&Step> {
        feed.step_index().map(|index| &self.steps[index])
    }

    /// As `step_of`, but past any switches whose choice is fixed.
    #[cfg(feature = "editor")]
    pub(crate) fn source_of(&self, feed: &Feed) -> Option<&Step> {
        planner::source_of(&self.steps, feed)
    }

    pub(crate) fn step_named(&self, name: &str) -> Option<&Step> {
        self.node_steps().find(|step| step.name == name)
    }

    /// The first camera that makes a picture, or else the first of any.
    pub(crate) fn camera(&self) -> Option<Feed> {
        let output_of =
            |step: &Step, port_type| step.node.outputs.iter().position(|output| output.port_type == port_type);
        let used = self
            .steps
            .iter()
            .filter(|step| output_of(step, PortType::Image).is_some())
            .flat_map(|step| step.feeds_of(PortType::Camera));
        let made = self
            .steps
            .iter()
            .enumerate()
            .filter_map(|(index, step)| Some(Feed::Step { index, output: output_of(step, PortType::Camera)? }));
        used.filter(|feed| self.step_of(feed).is_some()).cloned().chain(made).next()
    }

    /// Each output of a node that is wanted, in the order of the plan.
    pub(crate) fn outputs_where(&self, is_wanted: impl Fn(&Output) -> bool) -> Vec<Feed> {
        let all = self.steps.iter().enumerate().flat_map(|(index, step)| {
            step.node.outputs.iter().enumerate().map(move |(output, own)| (Feed::Step { index, output }, own))
        });
        all.filter(|(_, own)| is_wanted(own)).map(|(feed, _)| feed).collect()
    }

    /// Whether a feed's geometry is to be shown as light: a node makes it or takes it as trails, and it still has them.
    pub(crate) fn is_trails(&self, feed: &Feed, geometry: &Geometry) -> bool {
        let Some(index) = feed.step_index() else { return false };
        let takes_it =
            |(input, feed): (&Input, &Feed)| input.role == Some(PortRole::Trails) && feed.step_index() == Some(index);
        let is_declared = self.steps[index].carries_trails || self.steps.iter().flat_map(Step::ports).any(takes_it);
        is_declared && !geometry.polylines().is_empty() && geometry.attribute(names::TIME).is_some()
    }

    /// The geometry of the first node that measures the field which a feed gives.
    pub(crate) fn geometry_under(&self, field: &Feed) -> Option<&Feed> {
        let first = field.step_index()?;
        let mut readers = HashSet::from([first]);
        self.steps.iter().enumerate().skip(first + 1).find_map(|(index, step)| {
            step.feeds.iter().filter_map(Feed::step_index).find(|source| readers.contains(source))?;
            readers.insert(index);
            let gives_numbers = step.node.outputs.first().is_some_and(|output| output.port_type.is_numeric());
            step.feeds_of(PortType::Geometry).find(|feed| feed.step_index().is_some() && !gives_numbers)
        })
    }

    /// Equal for two feeds that give the same value.
    pub(crate) fn identity(&self, feed: &Feed, frame: f64) -> NodeKey {
        let mut key = KeyWriter::default();
        match feed {
            Feed::Value(value) => key.value(value),
            Feed::Keys(track) => key.value(&track.at(frame)),
            Feed::Fault(problem) => key.part(problem.to_string()),
            Feed::Step { index, output } => {
                let ResultKey { node, frame, iterations } = self.steps[*index].key_at(frame);
                key.part(node).count(*output).part(frame.unwrap_or_default().to_le_bytes());
                iterations
                    .iter()
                    .fold(&mut key, |key, own| key.part(own.frame.to_le_bytes()).part(own.index.to_le_bytes()))
            }
        }
        .finish()
    }

    fn node_steps(&self) -> impl Iterator<Item = &Step> {
        self.steps
            .iter()
            .filter(|step| ![gate::KIND, zones::START_KIND, dispatch::GATHERING_KIND].contains(&step.node.name))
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
