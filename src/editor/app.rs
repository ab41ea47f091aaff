//! One frame of the window: keys and requests in, panels out, and the evaluator told what they need.

use eframe::egui::{self, Ui, ViewportCommand};
use senrin_core::PortType;

use super::canvas::Canvas;
use super::commands::Command;
use super::curves::Curves;
use super::dock::{Dock, Pane};
use super::engine::{Engine, Wanted};
use super::export::Export;
use super::files::{Destination, Files, Picked, Purpose};
use super::help::Help;
use super::image_view::ImageView;
use super::inspector::Inspector;
use super::presets::{self, Browser, Replacing, Saving};
use super::session::{Item, Request, Session};
use super::status_bar::StatusBar;
use super::table::Table;
use super::timeline::TimelinePanel;
use super::viewport::Viewport;
use super::{NAME, Startup, menus, theme, typing};
use crate::Graph;

pub struct Editor {
    session: Session,
    engine: Engine,
    files: Files,
    export: Export,
    dock: Dock,
    canvas: Canvas,
    inspector: Inspector,
    viewport: Viewport,
    image: ImageView,
    table: Table,
    browser: Browser,
    curves: Curves,
    saving: Option<Saving>,
    replacing: Option<Replacing>,
    /// A cache that is frozen once the graph has a file to put it beside.
    to_freeze: Option<String>,
    timeline: TimelinePanel,
    status_bar: StatusBar,
    /// The panel under the pointer, which the framing keys act on.
    hovered: Option<Pane>,
    help: Help,
    /// A node to select in the example that is being opened.
    to_select: Option<String>,
    /// Whether the graph has just been opened, has shown nothing yet, and has not been touched.
    is_fresh: bool,
    /// Whether the graph's problems may be out of date.
    files_changed: bool,
    title: String,
}

impl Editor {
    pub fn new(creation: &eframe::CreationContext<'_>, startup: Startup) -> Self {
        theme::apply(&creation.egui_ctx);
        // Quitting goes through the prompt for unsaved work.
        creation.egui_ctx.options_mut(|options| options.quit_shortcuts.clear());
        let library = startup.library;
        let mut files = Files::new(startup.recovery_folder, startup.system_dialogs);
        files.recent = creation.storage.and_then(|storage| eframe::get_value(storage, "recent")).unwrap_or_default();
        let dock = creation.storage.and_then(|storage| eframe::get_value(storage, "dock"));
        Self {
            session: match startup.graph {
                Some(graph) => Session::new(graph, library, super::canvas::placing),
                None => super::files::first_session(library),
            },
            engine: Engine::new(creation.egui_ctx.clone(), startup.cache_folder.clone()),
            files,
            export: Export::new(startup.cache_folder),
            dock: dock.filter(Dock::is_complete).unwrap_or_default(),
            canvas: Canvas::default(),
            inspector: Inspector::default(),
            viewport: Viewport::new(creation.wgpu_render_state.clone()),
            image: ImageView::default(),
            table: Table::default(),
            browser: Browser::default(),
            curves: Curves::default(),
            saving: None,
            replacing: None,
            to_freeze: None,
            timeline: TimelinePanel::default(),
            status_bar: StatusBar::default(),
            hovered: None,
            help: Help::default(),
            to_select: None,
            is_fresh: true,
            files_changed: false,
            title: String::new(),
        }
    }

    /// As edits, so that the file is not changed unless it is saved.
    pub(super) fn with_settings(mut self, settings: &[(String, String)]) -> Self {
        settings.iter().for_each(|(name, text)| self.session.set_by_name(name, text));
        self
    }

    pub fn graph(&self) -> &Graph {
        self.session.document().graph()
    }

    pub fn frame(&self) -> i32 {
        self.session.frame
    }

