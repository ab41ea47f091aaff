//! How many rays the ray-traced pictures of a graph get.

use senrin_core::{Input, PortRole, Value};

use crate::document::{Resolved, Source};
use crate::{Binding, Edit, GraphInput, Literal, NodeKind};

const MOST_SAMPLES: f64 = 65536.0;

/// The edits that multiply every count of samples that the graph can reach.
pub fn scaling_samples(graph: &Resolved, factor: f64) -> Vec<Edit> {
    let scaled = |input: &Input, value: &Value| {
        let count = f64::from(value.get::<i32>().ok().filter(|_| input.role == Some(PortRole::Samples))?);
        let most = input.max.unwrap_or(f64::MAX).min(count.max(MOST_SAMPLES));
        Some(Literal::Number((count * factor).ceil().max(input.min.unwrap_or(1.0)).min(most)))
    };
    let mut edits = Vec::new();
    for (input, (name, written)) in graph.inputs.iter().zip(&graph.graph.inputs) {
        let changed = |count| Edit::SetInput {
            name: name.clone(),
            input: GraphInput { default: Some(count), ..written.clone() },
        };
        edits.extend(scaled(input, &input.default).map(changed));
    }
    for node in &graph.nodes {
        for (input, source) in node.definition.iter().flat_map(|own| own.inputs()).zip(&node.sources) {
            let Source::Value(value) = source else { continue };
            let (node, port) = (node.name.clone(), input.name.clone());
            edits.extend(scaled(input, value).map(|count| Edit::Bind {
                node,
                port,
                binding: Some(Binding::Value(count)),
            }));
        }
        let is_group = graph.graph.node(&node.name).is_some_and(|own| matches!(own.kind, NodeKind::Group(_)));
        if let Some(inner) = node.inner().filter(|_| is_group) {
            edits.extend(
                scaling_samples(inner, factor).into_iter().map(|edit| edit.within(std::slice::from_ref(&node.name))),
            );
        }
    }
    edits
}
