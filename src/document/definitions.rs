//! Finds what a node is: a declared type, or another graph, which is loaded and checked in turn.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use senrin_core::{Error, Result, bail, did_you_mean};

use super::{Definition, Graph, Library, Node, NodeKind, Problem, Resolved};

const MOST_DEPTH: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Preset(String),
    File(PathBuf),
}

pub(super) struct Definitions<'a> {
    library: &'a Library,
    /// The graphs being checked, outermost first.
    open: Vec<Identity>,
    finished: HashMap<Identity, Result<Arc<Resolved>>>,
    /// From every graph checked so far, each file once.
    pub problems: Vec<Problem>,
}

impl<'a> Definitions<'a> {
    pub fn new(library: &'a Library, outermost: &Graph) -> Self {
        let open = outermost.origin.path.iter().cloned().map(Identity::File).collect();
        Self { library, open, finished: HashMap::new(), problems: Vec::new() }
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
                None if library.presets().any(|name| name == kind) => {
                    bail!("`{kind}` is a preset, written preset: \"{kind}\"")
                }
                None => match did_you_mean(kind, library.node_types().map(|t| t.name)) {
                    hint if hint.is_empty() => bail!("unknown kind `{kind}`; `senrin nodes` lists them"),
                    hint => bail!("unknown kind `{kind}`{hint}"),
                },
            },
            NodeKind::Preset(name) => self.graph(Identity::Preset(name.clone()), name, || {
                let unknown = || format!("unknown preset `{name}`{}", did_you_mean(name, library.presets()));
                library.graph(name).unwrap_or_else(|| Err(Problem::in_file("", unknown())))
            }),
            NodeKind::Graph(relative) => {
                let path = within.folder().join(relative);
                let identity = Identity::File(path.canonicalize().unwrap_or_else(|_| path.clone()));
                self.graph(identity, &relative.display().to_string(), || Graph::load(&path))
            }
        }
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
