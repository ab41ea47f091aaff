//! The light that the picture's own fireworks throw on the shore.

use glam::{Vec2, Vec3A};

use super::sums::ColumnSums;

const BLOCKS: [usize; 2] = [16, 9];
const PLACES: usize = 64;
/// How far the hills stand behind the show, as a share of its distance.
const SETBACK: f32 = 0.12;

pub struct Firelight {
    /// The metres along the shore of the first place, and the places in a metre.
    layout: (f32, f32),
    irradiance: [Vec3A; PLACES],
}

impl Firelight {
    /// `on_shore` gives a pixel's metres along the shore and above it, and `pixel_metres` its width there.
    pub fn new(
        sums: &ColumnSums,
        size: [usize; 2],
        distance: f32,
        pixel_metres: f32,
        on_shore: impl Fn(Vec2) -> Vec2,
    ) -> Self {
        let span =
            |axis: usize, block: usize| block * size[axis] / BLOCKS[axis]..(block + 1) * size[axis] / BLOCKS[axis];
        let lamps = Vec::from_iter((0..BLOCKS[0] * BLOCKS[1]).map(|block| {
            let (columns, rows) = (span(0, block % BLOCKS[0]), span(1, block / BLOCKS[0]));
            let middle = 0.5 * Vec2::new((columns.start + columns.end) as f32, (rows.start + rows.end) as f32);
            (on_shore(middle), sums.within(columns, rows).max(Vec3A::ZERO) * pixel_metres * pixel_metres)
        }));
        let half_width = (0.7 * size[0] as f32 * pixel_metres).max(1e-9);
        let layout = (-half_width, (PLACES - 1) as f32 / (2.0 * half_width));
        let irradiance = std::array::from_fn(|place| {
            let here = Vec2::new(layout.0 + place as f32 / layout.1, 0.0);
            lamps.iter().map(|(at, light)| light / (at.distance_squared(here) + (SETBACK * distance).powi(2))).sum()
        });
        Self { layout, irradiance }
    }

    #[inline]
    pub fn at(&self, across: f32) -> Vec3A {
        let place = ((across - self.layout.0) * self.layout.1).clamp(0.0, PLACES as f32 - 1.001);
        self.irradiance[place as usize].lerp(self.irradiance[place as usize + 1], place - place as i32 as f32)
    }
}
