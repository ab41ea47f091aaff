//! Finds what a node is: a declared type, or another graph, which is loaded and checked in turn.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use senrin_core::{Error, Result, bail, did_you_mean};
use senrin_storage::Stamp;

use super::graph::Origin;
use super::{Definition, Graph, Library, Node, NodeKind, Preset, Problem, Resolved, Shelf};

const MOST_DEPTH: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    BuiltIn(String),
    File(PathBuf),
}

impl Identity {
    fn of_file(path: &Path) -> Self {
        Self::File(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}

pub(super) struct Definitions<'a> {
    library: &'a Library,
    /// The presets beside the outermost graph, which the graphs that it uses see too.
    outermost_folder: Option<PathBuf>,
    /// By the folder of presets beside the graph that asks.
    shelves: HashMap<Option<PathBuf>, Arc<Shelf>>,
    /// The graphs being checked, outermost first.
    open: Vec<Identity>,
    finished: HashMap<Identity, Result<Arc<Resolved>>>,
    /// The outermost graph's, which take the place of their files.
    drafts: HashMap<PathBuf, Graph>,
    /// Where each missing preset went. Finding out reads every preset in the folders.
    last_seen: HashMap<(String, Vec<PathBuf>), Option<PathBuf>>,
    /// From every graph checked so far, each file once.
    pub problems: Vec<Problem>,
    /// The files and folders that were read.
    pub stamps: Vec<Stamp>,
}

impl<'a> Definitions<'a> {
    pub fn new(library: &'a Library, outermost: &Graph) -> Self {
        let Origin { path, label, is_built_in, .. } = &*outermost.origin;
        let built_in = is_built_in.then(|| Identity::BuiltIn(label.clone()));
        let open = path.clone().map(Identity::File).or(built_in).into_iter().collect();
        let (shelves, finished, last_seen, problems, stamps) = Default::default();
        let drafts = outermost.drafts().map(|(file, draft)| (file, draft.clone())).collect();
        Self {
            library,
            outermost_folder: outermost.preset_folder(),
            shelves,
            open,
            finished,
            drafts,
            last_seen,
            problems,
            stamps,
        }
    }

    pub fn of(&mut self, node: &Node, within: &Graph) -> Result<Definition> {
        let library = self.library;
        match &node.kind {
            NodeKind::Node(kind) => match library.node_type(kind) {
                Some(declared) if node.version > declared.version => bail!(
                    "this is version {} of `{kind}`, from a newer Senrin; this one has version {}",
                    node.version,
                    declared.version
                ),
                Some(declared) => Ok(Definition::Node(declared.clone())),
                None if self.shelf(within).named(kind).next().is_some() => {
                    bail!("`{kind}` is a preset, written preset: \"{kind}\"")
                }
                None => match did_you_mean(kind, library.node_types().map(|t| t.name)) {
                    hint if hint.is_empty() => bail!("unknown kind `{kind}`; `senrin nodes` lists them"),
                    hint => bail!("unknown kind `{kind}`{hint}"),
                },
            },
            NodeKind::Preset(name) => self.preset(name, within),
            NodeKind::Graph(relative) => {
                let path = within.folder().join(relative);
                let missing = Preset::in_file(path.clone()).filter(|_| !path.exists()).zip(path.parent());
                let moved = missing.and_then(|(preset, folder)| self.last_seen(&preset.name, &[folder.to_owned()]));
                self.file(moved.as_ref().unwrap_or(&path), &relative.display().to_string())
            }
            NodeKind::Group(group) => {
                let prefix = format!("{}{}/", within.origin.prefix, node.name);
                let origin = Arc::new(Origin { prefix, ..Origin::clone(&within.origin) });
                Ok(Definition::Graph(Arc::new(super::check::resolve(Graph { origin, ..Graph::clone(group) }, self))))
            }
        }
    }

    /// A built-in graph uses only built-in presets, so that no file of the user's can change it.
    pub fn shelf(&mut self, within: &Graph) -> Arc<Shelf> {
        if matches!(self.open.last(), Some(Identity::BuiltIn(_))) {
            return Arc::new(Shelf::built_in(self.library));
        }
        let shelf = self.shelves.entry(within.preset_folder()).or_insert_with_key(|own| {
            let folders = own.iter().chain(&self.outermost_folder).cloned();
            self.stamps.extend(folders.clone().chain(self.library.folders().cloned()).map(Stamp::of));
            Arc::new(Shelf::new(self.library, folders))
        });
        shelf.clone()
    }

    pub fn preset(&mut self, name: &str, within: &Graph) -> Result<Definition> {
        let (library, shelf) = (self.library, self.shelf(within));
        // A preset may build on the one that it hides.
        let own = within.path().map(Identity::of_file);
        let found = shelf
            .named(name)
            .min_by_key(|preset| own.is_some() && preset.file.as_deref().map(Identity::of_file) == own);
        match found {
            Some(Preset { file: Some(file), .. }) => self.file(file, name),
            _ if let Some(graph) = library.graph(&Preset::built_in_name(name)).or_else(|| library.graph(name)) => {
                self.graph(Identity::BuiltIn(name.to_owned()), name, || graph)
            }
            _ if let Some(file) = self.last_seen(name, &shelf.folders) => self.file(&file, name),
            _ => match did_you_mean(name, shelf.visible().map(|preset| &preset.name)) {
                hint if hint.ends_with('?') => bail!("unknown preset `{name}`{hint}"),
                _ => bail!(
                    "unknown preset `{name}`; put {name}.ron with your own presets, or in `presets` beside the graph"
                ),
            },
        }
    }

    fn last_seen(&mut self, name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
        // So that a file which is all mistakes does not read them all for each.
        const MOST_SEARCHES: usize = 100;
        let has_time = self.last_seen.len() < MOST_SEARCHES;
        let search = || has_time.then(|| Preset::last_seen(name, folders)).flatten();
        self.last_seen.entry((name.to_owned(), folders.into())).or_insert_with(search).clone()
    }

    fn file(&mut self, path: &Path, name: &str) -> Result<Definition> {
        let identity = Identity::of_file(path);
        if !self.finished.contains_key(&identity) {
            self.stamps.push(Stamp::of(path.to_owned()));
        }
        let draft = if let Identity::File(file) = &identity { self.drafts.get(file).cloned() } else { None };
        self.graph(identity, name, || draft.map_or_else(|| Graph::load(path), Ok))
    }

    fn graph(
        &mut self,
        identity: Identity,
        name: &str,
        load: impl FnOnce() -> Result<Graph, Problem>,
    ) -> Result<Definition> {
        if self.open.contains(&identity) {
            bail!("`{name}` includes itself");
        }
        let too_deep = || Error::new(format!("graphs are nested more than {MOST_DEPTH} deep"));
        if self.open.len() > MOST_DEPTH {
            return Err(too_deep());
        }
        if !self.finished.contains_key(&identity) {
            self.open.push(identity.clone());
            let resolved = load().map(|graph| Arc::new(super::check::resolve(graph, self)));
            self.open.pop();
            self.finished.insert(identity.clone(), resolved.map_err(|problem| Error::new(problem.to_string())));
        }
        let resolved = self.finished[&identity].clone()?;
        if resolved.depth >= MOST_DEPTH { Err(too_deep()) } else { Ok(Definition::Graph(resolved)) }
    }
}
