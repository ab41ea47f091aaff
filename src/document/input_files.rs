//! Every file that a graph stands on, so that none of them is written over.

use std::collections::HashSet;
use std::path::PathBuf;

use senrin_core::{Input, Value};
use senrin_storage::references::behind;
use senrin_storage::sequence::files_of;

use super::{Resolved, Source};

impl Resolved {
    /// The graph files, the files that ports name, and those that these refer to, with their links resolved. A file
    /// counts even if its node is bypassed or switched off just now.
    pub(crate) fn input_files(&self) -> HashSet<PathBuf> {
        let (mut files, mut listed) = (Vec::new(), HashSet::new());
        let (mut graphs, mut seen) = (vec![self], HashSet::new());
        while let Some(graph) = graphs.pop() {
            files.extend(graph.graph.path().map(PathBuf::from));
            graphs.extend(
                graph
                    .nodes
                    .iter()
                    .filter_map(|node| Some(&**node.inner()?))
                    .filter(|&inner| seen.insert(std::ptr::from_ref(inner))),
            );
            for (port, value) in graph.values() {
                if let Value::File(path) = value
                    && listed.insert((path, port.extensions))
                {
                    for file in files_of(path) {
                        files.extend(behind(&file, port));
                        files.push(file);
                    }
                }
            }
        }
        files.into_iter().filter_map(|file| file.canonicalize().ok()).collect()
    }

    /// The values of the graph's own inputs and of its nodes' ports, at any frame.
    fn values(&self) -> impl Iterator<Item = (&Input, &Value)> {
        let ports =
            self.nodes.iter().filter_map(|node| Some(node.definition.as_ref()?.inputs().iter().zip(&node.sources)));
        let of_ports = ports.flatten().flat_map(|(port, source)| {
            let values = match source {
                Source::Value(value) => std::slice::from_ref(value),
                Source::Keys(track) => &track.values[..],
                Source::Wire { .. } | Source::Input(_) | Source::Fault(_) => &[],
            };
            values.iter().map(move |value| (port, value))
        });
        self.inputs.iter().map(|input| (input, &input.default)).chain(of_ports)
    }
}
