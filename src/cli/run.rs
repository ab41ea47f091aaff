//! `senrin run`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::Failure;
use super::monitor::Monitor;
use super::targets;
use crate::target::{self, Target};
use crate::{Document, Edit, Evaluator, Library, Plan, Problem, Timeline, Watcher};

#[derive(clap::Args)]
#[command(after_help = "A graph's own inputs go through --set, each with its own: --set stars=500 --set turn=30")]
pub struct Options {
    /// A graph file, or the name of a built-in graph
    graph: PathBuf,
    /// Write an output (the graph's first, or NODE.OUTPUT for any node's). The extension picks the
    /// format: png, exr, ply or obj. #### becomes the frame number. May be repeated
    #[arg(short, long = "output", value_name = "[OUTPUT=]FILE")]
    outputs: Vec<String>,
    /// Set a graph input or NODE.PORT: 3, 0.5, true, even, 0,0,-9.81 or a path. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// A frame, or a range such as 1-48 [default: the graph's range if FILE has ####, else its current frame]
    #[arg(long, value_parser = targets::parse_frames, allow_hyphen_values = true)]
    frames: Option<RangeInclusive<i32>>,
    /// Frames per second [default: the graph's]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    fps: Option<f64>,
    /// Threads to use; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The folder for results cached on disk. No built-in node keeps any there
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Print each node's counts and time as JSON
    #[arg(long)]
    json: bool,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as stars=500")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().map_err(|_| "expected a number")?;
    Timeline { fps, ..Timeline::default() }.check().map(|()| fps).map_err(|error| error.to_string())
}

pub(super) fn run(options: &Options, library: Library) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.map_or(0, usize::from));
    pool.build_global().map_err(|error| Failure::Problem(format!("cannot start threads: {error}")))?;

    let mut document = Document::new(super::open(&options.graph, &library)?, library);
    for (name, value) in &options.set {
        document.set(name, value).map_err(|problem| Failure::Problem(format!("--set {name}={value}: {problem}")))?;
    }
    if let Some(fps) = options.fps {
        document.apply([Edit::SetTimeline(Timeline { fps, ..document.graph().timeline() })])?;
    }
    let targets = targets::settle(&options.outputs, options.frames.as_ref(), &mut document)?;

    let evaluator = Evaluator::default();
    let plan = evaluator.plan(&document);
    let frames = targets.iter().flat_map(|target| target.frames.clone()).collect::<std::collections::BTreeSet<i32>>();
    let monitor = Monitor::start(frames.len() as u64);
    let known = document.problems();
    let result =
        frames.into_iter().try_for_each(|frame| run_frame(&evaluator, &plan, known, &targets, frame, &monitor));
    monitor.clear();

    // Whatever stopped an output has been said as an error, and is not said again.
    known.iter().for_each(|problem| monitor.say("warning", problem));
    if options.outputs.is_empty() && result.is_ok() {
        super::say("note", "nothing was written; name a file with -o");
    }
    if options.json {
        super::print(&monitor.report(&plan))?;
    }
    result
}

/// Writes every output that succeeds, even if another fails.
fn run_frame(
    evaluator: &Evaluator,
    plan: &Plan,
    known: &[Problem],
    targets: &[Target],
    frame: i32,
    monitor: &Monitor,
) -> Result<(), Failure> {
    let due: Vec<&Target> = targets.iter().filter(|target| target.frames.contains(&frame)).collect();
    let outputs: Vec<&str> = due.iter().map(|target| target.output.as_str()).collect();
    let mut result = Ok(());
    for (target, value) in due.iter().zip(evaluator.evaluate(plan, &outputs, f64::from(frame), monitor)) {
        let written = match (value, target.file_at(frame)) {
            // A mistake that is known without evaluating is the same at every frame.
            (Err(problem), _) if target.frames.start() == target.frames.end() || known.contains(&problem) => {
                Err(problem.to_string())
            }
            (Err(problem), _) => Err(format!("{problem} (at frame {frame})")),
            (Ok(value), Some(file)) => {
                monitor.now_doing(format!("writing {}", file.display()));
                target::write(&file, &value, plan, monitor)
            }
            (Ok(_), None) => Ok(()),
        };
        if monitor.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        if let Err(message) = written {
            monitor.say("error", message);
            result = Err(Failure::Reported);
        }
    }
    evaluator.forget_idle_frames();
    monitor.frame_done();
    result
}
