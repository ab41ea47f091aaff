//! The light above each pixel in its column, so that the mean of any stretch takes two readings and has no noise.

use glam::{Vec2, Vec3A};
use senrin_core::Image;

pub struct ColumnSums {
    width: usize,
    /// The last column, and the last row of sums, of which there is one more than the picture has.
    last: Vec2,
    /// With a spare column and a spare row, so that any place has four round it.
    sums: Vec<Vec3A>,
}

impl ColumnSums {
    pub fn of(image: &Image) -> Self {
        let [width, height] = image.size();
        let (mut running, mut sums) = (vec![Vec3A::ZERO; width + 1], Vec::with_capacity((width + 1) * (height + 2)));
        for y in 0..height {
            sums.extend_from_slice(&running);
            running.iter_mut().zip(image.row(y)).for_each(|(sum, pixel)| *sum += Vec3A::from_vec4(*pixel));
        }
        sums.extend(running.repeat(2));
        Self { width, last: Vec2::new(width as f32 - 1.0, height as f32), sums }
    }

    #[inline(always)]
    pub fn above(&self, place: Vec2) -> Vec3A {
        let place = (place - 0.5 * Vec2::X).max(Vec2::ZERO).min(self.last);
        let corner = place.as_ivec2();
        let (within, stride) = (place - corner.as_vec2(), self.width + 1);
        let four = &self.sums[corner.y as usize * stride + corner.x as usize..][..stride + 2];
        let [upper, lower] = [0, stride].map(|start| four[start] + (four[start + 1] - four[start]) * within.x);
        upper + (lower - upper) * within.y
    }

    /// The sum over a block of pixels.
    pub fn within(&self, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> Vec3A {
        let stride = self.width + 1;
        columns.map(|x| self.sums[rows.end * stride + x] - self.sums[rows.start * stride + x]).sum()
    }
}
