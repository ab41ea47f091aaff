//! What `-o` and `--frames` ask for.

use std::ops::RangeInclusive;
use std::path::Path;

use senrin_io::Format;

use super::Failure;
use crate::target::{Target, holds_many, layers_beside, picture_size, resize};
use crate::{Document, Timeline};

/// Settles every target before any work is done. May add nodes to the document, to draw geometry.
pub fn settle(
    requests: &[String],
    frames: Option<&RangeInclusive<i32>>,
    size: Option<[u32; 2]>,
    document: &mut Document,
) -> Result<Vec<Target>, Failure> {
    let Timeline { frames: (first, last), frame, .. } = document.graph().timeline();
    let mut targets: Vec<Target> = Vec::new();
    if requests.is_empty() {
        targets.push(Target::unwritten(first_output(document)?, frames.cloned().unwrap_or(frame..=frame)));
    }
    for request in requests {
        let (output, file) = split(request, document)?;
        let frames = frames.cloned().unwrap_or(if holds_many(file) { first..=last } else { frame..=frame });
        if !holds_many(file) && frames.start() != frames.end() {
            return Err(Failure::Usage(format!(
                "{file} holds one frame; put #### in its name for the frame number, or write .abc, .usda or .simcache for geometry, and .gif, .apng or .mp4 for pictures"
            )));
        }
        let is_exr = Format::of(Path::new(file)).is_ok_and(|format| format == Format::Exr);
        if let Some(layers) = layers_beside(&document.snapshot(), &output).filter(|_| is_exr) {
            super::say(
                "note",
                format!("`{output}` is the finished picture; for linear layers, write -o {layers}={file}"),
            );
        }
        let target = Target::new(&output, file, frames, size, document);
        targets
            .push(target.map_err(|problem| Failure::Problem(format!("{problem}{}", hint(&output, file, document))))?);
    }
    let is_default_picture = |target: &Target| target.added_node.is_some();
    if let Some(size) = size.filter(|_| !targets.iter().all(is_default_picture)) {
        match picture_size(document) {
            Some(_) => resize(document, size)?,
            None if targets.iter().any(is_default_picture) => {}
            None => {
                return Err(Failure::Usage(
                    "--size needs a graph with `width` and `height` inputs, or just one node with them; use --set NODE.width".into(),
                ));
            }
        }
    }
    Ok(targets)
}

/// The output and the file of one `-o`. A file's name may hold `=` too.
pub fn split<'a>(request: &'a str, document: &Document) -> Result<(String, &'a str), Failure> {
    match request.split_once('=') {
        Some((output, file)) if !output.contains(['/', '\\']) || document.snapshot().find_output(output).is_ok() => {
            Ok((output.to_owned(), file))
        }
        _ => Ok((first_output(document)?, request)),
    }
}

/// `640x480`.
pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=32768).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected WIDTHxHEIGHT, such as 640x480, each from 1 to 32768")
}

/// For an output that exists, and is not what the file holds.
fn hint(output: &str, file: &str, document: &Document) -> String {
    let holds = document.snapshot().find_output(output).ok().and(Format::of(Path::new(file)).ok()).map(Format::holds);
    let fitting = document.outputs().iter().find(|other| Some(other.port_type) == holds);
    fitting.map(|other| format!("; try -o {}={file}", other.name)).unwrap_or_default()
}

fn first_output(document: &Document) -> Result<String, Failure> {
    let none = || Failure::Problem("the graph has no outputs; name a node's, as in -o NODE.OUTPUT=FILE".into());
    document.outputs().first().map(|output| output.name.clone()).ok_or_else(none)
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
}
