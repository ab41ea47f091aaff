//! The graph, its file, and the edits that change it.

mod check;
mod convert;
mod definitions;
mod edit;
mod excerpt;
mod graph;
mod history;
mod library;
mod literal;
mod paths;
mod problem;
mod read;
mod resolved;
mod track;
mod write;

pub use edit::Edit;
pub(crate) use excerpt::unused_name;
pub use graph::{Annotation, Graph, GraphInput, GraphOutput, Node, NodeKind, Timeline};
pub use history::Document;
pub use library::Library;
pub use literal::{Binding, Key, Literal};
pub use problem::{Place, Problem};
#[cfg(feature = "editor")]
pub(crate) use resolved::ResolvedNode;
pub(crate) use resolved::{Definition, Resolved, Source};
pub(crate) use track::Track;

/// The version of the file format that this build writes, and the newest that it reads.
const FORMAT: u32 = 1;
