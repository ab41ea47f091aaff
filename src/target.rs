//! An output on its way to a file, for the command line and the editor alike.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use senrin_core::{PortType, Value};
use senrin_io::{Animation, Format};

use crate::default_picture;
use crate::{Document, Plan, Problem, Watcher};

pub struct Target {
    /// An output of the graph, or `NODE.OUTPUT`.
    pub output: String,
    /// `None` evaluates without writing.
    pub file: Option<String>,
    pub frames: RangeInclusive<i32>,
}

impl Target {
    /// Fails unless the file can hold the output. May add a node to the document, to draw geometry at `size`.
    pub fn new(
        output: &str,
        file: &str,
        frames: RangeInclusive<i32>,
        size: Option<[u32; 2]>,
        document: &mut Document,
    ) -> Result<Self, Problem> {
        let holds = Format::of(Path::new(file)).map_err(|error| Problem::in_file("", error))?.holds();
        let output = match document.snapshot().find_output(output)?.0.port_type {
            given if holds.accepts(given) => output.to_owned(),
            // Frames that are rendered in parts, as on a farm, must all get one camera.
            given if holds == PortType::Image && default_picture::can_draw(given) => {
                default_picture::add(document, output, holds_many(file), size)?
            }
            given => {
                return Err(Problem::in_file("", format!("{file} holds {holds}, but output `{output}` gives {given}")));
            }
        };
        Ok(Self { output, file: Some(file.to_owned()), frames })
    }

    /// An animation's file is begun at once, so that nothing is computed for one that cannot be written.
    pub fn open<'a>(&'a self, plan: &'a Plan) -> Result<Writer<'a>, String> {
        let begin = |file: &str| {
            check_not_read(file.as_ref(), plan)?;
            Animation::create(file.as_ref(), self.frames.clone(), plan.fps()).map_err(|e| e.to_string())
        };
        let animation = self.file.as_deref().filter(|file| is_animation(file)).map(begin).transpose()?;
        Ok(Writer { target: self, plan, animation })
    }

    pub fn file_at(&self, frame: i32) -> Option<PathBuf> {
        self.file.as_deref().map(|file| file_at(file, frame))
    }
}

/// Takes a target's frames in order. If it is dropped before the last, an animation leaves no file.
pub struct Writer<'a> {
    pub target: &'a Target,
    plan: &'a Plan,
    animation: Option<Animation>,
}

impl Writer<'_> {
    pub fn write(&mut self, frame: i32, value: &Value, watcher: &dyn Watcher) -> Result<(), String> {
        let written = match (&mut self.animation, self.target.file_at(frame)) {
            (Some(animation), _) => animation.push(value).and_then(|()| {
                self.animation.take_if(|_| frame == *self.target.frames.end()).map_or(Ok(()), Animation::finish)
            }),
            (None, Some(file)) => {
                check_not_read(&file, self.plan)?;
                senrin_io::write(&file, value, &|| watcher.is_cancelled())
            }
            (None, None) => Ok(()),
        };
        written.map_err(|error| error.to_string())
    }
}

fn check_not_read(file: &Path, plan: &Plan) -> Result<(), String> {
    if plan.reads(file) {
        return Err(format!("{}: the graph reads this file, so it is not written over", file.display()));
    }
    Ok(())
}

/// Whether one file takes all the frames.
pub fn is_animation(file: &str) -> bool {
    !is_sequence(file) && Format::of(Path::new(file)).is_ok_and(Format::is_animation)
}

pub fn holds_many(file: &str) -> bool {
    is_sequence(file) || is_animation(file)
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
