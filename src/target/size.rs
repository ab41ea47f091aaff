//! The size of the pictures that a graph makes.

use senrin_core::{PortType, Value};

use crate::document::Source;
use crate::{Document, Problem};

/// Of the pictures that a graph makes, if it can be set. A shell's `height` is in metres, and does not count.
pub fn picture_size(document: &Document) -> Option<[u32; 2]> {
    Some(size_settings(document)?.map(|(_, side)| side))
}

/// In the same shape, with its longer side of this length.
pub fn fitted(size: [u32; 2], longer_side: u32) -> [u32; 2] {
    size.map(|side| (u64::from(side) * u64::from(longer_side) / u64::from(size[0].max(size[1]).max(1))).max(1) as u32)
}

pub fn resize(document: &mut Document, size: [u32; 2]) -> Result<(), Problem> {
    let settings = size_settings(document).into_iter().flatten();
    settings.zip(size).try_for_each(|((name, _), side)| document.set(&name, &side.to_string()))
}

/// The names and values of the graph's `width` and `height`, or else of the one node that has them in pixels.
fn size_settings(document: &Document) -> Option<[(String, u32); 2]> {
    let both = |side: &dyn Fn(&str) -> Option<(String, u32)>| Some([side("width")?, side("height")?]);
    let pixels = |value: &Value| u32::try_from(value.get::<i32>().ok()?).ok();
    let of_graph = both(&|name| {
        let input = document.inputs().iter().find(|input| input.name == name && input.port_type == PortType::Int)?;
        Some((name.to_owned(), pixels(&input.default)?))
    });
    let resolved = document.snapshot();
    let mut of_nodes = resolved.nodes.iter().filter_map(|node| {
        both(&|name| {
            let mut ports = node.definition.as_ref()?.inputs().iter().zip(&node.sources);
            let (_, Source::Value(value)) = ports.find(|(input, _)| input.name == name && input.unit == "px")? else {
                return None;
            };
            Some((format!("{}.{name}", node.name), pixels(value)?))
        })
    });
    of_graph.or_else(|| of_nodes.next().filter(|_| of_nodes.next().is_none()))
}
