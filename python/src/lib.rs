//! `senrin._native`. The package beside it gives this a Python shape, and only that is promised.
#![cfg(feature = "extension")]

mod arrays;
mod bindings;
mod document;
mod geometry;
mod image;
mod work;

use pyo3::prelude::*;
use senrin::{Library, Place, Problem};

pyo3::import_exception!(senrin.errors, Error);

/// As `senrin.Error`, which has the node and the port.
fn raised(problem: Problem) -> PyErr {
    let (node, port) = match &problem.place {
        Place::Node(node) => (Some(node.clone()), None),
        Place::Port { node, port } => (Some(node.clone()), Some(port.clone())),
        Place::Input(name) => (None, Some(name.clone())),
        _ => (None, None),
    };
    Error::new_err((problem.to_string(), node, port))
}

fn library() -> Library {
    Library::standard().with_usual_folders()
}

#[pymodule]
mod _native {
    use super::*;

    #[pymodule_export]
    use super::{arrays::Array, document::Document, geometry::Geometry, geometry::write_frames, image::Image};

    /// The nodes, the presets and the examples.
    #[pyfunction]
    fn names() -> (Vec<&'static str>, Vec<String>, Vec<String>) {
        let library = library();
        let nodes = library.node_types().map(|node| node.name).collect();
        (nodes, senrin::scripting::preset_names(&library), library.examples().map(String::from).collect())
    }

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }
}
