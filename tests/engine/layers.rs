//! What may import what, as `docs/architecture.md` says.

use std::fs;
use std::path::PathBuf;

use crate::support::*;

const FAMILIES: [&str; 6] = ["firework", "geometry", "io", "liquid", "particles", "render"];

/// Each source file under a folder, with its text before any tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(in_repository(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = Vec::from_iter(files.filter(|file| file.extension() == Some("rs".as_ref())).map(|file| {
        (file.clone(), fs::read_to_string(file).unwrap().split("#[cfg(test)]").next().unwrap().to_owned())
    }));
    assert!(!sources.is_empty(), "{folder}");
    sources
}

#[test]
fn the_document_the_evaluator_and_storage_use_no_family_and_families_not_each_other() {
    let families = FAMILIES.map(|family| format!("nodes/{family}/src"));
    for folder in families.iter().map(String::as_str).chain([
        "src/document",
        "src/eval",
        "nodes/core/src",
        "nodes/space/src",
        "nodes/storage/src",
    ]) {
        for (file, text) in sources(folder) {
            assert!(!FAMILIES.iter().any(|family| text.contains(&format!("senrin_{family}"))), "{file:?}");
        }
    }
}

#[test]
fn the_session_and_the_engine_know_no_panel() {
    let panels = "app caches canvas curves dock export files help image_view inspector liquid_edit menu_items menus presets status_bar table timeline viewport";
    for (file, text) in [sources("src/editor/session"), sources("src/editor/engine")].concat() {
        for panel in panels.split(' ') {
            assert!(
                !["super", "editor"].iter().any(|start| text.contains(&format!("{start}::{panel}::"))),
                "{file:?} uses {panel}"
            );
        }
    }
}

#[test]
fn the_evaluator_and_the_liquid_tools_name_no_node_and_no_port() {
    let library = senrin::Library::standard();
    let ports = library.node_types().flat_map(|node| &node.inputs).map(|input| input.name.as_str());
    // These are words of the keys too.
    let names = library
        .node_types()
        .map(|node| node.name)
        .chain(ports)
        .filter(|name| !["value", "color", "curve", "ramp", "file", "text", "vector", "field"].contains(name));
    let names = Vec::from_iter(names.chain(library.presets().filter(|name| *name != "senrin")));
    for (file, text) in
        [sources("src/eval"), sources("src/editor/liquid_edit"), sources("src/document/library.rs")].concat()
    {
        assert_eq!(names.iter().find(|name| text.contains(&format!("\"{name}\""))), None, "{file:?}");
    }
}
