//! An output on its way to a file, for the command line and the editor alike.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use senrin_core::{PortType, Time, Value};
use senrin_io::{Animation, Format};

use crate::default_picture;
use crate::document::Source;
use crate::{Document, Evaluator, Plan, Problem, Watcher};

/// In pixels: the longer side of a flipbook's frame, unless a size is asked for.
const FLIPBOOK_SIDE: u32 = 256;

pub struct Target {
    /// An output of the graph, or `NODE.OUTPUT`.
    pub output: String,
    /// `None` evaluates without writing.
    pub file: Option<String>,
    pub frames: RangeInclusive<i32>,
    /// The output asked for was geometry or a material, and `output` is its picture.
    pub is_default_picture: bool,
    /// A flipbook is made by a copy of the graph, which has no scenery and a size of its own.
    own_document: Option<Document>,
}

/// Of the pictures that a graph makes, if it can be set. A shell's `height` is in metres, and does not count.
pub fn picture_size(document: &Document) -> Option<[u32; 2]> {
    Some(size_settings(document)?.map(|(_, side)| side))
}

pub fn resize(document: &mut Document, size: [u32; 2]) -> Result<(), Problem> {
    let settings = size_settings(document).into_iter().flatten();
    settings.zip(size).try_for_each(|((name, _), side)| document.set(&name, &side.to_string()))
}

/// The names and values of the graph's `width` and `height`, or else of the one node that has them in pixels.
fn size_settings(document: &Document) -> Option<[(String, u32); 2]> {
    let both = |side: &dyn Fn(&str) -> Option<(String, u32)>| Some([side("width")?, side("height")?]);
    let pixels = |value: &Value| u32::try_from(value.get::<i32>().ok()?).ok();
    let of_graph = both(&|name| {
        let input = document.inputs().iter().find(|input| input.name == name && input.port_type == PortType::Int)?;
        Some((name.to_owned(), pixels(&input.default)?))
    });
    let resolved = document.snapshot();
    let mut of_nodes =
        resolved.nodes.iter().filter(|node| !node.name.starts_with(default_picture::NAME)).filter_map(|node| {
            both(&|name| {
                let mut ports = node.definition.as_ref()?.inputs().iter().zip(&node.sources);
                let (_, Source::Value(value)) = ports.find(|(input, _)| input.name == name && input.unit == "px")?
                else {
                    return None;
                };
                Some((format!("{}.{name}", node.name), pixels(value)?))
            })
        });
    of_graph.or_else(|| of_nodes.next().filter(|_| of_nodes.next().is_none()))
}

impl Target {
    pub fn unwritten(output: String, frames: RangeInclusive<i32>) -> Self {
        Self { output, file: None, frames, is_default_picture: false, own_document: None }
    }

    /// Fails unless the file can hold the output. May add a node to the document, to draw geometry at `size`.
    pub fn new(
        output: &str,
        file: &str,
        frames: RangeInclusive<i32>,
        mut size: Option<[u32; 2]>,
        document: &mut Document,
    ) -> Result<Self, Problem> {
        let format = Format::of(Path::new(file)).map_err(|error| Problem::in_file("", error))?;
        let mut own_document = (format == Format::Flipbook)
            .then(|| Document::new(document.graph().clone(), document.library().clone().without_scenery()));
        if let Some(own) = &mut own_document {
            if let Some(sides) = picture_size(own) {
                let fitted = sides.map(|side| {
                    (u64::from(side) * u64::from(FLIPBOOK_SIDE) / u64::from(sides[0].max(sides[1]).max(1))).max(1)
                        as u32
                });
                resize(own, size.unwrap_or(fitted))?;
            }
            size = size.or(Some([FLIPBOOK_SIDE; 2]));
        }
        let (holds, document) = (format.holds(), own_document.as_mut().unwrap_or(document));
        let (output, is_default_picture) = match document.snapshot().find_output(output)?.0.port_type {
            given if holds.accepts(given) => (output.to_owned(), false),
            // Frames that are rendered in parts, as on a farm, must all get one camera.
            given if holds == PortType::Image && default_picture::can_draw(given) => {
                (default_picture::add(document, output, holds_many(file), size)?, true)
            }
            given => {
                return Err(Problem::in_file("", format!("{file} holds {holds}, but output `{output}` gives {given}")));
            }
        };
        Ok(Self { output, file: Some(file.to_owned()), frames, is_default_picture, own_document })
    }

