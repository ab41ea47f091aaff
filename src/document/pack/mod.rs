//! Gathers a graph, its presets and its files into one folder that needs nothing outside it.

mod layout;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use layout::Layout;
use senrin_storage::atomic::nearest_folder;
use senrin_storage::litter::Litter;

use super::shelf::FOLDER as PRESETS;
use super::{Document, Finder, Graph, Library, NodeKind, Problem, Resolved, unused_name};

const FILES: &str = "files";

impl Document {
    /// Makes `folder`, which must be new or empty, with the graph in it as `name`.ron. Returns the graph's file.
    /// If it fails, nothing is left behind.
    pub fn pack(&self, folder: &Path, name: &str) -> Result<PathBuf, Problem> {
        self.pack_until(folder, name, &|| false).map(|(file, _)| file)
    }

    /// Returns the graph's file, and a warning for each material or texture that could not be found.
    pub(crate) fn pack_until(
        &self,
        folder: &Path,
        name: &str,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(PathBuf, Vec<String>), Problem> {
        let failure = |error: io::Error| Problem::in_file(folder.display(), format!("cannot write here: {error}"));
        if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Problem::in_file(folder.display(), "this exists already; name a new or empty folder"));
        }
        let mut packer = Packer {
            library: self.library(),
            finder: Finder::new(self.library(), self.graph()),
            contents: RefCell::default(),
        };
        let mut graph = packer.graph(&self.snapshot(), "")?;
        let Contents { presets, copies, warnings, clash, uses_linked_places, .. } = packer.contents.into_inner();
        clash.map_or(Ok(()), Err)?;
        if uses_linked_places {
            // A Senrin that reads only format 1 would not look there, and must refuse the pack.
            graph.format = graph.format.max(2);
        }

        let whole_path = folder.canonicalize().or_else(|_| std::path::absolute(folder)).map_err(failure)?;
        let existing = nearest_folder(&whole_path).map_err(|error| Problem::in_file(folder.display(), error))?;
        let staging = Litter::new(tempfile::tempdir_in(existing).map_err(|error| failure(error.kind().into()))?);
        // The temporary folder is private to its owner, and one made inside it is not.
        let root = staging.path().join("pack");
        let place =
            |path: &Path| fs::create_dir_all(root.join(path).parent().unwrap_or(&root)).map(|()| root.join(path));
        for (from, to) in copies {
            let unreadable =
                |error: &dyn std::fmt::Display| Problem::in_file(from.display(), format!("cannot copy: {error}"));
            senrin_storage::file::ensure_plain(&from).map_err(|error| unreadable(&error))?;
            place(&to).and_then(|to| copy(&from, &to, is_cancelled)).map_err(|error| unreadable(&error))?;
        }
        let own_file = PathBuf::from(format!("{name}.ron"));
        let files = presets.into_iter().map(|(name, preset)| (Path::new(PRESETS).join(format!("{name}.ron")), preset));
        for (file, graph) in files.chain([(own_file.clone(), graph)]) {
            place(&file).and_then(|file| fs::write(file, graph.to_string())).map_err(failure)?;
        }
        let _was_not_there = fs::remove_dir(&whole_path);
        fs::create_dir_all(whole_path.parent().unwrap_or(existing))
            .and_then(|()| fs::rename(&root, &whole_path))
            .map_err(failure)?;
        Ok((folder.join(own_file), warnings))
    }
}

/// In pieces, so that a frozen cache of many gigabytes can be given up.
fn copy(from: &Path, to: &Path, is_cancelled: &dyn Fn() -> bool) -> io::Result<()> {
    const PIECE: u64 = 64 << 20;
    let (from, mut to) = (File::open(from)?, File::create_new(to)?);
    while !is_cancelled() {
        if io::copy(&mut (&from).take(PIECE), &mut to)? < PIECE {
            return Ok(());
        }
    }
    Err(io::Error::other("cancelled"))
}

