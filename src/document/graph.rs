//! The graph as plain data. It may hold anything that a file can, mistakes included, so that opening
//! and saving never loses work; `check` finds the mistakes.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use petgraph::Direction;
use petgraph::stable_graph::{NodeIndex, StableDiGraph};
use petgraph::visit::EdgeRef;
use senrin_core::{PortType, Result, bail};

use super::drafts::Draft;
use super::migrate::{PresetMigration, Vintage};
use super::{Binding, FORMAT, Key, Literal, Place, Problem, Zone};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NodeKind {
    /// A node type, by its declared name.
    Node(String),
    /// A graph from the library, by name.
    Preset(String),
    /// A graph in another file.
    Graph(PathBuf),
    /// A graph written in place. Its paths start where those of the graph round it do.
    Group(Arc<Graph>),
}

impl NodeKind {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Node(name) | Self::Preset(name) => name.clone(),
            Self::Graph(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Group(group) => group.zone.map_or("group", |zone| zone.kind.name()).to_owned(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    pub name: String,
    pub kind: NodeKind,
    /// The version of the node type or preset that the values were chosen for. A new node takes the latest as it joins
    /// a document.
    pub version: u32,
    pub(crate) vintage: Vintage,
    pub note: String,
    /// Passes its input straight through.
    pub bypassed: bool,
    pub position: Option<[f32; 2]>,
    /// Only the ports that differ from their defaults.
    pub(crate) ports: IndexMap<String, Binding>,
}

impl Node {
    pub fn new(name: &str, kind: NodeKind) -> Self {
        let (note, ports) = Default::default();
        Self {
            name: name.to_owned(),
            kind,
            version: 1,
            vintage: Vintage::New,
            note,
            bypassed: false,
            position: None,
            ports,
        }
    }

    pub fn with(mut self, port: &str, binding: Binding) -> Self {
        self.ports.insert(port.to_owned(), binding);
        self
    }

    /// `None` if the port has its default.
    pub fn binding(&self, port: &str) -> Option<&Binding> {
        self.ports.get(port)
    }

    /// The ports that differ from their defaults.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, &Binding)> {
        self.ports.iter().map(|(port, binding)| (port.as_str(), binding))
    }
}

/// A port of the graph itself: what `--set` changes, and what the graph shows when it is used as a node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphInput {
    pub port_type: PortType,
    pub default: Option<Literal>,
    pub unit: String,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub slider: Option<(f64, f64)>,
    pub options: Vec<String>,
    pub help: String,
    /// They count only while there is no `default`.
    pub(crate) keys: Vec<Key>,
    /// The heading that the inspector shows it under.
    pub(crate) section: String,
}

impl GraphInput {
    pub fn new(port_type: PortType) -> Self {
        let (default, unit, min, max, slider, options, help, keys, section) = Default::default();
        Self { port_type, default, unit, min, max, slider, options, help, keys, section }
    }

    pub(crate) fn keys(&self) -> Option<&[Key]> {
        (self.default.is_none() && !self.keys.is_empty()).then_some(&self.keys)
    }

    /// What it gives while nothing sets it. `None` for what only travels on wires.
    pub(super) fn usual_binding(&self) -> Option<Binding> {
        let first_option = self.options.first().cloned().map(Literal::Text);
        let value = self.default.clone().or(first_option).or_else(|| Literal::from_value(&self.port_type.blank()));
        self.keys().map(|keys| Binding::Keys(keys.into())).or(value.map(Binding::Value))
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphOutput {
    pub from: Binding,
    pub help: String,
}

impl GraphOutput {
    pub fn new(from: Binding) -> Self {
        Self { from, help: String::new() }
    }
}

/// A note on the canvas, or a titled frame round some nodes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Annotation {
    pub is_frame: bool,
    pub text: String,
    pub position: [f32; 2],
    pub size: [f32; 2],
}

impl Annotation {
    pub(super) fn check(&self) -> Result<()> {
        if !self.position.iter().chain(&self.size).all(|number| number.is_finite())
            || self.size.iter().any(|side| *side <= 0.0)
        {
            bail!("an annotation needs a finite position, and a size above zero");
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    pub fps: f64,
    /// The first and the last frame.
    pub frames: (i32, i32),
    /// The current frame.
    pub frame: i32,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { fps: 24.0, frames: (1, 48), frame: 1 }
    }
}

impl Timeline {
    /// Frames lie within this many of zero.
    pub const FARTHEST_FRAME: i32 = 1_000_000;