    /// An animation's file is begun at once, so that nothing is computed for one that cannot be written.
    pub fn open<'a>(&'a self, evaluator: &'a Evaluator, plan: &'a Plan) -> Result<Writer<'a>, String> {
        let begin = |file: &str| {
            check_not_read(file.as_ref(), plan)?;
            Animation::create(file.as_ref(), self.frames.clone(), plan.fps()).map_err(|e| e.to_string())
        };
        let animation = self.file.as_deref().filter(|file| is_animation(file)).map(begin).transpose()?;
        let own_plan = self.own_document.as_ref().map(|own| evaluator.plan(own));
        Ok(Writer { target: self, evaluator, plan, own_plan, animation })
    }

    pub fn file_at(&self, frame: i32) -> Option<PathBuf> {
        self.file.as_deref().map(|file| file_at(file, frame))
    }

    fn format(&self) -> Option<Format> {
        Format::of(self.file.as_ref()?.as_ref()).ok()
    }
}

/// Takes a target's frames in order. If it is dropped before the last, an animation leaves no file.
pub struct Writer<'a> {
    pub target: &'a Target,
    evaluator: &'a Evaluator,
    plan: &'a Plan,
    own_plan: Option<Plan>,
    animation: Option<Animation>,
}

impl Writer<'_> {
    /// What each of them writes at a frame. They share the work.
    pub fn evaluate(all: &[&mut Self], frame: i32, watcher: &dyn Watcher) -> Vec<Result<Value, Problem>> {
        let Some(Self { evaluator, plan, .. }) = all.first() else { return Vec::new() };
        let outputs = all.iter().filter(|writer| writer.own_plan.is_none()).map(|writer| &*writer.target.output);
        let mut shared = evaluator.evaluate(plan, &Vec::from_iter(outputs), frame.into(), watcher).into_iter();
        let value = |writer: &&mut Self| match &writer.own_plan {
            Some(plan) => evaluator.evaluate(plan, &[&writer.target.output], frame.into(), watcher).pop(),
            None => shared.next(),
        };
        all.iter().filter_map(value).collect()
    }

    pub fn write(&mut self, frame: i32, value: &Value, watcher: &dyn Watcher) -> Result<(), String> {
        let time = Time { frame: frame.into(), fps: self.plan.fps() };
        let feed = self.plan.camera().filter(|_| self.target.format().is_some_and(Format::holds_camera));
        // Geometry is worth having even if the camera, in some other part of the graph, has failed.
        let camera = feed.and_then(|feed| {
            self.evaluator.evaluate_feeds(self.plan, vec![feed], time.frame, watcher).pop()?.ok()?.get().ok()
        });
        let written = match (&mut self.animation, self.target.file_at(frame)) {
            _ if watcher.is_cancelled() => return Err("cancelled".into()),
            (Some(animation), _) => animation.push_through(value, camera).and_then(|()| {
                self.animation.take_if(|_| frame == *self.target.frames.end()).map_or(Ok(()), Animation::finish)
            }),
            (None, Some(file)) => {
                check_not_read(&file, self.plan)?;
                senrin_io::write_frame(&file, value, time, camera, &|| watcher.is_cancelled())
            }
            (None, None) => Ok(()),
        };
        written.map_err(|error| error.to_string())
    }

    /// After the last frame. A sequence of USD files gets a stage that plays them, with `clips` in place of the frame.
    pub fn close(&self) -> Result<(), String> {
        let pattern =
            self.target.file.as_deref().filter(|file| is_sequence(file) && self.target.format() == Some(Format::Usda));
        let join = |pattern: &str| {
            senrin_io::join_clips(pattern.as_ref(), &numbered(pattern, |_| "clips".into()), self.plan.fps())
        };
        pattern.map_or(Ok(()), join).map_err(|error| error.to_string())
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
    numbered(file, |width| format!("{frame:0width$}"))
}

fn numbered(file: &str, number: impl Fn(usize) -> String) -> PathBuf {
    let Some(end) = file.rfind("##").map(|start| start + 2) else { return file.into() };
    let before = file[..end].trim_end_matches('#');
    format!("{before}{}{}", number(end - before.len()), &file[end..]).into()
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
