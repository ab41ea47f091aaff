//! Where presets are found.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Graph, Library, Problem};

/// The name of the folder of presets beside a graph.
pub(super) const FOLDER: &str = "presets";

/// The folder, within one of presets, that those which are deleted go to.
const DELETED: &str = ".deleted";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Preset {
    pub name: String,
    /// `None` if it is built in.
    pub file: Option<PathBuf>,
}

impl Preset {
    pub fn load(&self, library: &Library) -> Result<Graph, Problem> {
        match &self.file {
            Some(file) => Graph::load(file),
            None => library.graph(&Self::built_in_name(&self.name)).expect("it was listed by this library"),
        }
    }

    /// What the library calls it, even if an example has its name.
    pub fn built_in_name(name: &str) -> String {
        format!("{FOLDER}/{name}")
    }

    pub fn deleted_folder(folder: &Path) -> PathBuf {
        folder.join(DELETED)
    }

    pub fn is_deleted(file: &Path) -> bool {
        file.parent().is_some_and(|folder| folder.ends_with(DELETED))
    }

    /// The file of a preset that these folders once had by this name, and that has been renamed or deleted since.
    pub(super) fn last_seen(name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
        let was_it = |preset: &Self| {
            let had_name = |graph: Graph| graph.filing.formerly.iter().any(|own| own == name);
            preset.name == name || preset.file.as_ref().is_some_and(|file| Graph::load(file).is_ok_and(had_name))
        };
        let all = folders.iter().cloned().chain(folders.iter().map(|folder| Self::deleted_folder(folder)));
        all.flat_map(|folder| Self::all_in(&folder)).find(was_it)?.file
    }

    /// `None` unless the file's name ends in `.ron`, in any case.
    pub(super) fn in_file(file: PathBuf) -> Option<Self> {
        let name = file.file_stem()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
        file.extension()?.eq_ignore_ascii_case("ron").then_some(Self { name, file: Some(file) })
    }

    /// In order of name. A folder that is not there has none.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut presets: Vec<Self> = files.filter_map(Self::in_file).collect();
        presets.sort_by(|a, b| a.file.cmp(&b.file));
        presets
    }
}

/// The presets that a graph can use, the nearest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    pub folders: Vec<PathBuf>,
    presets: Vec<Preset>,
}

impl Shelf {
    /// `near` are folders to look in before the library's.
    pub fn new(library: &Library, near: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut folders: Vec<PathBuf> = near.into_iter().chain(library.folders().cloned()).collect();
        folders.dedup();
        let own = folders.iter().flat_map(|folder| Preset::all_in(folder));
        Self { presets: own.chain(Self::built_in(library).presets).collect(), folders }
    }

    pub fn built_in(library: &Library) -> Self {
        let presets = library.presets().map(|name| Preset { name: name.to_owned(), file: None });
        Self { folders: Vec::new(), presets: presets.collect() }
    }

    /// Every preset of that name.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Preset> {
        self.presets.iter().filter(move |preset| preset.name == name)
    }

    /// Those that no nearer one hides.
    pub fn visible(&self) -> impl Iterator<Item = &Preset> {
        let mut seen = HashSet::new();
        self.presets.iter().filter(move |preset| seen.insert(&preset.name))
    }
}

impl Graph {
    /// The `presets` folder beside its file, or the one that it is in. `None` if it has no file.
    pub(crate) fn preset_folder(&self) -> Option<PathBuf> {
        let folder = self.path()?.parent()?;
        Some(if folder.ends_with(FOLDER) { folder.to_owned() } else { folder.join(FOLDER) })
    }

    pub(crate) fn shelf(&self, library: &Library) -> Shelf {
        Shelf::new(library, self.preset_folder())
    }
}