    pub(crate) fn check(&self) -> Result<()> {
        let (first, last) = self.frames;
        if !(0.001..=100_000.0).contains(&self.fps) {
            bail!("fps must be between 0.001 and 100000, not {}", self.fps);
        }
        if first > last {
            bail!("the frames run backwards, from {first} to {last}");
        }
        if [first, last, self.frame].iter().any(|frame| frame.saturating_abs() > Self::FARTHEST_FRAME) {
            bail!("frames must be between -{0} and {0}", Self::FARTHEST_FRAME);
        }
        Ok(())
    }
}

/// How a preset is found, in the browser and by the graphs that use it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Filing {
    pub folder: String,
    pub tags: Vec<String>,
    /// The names that its file has had.
    pub formerly: Vec<String>,
}

/// Where a graph was read from.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The file as the user named it, for messages.
    pub label: String,
    /// The file with its links resolved. `None` for built-in and new graphs.
    pub path: Option<PathBuf>,
    /// Such a graph sees only the built-in presets.
    pub is_built_in: bool,
    pub lines: Arc<HashMap<Place, u32>>,
    /// For a group, the way to it within the file, such as `outer/inner/`.
    pub prefix: String,
}

/// Cloning shares the nodes.
#[derive(Clone, Debug)]
pub struct Graph {
    /// Of its file. A group is written in that of the graph round it.
    pub(super) format: u32,
    /// What the nodes that used an earlier version of this preset need, to keep their look.
    pub(super) migrations: Vec<PresetMigration>,
    pub(crate) filing: Filing,
    /// Presets that were changed from inside this graph, and that their files do not have yet.
    pub(super) drafts: Vec<Draft>,
    pub(crate) note: String,
    /// Whether it is only one node's values, which are copied where other presets are referred to.
    pub(crate) is_variation: bool,
    pub(super) zone: Option<Zone>,
    pub(crate) timeline: Timeline,
    pub(crate) inputs: IndexMap<String, GraphInput>,
    pub(crate) outputs: IndexMap<String, GraphOutput>,
    pub(crate) annotations: Vec<Annotation>,
    /// An edge for each wire whose source exists, weighted with the port that it ends at.
    pub(super) wiring: StableDiGraph<Arc<Node>, String>,
    /// In the order of the file.
    pub(super) names: IndexMap<String, NodeIndex>,
    pub(super) origin: Arc<Origin>,
}

impl Default for Graph {
    fn default() -> Self {
        let (migrations, note, is_variation, timeline, inputs, outputs, annotations, wiring, names, origin) =
            Default::default();
        Self {
            format: FORMAT,
            zone: None,
            filing: Filing::default(),
            drafts: Vec::new(),
            migrations,
            note,
            is_variation,
            timeline,
            inputs,
            outputs,
            annotations,
            wiring,
            names,
            origin,
        }
    }
}

