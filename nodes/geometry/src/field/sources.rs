//! The fields that every geometry has.

use senrin_core::{Family, Field, NodeType, Output, PortType};

pub fn nodes() -> [NodeType; 4] {
    let position = "Where each point is, or the middle of each polyline or triangle.";
    let normal = "The way that each element faces. It is the `normal` attribute, or else comes from the triangles.";
    let index = "Each element's place in order, from 0. It changes when earlier elements are removed.";
    let id = "A whole number that stays with each element. It is the `id` attribute, or else the index.";
    [
        NodeType::new("position", Family::Field, position, |_| Ok(vec![Field::position().into()]))
            .output(Output::new("value", PortType::Vector, "The position, in metres.").field()),
        NodeType::new("normal", Family::Field, normal, |_| Ok(vec![Field::normal().into()]))
            .output(Output::new("value", PortType::Vector, "A unit vector, or zero if there is no surface.").field()),
        NodeType::new("index", Family::Field, index, |_| Ok(vec![Field::index().into()]))
            .output(Output::new("value", PortType::Int, "The index.").field()),
        NodeType::new("id", Family::Field, id, |_| Ok(vec![Field::id().into()]))
            .output(Output::new("value", PortType::Int, "The id.").field()),
    ]
}
