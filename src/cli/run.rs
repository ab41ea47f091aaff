//! `senrin run`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Failure;
use super::monitor::{Monitor, Reporting};
use super::settings::Settings;
use super::targets;
use crate::target::{self, Target, Writer};
use crate::{Document, Edit, Evaluator, Library, Problem, Timeline, Watcher};

#[derive(clap::Args)]
#[command(after_help = "A graph's own inputs go through --set, each with its own: --set stars=500 --set turn=30")]
pub struct Options {
    /// A graph file, or the name of a built-in graph
    pub(super) graph: PathBuf,
    /// Write an output (the graph's first, or NODE.OUTPUT for any node's). The extension picks the
    /// format: png, jpg, exr, gif, apng, mp4, flipbook.png, abc, usda, glb, ply, obj, stl, vtk, bgeo, vdb, vat.png or simcache. #### becomes the frame number. May be repeated
    #[arg(short, long = "output", value_name = "[OUTPUT=]FILE")]
    pub(super) outputs: Vec<String>,
    #[command(flatten)]
    pub(super) settings: Settings,
    /// A frame, or a range such as 1-48 [default: the graph's range if FILE has #### or is an animation, else its current frame]
    #[arg(long, value_parser = targets::parse_frames, allow_hyphen_values = true)]
    pub(super) frames: Option<RangeInclusive<i32>>,
    /// The size of the picture, such as 640x480
    #[arg(long, value_name = "WxH", value_parser = targets::parse_size)]
    pub(super) size: Option<[u32; 2]>,
    #[command(flatten)]
    pub(super) pace: Pace,
    #[command(flatten)]
    pub(super) cache: super::cache::Folder,
    /// Print each node's counts and time as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Leave the frames of a sequence that are there already, as after a run that was stopped
    #[arg(long)]
    pub(super) skip_existing: bool,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::Args)]
pub struct Pace {
    /// Frames per second [default: the graph's]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    pub(super) fps: Option<f64>,
    /// Threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
}

impl Pace {
    pub(super) fn apply(&self, document: &mut Document) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build_global().map_err(|error| Failure::Problem(format!("cannot start threads: {error}")))?;
        if let Some(fps) = self.fps {
            document.apply([Edit::SetTimeline(Timeline { fps, ..document.graph().timeline() })])?;
        }
        Ok(())
    }
}

fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().map_err(|_| "expected a number")?;
    Timeline { fps, ..Timeline::default() }.check().map(|()| fps).map_err(|error| error.to_string())
}

pub(super) fn run(options: &Options, library: Library) -> Result<(), Failure> {
    let mut document = options.settings.applied_to(library.open(&options.graph)?, library)?;
    options.pace.apply(&mut document)?;
    let targets = targets::settle(&options.outputs, options.frames.as_ref(), options.size, &mut document)?;
    target::check(&targets, &document, options.skip_existing)?;
    super::warn_of_early_starts(&document);

    let evaluator = Evaluator::default().with_disk_cache(options.cache.path());
    let plan = evaluator.plan(&document);
    let frames = targets.iter().flat_map(|target| target.frames.clone()).collect::<std::collections::BTreeSet<i32>>();
    let monitor = Monitor::start(frames.len() as u64, &options.reporting, &targets);
    let known = document.problems();
    let writers: Result<Vec<Writer<'_>>, String> =
        targets.iter().map(|target| target.open(&evaluator, &plan)).collect();
    let mut writers = writers.map_err(Failure::Problem).inspect_err(|_| monitor.clear())?;
    let ran = frames.into_iter().try_for_each(|frame| {
        run_frame(&mut writers, options.skip_existing, known, frame, &monitor)?;
        evaluator.forget_idle_frames();
        monitor.frame_done();
        Ok(())
    });
    let closed = ran.and_then(|()| writers.iter().try_for_each(Writer::close).map_err(Failure::Problem));
    let result = closed.and(if writers.len() < targets.len() { Err(Failure::Reported) } else { Ok(()) });
    monitor.clear();

    // Whatever stopped an output has been said as an error, and is not said again.
    known
        .iter()
        .filter(|problem| !monitor.has_said(&problem.to_string()))
        .for_each(|problem| monitor.say("warning", problem));
    if options.outputs.is_empty() && result.is_ok() {
        super::say("note", "nothing was written; name a file with -o");
    }
    if options.json {
        super::print(&monitor.report(&plan))?;
    }
    result
}

/// An output that fails leaves the list, and the others go on.
fn run_frame(
    writers: &mut Vec<Writer<'_>>,
    skips_existing: bool,
    known: &[Problem],
    frame: i32,
    monitor: &Monitor,
) -> Result<(), Failure> {
    let is_due = |target: &Target| target.frames.contains(&frame) && !(skips_existing && target.has_written(frame));
    let (due, mut failed) = (Vec::from_iter(writers.iter_mut().filter(|writer| is_due(writer.target))), Vec::new());
    let values = Writer::evaluate(&due, frame, monitor);
    for (writer, value) in due.into_iter().zip(values) {
        let target = writer.target;
        let written = match (value, target.file_at(frame)) {
            // A mistake that is known without evaluating is the same at every frame.
            (Err(problem), _) if target.frames.start() == target.frames.end() || known.contains(&problem) => {
                Err(problem.to_string())
            }
            (Err(problem), _) => Err(format!("{problem} (at frame {frame})")),
            (Ok(value), Some(file)) => {
                monitor.now_doing(format!("writing {}", file.display()));
                writer.write(frame, &value, monitor)
            }
            (Ok(_), None) => Ok(()),
        };
        writer.take_warnings().into_iter().for_each(|warning| monitor.say("warning", warning));
        if monitor.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        if let Err(message) = written {
            monitor.say("error", message);
            failed.push(&target.file);
        }
    }
    writers.retain(|writer| !failed.contains(&&writer.target.file));
    if writers.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}