/// Equal graphs are saved alike.
impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Graph {
    pub fn timeline(&self) -> Timeline {
        self.timeline
    }

    pub fn note(&self) -> &str {
        &self.note
    }

    pub fn input(&self, name: &str) -> Option<&GraphInput> {
        self.inputs.get(name)
    }

    pub fn output(&self, name: &str) -> Option<&GraphOutput> {
        self.outputs.get(name)
    }

    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// In the order of the file.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.names.values().map(|&index| &*self.wiring[index])
    }

    pub fn node(&self, name: &str) -> Option<&Node> {
        self.names.get(name).map(|&index| &*self.wiring[index])
    }

    /// A node's place in the order of the file.
    pub(crate) fn order_of(&self, name: &str) -> Option<usize> {
        self.names.get_index_of(name)
    }

    /// With another current frame.
    pub(crate) fn at_frame(&self, frame: i32) -> Self {
        Self { timeline: Timeline { frame, ..self.timeline }, ..self.clone() }
    }

    /// Where relative paths start.
    pub(crate) fn folder(&self) -> &Path {
        self.origin.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(crate) fn problem(&self, place: Place, cause: impl fmt::Display) -> Problem {
        let place = place.within(&self.origin.prefix);
        let line = self.origin.lines.get(&place).copied();
        Problem { file: self.origin.label.clone(), line, ..Problem::new(place, cause) }
    }

    /// How many levels of groups lie inside.
    pub(super) fn group_depth(&self) -> usize {
        let depth = |node: &Node| if let NodeKind::Group(inner) = &node.kind { inner.group_depth() + 1 } else { 0 };
        self.nodes().map(depth).max().unwrap_or(0)
    }

    /// Gives every port and output that reads one of a node's outputs the binding that `change` has for that output.
    pub(super) fn redirect(&mut self, node: &str, change: impl Fn(&str) -> Option<Binding>) {
        let changed = |binding: &Binding| match binding {
            Binding::Wire { node: source, output } if source == node => change(output),
            _ => None,
        };
        for (reader, port) in self.readers(self.names[node]) {
            if let Some(binding) = changed(&self.wiring[reader].ports[&port]) {
                self.bind(reader, &port, Some(binding));
            }
        }
        self.outputs.values_mut().for_each(|output| output.from = changed(&output.from).unwrap_or(output.from.clone()));
    }

    pub(super) fn node_mut(&mut self, index: NodeIndex) -> &mut Node {
        Arc::make_mut(&mut self.wiring[index])
    }

    /// The names must be new.
    pub(super) fn insert(&mut self, nodes: impl IntoIterator<Item = Node>) {
        for node in nodes {
            self.names.insert(node.name.clone(), self.wiring.add_node(Arc::new(node)));
        }
        self.relink();
    }

    /// Makes every edge again, since a new name may be one that a loose wire was waiting for.
    pub(super) fn relink(&mut self) {
        self.wiring.clear_edges();
        for position in 0..self.names.len() {
            let index = self.names[position];
            let node = self.wiring[index].clone();
            node.ports.iter().for_each(|(port, binding)| self.link(index, port, binding));
        }
    }

    /// `None` returns the port to its default.
    pub(super) fn bind(&mut self, index: NodeIndex, port: &str, binding: Option<Binding>) {
        let old = self.wiring.edges_directed(index, Direction::Incoming).find(|edge| edge.weight() == port);
        if let Some(old) = old.map(|edge| edge.id()) {
            self.wiring.remove_edge(old);
        }
        match binding {
            Some(binding) => {
                self.link(index, port, &binding);
                self.node_mut(index).ports.insert(port.to_owned(), binding)
            }
            None => self.node_mut(index).ports.shift_remove(port),
        };
    }

    /// The nodes and ports that are wired to a node's outputs.
    pub(super) fn readers(&self, index: NodeIndex) -> Vec<(NodeIndex, String)> {
        self.wiring.edges(index).map(|edge| (edge.target(), edge.weight().clone())).collect()
    }

    /// The nodes and ports that read one of the graph's inputs.
    pub(crate) fn readers_of_input(&self, name: &str) -> Vec<(String, String)> {
        let ports = self.nodes().flat_map(|node| node.ports.iter().map(move |port| (node, port)));
        let reading = ports.filter(|(_, (_, binding))| matches!(binding, Binding::Input(input) if input == name));
        reading.map(|(node, (port, _))| (node.name.clone(), port.clone())).collect()
    }

    fn link(&mut self, index: NodeIndex, port: &str, binding: &Binding) {
        if let Binding::Wire { node, .. } = binding
            && let Some(&source) = self.names.get(node)
        {
            self.wiring.add_edge(source, index, port.to_owned());
        }
    }
}

/// Names must not be mistaken for `node.port`, `outer/inner` or `name=value`.
pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.chars().count() > 100 {
        bail!("a name must have from 1 to 100 characters");
    }
    if let Some(bad) = name.chars().find(|c| matches!(c, '.' | '/' | '=') || c.is_control()) {
        bail!("a name cannot contain {bad:?}");
    }
    Ok(())
}
