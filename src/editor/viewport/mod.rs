//! The 3D view of the output on show.

mod curve_tool;
mod exposure;
mod focus;
mod gizmo;
mod gpu;
mod orbit;
mod overlay;
mod part_picker;
mod pick;
mod selecting;
mod set_camera;
mod snapshot;
mod toolbar;
mod tools;

use std::sync::Arc;

use curve_tool::CurveTool;
use eframe::egui::{self, Align2, Color32, Painter, PointerButton, Rect, Response, Sense, Ui, pos2, vec2};
use eframe::egui_wgpu::RenderState;
use exposure::Exposure;
use gizmo::Gizmo;
use gpu::Gpu;
use orbit::{Orbit, Projection};
use senrin_core::{Camera, PortType};
use snapshot::{Pixels, Snapshot};

use super::commands::Command;
use super::engine::{Probe, Results, Scene, SceneOptions, Shot, ShotOptions};
use super::session::{Session, describe};
use super::{liquid_edit, theme, widgets, wording};

pub struct Viewport {
    /// `None` where there is no graphics driver, as in most tests.
    gpu: Option<Gpu>,
    panel: Rect,
    orbit: Orbit,
    is_through_camera: bool,
    has_grid: bool,
    color_by: Option<String>,
    /// The output that the view was last fitted to.
    fitted_to: Option<String>,
    /// Whether a picture is really rendered when nothing moves.
    renders: bool,
    /// As of the last frame that was drawn.
    pub shot_options: Option<ShotOptions>,
    shot_texture: Option<(Arc<egui::ColorImage>, egui::TextureHandle)>,
    plate_texture: Option<(Arc<egui::ColorImage>, egui::TextureHandle)>,
    exposure: Exposure,
    is_picking_focus: bool,
    takes_snapshot: bool,
    snapshot: Option<Snapshot>,
    gizmo: Gizmo,
    /// Set while it is in hand.
    curve_tool: Option<CurveTool>,
    tools: tools::Tools,
    pub part_picker: part_picker::PartPicker,
}

/// The largest rectangle of the camera's shape that fits the panel.
fn gate(camera: &Camera, panel: Rect) -> Rect {
    fitted(vec2(camera.size()[0] as f32, camera.size()[1] as f32), panel)
}

fn fitted(size: egui::Vec2, panel: Rect) -> Rect {
    Rect::from_center_size(panel.center(), size * (panel.size() / size).min_elem())
}

fn paint_texture(painter: &Painter, texture: egui::TextureId, rect: Rect) {
    painter.image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}

/// The texture of some pixels, which are uploaded only when they change.
fn loaded<'a>(
    slot: &'a mut Option<(Arc<egui::ColorImage>, egui::TextureHandle)>,
    pixels: &Arc<egui::ColorImage>,
    ctx: &egui::Context,
) -> &'a egui::TextureHandle {
    slot.take_if(|(loaded, _)| !Arc::ptr_eq(loaded, pixels));
    &slot
        .get_or_insert_with(|| {
            (pixels.clone(), ctx.load_texture("picture", pixels.clone(), egui::TextureOptions::LINEAR))
        })
        .1
}

fn is_picture(session: &Session, scene: &Scene) -> bool {
    session.document().snapshot().find_output(&scene.output).is_ok_and(|(own, _)| own.port_type == PortType::Image)
}

fn ghosts(session: &Session) -> impl Iterator<Item = &String> {
    let shown = session.shown_output();
    session.ghosts.iter().filter(move |output| Some(*output) != shown.as_ref())
}

/// The field of view that covers `factor` times the height.
fn widened(field_of_view: f32, factor: f32) -> f32 {
    2.0 * ((0.5 * field_of_view).tan() * factor).atan()
}

