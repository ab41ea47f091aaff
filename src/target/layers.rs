//! Compositors want linear layers in an EXR file, and not the finished picture.

use senrin_core::PortRole;

use crate::Binding;
use crate::document::Resolved;

/// For an output that is a finished picture: the layers that the same node gives, named as the graph's own output if they are one.
pub fn layers_beside(graph: &Resolved, output: &str) -> Option<String> {
    let (node, port) = match graph.graph.output(output).map(|own| &own.from) {
        Some(Binding::Wire { node, output }) => (node.as_str(), output.as_str()),
        _ => output.split_once('.')?,
    };
    let outputs = &graph.node(node)?.outputs;
    let layers =
        outputs.iter().skip(1).find(|own| own.role == Some(PortRole::Layers)).filter(|_| outputs[0].name == port)?;
    let wire = Binding::wire(node, &layers.name);
    let own = graph.graph.outputs.iter().find(|(_, own)| own.from == wire).map(|(name, _)| name.clone());
    Some(own.unwrap_or_else(|| format!("{node}.{}", layers.name)))
}
