//! Watches a run: draws its progress, passes on warnings and Ctrl-C, and keeps the figures for `--json`.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde::Serialize;

use super::interrupt;
use crate::eval::lock;
use crate::target::{AddedNodes, Target};
use crate::{Event, Plan, Watcher};

const STEPS: u64 = 1000;

#[derive(Clone, Copy, Default, Serialize)]
struct Figures {
    computed: u64,
    cached: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Style {
    /// On a terminal, and otherwise nothing
    Bars,
    /// A line for each frame, for a log
    Lines,
    /// As Open Job Description reads it, on standard output
    Openjd,
}

#[derive(clap::Args)]
pub struct Reporting {
    /// How to report progress
    #[arg(long, value_name = "STYLE", default_value = "bars")]
    progress: Style,
}

pub struct Monitor {
    style: Style,
    frame_count: u64,
    bars: MultiProgress,
    frames: ProgressBar,
    work: ProgressBar,
    /// For the frames that a simulation steps through on its way to the one that is wanted.
    bake: Mutex<Option<ProgressBar>>,
    figures: Mutex<HashMap<String, Figures>>,
    already_said: Mutex<HashSet<String>>,
    added_nodes: AddedNodes,
}

fn styled(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::new(length).with_style(style.progress_chars("=> "))
}

impl Monitor {
    /// The bars are drawn only on a terminal.
    pub fn start(frame_count: u64, reporting: &Reporting, targets: &[Target]) -> Self {
        interrupt::stop_the_work();
        let bars = MultiProgress::new();
        let bar = |length, template| bars.add(styled(length, template));
        let frames = match frame_count {
            1 => ProgressBar::hidden(),
            _ => bar(frame_count, "  [{bar:30}] frame {pos} of {len}, {eta} left"),
        };
        let work = bar(STEPS, "{spinner} [{bar:30}] {wide_msg}");
        work.enable_steady_tick(Duration::from_millis(120));
        Self {
            style: reporting.progress,
            frame_count,
            bars,
            frames,
            work,
            bake: Mutex::default(),
            figures: Mutex::default(),
            already_said: Mutex::default(),
            added_nodes: AddedNodes::of(targets),
        }
    }

    pub fn now_doing(&self, what: String) {
        self.work.set_position(0);
        self.work.set_message(what);
    }

    pub fn frame_done(&self) {
        self.frames.inc(1);
        let (done, count) = (self.frames.position(), self.frame_count);
        match self.style {
            Style::Bars => {}
            Style::Lines => self.say("progress", format_args!("{done} of {count} frames, {}%", 100 * done / count)),
            Style::Openjd => drop(super::print(&format!("openjd_progress: {}\n", 100 * done / count))),
        }
    }

    /// Says each thing once, however many frames or outputs bring it up.
    pub fn say(&self, label: &str, message: impl ToString) {
        let message = message.to_string();
        if lock(&self.already_said).insert(message.clone()) {
            if self.style == Style::Openjd && label == "error" {
                let _said_below = super::print(&format!("openjd_fail: {}\n", message.replace(char::is_control, " ")));
            }
            self.bars.suspend(|| super::say(label, message));
        }
    }

    /// Whether it has been said, perhaps with the frame or the iteration after it.
    pub fn has_said(&self, message: &str) -> bool {
        lock(&self.already_said).iter().any(|said| said.starts_with(message))
    }

    pub fn report(&self, plan: &Plan) -> String {
        let figures = lock(&self.figures);
        let row = |(name, kind)| Row { name, kind, figures: figures.get(name).copied().unwrap_or_default() };
        format!("{:#}\n", serde_json::json!({ "nodes": plan.nodes().map(row).collect::<Vec<_>>() }))
    }

    pub fn clear(&self) {
        lock(&self.bake).take().inspect(|bar| bar.finish_and_clear());
        self.work.finish_and_clear();
        self.frames.finish_and_clear();
    }

    fn baked(&self, node: &str, frame: f64, goal: f64) {
        let (mut bake, left) = (lock(&self.bake), (goal - frame).max(0.0) as u64);
        if left == 0 {
            bake.take().inspect(|bar| bar.finish_and_clear());
            return;
        }
        let bar = bake.get_or_insert_with(|| self.bars.insert(0, styled(left, "  [{bar:30}] {msg}, {eta} left")));
        bar.set_message(format!("simulating {node}: frame {frame} of {goal}"));
        bar.set_position(bar.length().unwrap_or_default().saturating_sub(left));
    }

    fn count(&self, node: &str, computed: u64, cached: u64, seconds: f64) {
        let mut all = lock(&self.figures);
        let figures = all.entry(node.to_owned()).or_default();
        figures.computed += computed;
        figures.cached += cached;
        figures.seconds += seconds;
    }
}

impl Watcher for Monitor {
    fn notice(&self, node: &str, event: Event<'_>) {
        match event {
            Event::Started => self.now_doing(node.to_owned()),
            Event::Progress(fraction) => self.work.set_position((fraction * STEPS as f32) as u64),
            Event::Warning(warning) => match self.added_nodes.name_in_warning(node) {
                Some("") => self.say("warning", warning),
                Some(node) => self.say("warning", format_args!("node `{node}`: {warning}")),
                None => {}
            },
            Event::Cached => self.count(node, 0, 1, 0.0),
            Event::Paused { seconds } => self.count(node, 0, 0, seconds),
            Event::Computed { seconds } => self.count(node, 1, 0, seconds),
            Event::Baked { frame, goal, .. } => self.baked(node, frame, goal),
            Event::Written { .. } => self.frame_done(),
            Event::Preview { .. } | Event::Failed(_) => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        interrupt::has_come()
    }
}
