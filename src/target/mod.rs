//! An output on its way to a file, for the command line and the editor alike.

mod added;
mod as_volume;
mod destinations;
mod export;
mod layers;
mod pattern;
#[cfg(feature = "editor")]
mod quality;
mod size;
mod soundtrack;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub use added::AddedNodes;
pub use destinations::{Refusal, check, check_file};
pub use export::Export;
pub use layers::layers_beside;
pub use pattern::{file_at, holds_many, is_animation, is_sequence};
#[cfg(feature = "editor")]
pub use quality::scaling_samples;
use senrin_core::{NodeRole, PortType, Time, Value};
use senrin_io::{Animation, Format};
pub use size::{fitted, picture_size, resize};
use soundtrack::soundtrack;

use crate::{Document, Evaluator, Plan, Problem, Watcher, default_picture};

/// In pixels: the longer side of a flipbook's frame, unless a size is asked for.
const FLIPBOOK_SIDE: u32 = 256;

/// Whether a file of this format can be made from such an output, perhaps by drawing or converting it.
pub fn can_write(format: Format, given: PortType) -> bool {
    match format.holds() {
        holds if holds == given => true,
        PortType::Image => default_picture::can_draw(given),
        PortType::Volume => as_volume::can_convert(given),
        _ => false,
    }
}

/// The file, and then the others that are written with it.
pub fn with_those_beside(file: PathBuf) -> Vec<PathBuf> {
    [vec![file.clone()], senrin_io::files_beside(&file)].concat()
}

pub struct Target {
    /// An output of the graph, or `NODE.OUTPUT`.
    pub output: String,
    /// `None` evaluates without writing.
    pub file: Option<String>,
    pub frames: RangeInclusive<i32>,
    /// If the output asked for was geometry or a material, the node that was added to draw it. `output` is its picture.
    pub added_node: Option<String>,
    /// A flipbook is made by a copy of the graph, which has a size of its own and is planned without scenery.
    own_document: Option<Document>,
}

impl Target {
    pub fn unwritten(output: String, frames: RangeInclusive<i32>) -> Self {
        Self { output, file: None, frames, added_node: None, own_document: None }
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
        let mut own_document = (format == Format::Flipbook).then(|| document.copy());
        if let Some(own) = &mut own_document {
            if let Some(sides) = picture_size(own) {
                resize(own, size.unwrap_or(fitted(sides, FLIPBOOK_SIDE)))?;
            }
            size = size.or(Some([FLIPBOOK_SIDE; 2]));
        }
        let (holds, document) = (format.holds(), own_document.as_mut().unwrap_or(document));
        let (output, added_node) = match document.snapshot().find_output(output)?.0.port_type {
            given if holds.accepts(given) => (output.to_owned(), None),
            // Frames that are rendered in parts, as on a farm, must all get one camera.
            given if holds == PortType::Image && default_picture::can_draw(given) => {
                let added = default_picture::add(document, output, holds_many(file), size)?;
                (default_picture::output_of(&added), Some(added))
            }
            given if can_write(format, given) => (as_volume::add(document, output)?, None),
            given => {
                return Err(Problem::in_file("", format!("{file} holds {holds}, but output `{output}` gives {given}")));
            }
        };
        Ok(Self { output, file: Some(file.to_owned()), frames, added_node, own_document })
    }

    /// An animation's file is begun at once, so that nothing is computed for one that cannot be written.
    pub fn open<'a>(&'a self, evaluator: &'a Evaluator, plan: &'a Plan) -> Result<Writer<'a>, String> {
        let has_sound = self.format() == Some(Format::Mp4);
        let (sound, mut warnings) =
            if has_sound { soundtrack(evaluator, plan, *self.frames.start())? } else { Default::default() };
        let begin = |file: &str| {
            Animation::with_sound(file.as_ref(), self.frames.clone(), plan.fps(), sound).map_err(|e| e.to_string())
        };
        let animation = self.file.as_deref().filter(|file| is_animation(file)).map(begin).transpose()?;
        let own_plan = self.own_document.as_ref().map(|own| evaluator.plan_without(own, NodeRole::Scenery));
        warnings.extend(animation.as_ref().and_then(Animation::warning).map(String::from));
        if let Some(mark) = self.file.as_deref().and_then(pattern::foreign_frame_mark) {
            warnings.push(format!("`{mark}` in the file's name is only text; write #### for the frame number"));
        }
        Ok(Writer { target: self, evaluator, plan, own_plan, animation, warnings })
    }

    pub fn file_at(&self, frame: i32) -> Option<PathBuf> {
        self.file.as_deref().map(|file| file_at(file, frame))
    }

    /// Whether a frame of a sequence is there from an earlier run.
    pub fn has_written(&self, frame: i32) -> bool {
        let is_there = |file: &str| file_at(file, frame).metadata().is_ok_and(|own| own.is_file() && own.len() > 0);
        self.file.as_deref().is_some_and(|file| is_sequence(file) && is_there(file))
    }

    /// Every file that it would write, with those that go beside the frames.
    fn files(&self, skips_existing: bool) -> impl Iterator<Item = PathBuf> {
        let count = if self.file.as_deref().is_some_and(is_sequence) { usize::MAX } else { 1 };
        let due = self.frames.clone().take(count).filter(move |&frame| !(skips_existing && self.has_written(frame)));
        due.filter_map(|frame| self.file_at(frame)).flat_map(with_those_beside).chain(self.stage())
    }

    /// A sequence of USD files gets a stage that plays them, with `clips` in place of the frame.
    fn stage(&self) -> Option<PathBuf> {
        let pattern = self.file.as_deref().filter(|file| is_sequence(file) && self.format() == Some(Format::Usda))?;
        Some(pattern::numbered(pattern, |_| "clips".into()))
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
    warnings: Vec<String>,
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
            (Some(animation), _) => animation
                .push_through(value, camera)
                .map(|()| self.warnings.extend(animation.warning().map(String::from)))
                .and_then(|()| {
                    self.animation.take_if(|_| frame == *self.target.frames.end()).map_or(Ok(()), Animation::finish)
                }),
            (None, Some(file)) => senrin_io::write_with_warning(&file, value, time, camera, &|| watcher.is_cancelled())
                .map(|warning| self.warnings.extend(warning)),
            (None, None) => Ok(()),
        };
        written.map_err(|error| error.to_string())
    }

    /// What the user should know about the files, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// After the last frame.
    pub fn close(&self) -> Result<(), String> {
        let Some((pattern, stage)) = self.target.file.as_deref().zip(self.target.stage()) else { return Ok(()) };
        senrin_io::join_clips(pattern.as_ref(), &stage, self.plan.fps()).map_err(|error| error.to_string())
    }
}
