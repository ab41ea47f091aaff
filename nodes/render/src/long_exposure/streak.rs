//! From a star's motion in the world to the streak that it leaves on the picture.

use glam::{FloatExt, Vec2, Vec3};
use senrin_core::Camera;

/// The finest spot that sums to the same light wherever it falls between pixels, within 0.5%.
const FINEST_SIGMA: f32 = 0.55;
/// A spot ends this many sigmas from its centre.
pub const REACH: f32 = 4.0;
const NEAREST_DEPTH: f32 = 1e-5;

/// A star at one moment.
#[derive(Clone, Copy)]
pub struct Moment {
    pub position: Vec3,
    pub time: f32,
    /// Colour times brightness.
    pub light: Vec3,
    pub radius: f32,
}

impl Moment {
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            time: self.time.lerp(other.time, share),
            light: self.light.lerp(other.light, share),
            radius: self.radius.lerp(other.radius, share),
        }
    }
}

/// A Gaussian spot dragged along a straight line, in pixels.
#[derive(Clone, Copy)]
pub struct Streak {
    pub start: Vec2,
    /// Of unit length.
    pub along: Vec2,
    pub length: f32,
    pub sigma: f32,
    /// The light for each pixel of length, at the start and at the end.
    pub density: [Vec3; 2],
    pub depth: [f32; 2],
}

pub struct Lens {
    camera: Camera,
    /// The metres that a pixel covers at depth 0, and how that grows with each metre of depth.
    pixel_metres: [f32; 2],
    centre: Vec2,
    /// Caps the cost of a star that passes right by the lens.
    widest_sigma: f32,
}

impl Lens {
    pub fn new(camera: Camera) -> Self {
        let [width, height] = camera.size().map(|pixels| pixels as f32);
        let widest_sigma = (width.min(height) / 50.0).max(FINEST_SIGMA);
        let pixel_metres =
            camera.view_height().map_or([0.0, 1.0 / camera.focal_pixels()], |metres| [metres / height, 0.0]);
        Self { camera, pixel_metres, centre: 0.5 * Vec2::new(width, height), widest_sigma }
    }

    /// `None` if the star is dark or out of sight.
    pub fn streak(&self, from: Moment, to: Moment) -> Option<Streak> {
        let in_view = |moment: Moment| Moment { position: self.camera.view_from_world(moment.position), ..moment };
        let (from, to) = self.clipped(in_view(from), in_view(to))?;
        let scales = [from, to].map(|end| 1.0 / self.pixel_metres_at(end.position.z.max(NEAREST_DEPTH)));
        let pixel = |end: Moment, scale: f32| self.centre + Vec2::new(end.position.x, -end.position.y) * scale;
        let (start, end) = (pixel(from, scales[0]), pixel(to, scales[1]));

        // A disc's light has a standard deviation of half its radius.
        let spread = 0.25 * (from.radius * scales[0] + to.radius * scales[1]);
        let sigma = spread.hypot(FINEST_SIGMA).min(self.widest_sigma);
        // A star that hardly moves is stretched a little, so that nothing divides by zero.
        let (along, length) = ((end - start).normalize_or(Vec2::X), start.distance(end).max(0.05 * sigma));
        // Dividing by the area that a pixel covers makes the picture as bright at any resolution.
        // Where the star is nearer it is brighter but crosses a pixel sooner, and the two cancel exactly.
        let exposure = scales[0] * scales[1] * (to.time - from.time) / length;
        let density = [from.light * exposure, to.light * exposure];
        let (start, total) = (0.5 * (start + end - along * length), (density[0] + density[1]).element_sum());
        let depth = [from.position.z, to.position.z];
        (total > 0.0 && total < 1e30 && start.is_finite()).then_some(Streak {
            start,
            along,
            length,
            sigma,
            density,
            depth,
        })
    }

    fn pixel_metres_at(&self, depth: f32) -> f32 {
        self.pixel_metres[0] + self.pixel_metres[1] * depth
    }

    /// The part inside the view's pyramid, widened so that a spot just outside still reaches in.
    fn clipped(&self, from: Moment, to: Moment) -> Option<(Moment, Moment)> {
        let reach = self.centre + REACH * self.widest_sigma;
        let clearances = |p: Vec3| {
            let half = reach * self.pixel_metres_at(p.z);
            [p.z - NEAREST_DEPTH, half.x - p.x, half.x + p.x, half.y - p.y, half.y + p.y]
        };
        let (mut enters, mut leaves) = (0f32, 1f32);
        for (a, b) in clearances(from.position).into_iter().zip(clearances(to.position)) {
            match (a >= 0.0, b >= 0.0) {
                (true, true) => {}
                (false, true) => enters = enters.max(a / (a - b)),
                (true, false) => leaves = leaves.min(a / (a - b)),
                (false, false) => return None,
            }
        }
        (enters < leaves).then(|| (from.toward(&to, enters), from.toward(&to, leaves)))
    }
}
