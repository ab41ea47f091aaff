use std::collections::BTreeMap;
use std::sync::Arc;

use senrin_core::NodeType;

use super::{Graph, Problem};

/// Each graph's name and text.
type Embedded = &'static [(&'static str, &'static str)];

/// The node types and presets that a graph can use.
#[derive(Clone, Debug, Default)]
pub struct Library {
    types: BTreeMap<&'static str, Arc<NodeType>>,
    presets: Embedded,
    examples: Embedded,
}

impl Library {
    pub(crate) fn of_graphs(presets: Embedded, examples: Embedded) -> Self {
        Self { types: BTreeMap::new(), presets, examples }
    }

    /// Adds a node type. Panics if its name is taken.
    pub fn with(mut self, node: NodeType) -> Self {
        let name = node.name;
        assert!(self.types.insert(name, Arc::new(node)).is_none(), "two node types are named `{name}`");
        self
    }

    /// In order of name.
    pub fn node_types(&self) -> impl Iterator<Item = &NodeType> {
        self.types.values().map(|node| &**node)
    }

    pub(crate) fn node_type(&self, name: &str) -> Option<&Arc<NodeType>> {
        self.types.get(name)
    }

    pub fn presets(&self) -> impl Iterator<Item = &str> {
        self.presets.iter().map(|preset| preset.0)
    }

    pub fn examples(&self) -> impl Iterator<Item = &str> {
        self.examples.iter().map(|example| example.0)
    }

    /// The preset or example of that name.
    pub fn graph(&self, name: &str) -> Option<Result<Graph, Problem>> {
        let (_, text) = self.presets.iter().chain(self.examples).find(|graph| graph.0 == name)?;
        Some(super::read::read(text, &format!("{name} (built in)"), None))
    }
}
