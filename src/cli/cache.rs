//! `senrin cache`.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use indicatif::DecimalBytes;

use super::Failure;
use super::monitor::{Monitor, Reporting};
use super::settings::Settings;
use crate::eval::{DiskCache, SOURCE_HASH};
use crate::{Document, Evaluator, Library, Watcher};

#[derive(clap::Args)]
pub struct Folder {
    /// The folder for the frames of simulations [default: $SENRIN_CACHE, or the system's cache folder]
    #[arg(long, value_name = "DIR", global = true)]
    pub(super) cache: Option<PathBuf>,
}

impl Folder {
    pub fn path(&self) -> Option<PathBuf> {
        DiskCache::gigabytes().err().inspect(|cause| super::say("warning", cause));
        self.cache.clone().or_else(DiskCache::usual_folder)
    }
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Say where the cache is and what it holds, and the state of each of a graph's caches
    #[command(mut_arg("set", |own| own.requires("graph")))]
    Info {
        graph: Option<PathBuf>,
        #[command(flatten)]
        settings: Settings,
    },
    /// Simulate the frames that a graph's outputs need, and nothing after them
    Bake {
        graph: PathBuf,
        #[command(flatten)]
        settings: Settings,
        /// A frame, or a range such as 1-48 [default: the graph's range]
        #[arg(long, value_parser = super::targets::parse_frames, allow_hyphen_values = true)]
        frames: Option<RangeInclusive<i32>>,
        #[command(flatten)]
        pace: super::run::Pace,
        /// Bake for this output, or NODE.OUTPUT, alone. May be repeated [default: the graph's outputs]
        #[arg(long = "for", value_name = "OUTPUT")]
        outputs: Vec<String>,
        #[command(flatten)]
        reporting: Reporting,
    },
    /// Remove every frame. Frozen caches are files of your own, and stay
    Clear,
}

pub(super) fn run(action: &Action, folder: &Folder, library: Library) -> Result<(), Failure> {
    let none = || Failure::Usage("this system has no cache folder; name one with --cache".into());
    let cache = DiskCache::new(folder.path().ok_or_else(none)?);
    let (evaluator, place) = (Evaluator::default().with_disk_cache(folder.path()), cache.folder.display());
    let size = || DecimalBytes(cache.stored().iter().map(|file| file.bytes).sum());
    match action {
        Action::Info { graph, settings } => {
            let document =
                graph.as_ref().map(|name| settings.applied_to(library.open(name)?, library.clone())).transpose()?;
            let (stored, budget) = (cache.stored(), DecimalBytes(cache.budget));
            let (frames, simulations) =
                (stored.len(), HashSet::<_>::from_iter(stored.iter().map(|file| file.path.parent())).len());
            super::print(&format!(
                "folder: {place}\nsimulations: {simulations}\nframes: {frames}\nsize: {} of {budget}\nbuild: {}\n",
                size(),
                &SOURCE_HASH[..12]
            ))?;
            document.map_or(Ok(()), |document| list(&evaluator, &document))
        }
        Action::Bake { graph, settings, frames, pace, outputs, reporting } => {
            let mut document = settings.applied_to(library.open(graph)?, library)?;
            pace.apply(&mut document)?;
            bake(&evaluator, &document, frames.clone(), outputs, reporting)?;
            list(&evaluator, &document)
        }
        Action::Clear => {
            let freed = size();
            cache
                .trim_to(0)
                .map_err(|error| Failure::Problem(format!("{place}: cannot remove every frame: {error}")))?;
            super::print(&format!("Freed {freed} in {place}\n"))
        }
    }
}

fn list(evaluator: &Evaluator, document: &Document) -> Result<(), Failure> {
    let reports = evaluator.cache_reports(&evaluator.plan(document), &[]);
    if reports.is_empty() {
        return super::print("The graph has no simulation and no `sim_cache`.\n");
    }
    super::print(&String::from_iter(reports.iter().map(|report| format!("node `{}` is {report}\n", report.node))))
}

fn bake(
    evaluator: &Evaluator,
    document: &Document,
    frames: Option<RangeInclusive<i32>>,
    asked: &[String],
    reporting: &Reporting,
) -> Result<(), Failure> {
    let (first, last) = document.graph().timeline().frames;
    let (plan, frames) = (evaluator.plan(document), frames.unwrap_or(first..=last));
    asked.iter().try_for_each(|name| document.snapshot().find_output(name).map(drop))?;
    let usual = document.outputs().iter().map(|output| &output.name).filter(|_| asked.is_empty());
    let outputs = Vec::from_iter(asked.iter().chain(usual).map(String::as_str));
    if outputs.is_empty() {
        return Err(Failure::Problem("the graph has no outputs, so nothing needs baking".into()));
    }
    document.problems().iter().for_each(|problem| super::say("warning", problem));
    super::warn_of_early_starts(document);
    let monitor = Monitor::start(frames.clone().count() as u64, reporting, &[]);
    let baked = evaluator.bake(&plan, &outputs, frames, &monitor, |_| {
        evaluator.forget_idle_frames();
        monitor.frame_done();
    });
    monitor.clear();
    if monitor.is_cancelled() { Err(Failure::Interrupted) } else { Ok(baked?) }
}
