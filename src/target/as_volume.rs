//! Geometry or a grid of distances, on its way to a VDB file.

use senrin_core::PortType;

use crate::default_picture::wire_to;
use crate::document::unused_name;
use crate::{Document, Edit, Graph, Node, NodeKind, Problem};

pub fn can_convert(port_type: PortType) -> bool {
    matches!(port_type, PortType::Geometry | PortType::Grid)
}

/// Adds a node that converts `output`, and returns the output of that.
pub fn add(document: &mut Document, output: &str) -> Result<String, Problem> {
    let (kind, port) = match document.snapshot().find_output(output)?.0.port_type {
        PortType::Grid => (NodeKind::Node("grid_volume".into()), "grid"),
        _ => (NodeKind::Group(Graph::parse(include_str!("as_volume.ron"))?.into()), "geometry"),
    };
    let name = unused_name("as_volume", |name| document.graph().node(name).is_some());
    document.apply([Edit::AddNodes(vec![Node::new(&name, kind).with(port, wire_to(document, output)?)])])?;
    Ok(format!("{name}.volume"))
}