impl Viewport {
    pub fn new(render_state: Option<RenderState>) -> Self {
        let (gpu, panel) = (render_state.map(Gpu::new), Rect::from_min_size(pos2(0.0, 0.0), vec2(4.0, 3.0)));
        Self {
            renders: gpu.is_some(),
            shot_options: None,
            shot_texture: None,
            plate_texture: None,
            exposure: Exposure::default(),
            is_picking_focus: false,
            takes_snapshot: false,
            snapshot: None,
            gpu,
            panel,
            orbit: Orbit::default(),
            is_through_camera: false,
            has_grid: true,
            color_by: None,
            fitted_to: None,
            gizmo: Gizmo::default(),
            curve_tool: None,
            tools: Default::default(),
            part_picker: Default::default(),
        }
    }

    pub fn reset(&mut self) {
        (self.orbit, self.is_through_camera, self.color_by, self.fitted_to, self.tools, self.part_picker) =
            Default::default();
        (self.exposure, self.shot_options, self.curve_tool, self.is_picking_focus) = Default::default();
    }

    /// Takes up a tool or a kind of handle, and puts down any other.
    pub fn take_up(&mut self, command: Command, session: &mut Session) {
        let was_drawing = self.curve_tool.take().is_some();
        match command {
            Command::MoveHandles => self.gizmo.mode = None,
            Command::TurnHandles | Command::ScaleHandles => self.gizmo.mode = Some(command),
            Command::CurveTool => self.curve_tool = (!was_drawing).then(CurveTool::default),
            _ => return self.tools.toggle(command, session),
        }
        self.tools = Default::default();
    }

    fn has_pointer_in_use(&self) -> bool {
        self.tools.is_working() || self.curve_tool.as_ref().is_some_and(CurveTool::is_working)
    }

    pub fn uploads(&self) -> u64 {
        self.gpu.as_ref().map_or(0, Gpu::uploads)
    }

    pub fn options(&self, session: &Session) -> SceneOptions {
        let edit = liquid_edit::showing_surface(session).map(|edit| edit.scene_options(session));
        SceneOptions {
            color_by: self.color_by.clone(),
            wants_camera: self.is_through_camera || self.is_picking_focus,
            edit,
            picked_parts: self.part_picker.picked(),
            ghosts: ghosts(session).cloned().collect(),
        }
    }

    pub fn frame(&mut self, scene: Option<&Scene>) {
        self.is_through_camera = false;
        match scene.and_then(|scene| scene.drawable.bounds) {
            Some(bounds) => self.orbit.frame(bounds, self.panel.aspect_ratio()),
            None => self.orbit = Orbit::default(),
        }
    }

    pub fn toggle_camera(&mut self, session: &mut Session, scene: Option<&Scene>) {
        if scene.is_some_and(|scene| scene.camera_node.is_some()) {
            self.is_through_camera = !self.is_through_camera;
        } else {
            session.complain("The graph has no camera. Set camera from view adds one.");
        }
    }

    pub fn set_camera(&mut self, session: &mut Session, scene: Option<&Scene>) {
        let camera = scene.and_then(|scene| scene.camera).unwrap_or_default();
        let field_of_view = widened(self.orbit.field_of_view, gate(&camera, self.panel).height() / self.panel.height());
        let current = scene.and_then(|scene| scene.camera_node.as_ref());
        self.is_through_camera |= set_camera::from_view(session, current, &self.orbit, field_of_view);
    }

