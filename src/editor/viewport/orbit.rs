//! The free view, which circles a point.

use eframe::egui::{self, Pos2, Rect};
use senrin_core::glam::{Mat3, Vec2, Vec3};
use senrin_core::{Bounds, Camera};

const RADIANS_PER_POINT: f32 = 0.007;
/// Short of straight up or down, where a level camera would spin.
const STEEPEST: f32 = 1.57;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub target: Vec3,
    pub distance: f32,
    turn: f32,
    tilt: f32,
    /// Only a view through a camera has any.
    pub roll: f32,
    /// Vertical, in radians.
    pub field_of_view: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { target: Vec3::ZERO, distance: 8.0, turn: 0.5, tilt: 0.35, roll: 0.0, field_of_view: 0.6 }
    }
}

impl Orbit {
    /// From where the camera stands, circling the point on its axis that is level with `subject`.
    pub fn of_camera(camera: &Camera, subject: Option<Vec3>, field_of_view: f32) -> Self {
        let forward = camera.forward();
        let distance =
            subject.map(|subject| camera.view_from_world(subject).z).filter(|&depth| depth > 0.0).unwrap_or(10.0);
        let (turn, tilt) = ((-forward.x).atan2(forward.y), (-forward.z).clamp(-1.0, 1.0).asin());
        let level =
            Self { target: camera.position() + forward * distance, distance, turn, tilt, roll: 0.0, field_of_view };
        let (axes, up) = (level.axes(), camera.world_from_view().y_axis);
        Self { roll: up.dot(axes.x_axis).atan2(up.dot(axes.y_axis)), ..level }
    }

    pub fn camera(&self, size: [usize; 2]) -> Camera {
        Camera::new(self.position(), self.forward(), self.field_of_view, size).rolled(self.roll)
    }

    /// Right, up and forward.
    pub fn axes(&self) -> Mat3 {
        self.camera([1, 1]).world_from_view()
    }

    pub fn forward(&self) -> Vec3 {
        let (turn, tilt) = (Vec2::from_angle(self.turn), Vec2::from_angle(self.tilt));
        Vec3::new(-turn.y * tilt.x, turn.x * tilt.x, -tilt.y)
    }

    pub fn position(&self) -> Vec3 {
        self.target - self.forward() * self.distance
    }

    pub fn circle(&mut self, drag: egui::Vec2) {
        self.roll = 0.0;
        self.turn -= drag.x * RADIANS_PER_POINT;
        self.tilt = (self.tilt + drag.y * RADIANS_PER_POINT).clamp(-STEEPEST, STEEPEST);
    }

    /// The target keeps up with the pointer.
    pub fn pan(&mut self, drag: egui::Vec2, panel: Rect) {
        let metres_per_point = 2.0 * self.distance * (0.5 * self.field_of_view).tan() / panel.height();
        self.target += self.axes() * Vec3::new(-drag.x, drag.y, 0.0) * metres_per_point;
    }

    pub fn magnify(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(1e-5, 1e9);
    }

    pub fn frame(&mut self, bounds: Bounds, aspect: f32) {
        let radius = Some(0.5 * bounds.size().length()).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        (self.target, self.roll, self.field_of_view) = (bounds.center(), 0.0, Self::default().field_of_view);
        self.distance = radius / ((0.5 * self.field_of_view).tan() * aspect.min(1.0)).atan().sin();
    }

    /// Whether something of these bounds is too small, too large or too far aside to make out.
    pub fn has_lost(&self, bounds: Bounds) -> bool {
        let (reach, radius) = (self.distance * (0.5 * self.field_of_view).tan(), 0.5 * bounds.size().length());
        !(0.15..3.0).contains(&(radius / reach)) || bounds.center().distance(self.target) > reach + radius
    }
}

/// A view, as it falls on the panel.
pub struct Projection {
    pub camera: Camera,
    pub panel: Rect,
}

impl Projection {
    pub fn new(orbit: &Orbit, panel: Rect) -> Self {
        let size = [panel.width(), panel.height()].map(|side| (side.round() as usize).max(1));
        Self { camera: orbit.camera(size), panel }
    }

    /// `None` behind the viewer.
    pub fn point(&self, world: Vec3) -> Option<Pos2> {
        let view = self.camera.view_from_world(world);
        let pixel = self.camera.pixel_from_view(view);
        (view.z > 0.0 && pixel.is_finite()).then(|| self.panel.min + egui::vec2(pixel.x, pixel.y))
    }

    /// How far right and up a place on the panel is, for each metre ahead.
    pub fn slopes(&self, at: Pos2) -> Vec2 {
        Vec2::new(at.x - self.panel.center().x, self.panel.center().y - at.y) / self.camera.focal_pixels()
    }

    pub fn ray(&self, at: Pos2) -> Vec3 {
        self.camera.world_from_view() * self.slopes(at).extend(1.0)
    }

    /// Where the pointer has taken a place: in an upright plane that faces the viewer, or across a view from above.
    pub fn moved(&self, place: Vec3, pointer: Pos2) -> Vec3 {
        /// The sine of the steepest view in which it is upright.
        const STEEP: f32 = 0.85;
        let (eye, forward, ray) = (self.camera.position(), self.camera.forward(), self.ray(pointer));
        let normal = if forward.z.abs() < STEEP { forward.with_z(0.0) } else { forward };
        eye + ray * (place - eye).dot(normal) / ray.dot(normal).max(0.05)
    }

    /// Without the digits finer than a pixel, which would only clutter the file.
    pub fn rounded(&self, world: Vec3) -> Vec3 {
        let scale = 10f32.powf(1.0 - self.metres_per_point(world).abs().max(1e-9).log10().floor());
        (world * scale).round() / scale
    }

    pub fn metres_per_point(&self, world: Vec3) -> f32 {
        self.camera.view_from_world(world).z / self.camera.focal_pixels()
    }
}
