//! A camera as a file gives it.

use glam::{DAffine3, DVec2, DVec3};
use senrin_core::{Camera, Result, bail};

/// It looks along its own -Z, with Y up.
#[derive(Clone, Copy, Default)]
pub struct Lens {
    pub world_from_camera: DAffine3,
    /// The width and height that it takes in: at a distance of 1, unless it is orthographic. The width is 0 if the file
    /// leaves that to the picture's shape.
    pub view: DVec2,
    pub is_orthographic: bool,
    /// Whether its film is off centre.
    pub is_shifted: bool,
}

impl Lens {
    /// A picture of another shape than the film takes in the same width.
    pub fn camera(&self, world_from_file: DAffine3, size: [usize; 2]) -> Result<Camera> {
        let world = world_from_file * self.world_from_camera;
        let direction = |own: DVec3| world.transform_vector3(own).try_normalize().map(DVec3::as_vec3);
        let (position, forward, up) = (world.translation.as_vec3(), direction(DVec3::NEG_Z), direction(DVec3::Y));
        let height = if self.view.x > 0.0 { self.view.x * size[1] as f64 / size[0] as f64 } else { self.view.y };
        let (Some(forward), Some(up), true) = (forward, up, position.is_finite()) else {
            bail!("the camera has no place, or looks nowhere");
        };
        if !(1e-9..1e9).contains(&height) {
            bail!("the camera's lens takes in nothing, or everything");
        }
        let level = Camera::axes(forward);
        let camera = Camera::new(position, forward, 2.0 * (0.5 * height).atan() as f32, size);
        let camera = camera.rolled(up.dot(level.x_axis).atan2(up.dot(level.y_axis)));
        let metres = world_from_file.matrix3.x_axis.length();
        Ok(if self.is_orthographic { camera.orthographic((height * metres) as f32) } else { camera })
    }
}
