//! The 3D view of the output on show.

mod gizmo;
mod gpu;
mod orbit;
mod overlay;
mod part_picker;
mod pick;
mod set_camera;
mod tools;

use eframe::egui::{self, Align2, Color32, PointerButton, Rect, Response, Sense, Ui, pos2, vec2};
use eframe::egui_wgpu::RenderState;
use gpu::Gpu;
use orbit::{Orbit, Projection};
use senrin_core::Camera;

use super::commands::Command;
use super::drawable::SPEED;
use super::engine::{Results, Scene, SceneOptions};
use super::session::{Request, Session, describe};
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
    pub tools: tools::Tools,
    pub part_picker: part_picker::PartPicker,
}

/// The largest rectangle of the camera's shape that fits the panel.
fn gate(camera: &Camera, panel: Rect) -> Rect {
    let size = vec2(camera.size()[0] as f32, camera.size()[1] as f32);
    Rect::from_center_size(panel.center(), size * (panel.size() / size).min_elem())
}

/// The field of view that covers `factor` times the height.
fn widened(field_of_view: f32, factor: f32) -> f32 {
    2.0 * ((0.5 * field_of_view).tan() * factor).atan()
}

impl Viewport {
    pub fn new(render_state: Option<RenderState>) -> Self {
        let (gpu, panel) = (render_state.map(Gpu::new), Rect::from_min_size(pos2(0.0, 0.0), vec2(4.0, 3.0)));
        Self {
            gpu,
            panel,
            orbit: Orbit::default(),
            is_through_camera: false,
            has_grid: true,
            color_by: None,
            fitted_to: None,
            tools: Default::default(),
            part_picker: Default::default(),
        }
    }

    pub fn reset(&mut self) {
        (self.orbit, self.is_through_camera, self.color_by, self.fitted_to, self.tools, self.part_picker) =
            Default::default();
    }

    pub fn uploads(&self) -> u64 {
        self.gpu.as_ref().map_or(0, Gpu::uploads)
    }

    pub fn options(&self, session: &Session) -> SceneOptions {
        let edit = liquid_edit::showing_surface(session).map(|edit| edit.scene_options(session));
        SceneOptions {
            color_by: self.color_by.clone(),
            wants_camera: self.is_through_camera,
            edit,
            picked_parts: self.part_picker.picked(),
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

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results) {
        let scene = results.scene.as_deref();
        widgets::toolbar(ui, |ui| self.toolbar(ui, session, scene));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "3D view"));
        self.panel = response.rect;
        if !self.panel.is_positive() {
            return;
        }
        scene.inspect(|scene| self.follow(scene));
        if !self.tools.is_working() {
            self.navigate(&response);
        }

        let through = scene.and_then(|scene| scene.camera).filter(|_| self.is_through_camera);
        let projection = Projection::new(&self.orbit, self.panel);
        let has_grid = self.has_grid && through.is_none();
        match self
            .gpu
            .as_mut()
            .map(|gpu| gpu.draw(scene, &self.orbit, self.panel.size(), ui.pixels_per_point(), has_grid))
        {
            Some(texture) => {
                painter.image(texture, self.panel, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE)
            }
            None => painter.rect_filled(self.panel, 0, theme::WELL),
        };
        match (through, scene.and_then(|scene| scene.camera)) {
            (Some(camera), _) => overlay::gate(&painter, gate(&camera, self.panel)),
            (None, Some(camera)) => overlay::camera(&painter, &projection, &camera),
            (None, None) => {}
        }
        if through.is_none() {
            overlay::axes(&painter, &projection);
        }
        scene.inspect(|scene| overlay::facts(&painter, scene));
        let edit = liquid_edit::showing_surface(session);
        let warnings = edit.map(|edit| results.activity.of(&session.scope().full_name(&edit.name)).warnings);
        let warning = warnings.iter().flatten().next().map(|warning| (wording::sentence(warning), theme::WARNING));
        if let Some((text, color)) =
            results.scene_problem.as_ref().map(|problem| (describe(problem), theme::ERROR)).or(warning)
        {
            let beside_tools = painter.with_clip_rect(self.panel.shrink2(vec2(66.0, 0.0)));
            widgets::caption(
                &beside_tools,
                self.panel.center_top() + vec2(0.0, 10.0),
                Align2::CENTER_TOP,
                &text,
                color,
            );
        }
        ui.set_clip_rect(self.panel);
        scene.and_then(|scene| scene.edit.as_ref()).inspect(|marks| overlay::edit(&painter, &projection, marks));
        self.part_picker.work(&response, &painter, session, scene, &projection);
        self.tools.work(&response, session, scene, &projection);
        if !self.tools.is_working() {
            gizmo::show(ui, session, &projection);
        }
        self.tools.strip(ui, session, self.panel);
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
            self.is_through_camera = scene.is_shot || bounds.is_none();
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

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, scene: Option<&Scene>) {
        let buttons =
            [("Camera", Command::LookThrough, self.is_through_camera), ("Set from view", Command::SetCamera, false)];
        for (text, command, is_on) in buttons {
            if ui
                .selectable_label(is_on, text)
                .on_hover_text(format!("{}   {}", command.label(), command.keys(ui.ctx())))
                .clicked()
            {
                session.requests.push(Request::Run(command));
            }
        }
        ui.separator();
        if ui.selectable_label(false, "Frame").on_hover_text("Frame the geometry   F").clicked() {
            self.frame(scene);
        }
        ui.add_enabled_ui(!self.is_through_camera, |ui| ui.toggle_value(&mut self.has_grid, "Grid"));
        ui.separator();
        let label = ui.weak("Color");
        let has = |name| scene.is_some_and(|scene| scene.geometry.attribute(name).is_some());
        let speed = (has(senrin_core::names::VELOCITY) && !has(SPEED)).then_some(SPEED);
        let attributes =
            || scene.into_iter().flat_map(|scene| scene.geometry.attributes()).map(|(name, _)| name).chain(speed);
        let chosen = attributes().find(|&name| self.color_by.as_deref() == Some(name));
        let menu = egui::ComboBox::from_id_salt("colour")
            .selected_text(chosen.unwrap_or("Its own"))
            .height(420.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.color_by, None, "Its own");
                attributes()
                    .for_each(|name| drop(ui.selectable_value(&mut self.color_by, Some(name.to_owned()), name)));
            });
        menu.response.labelled_by(label.id);
        self.part_picker.button(ui, session);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_elsewhere = session.is_viewing_elsewhere();
            if is_elsewhere && widgets::icon_button(ui, "×", theme::DIM, "Back to the graph's output").clicked() {
                session.viewed = None;
            }
            let shown = session.shown_anywhere().map(|(node, output)| format!("{node} › {output}"));
            shown.map(|shown| ui.add(egui::Label::new(egui::RichText::new(shown).color(theme::VIEWED)).truncate()));
        });
    }
}
