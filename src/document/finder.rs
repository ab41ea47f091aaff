//! Finds the presets that a node's text names, which checking the graph does not look for.

use std::sync::Arc;

use senrin_core::{Dispatch, Result, bail};
use senrin_storage::Stamp;

use super::definitions::Definitions;
use super::{Definition, Graph, Library, Resolved, ResolvedNode, Source};

pub(crate) struct Finder<'a>(Definitions<'a>);

impl<'a> Finder<'a> {
    pub fn new(library: &'a Library, outermost: &Graph) -> Self {
        Self(Definitions::new(library, outermost))
    }

    /// With its real name. `key` is as [`Dispatch::key`] spells it.
    pub fn preset(&mut self, key: &str, within: &Graph) -> Result<(String, Arc<Resolved>)> {
        let shelf = self.0.shelf(within);
        let name = shelf.visible().map(|preset| &*preset.name).find(|name| Dispatch::key(name) == key).unwrap_or(key);
        match self.0.preset(name, within)? {
            Definition::Graph(inner) => Ok((name.to_owned(), inner)),
            Definition::Node(_) => bail!("`{name}` is not a preset"),
        }
    }

    /// The files and folders that were read.
    pub fn into_stamps(self) -> Vec<Stamp> {
        self.0.stamps
    }
}

impl Resolved {
    /// What one of its nodes names, as far as this graph's own values say.
    pub(super) fn names_in(&self, node: &ResolvedNode) -> Vec<String> {
        let Some(Definition::Node(declared)) = &node.definition else { return Vec::new() };
        let constant = |port: &str| match &node.sources[declared.inputs.iter().position(|own| own.name == port)?] {
            Source::Value(value) => Some(value.clone()),
            Source::Input(index) => Some(self.inputs[*index].default.clone()),
            _ => None,
        };
        declared.dispatch.map_or(Vec::new(), |dispatch| (dispatch.names)(&constant))
    }
}