    pub fn toggle_focus(&mut self, session: &mut Session, scene: Option<&Scene>) {
        self.is_picking_focus = !self.is_picking_focus && focus::can_pick(session, scene);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results, probe: &Probe) {
        let scene = results.scene.as_deref();
        widgets::toolbar(ui, |ui| self.toolbar(ui, session, scene));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "3D view"));
        self.panel = response.rect;
        if !self.panel.is_positive() {
            return;
        }
        scene.inspect(|scene| self.follow(scene));
        if !self.has_pointer_in_use() {
            self.navigate(&response);
        }

        let through = scene.and_then(|scene| scene.camera).filter(|_| self.is_through_camera);
        let projection = Projection::new(&self.orbit, self.panel);
        let has_grid = self.has_grid && through.is_none();
        self.shot_options = self.wanted_shot(ui.ctx(), session, scene);
        let shot = self.shot_options.zip(results.shot.as_ref()).zip(scene).and_then(|((options, shot), scene)| {
            shot.answers(session.revision(), session.frame, &scene.output, options).then_some(shot)
        });
        match shot {
            Some(shot) => self.paint_shot(&painter, shot),
            None => self.paint_quick_view(&painter, scene, has_grid),
        }
        if std::mem::take(&mut self.takes_snapshot) {
            self.snapshot = match self.shot_texture.as_ref().filter(|_| shot.is_some()) {
                Some((_, texture)) => Some(Snapshot::new(Pixels::Rendered(texture.clone()), texture.size_vec2())),
                None => self
                    .gpu
                    .as_ref()
                    .and_then(Gpu::keep)
                    .map(|kept| Snapshot::new(Pixels::Drawn(kept), self.panel.size())),
            };
        }
        if let Some(snapshot) = &mut self.snapshot {
            snapshot.show(ui, &painter, self.panel);
        }
        match (through, scene.and_then(|scene| scene.camera)) {
            (Some(camera), _) => overlay::gate(&painter, gate(&camera, self.panel)),
            (None, Some(camera)) => overlay::camera(&painter, &projection, &camera),
            (None, None) => {}
        }
        if through.is_none() {
            overlay::axes(&painter, &projection);
        }
        let is_refining = results.is_rendering && shot.is_some();
        scene.inspect(|scene| overlay::fidelity(ui, &painter, scene, shot.is_some(), is_refining));
        scene.inspect(|scene| overlay::facts(&painter, scene, shot.is_some()));
        ui.set_clip_rect(self.panel);
        scene.and_then(|scene| scene.edit.as_ref()).inspect(|marks| overlay::edit(&painter, &projection, marks));
        self.work(ui, &response, session, scene, probe);
        // Half of a stroke may well miss.
        if !self.tools.is_drawing() {
            message(ui, session, results, self.panel);
        }
    }

    /// Gives the pointer to whichever tool is in hand.
    fn work(&mut self, ui: &mut Ui, response: &Response, session: &mut Session, scene: Option<&Scene>, probe: &Probe) {
        let (projection, middle) = (Projection::new(&self.orbit, self.panel), self.orbit.target);
        if self.is_picking_focus {
            self.is_picking_focus = focus::work(response, session, scene, &projection);
            return;
        }
        self.part_picker.work(response, ui.painter(), session, scene, &projection);
        self.tools.work(ui, response, session, scene, &projection);
        let mesh = scene.map(|scene| &scene.geometry);
        self.curve_tool.take_if(|tool| !tool.work(ui, response, session, mesh, &projection, middle));
        if self.curve_tool.is_none() && !self.tools.is_chosen() && self.part_picker.picked().is_none() {
            selecting::follow_click(response, session, scene, &projection, probe);
            if !self.is_through_camera {
                selecting::marks(ui, session, &projection);
            }
        }
        if self.curve_tool.is_none() && !self.tools.is_working() {
            self.gizmo.show(ui, session, &projection, middle);
        }
        self.tools.strip(ui, session, self.panel);
        self.handle_buttons(ui, session);
    }

    fn wanted_shot(&self, ctx: &egui::Context, session: &Session, scene: Option<&Scene>) -> Option<ShotOptions> {
        let is_plain =
            self.color_by.is_none() && self.part_picker.picked().is_none() && ghosts(session).next().is_none();
        let scene = scene.filter(|scene| self.renders && is_plain && is_picture(session, scene))?;
        let size = (self.panel.size() * ctx.pixels_per_point()).round().max(vec2(1.0, 1.0));
        let is_free = scene.is_shot && !self.is_through_camera;
        let camera = is_free.then(|| self.orbit.camera([size.x as usize, size.y as usize]));
        Some(ShotOptions { camera, longest_side: ctx.input(|input| input.max_texture_side) })
    }

    fn paint_shot(&mut self, painter: &Painter, shot: &Shot) {
        let texture = loaded(&mut self.shot_texture, &shot.picture.for_screen, painter.ctx());
        painter.rect_filled(self.panel, 0, theme::WELL);
        paint_texture(painter, texture.id(), fitted(texture.size_vec2(), self.panel));
    }

    fn paint_quick_view(&mut self, painter: &Painter, scene: Option<&Scene>, has_grid: bool) {
        let Some(gpu) = &mut self.gpu else {
            painter.rect_filled(self.panel, 0, theme::WELL);
            return;
        };
        let look = scene.map(|scene| self.exposure.look(scene));
        let texture = gpu.draw(scene, look, &self.orbit, self.panel.size(), painter.pixels_per_point(), has_grid);
        match scene.and_then(|scene| scene.plate.as_ref().zip(scene.camera)).filter(|_| self.is_through_camera) {
            Some((plate, camera)) => {
                painter.rect_filled(self.panel, 0, Color32::BLACK);
                let plate = loaded(&mut self.plate_texture, &plate.for_screen, painter.ctx());
                paint_texture(painter, plate.id(), gate(&camera, self.panel));
                painter.image(
                    texture,
                    self.panel,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE.additive(),
                );
            }
            None => paint_texture(painter, texture, self.panel),
        }
        if scene.is_some_and(|scene| self.exposure.awaits_reading(scene)) {
            let reading = gpu.metered_stops();
            self.exposure.take_reading(reading);
            reading.inspect(|_| painter.ctx().request_repaint());
        }
    }

    /// A picture is seen through its camera. Anything else is framed if it could not be made out.
    fn follow(&mut self, scene: &Scene) {
        let bounds = scene.drawable.bounds;
        let (is_first, is_glimpse) = (self.fitted_to.as_deref().is_none_or(str::is_empty), scene.output.is_empty());
        if self.fitted_to.as_ref() != Some(&scene.output)
            && (is_first || !is_glimpse)
            && (bounds.is_some() || (scene.camera.is_some() && scene.caption.is_none()))
        {
            self.fitted_to = Some(scene.output.clone());
            if self.curve_tool.is_some() {
                return;
            }
            let keeps_camera = self.is_through_camera && self.tools.is_chosen() && scene.camera.is_some();
            self.is_through_camera = scene.is_shot || bounds.is_none() || keeps_camera;
            if let Some(bounds) = bounds.filter(|&bounds| is_first || self.orbit.has_lost(bounds)) {
                self.orbit = Orbit::default();
                self.orbit.frame(bounds, self.panel.aspect_ratio());
            }
        }
        if let Some(camera) = scene.camera.filter(|_| self.is_through_camera) {
            let field_of_view =
                widened(camera.field_of_view(), self.panel.height() / gate(&camera, self.panel).height());
            self.orbit = Orbit::of_camera(&camera, bounds.map(|bounds| bounds.center()), field_of_view);
        }
    }

    /// Moving the view leaves the camera where it is.
    fn navigate(&mut self, response: &Response) {
        let before = self.orbit;
        if response.dragged_by(PointerButton::Secondary) || response.ctx.input(|input| input.modifiers.shift) {
            self.orbit.pan(response.drag_delta(), self.panel);
        } else if response.dragged() {
            self.orbit.circle(response.drag_delta());
        }
        self.orbit.magnify(widgets::zoom_over(response));
        self.is_through_camera &= self.orbit == before;
    }
}

/// What has gone wrong, across the top. A click on an error goes to its node.
fn message(ui: &Ui, session: &mut Session, results: &Results, panel: Rect) {
    let problem = results.scene_problem.as_ref().or(results.shot_problem.as_ref());
    let edit = liquid_edit::showing_surface(session);
    let warnings = edit.map(|edit| results.activity.of(&session.scope().full_name(&edit.name)).warnings);
    let warning = warnings.iter().flatten().next().map(|warning| (wording::sentence(warning), theme::WARNING));
    let Some((text, color)) = problem.map(|problem| (describe(problem), theme::ERROR)).or(warning) else { return };
    let beside_tools = ui.painter().with_clip_rect(panel.shrink2(vec2(66.0, 0.0)));
    let plate =
        widgets::caption_rect(&beside_tools, panel.center_top() + vec2(0.0, 10.0), Align2::CENTER_TOP, &text, color);
    if let Some(problem) = problem
        && ui
            .interact(plate, ui.id().with("message"), Sense::CLICK)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    {
        session.go_to_problem(problem);
    }
}
