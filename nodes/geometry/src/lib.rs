//! The general nodes: primitives, geometry, fields, maths, flow and polylines.

#![doc(hidden)]

mod edges;
mod edit;
mod field;
mod finite;
mod flow;
mod kinds;
mod lookup;
mod math;
mod mesh;
mod name_list;
mod outline;
mod polyline;
mod ports;
mod primitive;
mod rotation;
mod scatter;
mod subject;
mod view_buffer;
mod volume;

pub use math::formula_words;
use senrin_core::NodeType;

pub fn nodes() -> Vec<NodeType> {
    let groups = [
        primitive::nodes,
        edit::nodes,
        polyline::nodes,
        field::nodes,
        math::nodes,
        flow::nodes,
        scatter::nodes,
        subject::nodes,
        lookup::nodes,
        mesh::nodes,
        volume::nodes,
    ];
    groups.into_iter().flat_map(|nodes| nodes()).collect()
}
