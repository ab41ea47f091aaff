//! Points scattered on a mesh.

mod clutter;
mod even;
mod outline;
mod points_in_volume;
pub mod points_on_faces;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![points_on_faces::node(), points_in_volume::node()]
}
