//! Packs the graph in the background, as `senrin pack` does.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use eframe::egui;

use crate::editor::session::Session;
use crate::editor::widgets;
use crate::{Document, Problem};

/// The graph's new file, and the warnings.
type Packed = Result<(PathBuf, Vec<String>), Problem>;

pub struct Packing {
    thread: Option<JoinHandle<Packed>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Packing {
    pub fn start(document: Document, folder: PathBuf, name: String) -> Self {
        let is_cancelled = Arc::<AtomicBool>::default();
        let flag = is_cancelled.clone();
        let work = move || document.pack_until(&folder, &name, &|| flag.load(Ordering::Relaxed));
        Self { thread: Some(std::thread::spawn(work)), is_cancelled }
    }

    /// Returns whether it goes on.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let Some(ended) = self.thread.take_if(|thread| thread.is_finished()) else {
            ctx.request_repaint_after_secs(0.1);
            widgets::dialog(ctx, "Packing…", 260.0, |ui| {
                self.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Ordering::Relaxed);
            });
            return true;
        };
        match ended.join() {
            Ok(Ok((file, warnings))) if warnings.is_empty() => session.inform(format!("Packed {}", file.display())),
            Ok(Ok((file, warnings))) => {
                session.warn(format!("Packed {}, but: {}", file.display(), warnings.join("; ")))
            }
            Ok(Err(problem)) => session.complain(format!("Not packed: {problem}")),
            Err(_) => session.complain("Not packed: a bug stopped it"),
        }
        false
    }
}

/// Lets it clean up.
impl Drop for Packing {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        let _no_window_to_tell = self.thread.take().map(JoinHandle::join);
    }
}
