//! Where a file's materials and textures must lie in a pack, for its reader to find the same ones.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;
use indexmap::map::Entry;
use senrin_core::ListReferences;
use senrin_storage::file::folder_of;
use senrin_storage::references::{as_path, linked_place, locate};
use senrin_storage::sequence::files_of;

use crate::document::without_dots;
use crate::{Library, Problem};

/// Places are spelled as if the pack's copy stood where the file does now.
#[derive(Default)]
pub struct Layout {
    /// Each place and the file that goes there, by the place in lower case: the pack may go to a disk that does not tell
    /// cases apart.
    places: IndexMap<String, (PathBuf, PathBuf)>,
    /// Whether any file is where only its pack could have put it.
    pub uses_linked_places: bool,
    /// For each file that is named, and is not there.
    pub warnings: Vec<String>,
    pub clash: Option<Problem>,
}

enum Placed {
    Now,
    Before,
    /// Another file has that place.
    Not,
}

impl Layout {
    /// For a file or a sequence, as any node of the library would read it.
    pub fn of(path: &Path, library: &Library) -> Self {
        let (mut layout, files) = (Self::default(), files_of(path));
        for file in &files {
            layout.place_or_clash(file, file);
        }
        let mut ports = Vec::from_iter(library.node_types().flat_map(|node| &node.inputs));
        // Several nodes share one way of listing references, and a model is slow to read through.
        let mut lists = HashSet::new();
        ports.retain(|port| port.references.map_or(port.companions.is_some(), |list| lists.insert(list as usize)));
        for file in files.iter().filter(|file| file.is_file()) {
            for port in &ports {
                match (port.references, port.companions) {
                    (Some(list), _) => layout.add_references(file, file, list),
                    (None, Some(list)) => layout.add_companions(file, list(file)),
                    (None, None) => {}
                }
            }
        }
        layout.warnings.sort();
        layout.warnings.dedup();
        layout
    }

    /// Each place, and the file that goes there.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.places.values().map(|(place, file)| (place.as_path(), file.as_path()))
    }

    /// The innermost folder round `folder` that holds every place.
    pub fn root<'a>(&self, folder: &'a Path) -> &'a Path {
        folder.ancestors().find(|root| self.files().all(|(place, _)| place.starts_with(root))).unwrap_or(folder)
    }

    fn add_references(&mut self, place: &Path, file: &Path, list: ListReferences) {
        for reference in list(file) {
            let ((found, stand_in), named) = (locate(folder_of(file), &reference.name), as_path(&reference.name));
            if !found.is_file() {
                self.warnings.push(format!(
                    "{}: {} is not there, so the pack lacks it",
                    file.display(),
                    found.display()
                ));
                continue;
            }
            self.warnings.extend(stand_in.map(|text| format!("{}: {text}", file.display())));
            // An absolute name would lead out of the pack, and two of them may end alike.
            let as_named = followed(folder_of(place), &named).filter(|_| found == folder_of(file).join(&named));
            let linked = folder_of(place).join(linked_place(&reference.name));
            let (own_place, placed) = match as_named.map(|place| (self.place(&place, &found), place)) {
                Some((Placed::Not, _)) | None => (linked.clone(), self.place_or_clash(&linked, &found)),
                Some((placed, place)) => (place, placed),
            };
            self.uses_linked_places |= own_place == linked;
            if let (Placed::Now, Some(list)) = (placed, reference.references) {
                self.add_references(&own_place, &found, list);
            }
        }
    }

    /// For a node that gives only paths. One that lies elsewhere is put beside the file.
    fn add_companions(&mut self, file: &Path, companions: Vec<PathBuf>) {
        let folder = folder_of(file);
        for companion in companions.into_iter().filter(|companion| companion.is_file()) {
            let beside = || folder.join(companion.file_name().unwrap_or_default());
            let place = if companion.starts_with(folder) { without_dots(&companion) } else { beside() };
            self.place_or_clash(&place, &companion);
        }
    }

    fn place(&mut self, place: &Path, file: &Path) -> Placed {
        match self.places.entry(place.to_string_lossy().to_lowercase()) {
            Entry::Vacant(free) => {
                free.insert((place.to_owned(), file.to_owned()));
                Placed::Now
            }
            Entry::Occupied(taken) => {
                let (other_place, other) = taken.get();
                let is_same = other_place == place && other.canonicalize().ok() == file.canonicalize().ok();
                if is_same { Placed::Before } else { Placed::Not }
            }
        }
    }

    fn place_or_clash(&mut self, place: &Path, file: &Path) -> Placed {
        let placed = self.place(place, file);
        if let Placed::Not = placed {
            let cause = "another file would have the same name in the pack; rename one of them";
            self.clash.get_or_insert_with(|| Problem::in_file(file.display(), cause));
        }
        placed
    }
}

/// Where a relative name leads from `folder`. `None` if it goes down and then up, through a folder that a pack lacks.
fn followed(folder: &Path, name: &Path) -> Option<PathBuf> {
    let (mut place, mut has_gone_down) = (folder.to_owned(), false);
    for part in name.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if !has_gone_down => place.pop().then_some(())?,
            Component::Normal(part) => (place, has_gone_down) = (place.join(part), true),
            _ => return None,
        }
    }
    Some(place)
}
