//! The group or preset that the artist has gone into.

use std::sync::Arc;

use senrin_core::{Input, Value};

use crate::document::{Resolved, Source, Track};
use crate::{Graph, NodeKind, Place, Problem};

#[derive(Clone)]
pub struct Scope {
    /// The graph nodes that lead here, outermost first.
    path: Vec<String>,
    /// The whole graph, then what is inside each node of the path.
    graphs: Vec<Arc<Resolved>>,
}

enum Origin<'a> {
    Constant(&'a Value),
    Keyed(&'a Track),
}

impl Scope {
    /// Follows as much of `path` as is there.
    pub fn new(whole: Arc<Resolved>, path: &[String]) -> Self {
        let mut graphs = vec![whole];
        for name in path {
            let Some(inner) = graphs.last().and_then(|outer| outer.node(name)?.inner()) else { break };
            graphs.push(inner.clone());
        }
        Self { path: path[..graphs.len() - 1].to_vec(), graphs }
    }

    pub fn path(&self) -> &[String] {
        &self.path
    }

    pub fn resolved(&self) -> &Arc<Resolved> {
        &self.graphs[self.path.len()]
    }

    /// The node that this is the inside of.
    pub fn outer_node(&self) -> Option<&crate::Node> {
        self.graphs[self.path.len().checked_sub(1)?].graph.node(self.path.last()?)
    }

    /// How far along the path the first preset is.
    pub fn first_preset(&self) -> Option<usize> {
        self.presets().next()
    }

    /// How many nodes of the path lead to the file that the graph here is written in.
    pub fn file_depth(&self) -> usize {
        self.presets().last().map_or(0, |depth| depth + 1)
    }

    /// The preset that the graph here is written in, unless that is the document's own file.
    pub fn preset(&self) -> Option<&Graph> {
        Some(self.file_depth()).filter(|&depth| depth > 0).map(|depth| &self.graphs[depth].graph)
    }

    /// Whether it is in a built-in preset, which has no file to change.
    pub fn is_locked(&self) -> bool {
        self.preset().is_some_and(|preset| preset.path().is_none())
    }

    fn presets(&self) -> impl Iterator<Item = usize> {
        let nodes = self.path.iter().zip(&self.graphs).map(|(name, outer)| outer.graph.node(name));
        let is_group = |node: Option<&crate::Node>| matches!(node.map(|node| &node.kind), Some(NodeKind::Group(_)));
        nodes.enumerate().filter(move |(_, node)| !is_group(*node)).map(|(depth, _)| depth)
    }

    /// The graph that lies `depth` nodes along the path.
    pub fn graph_at(&self, depth: usize) -> &Arc<Resolved> {
        &self.graphs[depth]
    }

    /// What a port of a node here holds, or `None` if only evaluation can tell.
    pub fn value_of(&self, source: &Source, input: &Input, frame: i32) -> Option<Value> {
        let value = match self.origin(source)? {
            Origin::Constant(value) => value.clone(),
            Origin::Keyed(track) => track.at(frame.into()),
        };
        if matches!(source, Source::Input(_)) { input.admit(value).ok() } else { Some(value) }
    }

    /// Whether a constant on another port makes this one irrelevant.
    pub fn is_ruled_out(&self, input: &Input, inputs: &[Input], sources: &[Source]) -> bool {
        let Some((port, relevant)) = &input.only_when else { return false };
        let controller = inputs.iter().zip(sources).find(|(other, _)| other.name == *port);
        // A port that is ruled out itself takes those that it controls with it.
        if controller.is_some_and(|(other, _)| other.name != input.name && self.is_ruled_out(other, inputs, sources)) {
            return true;
        }
        let constant = controller.filter(|(_, source)| matches!(self.origin(source), Some(Origin::Constant(_))));
        let value = constant.and_then(|(other, source)| self.value_of(source, other, 1));
        value.is_some_and(|value| !matches!(value, Value::Field(_)) && !relevant.contains(&value))
    }

    /// Follows the inputs of groups outwards, to where the value is set.
    fn origin<'a>(&'a self, mut source: &'a Source) -> Option<Origin<'a>> {
        let mut outer = self.path.iter().zip(&self.graphs).rev();
        loop {
            source = match source {
                Source::Value(value) => return Some(Origin::Constant(value)),
                Source::Keys(track) => return Some(Origin::Keyed(track)),
                Source::Wire { .. } | Source::Fault(_) => return None,
                Source::Input(index) => match outer.next() {
                    Some((name, graph)) => graph.node(name)?.sources.get(*index)?,
                    None if let Some(track) = &self.graphs[0].input_tracks[*index] => {
                        return Some(Origin::Keyed(track));
                    }
                    None => return Some(Origin::Constant(&self.graphs[0].inputs[*index].default)),
                },
            };
        }
    }

    /// What evaluation calls a node that is here.
    pub fn full_name(&self, node: &str) -> String {
        self.path.iter().map(String::as_str).chain([node]).collect::<Vec<_>>().join("/")
    }

    /// The rest of a full name, if it lies here or deeper.
    pub fn local_name<'a>(&self, full: &'a str) -> Option<&'a str> {
        self.path.iter().try_fold(full, |rest, outer| rest.strip_prefix(outer.as_str())?.strip_prefix('/'))
    }

    /// For a problem that checking found: the rest of its node's name, if that lies here or deeper.
    pub fn local_name_in<'a>(&self, problem: &'a Problem) -> Option<&'a str> {
        let depth = self.file_depth();
        let in_file = full_node_of(problem).filter(|_| problem.file == self.graphs[depth].graph.label())?;
        self.path[depth..].iter().try_fold(in_file, |rest, outer| rest.strip_prefix(outer.as_str())?.strip_prefix('/'))
    }
}

/// The full name of the node that a problem is in.
pub fn full_node_of(problem: &Problem) -> Option<&str> {
    match &problem.place {
        Place::Node(node) | Place::Port { node, .. } => Some(node),
        _ => None,
    }
}
