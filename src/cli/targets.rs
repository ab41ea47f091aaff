//! What `-o` and `--frames` ask for.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use senrin_core::PortType;
use senrin_io::Format;

use super::Failure;
use crate::{Binding, Document, Edit, Node, NodeKind, Timeline};

/// Draws geometry that is written to a picture file.
const DEFAULT_PICTURE: &str = "photograph";

pub struct Target {
    /// An output of the graph, or `NODE.OUTPUT`.
    pub output: String,
    /// `None` evaluates without writing.
    file: Option<String>,
    pub frames: RangeInclusive<i32>,
}

impl Target {
    pub fn file_at(&self, frame: i32) -> Option<PathBuf> {
        let file = self.file.as_deref()?;
        Some(match split_at_frame(file) {
            Some((before, width, after)) => format!("{before}{frame:0width$}{after}").into(),
            None => file.into(),
        })
    }
}

/// Settles every target before any work is done. May add nodes to the document, to draw geometry.
pub fn settle(
    requests: &[String],
    frames: Option<&RangeInclusive<i32>>,
    document: &mut Document,
) -> Result<Vec<Target>, Failure> {
    let Timeline { frames: (first, last), frame, .. } = document.graph().timeline();
    if requests.is_empty() {
        let frames = frames.cloned().unwrap_or(frame..=frame);
        return Ok(vec![Target { output: first_output(document)?, file: None, frames }]);
    }
    let mut targets: Vec<Target> = Vec::new();
    for request in requests {
        let (output, file) = match request.split_once('=') {
            Some((output, file)) if !output.contains(['/', '\\']) => (output.to_owned(), file),
            _ => (first_output(document)?, request.as_str()),
        };
        let is_sequence = split_at_frame(file).is_some();
        let frames = frames.cloned().unwrap_or(if is_sequence { first..=last } else { frame..=frame });
        if !is_sequence && frames.start() != frames.end() {
            return Err(Failure::Usage(format!("{file} holds one frame; put #### in its name for the frame number")));
        }
        if targets.iter().any(|other| other.file.as_deref().map(Path::new) == Some(Path::new(file))) {
            return Err(Failure::Usage(format!("two outputs would be written to {file}")));
        }
        targets.push(Target { output: fitted_to(file, output, document)?, file: Some(file.to_owned()), frames });
    }
    Ok(targets)
}

fn first_output(document: &Document) -> Result<String, Failure> {
    let none = || Failure::Problem("the graph has no outputs; name a node's, as in -o NODE.OUTPUT=FILE".into());
    document.outputs().first().map(|output| output.name.clone()).ok_or_else(none)
}

/// The output to evaluate so that `file` gets something that it can hold.
fn fitted_to(file: &str, output: String, document: &mut Document) -> Result<String, Failure> {
    let holds = Format::of(Path::new(file))?.holds();
    let given = document.snapshot().find_output(&output)?.0.port_type;
    if holds.accepts(given) {
        return Ok(output);
    }
    if (given, holds) != (PortType::Geometry, PortType::Image) {
        let fitting = document.outputs().iter().find(|other| other.port_type == holds);
        let hint = fitting.map(|other| format!("; try -o {}={file}", other.name)).unwrap_or_default();
        return Err(Failure::Problem(format!("{file} holds {holds}, but output `{output}` gives {given}{hint}")));
    }
    let source = match output.split_once('.') {
        Some((node, port)) => Binding::wire(node, port),
        None => document.graph().outputs[&output].from.clone(),
    };
    let names = (1..).map(|number| format!("default_picture_{number}"));
    let name = names.into_iter().find(|name| document.graph().node(name).is_none()).unwrap_or_default();
    let node = Node::new(&name, NodeKind::Preset(DEFAULT_PICTURE.into())).with("trails", source);
    document.apply([Edit::AddNodes(vec![node])])?;
    Ok(format!("{name}.image"))
}

/// Splits a name at its last run of two or more `#`, and gives the run's length.
fn split_at_frame(file: &str) -> Option<(&str, usize, &str)> {
    let end = file.rfind("##")? + 2;
    let before = file[..end].trim_end_matches('#');
    Some((before, end - before.len(), &file[end..]))
}

/// `12`, `1-48` or `-10--1`.
pub fn parse_frames(text: &str) -> Result<RangeInclusive<i32>, String> {
    let dash = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0);
    let (first, last) = dash.map_or((text, text), |at| (&text[..at], &text[at + 1..]));
    let frame = |part: &str| part.trim().parse().map_err(|_| "expected a frame, such as 12, or a range, such as 1-48");
    let frames = (frame(first)?, frame(last)?);
    Timeline { frames, ..Timeline::default() }.check().map_err(|error| error.to_string())?;
    Ok(frames.0..=frames.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_may_be_negative() {
        assert_eq!(["12", "1-48", "-10--1"].map(|text| parse_frames(text).unwrap()), [12..=12, 1..=48, -10..=-1]);
        assert!(["", "5-1", "1-", "1.5", "1-99999999"].iter().all(|text| parse_frames(text).is_err()));
    }

    #[test]
    fn only_a_run_of_hashes_is_the_frame() {
        let at_7 = |file: &str| Target { output: String::new(), file: Some(file.into()), frames: 7..=7 }.file_at(7);
        assert_eq!(at_7("take#1/a.####.png").unwrap(), Path::new("take#1/a.0007.png"));
        assert_eq!(at_7("take#1.png").unwrap(), Path::new("take#1.png"));
    }
}
