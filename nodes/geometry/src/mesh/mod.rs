//! Nodes that change a mesh's faces.

mod cells;
mod extrude;
mod faces;
mod shatter;
mod smooth;
mod subdivide;
mod weld;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![weld::node(), smooth::node(), subdivide::node(), extrude::node(), shatter::node()]
}
