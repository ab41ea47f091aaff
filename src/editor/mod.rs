//! The editor: the only code that knows egui or wgpu.

mod app;
mod backup;
mod caches;
mod canvas;
mod commands;
mod cues;
mod curves;
mod dock;
mod drawable;
mod engine;
mod export;
mod files;
mod help;
mod image_view;
mod inspector;
mod liquid_edit;
mod menu_items;
mod menus;
mod presets;
mod session;
mod speaker;
mod status_bar;
mod system;
mod table;
mod theme;
mod time_axis;
mod timeline;
mod typing;
mod viewport;
mod widgets;
mod wording;

use std::path::PathBuf;

pub use app::Editor;
use eframe::egui;

use crate::{Graph, Library};

const NAME: &str = "Senrin";

/// How a window starts.
pub struct Startup {
    /// `None` plays the example firework.
    pub graph: Option<Graph>,
    pub library: Library,
    /// Where unsaved work is kept for recovery.
    pub recovery_folder: Option<PathBuf>,
    /// Where the frames of simulations are kept.
    pub cache_folder: Option<PathBuf>,
    /// Whether to try the system's file dialogs before the editor's own.
    pub system_dialogs: bool,
}

/// Runs a window until it is closed. `settings` are as `--set` takes them.
pub(crate) fn open(graph: Option<Graph>, settings: &[(String, String)], library: Library) -> Result<(), String> {
    let recovery_folder = eframe::storage_dir(NAME).map(|folder| folder.join("recovery"));
    let startup = Startup {
        graph,
        library,
        recovery_folder,
        cache_folder: crate::eval::DiskCache::usual_folder(),
        system_dialogs: true,
    };
    let viewport =
        egui::ViewportBuilder::default().with_inner_size([1600.0, 1000.0]).with_min_inner_size([800.0, 500.0]);
    let options =
        eframe::NativeOptions { viewport, event_loop_builder: system::event_loop_setup(), ..Default::default() };
    let start = |creation: &eframe::CreationContext<'_>| {
        system::add_fonts_in_background(creation.egui_ctx.clone());
        Ok(Box::new(Editor::new(creation, startup).with_settings(settings)) as _)
    };
    let shown = eframe::run_native(NAME, options, Box::new(start));
    shown.map_err(|error| {
        let lack = match error {
            eframe::Error::Wgpu(_) => "there is no Vulkan, Metal, DirectX 12 or OpenGL driver that works".to_owned(),
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => "there is no display".to_owned(),
            other => other.to_string(),
        };
        format!(
            "cannot open the editor: {lack}\n`senrin run` needs no window. Try: senrin run firework -o firework.png"
        )
    })
}
