//! Points scattered on a mesh.

mod best_view;
mod even;
mod outline;
mod points_in_volume;
pub mod points_on_faces;
mod view_buffer;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![points_on_faces::node(), points_in_volume::node(), best_view::node()]
}
