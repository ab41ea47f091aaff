//! Reads meshes, particles, pictures and fonts, and writes geometry, pictures and animations. Every error names the file and the cause.

#![doc(hidden)]

mod contents;
mod extension;
mod held;
mod image_shape;
mod model_ports;
mod numbered;
mod playback;
mod ply_names;
mod read;
mod read_camera;
mod read_image;
mod read_mesh;
mod read_particles;
mod read_scene;
mod sim_cache;
mod sound;
mod text;
mod vdb;
mod write;

pub use contents::{Contents, GridContents, contents_of, grids_of};
pub use read::movie::EXTENSIONS as MOVIE_EXTENSIONS;
pub use read::{Imported, MESH_EXTENSIONS, PARTICLE_EXTENSIONS, read_geometry, with_texture_detail};
use senrin_core::NodeType;
// These were released from this crate.
pub use senrin_storage::sequence::{files_of, numbered_files, sequence_of};
pub use senrin_storage::{Frame, Frozen, write_atomically};
pub use sound::{SOUND_EXTENSIONS, Sound};
pub use write::{Animation, Format, files_beside, join_clips, write, write_frame, write_with_warning};

pub fn nodes() -> Vec<NodeType> {
    vec![
        read_mesh::node(),
        read_scene::node(),
        read_camera::node(),
        read_particles::node(),
        vdb::node(),
        sim_cache::node(),
        read_image::node(),
        image_shape::node(),
        text::node(),
        sound::nodes::read_sound(),
        sound::nodes::sound_level(),
        sound::nodes::beats(),
    ]
}
