//! Writes a frame or a range of frames in the background, as `senrin run` does.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use eframe::egui::{self, Ui};
use indexmap::IndexSet;

use crate::editor::session::describe;
use crate::editor::{theme, widgets};
use crate::eval::lock;
use crate::target::{self, Target};
use crate::{Document, Evaluator, Event, Watcher};

pub struct Job {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<String, String>>>,
}

pub struct Report {
    /// What was written.
    pub text: String,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Progress {
    frame_count: usize,
    frames_done: AtomicU32,
    /// Of the node at work.
    percent: AtomicU32,
    is_cancelled: AtomicBool,
    warnings: Mutex<IndexSet<String>>,
}

impl Watcher for Progress {
    fn notice(&self, node: &str, event: Event<'_>) {
        match event {
            Event::Progress(fraction) => self.percent.store((100.0 * fraction) as u32, Ordering::Relaxed),
            Event::Written { done, .. } => self.frames_done.store(done as u32, Ordering::Relaxed),
            Event::Warning(warning) if node.is_empty() => drop(lock(&self.warnings).insert(warning.to_owned())),
            Event::Warning(warning) => drop(lock(&self.warnings).insert(format!("node `{node}`: {warning}"))),
            _ => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Job {
    pub fn start(evaluator: Evaluator, document: Document, target: Target) -> Self {
        let frame_count = target.frames.clone().count();
        let progress = Arc::new(Progress { frame_count, ..Progress::default() });
        let watcher = progress.clone();
        Self { progress, thread: Some(std::thread::spawn(move || write_all(&evaluator, &document, &target, &watcher))) }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// What was written, or what stopped it.
    pub fn report(mut self) -> Result<Report, String> {
        let text =
            self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Err("it ran into a bug".to_owned()))?;
        Ok(Report { text, warnings: lock(&self.progress.warnings).drain(..).collect() })
    }

    pub fn show(&self, ui: &mut Ui) {
        let (progress, frame_count) = (&self.progress, self.progress.frame_count);
        ui.ctx().request_repaint_after(Duration::from_millis(150));
        if ui.small_button("Cancel export").clicked() {
            progress.is_cancelled.store(true, Ordering::Relaxed);
        }
        let [done, percent] = [&progress.frames_done, &progress.percent].map(|count| count.load(Ordering::Relaxed));
        let fraction = if frame_count > 1 { done as f32 / frame_count as f32 } else { percent as f32 / 100.0 };
        ui.add(egui::ProgressBar::new(fraction).desired_width(180.0).desired_height(6.0).fill(theme::ACCENT));
        ui.label(format!("Exporting frame {} of {frame_count}", (done as usize + 1).min(frame_count)));
    }
}

/// Lets a write in progress clean up.
impl Drop for Job {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
        let _no_window_to_tell = self.thread.take().map(JoinHandle::join);
    }
}

fn write_all(
    evaluator: &Evaluator,
    document: &Document,
    target: &Target,
    progress: &Progress,
) -> Result<String, String> {
    let written = target.write_all(document, evaluator, progress);
    let is_animation = target.file.as_deref().is_some_and(target::is_animation);
    let done = progress.frames_done.load(Ordering::Relaxed) as usize;
    let file = target.file_at(*target.frames.end()).unwrap_or_default();
    match (written, file.parent().filter(|_| done > 1 && !is_animation)) {
        (Ok(()), Some(folder)) => Ok(format!("Wrote {done} frames to {}", folder.display())),
        (Ok(()), None) => Ok(format!("Wrote {}", file.display())),
        (Err(_), _) if progress.is_cancelled() && is_animation => Ok("Export cancelled".to_owned()),
        (Err(_), _) if progress.is_cancelled() => {
            Ok(format!("Export cancelled after {}", widgets::counted(done, "frame")))
        }
        (Err(problem), _) => Err(describe(&problem)),
    }
}
