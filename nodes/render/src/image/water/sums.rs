//! The light above each pixel in its column, so that the mean of any stretch takes two readings and has no noise.

use glam::{IVec2, Vec2, Vec3A};
use senrin_core::Image;

pub struct ColumnSums {
    width: usize,
    /// The last column, and the last row of sums, of which there is one more than the picture has.
    last: IVec2,
    sums: Vec<Vec3A>,
}

impl ColumnSums {
    pub fn of(image: &Image) -> Self {
        let (width, mut sums) = (image.width(), Vec::with_capacity(image.pixels().len() + image.width()));
        let mut running = vec![Vec3A::ZERO; width];
        sums.extend_from_slice(&running);
        for y in 0..image.height() {
            running.iter_mut().zip(image.row(y)).for_each(|(sum, pixel)| *sum += Vec3A::from_vec4(*pixel));
            sums.extend_from_slice(&running);
        }
        Self { width, last: IVec2::new(width as i32 - 1, image.height() as i32), sums }
    }

    #[inline]
    pub fn above(&self, place: Vec2) -> Vec3A {
        let place = (place - 0.5 * Vec2::X).max(Vec2::ZERO).min(self.last.as_vec2());
        let corner = place.as_ivec2();
        let (within, next) = (place - corner.as_vec2(), (corner + 1).min(self.last));
        let row = |y: i32| {
            let start = y as usize * self.width;
            self.sums[start + corner.x as usize].lerp(self.sums[start + next.x as usize], within.x)
        };
        row(corner.y).lerp(row(next.y), within.y)
    }

    /// The sum over a block of pixels.
    pub fn within(&self, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> Vec3A {
        columns.map(|x| self.sums[rows.end * self.width + x] - self.sums[rows.start * self.width + x]).sum()
    }
}
