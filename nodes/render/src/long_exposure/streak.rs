//! From a star's motion in the world to the streak that it leaves on the picture.

use glam::{FloatExt, Vec2, Vec3};
use senrin_core::Camera;

use crate::shutter::camera_at;

/// The finest spot that sums to the same light wherever it falls between pixels, within 0.5%.
const FINEST_SIGMA: f32 = 0.55;
/// A spot ends this many sigmas from its centre.
pub const REACH: f32 = 4.0;
const NEAREST_DEPTH: f32 = 1e-5;
/// A streak is cut up until its disc grows by no more than this share in a piece, or it has the most pieces.
const MOST_GROWTH: f32 = 0.1;
const MOST_PIECES: f32 = 16.0;
/// In pixels: a moving camera bends a streak, which gets a piece for each of these that the camera carries it.
const CARRIED_A_PIECE: f32 = 24.0;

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
    /// The radius of the disc that the spot is spread over if it is out of focus, and else 0.
    pub disc: f32,
    /// The light for each pixel of length, at the start and at the end.
    pub density: [Vec3; 2],
    pub depth: [f32; 2],
}

pub struct Lens {
    camera: Camera,
    /// At each key of the shutter. Empty if it stands still.
    cameras: Vec<Camera>,
    /// The metres that a pixel covers at depth 0, and how that grows with each metre of depth.
    pixel_metres: [f32; 2],
    centre: Vec2,
    /// Caps the cost of a star that passes right by the lens.
    widest_sigma: f32,
    widest_disc: f32,
}

impl Lens {
    pub fn new(camera: Camera, cameras: Vec<Camera>) -> Self {
        let [width, height] = camera.size().map(|pixels| pixels as f32);
        let widest_sigma = (width.min(height) / 50.0).max(FINEST_SIGMA);
        let pixel_metres =
            camera.view_height().map_or([0.0, 1.0 / camera.focal_pixels()], |metres| [metres / height, 0.0]);
        let widest_disc = if camera.aperture() > 0.0 { width.min(height) / 8.0 } else { 0.0 };
        Self { camera, cameras, pixel_metres, centre: 0.5 * Vec2::new(width, height), widest_sigma, widest_disc }
    }

    /// Of a star that goes from one moment to another while the shutter goes through `times`, which run from 0 to 1.
    #[inline]
    pub fn add_streaks(&self, from: Moment, to: Moment, times: [f32; 2], streaks: &mut Vec<Streak>) {
        if self.widest_disc == 0.0 && self.cameras.is_empty() {
            let seen = |moment: Moment| Moment { position: self.camera.view_from_world(moment.position), ..moment };
            return streaks.extend(self.streak(seen(from), seen(to)));
        }
        let seen = move |share: f32| {
            let moment = if share == 1.0 { to } else { from.toward(&to, share) };
            Moment { position: self.in_view(moment.position, times[0].lerp(times[1], share)), ..moment }
        };
        let pieces = self.pieces(from.position, seen(0.0).position, seen(1.0).position, times[1]);
        streaks.extend((0..pieces).filter_map(move |piece| {
            self.streak(seen(piece as f32 / pieces as f32), seen((piece + 1) as f32 / pieces as f32))
        }));
    }

    /// A zoom is taken for a stretch of the view, so that one lens serves all the time.
    fn in_view(&self, position: Vec3, time: f32) -> Vec3 {
        if self.cameras.is_empty() {
            return self.camera.view_from_world(position);
        }
        let camera = camera_at(&self.cameras, time);
        let zoom = camera.pixels_per_metre(1.0) / self.camera.pixels_per_metre(1.0);
        camera.view_from_world(position) * Vec3::new(zoom, zoom, 1.0)
    }

    fn pieces(&self, start: Vec3, from: Vec3, to: Vec3, end_time: f32) -> u32 {
        let mut wanted = 1f32;
        if self.widest_disc > 0.0 {
            let [first, last] = [from, to].map(|end| self.disc_at(end.z));
            wanted = wanted.max((first - last).abs() / (MOST_GROWTH * first.max(last)).max(0.5));
        }
        if !self.cameras.is_empty() {
            let carried =
                self.in_view(start, end_time).distance(from) / self.pixel_metres_at(from.z.max(NEAREST_DEPTH));
            wanted = wanted.max(carried / CARRIED_A_PIECE);
        }
        wanted.min(MOST_PIECES).ceil() as u32
    }

    /// The radius of the circle of confusion, in pixels.
    fn disc_at(&self, depth: f32) -> f32 {
        let depth = depth.max(NEAREST_DEPTH);
        let metres = 0.5 * self.camera.aperture() * (depth / self.camera.focus_distance() - 1.0).abs();
        (metres / self.pixel_metres_at(depth)).min(self.widest_disc)
    }

    /// The moments are in the camera's view. `None` if the star is dark or out of sight.
    fn streak(&self, from: Moment, to: Moment) -> Option<Streak> {
        let (from, to) = self.clipped(from, to)?;
        let scales = [from, to].map(|end| 1.0 / self.pixel_metres_at(end.position.z.max(NEAREST_DEPTH)));
        let pixel = |end: Moment, scale: f32| self.centre + Vec2::new(end.position.x, -end.position.y) * scale;
        let (start, end) = (pixel(from, scales[0]), pixel(to, scales[1]));

        // A disc's light has a standard deviation of half its radius.
        let spread = 0.25 * (from.radius * scales[0] + to.radius * scales[1]);
        let sigma = Vec2::new(spread, FINEST_SIGMA).length().min(self.widest_sigma);
        // A disc that is smaller than the spot only widens it.
        let disc = 0.5 * (self.disc_at(from.position.z) + self.disc_at(to.position.z));
        let (sigma, disc) =
            if disc < 1.5 * sigma { (Vec2::new(sigma, 0.5 * disc).length(), 0.0) } else { (sigma, disc) };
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
            disc,
            density,
            depth,
        })
    }

    fn pixel_metres_at(&self, depth: f32) -> f32 {
        self.pixel_metres[0] + self.pixel_metres[1] * depth
    }

    /// The part inside the view's pyramid, widened so that a spot just outside still reaches in.
    fn clipped(&self, from: Moment, to: Moment) -> Option<(Moment, Moment)> {
        let reach = self.centre + REACH * self.widest_sigma + self.widest_disc;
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
        if (enters, leaves) == (0.0, 1.0) {
            return Some((from, to));
        }
        (enters < leaves).then(|| (from.toward(&to, enters), from.toward(&to, leaves)))
    }
}
