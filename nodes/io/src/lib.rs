//! Reads meshes, and writes geometry and images. Every error names the file and the cause.

mod extension;
mod ply_names;
mod read;
mod read_mesh;
mod write;

pub use read::{Imported, MESH_EXTENSIONS, read_geometry};
use senrin_core::NodeType;
pub use write::{Format, write, write_atomically};

pub fn nodes() -> Vec<NodeType> {
    vec![read_mesh::node()]
}
