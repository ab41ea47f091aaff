//! Ports that take any number of wires. A node holds each wire under a port of its own, such as `parts` and `parts#2`, so
//! every edit treats them as it does any other. The file lists them together.

use std::collections::BTreeMap;
use std::sync::Arc;

use senrin_core::{Input, NodeType, Result, bail};

use super::{Binding, Definition, Node};

const MOST_WIRES: usize = 10_000;

impl Node {
    /// The bindings of each port by their numbers, in the order of each port's first.
    pub(super) fn wires_by_port(&self) -> indexmap::IndexMap<&str, BTreeMap<u32, &Binding>> {
        let mut ports = indexmap::IndexMap::<_, BTreeMap<_, _>>::new();
        for (name, binding) in &self.ports {
            let (port, number) = Input::wire_of_name(name);
            ports.entry(port).or_default().insert(number, binding);
        }
        ports
    }
}

/// With a port for each wire that the node has, and a free one after them.
pub(super) fn widened(definition: Definition, node: &Node) -> Result<Definition> {
    let Definition::Node(declared) = &definition else { return Ok(definition) };
    if !declared.inputs.iter().any(|input| input.takes_many) {
        return Ok(definition);
    }
    let (wires, mut inputs) = (node.wires_by_port(), Vec::new());
    for input in &declared.inputs {
        let taken = wires.get(&*input.name).filter(|_| input.takes_many);
        let mut numbers = Vec::from_iter(taken.into_iter().flat_map(BTreeMap::keys).copied());
        if numbers.len() > MOST_WIRES {
            bail!("`{}` takes at most {MOST_WIRES} wires", input.name);
        }
        // A first position may well be the default, which is not stored.
        let last = numbers.last().copied().or((input.takes_many && input.is_position).then_some(1));
        numbers.extend(last.and_then(|last| last.checked_add(1)));
        let copy = |number| {
            let mut copy = input.clone();
            copy.name = Input::name_of_wire(&input.name, number);
            copy
        };
        inputs.push(input.clone());
        inputs.extend(numbers.into_iter().filter(|&number| number > 1).map(copy));
    }
    let mut widened = NodeType::clone(declared);
    widened.inputs = inputs;
    Ok(Definition::Node(Arc::new(widened)))
}
