//! Reads meshes, particles, pictures and fonts, and writes geometry, pictures and animations. Every error names the file and the cause.

mod cache;
mod extension;
mod image_shape;
mod ply_names;
mod read;
mod read_image;
mod read_mesh;
mod read_particles;
mod sequence;
mod sim_cache;
mod text;
mod write;

pub use cache::Frame;
pub use cache::frozen::Frozen;
pub use read::{Imported, MESH_EXTENSIONS, PARTICLE_EXTENSIONS, read_geometry};
use senrin_core::NodeType;
pub use sequence::{files_of, numbered_files, sequence_of};
pub use write::{Animation, Format, join_clips, write, write_atomically, write_frame};

pub fn nodes() -> Vec<NodeType> {
    vec![
        read_mesh::node(),
        read_particles::node(),
        sim_cache::node(),
        read_image::node(),
        image_shape::node(),
        text::node(),
    ]
}
