//! Reads meshes, pictures and fonts, and writes geometry, pictures and animations. Every error names the file and the cause.

mod extension;
mod image_shape;
mod ply_names;
mod read;
mod read_image;
mod read_mesh;
mod text;
mod write;

pub use read::{Imported, MESH_EXTENSIONS, read_geometry};
use senrin_core::NodeType;
pub use write::{Animation, Format, write, write_atomically};

pub fn nodes() -> Vec<NodeType> {
    vec![read_mesh::node(), read_image::node(), image_shape::node(), text::node()]
}
