//! Finds the graph that a name stands for.

use std::path::Path;

use senrin_core::did_you_mean;

use crate::document::Shelf;
use crate::{Graph, Library, Problem};

impl Library {
    /// A graph file, or a preset or an example by its name, as the command line takes them. A bare name is a preset or an
    /// example before it is a file, since the program itself may lie here as `senrin`.
    pub fn open(&self, name: impl AsRef<Path>) -> Result<Graph, Problem> {
        let name = name.as_ref();
        if name
            .extension()
            .is_some_and(|own| senrin_io::MESH_EXTENSIONS.iter().any(|mesh| own.eq_ignore_ascii_case(mesh)))
        {
            let name = name.display();
            return Err(Problem::in_file(
                &name,
                format!(
                    "this is a mesh, not a graph; try: senrin run firework --set mesh={name}, or `studio` for a plain picture"
                ),
            ));
        }
        if let Some(found) = name.to_str().and_then(|name| by_name(name, self)) {
            return found;
        }
        let Some(bare_name) = as_bare_name(name) else { return Graph::load(name) };
        let hint = did_you_mean(bare_name, graph_names(self));
        Err(Problem::in_file(bare_name, format!("there is no such file, preset or built-in graph{hint}")))
    }
}

pub fn by_name(name: &str, library: &Library) -> Option<Result<Graph, Problem>> {
    let shelf = Shelf::new(library, None);
    shelf
        .named(name)
        .find(|preset| preset.file.is_some())
        .map(|preset| preset.load(library))
        .or_else(|| library.graph(name))
}

pub fn graph_names(library: &Library) -> Vec<String> {
    let shelf = Shelf::new(library, None);
    library.examples().map(str::to_owned).chain(shelf.visible().map(|preset| preset.name.clone())).collect()
}

pub fn as_bare_name(name: &Path) -> Option<&str> {
    name.to_str().filter(|text| !name.is_file() && !text.contains(['.', '/', '\\']))
}
