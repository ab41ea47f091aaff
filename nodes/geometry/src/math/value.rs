use senrin_core::{Family, NodeType, PortType};

use crate::ports;

pub fn node() -> NodeType {
    let help = "Holds a number, vector or colour, so that several nodes can share it.";
    NodeType::new("value", Family::Math, help, |ctx| Ok(vec![ctx.get("value")?]))
        .input(ports::numeric("value", 0.0, "What to pass on."))
        .output(ports::value(PortType::Numeric, "The same value."))
}
