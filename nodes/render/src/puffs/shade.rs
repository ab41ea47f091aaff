//! How much smoke lies between a camera and any place, in a coarse grid that follows the view.

use glam::{FloatExt, Vec2, Vec3, Vec4};
use senrin_core::{Camera, Geometry, Image, Progress, Result};

use super::{Puffs, Pyramid};

/// The grid's height, in cells.
const ROWS: usize = 96;
/// The depths that the smoke is counted up to. Four are the channels of one picture.
const DEPTHS: usize = 16;

pub struct Shade {
    camera: Camera,
    /// The middle of the picture, and the pixels in a metre at a depth of 1.
    lens: (Vec2, f32),
    cells_per_pixel: f32,
    /// The nearest depth, and the steps in a metre from there.
    steps: (f32, f32),
    /// For each cell, the optical thickness in front of each depth.
    thickness: Vec<[f32; DEPTHS + 1]>,
    size: [usize; 2],
}

impl Shade {
    /// `None` if no smoke is in front of the camera.
    pub fn of(smoke: &Geometry, camera: &Camera, progress: Progress<'_>) -> Result<Option<Self>> {
        let mut puffs = Puffs::seen(smoke, camera)?;
        let ahead = (0..smoke.positions().len()).filter(|&i| puffs.depth(i) > 0.0);
        let span = ahead.map(|i| (puffs.depth(i) - puffs.radius(i).abs(), puffs.depth(i) + puffs.radius(i).abs()));
        let Some((near, far)) = span.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return Ok(None) };
        let cells_per_pixel = (ROWS as f32 / camera.size()[1] as f32).min(1.0);
        let size = camera.size().map(|side| (side as f32 * cells_per_pixel).ceil() as usize);
        let steps = (near, DEPTHS as f32 / (far - near).max(1e-6));

        puffs.finest = 3.0 / cells_per_pixel;
        let mut pyramids: [Pyramid; DEPTHS / 4] = std::array::from_fn(|_| Pyramid::new(size));
        puffs.for_each(progress, |piece| {
            let depth = puffs.depth(piece.ends[0]).lerp(puffs.depth(piece.ends[1]), piece.along);
            let step = (((depth - near) * steps.1) as usize).min(DEPTHS - 1);
            let sum = Vec4::AXES[step % 4] * piece.cover * cells_per_pixel.powi(2);
            pyramids[step / 4].add(piece.place * cells_per_pixel, piece.sigma * cells_per_pixel, sum);
        })?;
        let layers: [Image; DEPTHS / 4] = pyramids.map(Pyramid::into_image);
        let in_front = |cell: usize| {
            let mut sums = [0.0; DEPTHS + 1];
            (0..DEPTHS).for_each(|step| sums[step + 1] = sums[step] + layers[step / 4].pixels()[cell][step % 4]);
            sums
        };
        let (thickness, lens) = (
            (0..size[0] * size[1]).map(in_front).collect(),
            (camera.pixel_from_view(Vec3::Z), camera.pixels_per_metre(1.0)),
        );
        Ok(Some(Self { camera: *camera, lens, cells_per_pixel, steps, thickness, size }))
    }

    /// The share of the light from a place that reaches the camera.
    #[inline]
    pub fn left_of(&self, place: Vec3) -> f32 {
        let view = self.camera.view_from_world(place);
        let scale = if self.camera.view_height().is_some() { self.lens.1 } else { self.lens.1 / view.z };
        let at = (self.lens.0 + Vec2::new(view.x, -view.y) * scale) * self.cells_per_pixel - 0.5;
        let last = [self.size[0] - 1, self.size[1] - 1];
        let at = at.max(Vec2::ZERO).min(Vec2::new(last[0] as f32, last[1] as f32));
        let steps = ((view.z - self.steps.0) * self.steps.1).clamp(0.0, DEPTHS as f32 - 1e-3);
        let (x, y, step) = (at.x as usize, at.y as usize, steps as usize);
        let cell = |right: usize, down: usize| {
            let sums = &self.thickness[(y + down).min(last[1]) * self.size[0] + (x + right).min(last[0])];
            sums[step].lerp(sums[step + 1], steps - step as f32)
        };
        let row = |down: usize| cell(0, down).lerp(cell(1, down), at.x - x as f32);
        (-row(0).lerp(row(1), at.y - y as f32).max(0.0)).exp()
    }
}
