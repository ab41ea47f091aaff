//! The group or preset that the artist has gone into.

use std::sync::Arc;

use crate::document::Resolved;
use crate::{NodeKind, Place, Problem};

#[derive(Clone)]
pub struct Scope {
    /// The graph nodes that lead here, outermost first.
    path: Vec<String>,
    /// The whole graph, then what is inside each node of the path.
    graphs: Vec<Arc<Resolved>>,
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

    /// How far along the path the first preset is. Nothing in it can be changed from here.
    pub fn first_preset(&self) -> Option<usize> {
        let mut nodes = self.path.iter().zip(&self.graphs).map(|(name, outer)| outer.graph.node(name));
        nodes.position(|node| !matches!(node.map(|node| &node.kind), Some(NodeKind::Group(_))))
    }

    /// The graph that lies `depth` nodes along the path.
    pub fn graph_at(&self, depth: usize) -> &Arc<Resolved> {
        &self.graphs[depth]
    }

    /// What evaluation calls a node that is here.
    pub fn full_name(&self, node: &str) -> String {
        self.path.iter().map(String::as_str).chain([node]).collect::<Vec<_>>().join("/")
    }

    /// The rest of a full name, if it lies here or deeper.
    pub fn local_name<'a>(&self, full: &'a str) -> Option<&'a str> {
        self.path.iter().try_fold(full, |rest, outer| rest.strip_prefix(outer.as_str())?.strip_prefix('/'))
    }

    /// The node here that a problem belongs to.
    pub fn node_of<'a>(&self, problem: &'a Problem) -> Option<&'a str> {
        self.local_name(full_node_of(problem)?)?.split('/').next()
    }
}

/// The full name of the node that a problem is in.
pub fn full_node_of(problem: &Problem) -> Option<&str> {
    match &problem.place {
        Place::Node(node) | Place::Port { node, .. } => Some(node),
        _ => None,
    }
}
