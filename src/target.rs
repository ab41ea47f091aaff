//! An output on its way to a file, for the command line and the editor alike.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use senrin_core::{PortType, Value};
use senrin_io::Format;

use crate::document::unused_name;
use crate::{Binding, Document, Edit, Node, NodeKind, Plan, Problem, Watcher};

/// Draws geometry that is written to a picture file.
const DEFAULT_PICTURE: &str = "photograph";

pub struct Target {
    /// An output of the graph, or `NODE.OUTPUT`.
    pub output: String,
    /// `None` evaluates without writing.
    pub file: Option<String>,
    pub frames: RangeInclusive<i32>,
}

impl Target {
    /// Fails unless the file can hold the output. May add a node to the document, to draw geometry.
    pub fn new(
        output: &str,
        file: Option<&str>,
        frames: RangeInclusive<i32>,
        document: &mut Document,
    ) -> Result<Self, Problem> {
        let output = file.map_or(Ok(output.to_owned()), |file| fitted_to(file, output, document))?;
        Ok(Self { output, file: file.map(str::to_owned), frames })
    }

    pub fn file_at(&self, frame: i32) -> Option<PathBuf> {
        self.file.as_deref().map(|file| file_at(file, frame))
    }
}

/// The output to evaluate so that `file` gets something that it can hold.
fn fitted_to(file: &str, output: &str, document: &mut Document) -> Result<String, Problem> {
    let holds = Format::of(Path::new(file)).map_err(|error| Problem::in_file("", error))?.holds();
    let given = document.snapshot().find_output(output)?.0.port_type;
    if holds.accepts(given) {
        return Ok(output.to_owned());
    }
    if (given, holds) != (PortType::Geometry, PortType::Image) {
        return Err(Problem::in_file("", format!("{file} holds {holds}, but output `{output}` gives {given}")));
    }
    let source = match output.split_once('.') {
        Some((node, port)) => Binding::wire(node, port),
        None => document.graph().outputs[output].from.clone(),
    };
    let name = unused_name("default_picture", |name| document.graph().node(name).is_some());
    let node = Node::new(&name, NodeKind::Preset(DEFAULT_PICTURE.into())).with("trails", source);
    document.apply([Edit::AddNodes(vec![node])])?;
    Ok(format!("{name}.image"))
}

pub fn write(file: &Path, value: &Value, plan: &Plan, watcher: &dyn Watcher) -> Result<(), String> {
    if plan.reads(file) {
        return Err(format!("{}: the graph reads this file, so it is not written over", file.display()));
    }
    senrin_io::write(file, value, &|| watcher.is_cancelled()).map_err(|error| error.to_string())
}

pub fn is_sequence(file: &str) -> bool {
    file.contains("##")
}

/// The last run of two or more `#` becomes the frame, padded to its length.
pub fn file_at(file: &str, frame: i32) -> PathBuf {
    let Some(end) = file.rfind("##").map(|start| start + 2) else { return file.into() };
    let before = file[..end].trim_end_matches('#');
    format!("{before}{frame:0width$}{}", &file[end..], width = end - before.len()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_run_of_hashes_is_the_frame() {
        assert_eq!(file_at("take#1/a.####.png", 7), Path::new("take#1/a.0007.png"));
        assert_eq!(file_at("take#1.png", 7), Path::new("take#1.png"));
    }
}
