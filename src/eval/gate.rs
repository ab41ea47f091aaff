//! A graph node is expanded away, so its ports need a step of their own to keep their types and limits.

use std::sync::Arc;

use senrin_core::{Family, Input, NodeType, Output, PortType};

pub(super) const KIND: &str = "graph input";

/// Whether the port could change or refuse a value of this type, where the nodes inside might not.
pub(super) fn is_needed(port: &Input, given: PortType) -> bool {
    let converts = port.port_type.kind().is_some() && given != port.port_type;
    converts || port.min.is_some() || port.max.is_some() || port.port_type == PortType::Choice
}

/// A node that passes on its first input, which is `port`. The others put the port's rules in its key.
pub(super) fn node(port: &Input) -> NodeType {
    let rules = format!("{:?}", (port.port_type, port.min, port.max, &port.options, port.takes_field));
    let mut node = NodeType::new(KIND, Family::Flow, "", |ctx| Ok(vec![ctx.get(&ctx.get::<Arc<str>>(".name")?)?]))
        .input(port.clone())
        .input(Input::text(".name", &port.name, ""))
        .input(Input::text(".rules", &rules, ""))
        .output(Output::new("value", port.port_type, ""));
    node.is_built_in = true;
    node
}
