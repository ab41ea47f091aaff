//! A graph after checking: every name looked up, every literal typed, and every mistake pinned to its node.

use std::collections::HashSet;
use std::sync::Arc;

use senrin_core::{Family, Input, NodeType, Output, Value, did_you_mean};
use senrin_storage::Stamp;

use super::{Graph, Library, Place, Problem, Track};

/// Where an input's value comes from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Value(Value),
    Keys(Arc<Track>),
    /// By position in [`Resolved::nodes`], and in that node's outputs.
    Wire {
        node: usize,
        output: usize,
    },
    /// By position in [`Resolved::inputs`].
    Input(usize),
    /// Reading it fails.
    Fault(Arc<Problem>),
}

#[derive(Clone, Debug)]
pub(crate) enum Definition {
    Node(Arc<NodeType>),
    Graph(Arc<Resolved>),
}

impl Definition {
    pub fn inputs(&self) -> &[Input] {
        match self {
            Self::Node(node) => &node.inputs,
            Self::Graph(graph) => &graph.inputs,
        }
    }

    pub fn family(&self) -> Option<Family> {
        if let Self::Node(node) = self { Some(node.family) } else { None }
    }

    pub fn help(&self) -> &str {
        match self {
            Self::Node(node) => node.help,
            Self::Graph(resolved) => match resolved.graph.zone() {
                Some(zone) if resolved.graph.note.is_empty() => zone.kind.help(),
                _ => &resolved.graph.note,
            },
        }
    }

    pub fn outputs(&self) -> &[Output] {
        match self {
            Self::Node(node) => &node.outputs,
            Self::Graph(graph) => &graph.outputs,
        }
    }
}

#[derive(Debug)]
pub(crate) struct ResolvedNode {
    pub name: String,
    /// `None` if the kind is unknown or its graph cannot be used.
    pub definition: Option<Definition>,
    /// The first reason why the node cannot run.
    pub fault: Option<Arc<Problem>>,
    pub bypassed: bool,
    /// One for each input of the definition.
    pub sources: Vec<Source>,
    /// The definition's outputs, with types narrowed by what is wired in.
    pub outputs: Vec<Output>,
}

#[derive(Debug)]
pub(crate) struct Resolved {
    pub graph: Graph,
    pub inputs: Vec<Input>,
    /// One for each input: its keys, if it has any. Its default is then the first key's value.
    pub input_tracks: Vec<Option<Arc<Track>>>,
    pub outputs: Vec<Output>,
    /// One for each output.
    pub output_sources: Vec<Source>,
    /// Each comes after those that it reads.
    pub nodes: Vec<ResolvedNode>,
    /// The nodes and ports that there are with every graph node expanded.
    pub expanded_size: usize,
    /// How many levels of graph nodes lie inside.
    pub depth: usize,
    /// Whether `graph` differs from the one that was given, by nodes that were brought up to date.
    pub is_migrated: bool,
    /// For the outermost graph, the graph files and the folders of presets that were read.
    pub stamps: Vec<Stamp>,
    /// For the outermost graph, what it was checked against.
    pub library: Option<Library>,
}

impl ResolvedNode {
    /// The graph that the node is, if it is one.
    pub fn inner(&self) -> Option<&Arc<Resolved>> {
        if let Some(Definition::Graph(inner)) = &self.definition { Some(inner) } else { None }
    }
}

impl Resolved {
    pub fn node(&self, name: &str) -> Option<&ResolvedNode> {
        self.nodes.iter().find(|node| node.name == name)
    }

    /// The mistakes in formulas, in this graph and those that it uses. They do not refuse an edit, since a
    /// formula is typed one letter at a time.
    pub fn syntax_problems(&self) -> Vec<Problem> {
        let (mut problems, mut graphs, mut seen) = (Vec::new(), vec![self], HashSet::new());
        while let Some(graph) = graphs.pop() {
            for node in &graph.nodes {
                let Some(definition) = &node.definition else { continue };
                if let Definition::Graph(inner) = definition
                    && seen.insert(Arc::as_ptr(inner))
                {
                    graphs.push(inner);
                }
                for (input, source) in definition.inputs().iter().zip(&node.sources) {
                    if let (Some(check), Source::Value(Value::Text(text))) = (input.syntax, source) {
                        let place = || Place::port(&node.name, &input.name);
                        problems.extend(check(text).err().map(|error| graph.graph.problem(place(), error)));
                    }
                }
            }
        }
        problems
    }

    /// An output of the graph, `NODE.OUTPUT`, or `OUTER/INNER.OUTPUT`. The source is within the graph that has it.
    pub fn find_output(&self, name: &str) -> Result<(&Output, Source), Problem> {
        if let Some((outer, rest)) = name.split_once('/')
            && let Some(inner) = self.node(outer).and_then(ResolvedNode::inner).filter(|_| rest.contains('.'))
        {
            return inner.find_output(rest);
        }
        let position = |outputs: &[Output], wanted: &str| {
            outputs.iter().position(|output| output.name == wanted).ok_or_else(|| {
                let hint = did_you_mean(wanted, outputs.iter().map(|output| &output.name));
                self.graph.problem(Place::Graph, format!("there is no output `{name}`{hint}"))
            })
        };
        let Some((node_name, port)) = name.split_once('.') else {
            return position(&self.outputs, name).map(|at| (&self.outputs[at], self.output_sources[at].clone()));
        };
        let Some(node) = self.nodes.iter().position(|node| node.name == node_name) else {
            let hint = did_you_mean(node_name, self.nodes.iter().map(|node| &node.name));
            return Err(self.graph.problem(Place::Graph, format!("there is no node `{node_name}`{hint}")));
        };
        let (outputs, fault) = (&self.nodes[node].outputs, &self.nodes[node].fault);
        let output = position(outputs, port).map_err(|unknown| fault.as_deref().cloned().unwrap_or(unknown))?;
        Ok((&outputs[output], Source::Wire { node, output }))
    }
}
