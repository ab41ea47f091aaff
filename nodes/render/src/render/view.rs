//! The rays of a camera, and how what they land on moves in its picture.

use glam::{Mat3A, Vec2, Vec3, Vec3A};
use senrin_core::Camera;
use senrin_space::Ray;

use crate::trace::{Landing, World};

#[derive(Clone, Copy)]
pub struct View {
    pub axes: Mat3A,
    eye: Vec3A,
    centre: Vec2,
    /// That a pixel covers: everywhere if the camera is orthographic, and else at a depth of one metre.
    metres: f32,
    is_orthographic: bool,
    lens_radius: f32,
    focus_distance: f32,
}

impl View {
    pub fn of(camera: &Camera) -> Self {
        Self {
            axes: camera.world_from_view().into(),
            eye: camera.position().into(),
            centre: 0.5 * Vec2::from(camera.size().map(|side| side as f32)),
            metres: 1.0 / camera.pixels_per_metre(1.0),
            is_orthographic: camera.view_height().is_some(),
            lens_radius: 0.5 * camera.aperture(),
            focus_distance: camera.focus_distance(),
        }
    }

    /// Where it is, and the metres that a pixel covers there and for each metre from there.
    pub fn eye(&self) -> (Vec3A, [f32; 2]) {
        (self.eye, if self.is_orthographic { [self.metres, 0.0] } else { [0.0, self.metres] })
    }

    /// Through a place in pixels from the top left, and a place on the lens that two numbers pick evenly.
    #[inline]
    pub fn ray(&self, place: Vec2, lens: Vec2) -> Ray {
        let aside = self.axes * Vec3A::new(place.x - self.centre.x, self.centre.y - place.y, 0.0) * self.metres;
        let (mut origin, mut ahead) = if self.is_orthographic {
            (self.eye + aside, self.axes.z_axis)
        } else {
            (self.eye, self.axes.z_axis + aside)
        };
        if self.lens_radius > 0.0 {
            let on_lens = Vec2::from_angle(std::f32::consts::TAU * lens.y) * (lens.x.sqrt() * self.lens_radius);
            let shift = self.axes * Vec3A::from(on_lens.extend(0.0));
            (origin, ahead) = (origin + shift, ahead - shift / self.focus_distance);
        }
        Ray { origin, direction: ahead.normalize_or(self.axes.z_axis) }
    }
}

/// The pixels, to the right and up, that a ray's landing moves from the shutter's opening to its closing.
pub fn travel(world: &World, cameras: [&Camera; 2], ray: &Ray, landing: &Landing) -> Vec2 {
    let places = match landing {
        Landing::Sky => cameras.map(|own| own.position() + Vec3::from(ray.direction) * (1.0 + own.position().length())),
        Landing::Ground(place) => [(*place).into(); 2],
        Landing::Object(struck) => world.travel(struck).map(Vec3::from),
    };
    let [from, to] = [0, 1].map(|end| cameras[end].view_from_world(places[end]));
    let moved = (cameras[1].pixel_from_view(to) - cameras[0].pixel_from_view(from)) * Vec2::new(1.0, -1.0);
    if from.z > 0.0 && to.z > 0.0 && moved.is_finite() { moved.clamp_length_max(1e6) } else { Vec2::ZERO }
}
