//! Senrin evaluates node graphs that make geometry and pictures.
//!
//! ```
//! use senrin::{Document, Evaluator, Graph, Library, node::Geometry};
//!
//! let graph = Graph::parse(r#"(
//!     format: 2,
//!     outputs: {"ball": (from: Wire("ball.geometry"))},
//!     nodes: {"ball": (kind: "sphere", ports: {"subdivisions": 1})},
//! )"#)?;
//! let mut document = Document::new(graph, Library::standard());
//! document.set("ball.radius", "2.5")?;
//!
//! let evaluator = Evaluator::default();
//! let plan = evaluator.plan(&document);
//! let ball: Geometry = evaluator.evaluate_one(&plan, "ball", 1.0)?.get()?;
//! assert_eq!(ball.triangles().len(), 80);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the document and the evaluator is there only for the editor.
#![cfg_attr(not(feature = "editor"), allow(dead_code))]

mod builtin;
#[doc(hidden)]
pub mod cli;
mod default_picture;
mod document;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod eval;
mod lookup;
mod port_text;
#[doc(hidden)]
pub mod scripting;
mod synonyms;
mod target;

#[doc(inline)]
pub use cli::{Allocator, command_line};
pub use document::{
    Annotation, Binding, Document, Edit, Graph, GraphInput, GraphOutput, Key, Library, Literal, Node, NodeKind, Place,
    Problem, Timeline, Zone, ZoneKind,
};
pub use eval::{Evaluator, Event, Plan, Watcher};
/// What a node is written against.
pub use senrin_core as node;
pub use target::Export;

/// Runs the editor with the nodes and presets of `library`, until its window is closed. With no graph, it shows the example
/// firework. Call it once, on the main thread.
#[cfg(feature = "editor")]
pub fn open_editor(graph: Option<Graph>, library: Library) -> Result<(), Problem> {
    editor::open(graph, &[], library).map_err(|cause| Problem::in_file("", cause))
}
