//! Writes one output to a file from start to end, for other programs and the editor.

use std::ops::RangeInclusive;

use super::{AddedNodes, Target, Writer, check, holds_many, picture_size, resize};
use crate::{Document, Evaluator, Event, Problem, Timeline, Watcher};

/// A file to write, as `senrin run -o OUTPUT=FILE` does.
///
/// ```no_run
/// # use senrin::{Document, Evaluator, Export, Library};
/// let library = Library::standard();
/// let document = Document::new(library.open("dam_break")?, library);
/// Export::new("surface", "water.abc").frames(1..=24).write(&document, &Evaluator::default(), &())?;
/// # Ok::<(), senrin::Problem>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    output: String,
    file: String,
    frames: Option<RangeInclusive<i32>>,
    size: Option<[u32; 2]>,
}

impl Export {
    /// `output` is one of the graph's, or `NODE.OUTPUT`. The extension of `file` picks the format, and `####` in its name
    /// becomes the frame. Geometry that goes to a picture file is drawn with a default camera.
    pub fn new(output: &str, file: &str) -> Self {
        Self { output: output.into(), file: file.into(), frames: None, size: None }
    }

    /// Without this, a sequence or an animation gets the graph's range, and any other file its current frame.
    pub fn frames(self, frames: RangeInclusive<i32>) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Of a picture, in pixels.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    /// Each file is replaced whole or not at all, and never one that the graph reads. The watcher hears of each frame
    /// as an [`Event::Written`], and of what the file leaves out as a warning from a node with no name.
    pub fn write(&self, document: &Document, evaluator: &Evaluator, watcher: &dyn Watcher) -> Result<(), Problem> {
        let mut document = document.copy();
        self.target(&mut document)?.write_all(&document, evaluator, watcher)
    }

    fn target(&self, document: &mut Document) -> Result<Target, Problem> {
        let (refusal, timeline) = (|cause: &str| Problem::in_file(&self.file, cause), document.graph().timeline());
        let usual = if holds_many(&self.file) { timeline.frames } else { (timeline.frame, timeline.frame) };
        let (first, last) = self.frames.clone().map_or(usual, RangeInclusive::into_inner);
        Timeline { frames: (first, last), ..timeline }.check().map_err(|error| refusal(&error.to_string()))?;
        if first != last && !holds_many(&self.file) {
            return Err(refusal("it holds one frame; put #### in its name for the frame number"));
        }
        let target = Target::new(&self.output, &self.file, first..=last, self.size, document)?;
        if let Some(size) = self.size.filter(|_| target.added_node.is_none()) {
            picture_size(document).ok_or_else(|| {
                refusal("a size needs a graph with `width` and `height` inputs, or just one node with them")
            })?;
            resize(document, size)?;
        }
        Ok(target)
    }
}

/// Passes events on, without the names of the nodes that were added.
struct Relay<'a> {
    added: AddedNodes,
    watcher: &'a dyn Watcher,
}

impl Watcher for Relay<'_> {
    fn notice(&self, node: &str, event: Event<'_>) {
        let name = if matches!(event, Event::Warning(_)) { self.added.name_in_warning(node) } else { Some(node) };
        if let Some(name) = name {
            self.watcher.notice(name, event);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.watcher.is_cancelled()
    }
}

impl Target {
    pub fn write_all(&self, document: &Document, evaluator: &Evaluator, watcher: &dyn Watcher) -> Result<(), Problem> {
        let (failed, targets) = (|cause: String| Problem::in_file("", cause), std::slice::from_ref(self));
        let relay = Relay { added: AddedNodes::of(targets), watcher };
        check(targets, document, false).map_err(|refusal| failed(refusal.to_string()))?;
        let (plan, count) = (evaluator.plan(document), self.frames.clone().count());
        let mut writer = self.open(evaluator, &plan).map_err(failed)?;
        for (frame, done) in self.frames.clone().zip(1..) {
            let at_this_frame =
                |problem: Problem| Problem { cause: format!("{} (at frame {frame})", problem.cause), ..problem };
            let value = Writer::evaluate(&[&mut writer], frame, &relay).remove(0).map_err(at_this_frame)?;
            writer.write(frame, &value, &relay).map_err(failed)?;
            writer.take_warnings().iter().for_each(|warning| watcher.notice("", Event::Warning(warning)));
            evaluator.forget_idle_frames();
            watcher.notice("", Event::Written { done, count });
        }
        writer.close().map_err(failed)
    }
}