    /// Whether anything is still being computed or written.
    pub fn is_busy(&self) -> bool {
        self.engine.is_busy()
            || self.engine.bake.as_ref().is_some_and(|bake| !bake.is_paused())
            || self.export.is_running()
            || self.files.is_writing()
            || self.engine.probe.is_busy()
            || self.browser.is_busy()
    }

    /// How many times geometry has been sent to the graphics card.
    pub fn uploads(&self) -> u64 {
        self.viewport.uploads()
    }

    fn serve(&mut self, ctx: &egui::Context, request: Request) {
        match request {
            Request::Run(command) => self.run(ctx, command),
            Request::ChooseFile(port, extensions, plays_sequences) => {
                self.files.pick(ctx, Purpose::Port(port, extensions, plays_sequences), &self.session)
            }
            Request::AddPreset(listed) => {
                self.dock.reveal(Pane::Graph);
                self.canvas.add_preset(&listed, &mut self.session);
            }
            Request::OpenPreset(preset) => {
                self.files.go(preset.file.map_or(
                    Destination::BuiltIn(crate::document::Preset::built_in_name(&preset.name)),
                    Destination::File,
                ));
                self.dock.reveal(Pane::Viewport);
            }
            Request::Freeze(node) => {
                if self.session.path.is_none() {
                    self.files.pick(ctx, Purpose::SaveAs, &self.session);
                    self.to_freeze = Some(node.clone());
                }
                self.export.freeze(ctx, &mut self.session, &node);
            }
            Request::ChoosePresetFile(nodes) => self.files.pick(ctx, Purpose::Preset(nodes), &self.session),
            Request::ShowSelection => self.canvas.pan_to_selection(&self.session),
            Request::FrameGraph => self.canvas.run(ctx, Command::FrameAll, &mut self.session),
            Request::ShowFile(kind) => self.files.pick(ctx, Purpose::Show(kind), &self.session),
            Request::SaveImage => self.files.pick(ctx, Purpose::Image, &self.session),
        }
    }

    fn run(&mut self, ctx: &egui::Context, command: Command) {
        use Command::*;
        let (session, scene) = (&mut self.session, self.engine.results.scene.as_deref());
        match command {
            New => self.files.go(Destination::Blank),
            Open => self.files.pick(ctx, Purpose::Open, session),
            OpenMesh => self.files.pick(ctx, Purpose::Mesh, session),
            Save => self.files.save(ctx, session),
            SaveAs => self.files.pick(ctx, Purpose::SaveAs, session),
            Pack => self.files.pick(ctx, Purpose::Pack, session),
            Quit => self.files.go(Destination::Exit),
            Undo => session.undo(),
            Redo => session.redo(),
            Rename => {
                session.is_renaming = !session.selection.is_empty();
                self.dock.reveal(Pane::Inspector);
            }
            // The graph's camera is known only while the viewport shows.
            LookThrough | SetCamera | PickFocus if !self.dock.is_showing(Pane::Viewport) => {
                self.dock.reveal(Pane::Viewport)
            }
            LookThrough => self.viewport.toggle_camera(session, scene),
            PickFocus => self.viewport.toggle_focus(session, scene),
            SetCamera => self.viewport.set_camera(session, scene),
            DragTool | StrokeTool | PatchTool | PinTool | ShapeTool | EraseTool => {
                self.dock.reveal(Pane::Viewport);
                self.viewport.take_up(command, session);
            }
            MoveHandles | TurnHandles | ScaleHandles | CurveTool => {
                self.dock.reveal(Pane::Viewport);
                self.viewport.take_up(command, session);
            }
            ShowCurves => {
                self.dock.reveal(if self.dock.is_showing(Pane::Curves) { Pane::Inspector } else { Pane::Curves })
            }
            Replace => self.replacing = Replacing::new(session),
            Maximize => self.dock.toggle_alone(self.hovered.unwrap_or(Pane::Graph)),
            ResetPanels => self.dock = Dock::default(),
            Play | PreviousFrame | NextFrame | FirstFrame | LastFrame => super::timeline::run(command, session),
            Render => {
                session.is_playing = false;
                self.dock.reveal(Pane::Image);
            }
            Export => self.export.ask(session),
            Help => {
                let hovered = self.canvas.hovered.as_deref().filter(|_| self.hovered == Some(Pane::Graph));
                self.help.show_node(session, hovered.or(session.selected_nodes().last().map(String::as_str)));
            }
            Keys => self.help.show_keys(),
            Examples => self.help.show_gallery(),
            Group | Ungroup | Enter | Leave | Embed => {
                presets::run(command, session);
                self.dock.reveal(Pane::Graph);
            }
            SavePreset | SaveVariation => self.saving = Saving::new(session, command == SaveVariation),
            BrowsePresets => {
                self.dock.reveal(if self.dock.is_showing(Pane::Presets) { Pane::Viewport } else { Pane::Presets })
            }
            Cut | Copy | Paste | Duplicate | Delete | SelectAll | AddNode | AddNote | AddFrame | View | Ghost
            | MakeOutput | Find | MakeRepeat | MakeSimulation | MakeForEach | Bypass | Tidy | FrameSelection
            | FrameAll => {
                self.dock.reveal(Pane::Graph);
                self.canvas.run(ctx, command, session);
            }
        }
    }