#[derive(Default)]
struct Contents {
    presets: Vec<(String, Graph)>,
    preset_names: HashMap<*const Resolved, String>,
    /// Each file, and where in the pack it goes.
    copies: Vec<(PathBuf, PathBuf)>,
    places: HashMap<PathBuf, PathBuf>,
    /// In lower case, since the pack may go to a disk that does not tell cases apart.
    taken: HashSet<String>,
    warnings: Vec<String>,
    clash: Option<Problem>,
    uses_linked_places: bool,
}

impl Contents {
    fn take_name(&mut self, folder: &str, wanted: &str) -> String {
        let key = |name: &str| format!("{folder}/{}", name.to_lowercase());
        let name = unused_name(wanted, |name| self.taken.contains(&key(name)));
        self.taken.insert(key(&name));
        name
    }
}

struct Packer<'a> {
    library: &'a Library,
    finder: Finder<'a>,
    contents: RefCell<Contents>,
}

impl Packer<'_> {
    /// `to_root` leads from the folder of the graph's new file to that of the pack.
    fn graph(&mut self, resolved: &Resolved, to_root: &str) -> Result<Graph, Problem> {
        let folder = resolved.graph.folder();
        let graph = self.with_presets_named(resolved)?;
        Ok(graph.with_paths(|path| *path = Path::new(to_root).join(self.file(&folder.join(&path)))))
    }

    /// Built-in presets are packed too, so that a later Senrin renders the same show.
    fn with_presets_named(&mut self, resolved: &Resolved) -> Result<Graph, Problem> {
        // The presets are packed as they are used, drafts too.
        let mut graph = Graph { drafts: Vec::new(), ..resolved.graph.clone() };
        // These come first, since a cue sheet finds them only under their own names.
        for key in resolved.nodes.iter().flat_map(|node| resolved.names_in(node)) {
            if let Ok((name, inner)) = self.finder.preset(&key, &resolved.graph) {
                self.preset(&name, &inner)?;
            }
        }
        for node in resolved.graph.nodes().filter(|node| !matches!(node.kind, NodeKind::Node(_))) {
            let (_, inner) = resolved.graph_node(&node.name)?;
            graph.node_mut(resolved.graph.names[&node.name]).kind = match &node.kind {
                NodeKind::Group(_) => NodeKind::Group(Arc::new(self.with_presets_named(inner)?)),
                NodeKind::Graph(file) => self.preset(&file.file_stem().unwrap_or_default().to_string_lossy(), inner)?,
                other => self.preset(&other.name(), inner)?,
            };
        }
        Ok(graph)
    }

    fn preset(&mut self, wanted: &str, resolved: &Resolved) -> Result<NodeKind, Problem> {
        if let Some(name) = self.contents.get_mut().preset_names.get(&std::ptr::from_ref(resolved)) {
            return Ok(NodeKind::Preset(name.clone()));
        }
        let name = self.contents.get_mut().take_name(PRESETS, wanted.trim_start_matches('.'));
        self.contents.get_mut().preset_names.insert(resolved, name.clone());
        let graph = self.graph(resolved, "..")?;
        self.contents.get_mut().presets.push((name.clone(), graph));
        Ok(NodeKind::Preset(name))
    }

    /// Where a file goes. Each has a folder of its own, in which its materials and textures lie round it as they did.
    fn file(&self, path: &Path) -> PathBuf {
        let mut contents = self.contents.borrow_mut();
        let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let file = folder.join(name);
        if let Some(place) = contents.places.get(&file) {
            return place.clone();
        }
        let layout = Layout::of(&file, self.library);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace("##", "");
        let home = Path::new(FILES).join(contents.take_name(FILES, &stem));
        let root = layout.root(&folder);
        let place_of = |seen_at: &Path| home.join(seen_at.strip_prefix(root).unwrap_or(Path::new(name)));
        contents.copies.extend(layout.files().map(|(seen_at, from)| (from.to_owned(), place_of(seen_at))));
        contents.places.insert(file.clone(), place_of(&file));
        contents.warnings.extend(layout.warnings);
        contents.uses_linked_places |= layout.uses_linked_places;
        contents.clash = contents.clash.take().or(layout.clash);
        place_of(&file)
    }
}
