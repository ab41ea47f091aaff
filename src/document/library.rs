use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use senrin_core::NodeType;

use super::{Graph, Literal, Problem};

/// Each graph's name and text.
type Embedded = &'static [(&'static str, &'static str)];

/// Each file's path, as graphs name it, and its bytes.
type EmbeddedFiles = &'static [(&'static str, &'static [u8])];

/// The node types and presets that a graph can use.
#[derive(Clone, Debug, Default)]
pub struct Library {
    types: BTreeMap<&'static str, Arc<NodeType>>,
    presets: Embedded,
    examples: Embedded,
    files: EmbeddedFiles,
    /// The presets and then the examples, each read when it is first used.
    parsed: Arc<[OnceLock<Result<Graph, Problem>>]>,
    folders: Vec<PathBuf>,
    user_folder: Option<PathBuf>,
}

impl Library {
    pub(crate) fn of_graphs(presets: Embedded, examples: Embedded, files: EmbeddedFiles) -> Self {
        let parsed = presets.iter().chain(examples).map(|_| OnceLock::new()).collect();
        Self { presets, examples, files, parsed, ..Self::default() }
    }

    /// Adds a node type. It takes the place of a built-in one of the same name, so a program goes on working when Senrin
    /// gains such a node. Panics if that name has been added already.
    pub fn with(self, node: NodeType) -> Self {
        self.with_node(node, false)
    }

    pub(crate) fn with_built_in(self, node: NodeType) -> Self {
        self.with_node(node, true)
    }

    fn with_node(mut self, mut node: NodeType, is_built_in: bool) -> Self {
        let name = node.name;
        node.is_built_in = is_built_in;
        let replaced = self.types.insert(name, Arc::new(node));
        assert!(replaced.is_none_or(|old| old.is_built_in && !is_built_in), "two node types are named `{name}`");
        self
    }

    /// Looks for presets in this folder too: after those added before it, and before the user's own.
    pub fn with_preset_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Sets the folder of the user's own presets, where the editor saves them.
    pub fn with_user_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { user_folder: Some(folder.into()), ..self }
    }

    /// With the folders in `SENRIN_PATH` and the user's own, as the program has them.
    pub fn with_usual_folders(self) -> Self {
        let listed = std::env::var_os("SENRIN_PATH").unwrap_or_default();
        let folders = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let user_folder = self.user_folder.clone().or(dirs::data_dir().map(|data| data.join("senrin").join("presets")));
        Self { user_folder, ..folders.fold(self, Self::with_preset_folder) }
    }

    pub(crate) fn user_folder(&self) -> Option<&Path> {
        self.user_folder.as_deref()
    }

    pub(super) fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().chain(&self.user_folder)
    }

    /// In order of name.
    pub fn node_types(&self) -> impl Iterator<Item = &NodeType> {
        self.types.values().map(|node| &**node)
    }

    pub(crate) fn node_type(&self, name: &str) -> Option<&Arc<NodeType>> {
        self.types.get(name)
    }

    /// The built-in ones.
    pub fn presets(&self) -> impl Iterator<Item = &str> {
        self.presets.iter().map(|preset| preset.0)
    }

    pub fn examples(&self) -> impl Iterator<Item = &str> {
        self.examples.iter().map(|example| example.0)
    }

    /// The built-in example of that name, or else the preset. `presets/NAME` is always the preset.
    pub fn graph(&self, name: &str) -> Option<Result<Graph, Problem>> {
        let example = self.examples.iter().zip(&self.parsed[self.presets.len()..]).find(|(graph, _)| graph.0 == name);
        let name = name.strip_prefix("presets/").unwrap_or(name);
        let ((_, text), parsed) =
            example.or(self.presets.iter().zip(&*self.parsed).find(|(graph, _)| graph.0 == name))?;
        let read = || {
            Ok(self.with_files_on_disk(
                super::read::read(text, &format!("{name} (built in)"), None)?.marked_built_in(true),
            ))
        };
        Some(parsed.get_or_init(read).clone())
    }

    /// Nodes read only from the disk, so a file that an input names is put in the user's data folder. It lies under its
    /// hash, where a saved copy of the example finds the same file after an upgrade.
    fn with_files_on_disk(&self, mut graph: Graph) -> Graph {
        for input in graph.inputs.values_mut() {
            let Some(Literal::File(path)) = &mut input.default else { continue };
            let Some((name, bytes)) = self.files.iter().find(|file| Path::new(file.0) == path) else { continue };
            let folder = dirs::data_dir().unwrap_or_else(std::env::temp_dir).join("senrin").join("examples");
            *path = folder.join(&blake3::hash(bytes).to_hex()[..12]).join(name);
            if !path.is_file() {
                let _its_reader_reports_it = senrin_storage::write_atomically(path, |file| file.write_all(bytes));
            }
        }
        graph
    }
}
