//! Fades the vector potential near solids, so that its curl slides along walls and stops at obstacles.
//!
//! A wall fades the two parts of the potential that lie along it, and an obstacle fades all three. So the whole is one
//! factor for each part.

use glam::DVec3;

use super::dual::Real;
use crate::tank::Tank;

/// In cells.
pub const WIDTH: f64 = 4.0;
/// Smoothing rounds an obstacle's edges inward by about this much.
const ROUNDING: f64 = 0.2;

pub struct Ramps<T> {
    pub factors: [T; 3],
    /// Of each factor, along each axis.
    pub slopes: [[T; 3]; 3],
}

/// The ramp at a distance, and its slope.
#[inline]
fn ramp<T: Real>(distance: T) -> (T, T) {
    let s = (distance.value() / WIDTH).clamp(-1.0, 1.0);
    let (value, flat) = (s * (15.0 + s * s * (3.0 * s * s - 10.0)) / 8.0, 1.0 - s * s);
    let (slope, bend) = (15.0 / 8.0 * flat * flat / WIDTH, -7.5 * s * flat / (WIDTH * WIDTH));
    (distance.through(value, slope), distance.through(slope, bend))
}

impl<T: Real> Ramps<T> {
    /// `None` where they are all 1.
    #[inline]
    pub fn at(tank: &Tank, place: DVec3) -> Option<Self> {
        let (size, is_near_obstacle) = (tank.size.as_dvec3(), f64::from(tank.distance(place.as_vec3a())) < WIDTH + 1.0);
        if !is_near_obstacle && place.min(size - place).min_element() >= WIDTH {
            return None;
        }
        let walls = [0, 1, 2].map(|axis| {
            let (low, high) = (
                ramp(T::new(place[axis], DVec3::AXES[axis])),
                ramp(T::new(size[axis] - place[axis], -DVec3::AXES[axis])),
            );
            (low.0 * high.0, low.1 * high.0 - low.0 * high.1)
        });
        let mut ramps = Self { factors: [T::constant(0.0); 3], slopes: [[T::constant(0.0); 3]; 3] };
        for (part, a, b) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            ramps.factors[part] = walls[a].0 * walls[b].0;
            (ramps.slopes[part][a], ramps.slopes[part][b]) = (walls[a].1 * walls[b].0, walls[a].0 * walls[b].1);
        }
        if let Some(distances) = tank.distances.get().filter(|_| is_near_obstacle) {
            let (distance, gradient) = smooth_distance::<T>(tank, distances, place);
            let (value, slope) = ramp(distance + -ROUNDING);
            for (factor, slopes) in ramps.factors.iter_mut().zip(&mut ramps.slopes) {
                *slopes = [0, 1, 2].map(|axis| slopes[axis] * value + *factor * slope * gradient[axis]);
                *factor = *factor * value;
            }
        }
        Some(ramps)
    }
}

/// Along cubic B-splines, since the velocity holds the distance's gradient, and must be smooth itself.
fn smooth_distance<T: Real>(tank: &Tank, distances: &[f32], place: DVec3) -> (T, [T; 3]) {
    let taps = [0, 1, 2].map(|axis| {
        let (low, last) = ((place[axis] - 0.5).floor(), f64::from(tank.lattice.last[axis]));
        let (t, s) =
            (T::new(place[axis] - 0.5 - low, DVec3::AXES[axis]), T::new(1.5 + low - place[axis], -DVec3::AXES[axis]));
        let (outer, inner) = (|t: T| t * t * t * (1.0 / 6.0), |t: T| t * t * (t * 0.5 + -1.0) + 2.0 / 3.0);
        let weights = [outer(s), inner(t), inner(s), outer(t)];
        let slopes = [s * s * -0.5, t * (t * 1.5 + -2.0), s * (s * -1.5 + 2.0), t * t * 0.5];
        [0, 1, 2, 3].map(|tap| {
            (
                ((low + tap as f64 - 1.0).clamp(0.0, last) as usize + 1) * tank.lattice.strides[axis],
                weights[tap],
                slopes[tap],
            )
        })
    });
    let zero = T::constant(0.0);
    let (mut distance, mut gradient) = (zero, [zero; 3]);
    for (z, weight_z, slope_z) in taps[2] {
        let mut layer = [zero; 3];
        for (y, weight_y, slope_y) in taps[1] {
            let (mut value, mut slope) = (zero, zero);
            for (x, weight_x, slope_x) in taps[0] {
                let sample = f64::from(distances[x + y + z]);
                (value, slope) = (value + weight_x * sample, slope + slope_x * sample);
            }
            layer = [layer[0] + value * weight_y, layer[1] + slope * weight_y, layer[2] + value * slope_y];
        }
        distance = distance + layer[0] * weight_z;
        gradient =
            [gradient[0] + layer[1] * weight_z, gradient[1] + layer[2] * weight_z, gradient[2] + layer[0] * slope_z];
    }
    (distance, gradient)
}