    /// Returns whether the panel under the pointer has its own use for the key.
    fn run_under_pointer(&mut self, ctx: &egui::Context, command: Command, pasted: Option<&str>) -> bool {
        use Command::*;
        match (self.hovered, command) {
            _ if self.timeline.is_under(ctx) && self.timeline.cues.run(ctx, command, pasted, &mut self.session) => {}
            (_, Delete) if self.timeline.is_under(ctx) => super::timeline::delete_keys(&mut self.session),
            (_, FrameSelection | FrameAll) if self.timeline.is_under(ctx) => self.timeline.show_all(),
            (Some(Pane::Curves), Cut | Copy | Paste | Duplicate | Delete | SelectAll | FrameSelection | FrameAll) => {
                self.curves.run(ctx, command, &mut self.session)
            }
            (Some(Pane::Viewport), FrameSelection | FrameAll) => {
                self.viewport.frame(self.engine.results.scene.as_deref())
            }
            (Some(Pane::Image), FrameSelection | FrameAll) => self.image.fit(),
            _ => return false,
        }
        true
    }

    fn take_input(&mut self, ctx: &egui::Context) {
        self.session.follow_gesture(ctx);
        let is_blocked = ctx.memory(|memory| memory.top_modal_layer().is_some()) || self.canvas.is_searching();
        if !is_blocked {
            let typing_in = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
            for command in Command::pressed(ctx, self.hovered == Some(Pane::Inspector)) {
                match typing_in {
                    // The field gives up what was typed first, so that Save saves it.
                    Some(field) => {
                        ctx.memory_mut(|memory| memory.surrender_focus(field));
                        self.session.requests.push(Request::Run(command));
                    }
                    None if self.run_under_pointer(ctx, command, None) => {}
                    None => self.run(ctx, command),
                }
            }
            for (command, text) in Command::of_clipboard(ctx) {
                match text {
                    _ if self.run_under_pointer(ctx, command, text.as_deref()) => {}
                    Some(text) => self.canvas.paste(ctx, &text, &mut self.session),
                    None => self.canvas.run(ctx, command, &mut self.session),
                }
            }
            if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
                match super::cues::files::kind_of(&path) {
                    Some(kind) => self.timeline.cues.take_file(&mut self.session, kind, &path),
                    None => self.files.take_dropped(path, &mut self.session),
                }
            }
        }
        if self.engine.collect() {
            self.session.reload();
            self.files_changed = true;
        } else if !self.engine.is_busy() && std::mem::take(&mut self.files_changed) {
            // After the evaluator has looked at the files, so that it notices whatever this check misses.
            self.session.check_again();
        }
        self.choose_the_panel(ctx);
        self.timeline.advance(ctx, &mut self.session, &self.engine);
    }

    /// Brings up the panel that suits a graph that has just been opened, or is being played.
    fn choose_the_panel(&mut self, ctx: &egui::Context) {
        self.is_fresh &= ctx.input(|input| !input.pointer.any_down() && input.keys_down.is_empty());
        let has_picture = || {
            self.session
                .snapshot()
                .nodes
                .iter()
                .flat_map(|node| &node.outputs)
                .any(|own| own.port_type == PortType::Image)
        };
        // A graph that has just been opened shows its result, and a ray-traced one its render, unless it is there to be played.
        if self.is_fresh && (self.dock.is_showing(Pane::Presets) || self.dock.is_showing(Pane::Image) && !has_picture())
        {
            self.dock.reveal(Pane::Viewport);
        }
        let is_simulated = self.engine.results.caches.iter().any(|cache| cache.is_in_use);
        if self.is_fresh && !is_simulated && self.engine.results.scene.as_ref().is_some_and(|scene| scene.is_traced) {
            self.dock.reveal(Pane::Image);
        }
        self.is_fresh &= self.engine.results.scene.as_ref().is_none_or(|scene| scene.output.is_empty());
        // Rendering each frame of a simulation would be no playback.
        if self.session.is_playing
            && is_simulated
            && self.dock.is_showing(Pane::Image)
            && !self.dock.is_showing(Pane::Viewport)
        {
            self.dock.reveal(Pane::Viewport);
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let bar = |fill, height| egui::Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(8, height));
        egui::Panel::top("menus").frame(bar(theme::CHROME, 4)).show_separator_line(false).show(ui, |ui| {
            menus::bar(ui, &mut self.session, &mut self.files);
        });
        egui::Panel::bottom("status").frame(bar(theme::CHROME, 2)).show_separator_line(false).show(ui, |ui| {
            self.status_bar.show(ui, &mut self.session, &self.engine, &mut self.export, self.timeline.height());
        });
        let timeline = bar(theme::PANEL, 5).outer_margin(egui::Margin { top: 3, ..Default::default() });
        egui::Panel::bottom("timeline").frame(timeline).show_separator_line(false).show(ui, |ui| {
            self.timeline.show(ui, &mut self.session, &mut self.engine);
        });
        self.hovered = None;
        let (session, results) = (&mut self.session, &self.engine.results);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            self.dock.show(ui, |ui, pane| {
                if ui.rect_contains_pointer(ui.max_rect()) {
                    self.hovered = Some(pane);
                }
                match pane {
                    Pane::Viewport => self.viewport.show(ui, session, results, &self.engine.probe),
                    Pane::Image => self.image.show(ui, session, results),
                    Pane::Attributes => self.table.show(ui, results),
                    Pane::Presets => self.browser.show(ui, session),
                    Pane::Graph => self.canvas.show(ui, session, results, &self.engine.probe),
                    Pane::Curves => self.curves.show(ui, session),
                    Pane::Inspector => self.inspector.show(ui, session, results, &self.engine.figures),
                }
            });
        });
    }

    /// The Image panel would hide anything that is not a picture.
    fn reveal_viewed(&mut self) {
        let resolved = self.session.snapshot();
        let output = self.session.viewed.as_ref().and_then(|(node, output)| resolved.node(node)?.outputs.get(*output));
        if output.is_some_and(|output| output.port_type != PortType::Image) && !self.dock.is_showing(Pane::Attributes) {
            self.dock.reveal(Pane::Viewport);
        }
    }

    fn dialogs(&mut self, ctx: &egui::Context) {
        if let Some(choice) = self.help.show(ctx, &self.session) {
            self.files.go(Destination::BuiltIn(choice.graph));
            self.to_select = choice.node;
        }
        self.saving.take_if(|saving| !saving.show(ctx, &mut self.session));
        self.replacing.take_if(|replacing| !replacing.show(ctx, &mut self.session));
        if self.export.show(ctx, &mut self.session) {
            self.files.pick(ctx, Purpose::Export(self.export.file()), &self.session);
        }
        if let Some(node) = self.to_freeze.take_if(|_| !self.files.is_picking())
            && self.session.path.is_some()
        {
            self.export.freeze(ctx, &mut self.session, &node);
        }
        match self.files.show(ctx, &mut self.session, self.export.is_running()) {
            Some(Picked::Session(session)) => {
                (self.session, self.canvas) = (*session, Canvas::default());
                self.engine.forget_results();
                self.curves = Curves::default();
                self.timeline.show_all();
                self.timeline.cues.reset();
                self.viewport.reset();
                self.is_fresh = true;
                self.export.forget_choices();
                self.session.selection.extend(self.to_select.take().map(Item::Node));
            }
            Some(Picked::ShowFile(kind, path)) => self.timeline.cues.take_file(&mut self.session, kind, &path),
            Some(Picked::ExportFile(path)) => self.export.set_file(&path),
            Some(Picked::ImageFile(path)) => {
                let output = self.engine.results.picture.as_ref().map(|picture| picture.output.clone());
                output.inspect(|output| self.export.write_frame(ctx, &mut self.session, output, &path));
            }
            None => {}
        }
        self.to_select.take_if(|_| !self.files.is_leaving());
    }

    fn ask_for_results(&mut self, ctx: &egui::Context) {
        let wants_scene = self.dock.is_showing(Pane::Viewport) || self.dock.is_showing(Pane::Attributes);
        let (picked_output, preview) = self.viewport.part_picker.preview(&self.session).unzip();
        let is_streaming = self.session.is_playing || ctx.dragged_id().is_some();
        let is_at_rest = !is_streaming && self.dock.is_showing(Pane::Viewport);
        let wanted = Wanted {
            revision: self.session.revision(),
            frame: self.session.frame,
            output: picked_output.or_else(|| self.session.shown_output()),
            scene: wants_scene.then(|| self.viewport.options(&self.session)),
            picture: self.dock.is_showing(Pane::Image).then(|| self.image.options(ctx)),
            shot: self.viewport.shot_options.filter(|_| is_at_rest),
        };
        let graph =
            preview.and_then(|edit| self.session.as_if(edit)).unwrap_or_else(|| self.session.document().snapshot());
        self.engine.want(wanted, graph, is_streaming);
    }
}

