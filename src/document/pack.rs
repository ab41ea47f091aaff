//! Gathers a graph, its presets and its files into one folder that needs nothing outside it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shelf::FOLDER as PRESETS;
use super::{Document, Graph, Library, NodeKind, Problem, Resolved, unused_name, without_dots};

const FILES: &str = "files";

impl Document {
    /// Makes `folder`, which must be new or empty, with the graph in it as `name`.ron. Returns the graph's file.
    /// If it fails, nothing is left behind.
    pub fn pack(&self, folder: &Path, name: &str) -> Result<PathBuf, Problem> {
        let failure = |error: std::io::Error| Problem::in_file(folder.display(), format!("cannot write here: {error}"));
        if folder.exists() && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(Problem::in_file(folder.display(), "this exists already; name a new or empty folder"));
        }
        let mut packer = Packer { library: self.library(), contents: RefCell::default() };
        let graph = packer.graph(&self.snapshot(), "")?;
        let Contents { presets, copies, .. } = packer.contents.into_inner();

        let whole_path = folder.canonicalize().or_else(|_| std::path::absolute(folder)).map_err(failure)?;
        let parent = whole_path.parent().unwrap_or(&whole_path);
        let staging = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent)).map_err(failure)?;
        // The temporary folder is private to its owner, and one made inside it is not.
        let root = staging.path().join("pack");
        let place =
            |path: &Path| fs::create_dir_all(root.join(path).parent().unwrap_or(&root)).map(|()| root.join(path));
        for (from, to) in copies {
            let unreadable = |error| Problem::in_file(from.display(), format!("cannot copy: {error}"));
            place(&to).and_then(|to| fs::copy(&from, to)).map_err(unreadable)?;
        }
        let own_file = PathBuf::from(format!("{name}.ron"));
        let files = presets.into_iter().map(|(name, preset)| (Path::new(PRESETS).join(format!("{name}.ron")), preset));
        for (file, graph) in files.chain([(own_file.clone(), graph)]) {
            place(&file).and_then(|file| fs::write(file, graph.to_string())).map_err(failure)?;
        }
        let _was_not_there = fs::remove_dir(&whole_path);
        fs::rename(&root, &whole_path).map_err(failure)?;
        Ok(folder.join(own_file))
    }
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
        let mut graph = resolved.graph.clone();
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
        let graph = self.graph(resolved, "..")?;
        self.contents.get_mut().preset_names.insert(resolved, name.clone());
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
        // One that is named by an absolute path is looked for beside the file when that path leads nowhere.
        let companions = self.companions(&file).into_iter().map(|companion| match companion.starts_with(&folder) {
            true => (without_dots(&companion), companion),
            false => (folder.join(companion.file_name().unwrap_or_default()), companion),
        });
        let own = senrin_io::files_of(&file);
        let all: Vec<(PathBuf, PathBuf)> = companions.chain(own.into_iter().map(|own| (own.clone(), own))).collect();
        let holds_all = |root: &&Path| all.iter().all(|(seen_at, _)| seen_at.starts_with(root));
        let root = folder.ancestors().find(holds_all).unwrap_or(&folder);
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace("##", "");
        let home = Path::new(FILES).join(contents.take_name(FILES, &stem));
        let place_of = |seen_at: &Path| home.join(seen_at.strip_prefix(root).unwrap_or(Path::new(name)));
        let copies = indexmap::IndexMap::<_, _>::from_iter(all.iter().map(|(seen_at, from)| (place_of(seen_at), from)));
        contents.copies.extend(copies.into_iter().map(|(to, from)| (from.clone(), to)));
        contents.places.insert(file.clone(), place_of(&file));
        place_of(&file)
    }

    /// The files that this one refers to, for any node that reads its kind.
    fn companions(&self, file: &Path) -> Vec<PathBuf> {
        let ports = self.library.node_types().flat_map(|node| &node.inputs).filter(|_| file.is_file());
        ports.filter_map(|port| port.companions).flat_map(|list| list(file)).filter(|other| other.is_file()).collect()
    }
}
