//! The graph, its file, and the edits that change it.

mod check;
mod convert;
mod definitions;
mod drafts;
mod early_starts;
mod edit;
mod embed;
mod excerpt;
mod finder;
mod graph;
mod group;
mod history;
mod input_files;
mod library;
mod literal;
mod many;
mod migrate;
mod pack;
mod paths;
mod problem;
mod read;
mod read_value;
mod resolved;
mod setting;
mod shelf;
mod track;
pub(crate) mod typed;
mod ungroup;
mod write;
pub(crate) mod zone;
mod zoning;

pub use edit::Edit;
pub(crate) use excerpt::unused_name;
pub(crate) use finder::Finder;
pub use graph::{Annotation, Graph, GraphInput, GraphOutput, Node, NodeKind, Timeline};
#[cfg(feature = "editor")]
pub(crate) use graph::{Filing, check_name};
pub use history::Document;
pub use library::Library;
pub(crate) use literal::Handle;
pub use literal::{Binding, Key, Literal};
pub(crate) use paths::without_dots;
pub use problem::{Place, Problem};
pub(crate) use resolved::{Definition, Resolved, ResolvedNode, Source};
pub(crate) use shelf::{Preset, Shelf};
pub(crate) use track::Track;
pub use zone::{Zone, ZoneKind};

/// The format of a new graph, and the newest that this build reads. A graph from an older file keeps that file's format.
const FORMAT: u32 = 2;
/// How deep groups may lie in one file.
const MOST_GROUP_DEPTH: usize = 8;
