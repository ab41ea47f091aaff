//! What a Japanese shell number means. The heights and radii are those published at hanabi-hanabi.com/hanabi.

use senrin_core::{Curve, Interpolation};

/// The number, and the height and radius of the burst in metres.
const SIZES: [(f32, f32, f32); 5] =
    [(2.5, 80.0, 25.0), (3.0, 120.0, 30.0), (4.0, 160.0, 65.0), (5.0, 190.0, 85.0), (10.0, 330.0, 160.0)];

/// The radius of a number 5 shell, which the presets' other measures are given for.
pub const USUAL_RADIUS: f32 = 85.0;

pub struct Sizes {
    heights: Curve,
    radii: Curve,
}

impl Sizes {
    pub fn new() -> Self {
        Self {
            heights: Curve::through(Interpolation::Linear, &SIZES.map(|size| (size.0, size.1))),
            radii: Curve::through(Interpolation::Linear, &SIZES.map(|size| (size.0, size.2))),
        }
    }

    pub fn height(&self, number: f32) -> f32 {
        self.heights.sample(number) * past_the_table(number)
    }

    pub fn radius(&self, number: f32) -> f32 {
        self.radii.sample(number) * past_the_table(number)
    }
}

/// The table's last step grows about as this power of the number.
fn past_the_table(number: f32) -> f32 {
    (number / number.clamp(SIZES[0].0, SIZES[4].0)).powf(0.8)
}

/// Larger shells have larger stars, which burn longer: 2.3 s for a number 5.
pub fn life_for(radius: f32) -> f32 {
    0.16 * radius.powf(0.6)
}