impl eframe::App for Editor {
    /// Runs for a minimised window too, which must not close over unsaved work either.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        let has_work = self.session.is_unsaved() || self.export.is_running();
        if ctx.input(|input| input.viewport().close_requested()) && has_work && !self.files.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.files.go(Destination::Exit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        ui.painter().rect_filled(ui.max_rect(), 0, theme::CHROME);
        let (before, viewed) = (self.session.snapshot(), self.session.viewed.clone());
        self.take_input(ctx);
        self.panels(ui);
        let requests = std::mem::take(&mut self.session.requests);
        let had_requests = !requests.is_empty();
        requests.into_iter().for_each(|request| self.serve(ctx, request));
        if self.session.viewed != viewed {
            self.reveal_viewed();
            ctx.request_repaint();
        }
        self.dialogs(ctx);
        typing::take_complaint(ctx).into_iter().for_each(|complaint| self.session.warn(complaint));
        self.ask_for_results(ctx);

        // The panels that were drawn before a change have yet to show it.
        if had_requests
            || !self.session.requests.is_empty()
            || self.session.notice.is_some()
            || !std::sync::Arc::ptr_eq(&before, &self.session.snapshot())
        {
            ctx.request_repaint();
        }
        let title = format!("{}{} - {NAME}", self.session.name(), if self.session.is_unsaved() { "*" } else { "" });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, "dock", &self.dock);
        eframe::set_value(storage, "recent", &self.files.recent);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
