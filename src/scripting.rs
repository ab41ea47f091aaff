//! What the Python package needs beyond the promised API. It may change in any release.

use std::path::{Path, PathBuf};

use senrin_core::{Input, Output, Value, did_you_mean};

use crate::document::{Shelf, Source, unused_name};
use crate::{Binding, Document, Edit, GraphInput, Library, Literal, NodeKind, Place, Problem, Timeline};

pub fn usual_cache_folder() -> Option<PathBuf> {
    crate::eval::DiskCache::usual_folder()
}

/// The built-in presets, and those in the library's folders.
pub fn preset_names(library: &Library) -> Vec<String> {
    Shelf::new(library, None).visible().map(|preset| preset.name.clone()).collect()
}

pub fn problem(cause: impl std::fmt::Display) -> Problem {
    Problem::in_file("", cause)
}

/// A node type, or else a preset, or a graph file. `presets/NAME` is always the preset.
pub fn kind(document: &Document, name: &str) -> Result<NodeKind, Problem> {
    let (library, preset) = (document.library(), name.strip_prefix("presets/").unwrap_or(name));
    let shelf = document.graph().shelf(library);
    if library.node_type(name).is_some() {
        Ok(NodeKind::Node(name.into()))
    } else if shelf.named(preset).next().is_some() {
        Ok(NodeKind::Preset(preset.into()))
    } else if Path::new(name).is_file() {
        Ok(NodeKind::Graph(std::path::absolute(name).map_err(problem)?))
    } else {
        let known = library.node_types().map(|node| node.name).chain(shelf.visible().map(|preset| &*preset.name));
        Err(problem(format!("there is no node, preset or graph file `{name}`{}", crate::synonyms::hint(name, known))))
    }
}

pub fn free_name(document: &Document, wanted: &str) -> String {
    unused_name(wanted, |name| document.graph().node(name).is_some())
}

/// The declaration of a graph input, or of `NODE.PORT`.
pub fn setting<'a>(document: &'a Document, name: &str) -> Result<&'a Input, Problem> {
    document.setting(name)
}

/// `NODE.PORT`, for a setting of a variation. Any other name is as it was.
pub fn in_full(document: &Document, name: &str) -> String {
    document.in_full(name)
}

pub fn ports_of(document: &Document, node: &str) -> Result<(Vec<Input>, Vec<Output>), Problem> {
    let resolved = document.snapshot();
    let Some(own) = resolved.node(node) else {
        let hint = did_you_mean(node, resolved.nodes.iter().map(|node| &node.name));
        return Err(problem(format!("there is no node `{node}`{hint}")));
    };
    Ok((document.inputs_of(node).into(), own.outputs.clone()))
}

/// The ports that read a graph input, each as `NODE.PORT`.
pub fn readers_of(document: &Document, input: &str) -> Vec<String> {
    document.graph().readers_of_input(input).into_iter().map(|(node, port)| format!("{node}.{port}")).collect()
}

/// What a graph input or `NODE.PORT` holds. A value is given even if it is only the default.
pub fn binding(document: &Document, name: &str) -> Result<Option<Binding>, Problem> {
    let (declared, name) = (document.setting(name)?, in_full(document, name));
    let as_value = |value: &Value| Literal::from_value(value).map(Binding::Value);
    let Some((node, port)) = name.split_once('.') else {
        let keys = document.graph().inputs[&name].keys();
        return Ok(keys.map(|keys| Binding::Keys(keys.into())).or_else(|| as_value(&declared.default)));
    };
    let resolved = document.snapshot();
    let sources = resolved.node(node).map_or(&[][..], |own| &own.sources);
    Ok(match document.inputs_of(node).iter().zip(sources).find(|(input, _)| input.name == port) {
        Some((_, Source::Value(value))) => as_value(value),
        _ => document.graph().node(node).and_then(|own| own.binding(port)).cloned(),
    })
}

/// The edit that gives a graph input or `NODE.PORT` this binding. `None` returns a port to its default.
pub fn bind(document: &Document, name: &str, binding: Option<Binding>) -> Result<Edit, Problem> {
    let name = in_full(document, name);
    if let Some((node, port)) = name.split_once('.') {
        document.setting(&format!("{node}.{}", Input::wire_of_name(port).0))?;
        return Ok(Edit::Bind { node: node.into(), port: port.into(), binding });
    }
    document.setting(&name)?;
    let (default, keys) = match binding {
        None => (None, Vec::new()),
        Some(Binding::Value(value)) => (Some(value), Vec::new()),
        Some(Binding::Keys(keys)) => (None, keys),
        Some(_) => {
            return Err(Problem::new(Place::Input(name), "a graph's input takes no wire; wire the ports that read it"));
        }
    };
    Ok(Edit::SetInput { input: GraphInput { default, keys, ..document.graph().inputs[&name].clone() }, name })
}

pub fn timeline(fps: f64, frames: (i32, i32), frame: i32) -> Timeline {
    Timeline { fps, frames, frame }
}

/// Saves it, and makes its paths and presets start from there.
pub fn save(document: &mut Document, file: &Path) -> Result<(), Problem> {
    document.graph().save(file)?;
    document.move_to(file);
    Ok(())
}

pub fn relative(document: &Document, file: &Path) -> PathBuf {
    document.graph().relative(file)
}

/// Of simulations that were left to start long before the shot.
pub fn early_start_warnings(document: &Document) -> Vec<String> {
    document.snapshot().all_early_starts().iter().map(ToString::to_string).collect()
}

pub fn copy(document: &Document) -> Document {
    document.copy()
}

/// For when the files of its presets may have changed.
pub fn refresh(document: &mut Document) {
    if document.snapshot().stamps.iter().any(|stamp| stamp.is_outdated()) {
        document.check_again();
    }
}
