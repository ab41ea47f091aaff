//! Renders the presets' pictures in the background, one at a time.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use eframe::egui::{self, ColorImage, TextureHandle};

use super::Listed;
use crate::document::Preset;
use crate::editor::engine::{PictureOptions, for_screen};
use crate::{Library, Watcher, default_picture};

const SIDE: u32 = 256;

#[derive(Default)]
pub struct Thumbnails {
    /// With what each was made from. Only geometry and materials have pictures.
    done: HashMap<Preset, (Arc<Listed>, Option<TextureHandle>)>,
    running: Option<(Arc<Listed>, JoinHandle<Option<ColorImage>>)>,
    closing: Arc<Closing>,
}

#[derive(Default)]
struct Closing(AtomicBool);

impl Watcher for Closing {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Thumbnails {
    pub fn is_busy(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// The latest picture. A new one is begun if that is out of date and nothing else is being drawn.
    pub fn get(&mut self, ctx: &egui::Context, listed: &Arc<Listed>, library: &Library) -> Option<&TextureHandle> {
        if let Some((finished, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) {
            let upload = |image| ctx.load_texture(&finished.preset.name, image, Default::default());
            let texture = thread.join().ok().flatten().map(upload);
            self.done.insert(finished.preset.clone(), (finished, texture));
        }
        let is_alike =
            |old: &Arc<Listed>| Arc::ptr_eq(old, listed) || (old.graph == listed.graph && old.stamps == listed.stamps);
        match self.done.get_mut(&listed.preset).filter(|(old, _)| is_alike(old)) {
            Some((old, _)) => *old = listed.clone(),
            None if self.running.is_none() => {
                let (graph, library, closing) = (listed.graph.clone(), library.clone(), self.closing.clone());
                let draw = move || {
                    let image = default_picture::thumbnail(graph, &library, SIDE, false, &*closing).ok()??;
                    Some(for_screen(&image, PictureOptions { stops: 0.0, longest_side: SIDE as usize }))
                };
                self.running = Some((listed.clone(), std::thread::spawn(draw)));
            }
            None => {}
        }
        if self.running.is_some() {
            ctx.request_repaint_after_secs(0.05);
        }
        self.done.get(&listed.preset)?.1.as_ref()
    }
}

impl Drop for Thumbnails {
    fn drop(&mut self) {
        self.closing.0.store(true, Ordering::Relaxed);
    }
}
