//! The presets on a document's shelf, read once and again when their files change.

use std::sync::Arc;
use std::time::{Duration, Instant};

use senrin_core::{Family, Input, Output, PortType};
use senrin_storage::Stamp;

use super::describe;
use crate::document::{Preset, Shelf};
use crate::{Document, Graph, Library, Node, NodeKind};

const CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub struct Listed {
    pub preset: Preset,
    pub graph: Graph,
    pub help: String,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// Of the node that a variation holds.
    pub family: Option<Family>,
    /// Why its file cannot be read.
    pub problem: Option<String>,
    shelf: Arc<Shelf>,
    /// The other presets and graphs that it is made of.
    pub stamps: Vec<Stamp>,
}

impl Listed {
    fn new(preset: &Preset, library: &Library, shelf: &Arc<Shelf>) -> Self {
        let loaded = preset.load(library);
        let problem = loaded.as_ref().err().map(describe);
        let resolved = Document::new(loaded.unwrap_or_default(), library.clone()).snapshot();
        let varied =
            resolved.nodes.first().filter(|_| resolved.graph.is_variation).and_then(|node| node.definition.as_ref());
        let own_help = Some(resolved.graph.note.as_str()).filter(|note| !note.is_empty());
        Self {
            preset: preset.clone(),
            graph: resolved.graph.clone(),
            help: own_help.or(varied.map(|varied| varied.help())).unwrap_or_default().to_owned(),
            inputs: varied.map_or(&resolved.inputs[..], |varied| varied.inputs()).to_vec(),
            outputs: resolved.outputs.clone(),
            family: varied.and_then(|varied| varied.family()),
            problem,
            shelf: shelf.clone(),
            stamps: resolved.stamps.clone(),
        }
    }

    /// Its folder in the browser. A built-in one is filed by what it makes.
    pub fn folder(&self) -> &str {
        let Some(first) = self.outputs.first().filter(|_| self.preset.file.is_none()) else {
            return &self.graph.filing.folder;
        };
        match first.port_type {
            PortType::Material => "Materials",
            PortType::Image => "Scenes",
            _ if first.name == "trails" => "Fireworks",
            _ => "Models and tools",
        }
    }

    /// The kind of node whose values it holds, if it is a variation.
    pub fn varies(&self) -> Option<&NodeKind> {
        self.graph.nodes().next().filter(|_| self.graph.is_variation).map(|node| &node.kind)
    }

    /// The node that stands for it in `home`.
    pub fn node_for(&self, home: &Graph) -> Node {
        // A file's name may have what a node's may not.
        let name = self.preset.name.replace(['.', '='], "_");
        let referring = || Node::new(&name, NodeKind::Preset(self.preset.name.clone()));
        self.graph.variation_in(home, &self.shelf).map_or_else(referring, |node| Node { name: name.clone(), ..node })
    }
}

#[derive(Default)]
pub struct Catalog {
    listed: Arc<[Arc<Listed>]>,
    pub deleted: Vec<Preset>,
    stamps: Vec<Stamp>,
    checked: Option<Instant>,
}

impl Catalog {
    pub fn current(&mut self, document: &Document) -> Arc<[Arc<Listed>]> {
        if self.checked.is_none_or(|checked| checked.elapsed() > CHECK_INTERVAL) {
            if self.checked.is_none() || self.stamps.iter().any(Stamp::is_outdated) {
                let shelf = Arc::new(document.graph().shelf(document.library()));
                let files = shelf.visible().filter_map(|preset| preset.file.as_ref());
                self.stamps = shelf.folders.iter().chain(files).cloned().map(Stamp::of).collect();
                self.deleted =
                    shelf.folders.iter().flat_map(|own| Preset::all_in(&Preset::deleted_folder(own))).collect();
                self.listed =
                    shelf.visible().map(|preset| Arc::new(Listed::new(preset, document.library(), &shelf))).collect();
            }
            self.checked = Some(Instant::now());
        }
        self.listed.clone()
    }
}
