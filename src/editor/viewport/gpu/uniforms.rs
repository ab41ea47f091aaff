use bytemuck::{Pod, Zeroable};
use senrin_core::glam::Vec3;

use crate::editor::engine::{Look, Scene};
use crate::editor::viewport::orbit::Orbit;

/// Behind anything that is not a firework: the top and the bottom, before developing.
const BACKDROP: [Vec3; 2] = [Vec3::new(0.02, 0.023, 0.032), Vec3::new(0.008, 0.009, 0.013)];

/// `View` in view.wgsl, which explains the fields.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Uniforms {
    right: Vec3,
    focal: f32,
    up: Vec3,
    near: f32,
    forward: Vec3,
    gain: f32,
    eye: Vec3,
    grid_reach: f32,
    sky_top: Vec3,
    contrast: f32,
    sky_bottom: Vec3,
    whiten: f32,
    size: [f32; 2],
    shutter: [f32; 2],
    automatic_gain: f32,
    sharp_share: f32,
    pixels_per_point: f32,
    has_solids: f32,
    water: [f32; 4],
    ahead: Vec3,
    shore_distance: f32,
    eye_height: f32,
    padding: [f32; 3],
}

impl Uniforms {
    pub fn new(
        scene: Option<&Scene>,
        look: Option<Look>,
        orbit: &Orbit,
        size: [u32; 2],
        pixels_per_point: f32,
        has_grid: bool,
        sharp_share: f32,
    ) -> Self {
        let axes = orbit.axes();
        let usual_light = scene.and_then(|scene| scene.drawable.usual_light);
        let is_solid = |scene: &Scene| {
            !scene.drawable.triangles.is_empty() || !scene.veil.drawables.is_empty() || usual_light.is_none()
        };
        let plain = Self {
            right: axes.x_axis,
            focal: 0.5 * size[1] as f32 / (0.5 * orbit.field_of_view).tan(),
            up: axes.y_axis,
            near: 1e-3 * orbit.distance,
            forward: axes.z_axis,
            eye: orbit.position(),
            grid_reach: if has_grid { 2.0 * orbit.distance * (0.5 * orbit.field_of_view).tan() } else { 0.0 },
            sky_top: BACKDROP[0],
            contrast: 1.0,
            sky_bottom: BACKDROP[1],
            size: size.map(|side| side as f32),
            pixels_per_point,
            has_solids: f32::from(has_grid || scene.is_some_and(is_solid)),
            ..Self::zeroed()
        };
        let Some((look, usual_light)) = look.zip(usual_light) else { return plain };
        let (gain, automatic_gain) =
            if look.is_automatic { (1.0 / usual_light, look.stops.exp2()) } else { (look.stops.exp2(), 0.0) };
        let [sky_top, sky_bottom] = look.sky;
        let ahead = plain.forward.with_z(0.0).normalize_or(Vec3::Y);
        // From high above, the water would cover the show.
        let water = look.water.filter(|water| plain.eye.z > water.shore.z && plain.forward.z > -0.35);
        Self {
            water: water.map_or([0.0; 4], |water| water.settings),
            ahead,
            shore_distance: water.map_or(0.0, |water| (water.shore - plain.eye).dot(ahead)),
            eye_height: water.map_or(0.0, |water| plain.eye.z - water.shore.z),
            gain,
            automatic_gain,
            sharp_share,
            sky_top,
            sky_bottom,
            contrast: look.contrast,
            whiten: look.whiten,
            shutter: look.shutter,
            ..plain
        }
    }

    /// The exposure that automatic metering came to, from the two sums of the `measure` shader.
    pub fn metered_stops(&self, [light, weighted_stops]: [f32; 2]) -> Option<f32> {
        Some((self.gain * self.automatic_gain).log2() - weighted_stops / light).filter(|stops| stops.is_finite())
    }

    pub fn has_light(&self) -> bool {
        self.gain > 0.0
    }

    pub fn is_automatic(&self) -> bool {
        self.automatic_gain > 0.0
    }

    pub fn has_grid(&self) -> bool {
        self.grid_reach > 0.0
    }

    pub fn has_solids(&self) -> bool {
        self.has_solids > 0.0
    }
}
