//! Value noise from 0 to 1, on a hash that a shader can repeat exactly.

use glam::{FloatExt, Vec2};

#[inline]
fn hashed(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as i32 as f32 / (1 << 24) as f32
}

/// The cell that a number is in, and how far through it, eased. `floor` would be a call on older processors.
#[inline]
fn cell_of(number: f32) -> (i32, f32) {
    let cell = (number as i32).wrapping_sub(i32::from(number < number as i32 as f32));
    let within = (number - cell as f32).min(1.0);
    (cell, within * within * (3.0 - 2.0 * within))
}

/// It remembers its last cell, since neighbouring pixels mostly share one.
#[derive(Default)]
pub struct Noise(Option<([i32; 2], [f32; 4])>);

impl Noise {
    #[inline]
    pub fn at(&mut self, place: Vec2) -> f32 {
        let ((x, across), (y, down)) = (cell_of(place.x), cell_of(place.y));
        let corners = match self.0 {
            Some((cell, corners)) if cell == [x, y] => corners,
            _ => {
                let (right, below) = (x.wrapping_add(1), y.wrapping_add(1));
                self.0.insert(([x, y], [hashed(x, y), hashed(right, y), hashed(x, below), hashed(right, below)])).1
            }
        };
        corners[0].lerp(corners[1], across).lerp(corners[2].lerp(corners[3], across), down)
    }
}
