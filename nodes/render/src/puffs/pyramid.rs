//! Sums soft spots of any size. Each goes into the two grids whose cells are about as wide as it is.

use glam::{Vec2, Vec4};
use senrin_core::{Image, memory};

/// The cells that each grid has outside the picture, from where a spot still reaches in.
const MARGIN: usize = 4;
/// The deviation of a spot that was added to a grid, in its cells, once that has been enlarged to the picture.
const SPREAD: f32 = 0.75;

struct Grid {
    width: usize,
    height: usize,
    /// Each is a mean for a pixel.
    cells: Vec<Vec4>,
}

/// The cells of the first grid are 2 pixels wide, and those of each other twice as wide as the last's.
pub struct Pyramid {
    size: [usize; 2],
    grids: Vec<Grid>,
}

impl Pyramid {
    pub fn new(size: [usize; 2]) -> Self {
        let grid = |level: u32| {
            let [width, height] = size.map(|side| side.div_ceil(2 << level) + 2 * MARGIN);
            Grid { width, height, cells: memory::zeroed(width * height) }
        };
        Self { size, grids: (0..=size[0].max(size[1]).max(2).ilog2() + 1).map(grid).collect() }
    }

    /// `sum` is over all pixels, and `sigma` is in pixels.
    #[inline]
    pub fn add(&mut self, place: Vec2, sigma: f32, sum: Vec4) {
        // The exponent of a float is the finer level, and the two are mixed to the right variance.
        let (widths, last) = ((sigma / (2.0 * SPREAD)).max(1.0), self.grids.len() - 2);
        let level = ((widths.to_bits() >> 23) as usize - 127).min(last);
        let coarse = ((widths / (1u32 << level) as f32).powi(2) - 1.0) / 3.0;
        // What is wider than every grid is spread thinner.
        let sum = if coarse > 1.0 { sum * (4.0 / (3.0 * coarse + 1.0)) } else { sum };
        self.grids[level].add(place, level, sum * (1.0 - coarse).max(0.0));
        if coarse > 0.0 {
            self.grids[level + 1].add(place, level + 1, sum * coarse.min(1.0));
        }
    }

    pub fn into_image(self) -> Image {
        let image_of = |grid: Grid| Image::new(grid.width, grid.height, grid.cells);
        let mut grids = self.grids.into_iter().rev().map(image_of);
        let coarsest = grids.next().expect("there are at least two");
        let finest = grids.fold(coarsest, |coarse, fine| doubled(&coarse, fine.size(), MARGIN, Some(&fine)));
        doubled(&finest, self.size, 0, None)
    }
}

impl Grid {
    #[inline]
    fn add(&mut self, place: Vec2, level: usize, sum: Vec4) {
        let scale = 1.0 / (2u32 << level) as f32;
        let at = place * scale + (MARGIN as f32 - 0.5);
        if at.min_element() < 0.0 || at.x >= (self.width - 1) as f32 || at.y >= (self.height - 1) as f32 {
            return;
        }
        let corner = at.as_ivec2();
        let (within, first) = (at - corner.as_vec2(), corner.y as usize * self.width + corner.x as usize);
        for (start, share) in [(first, 1.0 - within.y), (first + self.width, within.y)] {
            let row = sum * (share * scale * scale);
            self.cells[start] += row * (1.0 - within.x);
            self.cells[start + 1] += row * within.x;
        }
    }
}

/// By a quadratic B-spline. The result has a margin of `margin`, and is added to `onto`.
fn doubled(coarse: &Image, [width, height]: [usize; 2], margin: usize, onto: Option<&Image>) -> Image {
    let taps = |fine: usize, count: usize| {
        let shifted = fine + 2 * MARGIN - margin;
        let weights =
            if shifted.is_multiple_of(2) { [0.281_25, 0.6875, 0.031_25] } else { [0.031_25, 0.6875, 0.281_25] };
        ((shifted / 2 - 1).min(count - 3), weights)
    };
    Image::from_rows(width, height, |y, row| {
        let (top, [a, b, c]) = taps(y, coarse.height());
        let rows = coarse.row(top).iter().zip(coarse.row(top + 1)).zip(coarse.row(top + 2));
        let line = Vec::from_iter(rows.map(|((above, own), below)| above * a + own * b + below * c));
        onto.inspect(|onto| row.copy_from_slice(onto.row(y)));
        for (x, pixel) in row.iter_mut().enumerate() {
            let (left, [a, b, c]) = taps(x, line.len());
            *pixel += line[left] * a + line[left + 1] * b + line[left + 2] * c;
        }
    })
}
