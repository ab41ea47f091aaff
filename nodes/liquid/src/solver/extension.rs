//! The velocity beyond the liquid, which particles near its edge read.

use glam::IVec3;
use senrin_core::memory;

use super::pressure::Pressure;
use super::walls::Walls;

/// Carries the liquid's velocity two faces out into the air and the obstacles, and stops it at the tank's sides. A face
/// that it does not reach, and that has no particles near, is left as NaN.
pub fn extend(walls: &Walls<'_>, axis: usize, pressure: &Pressure<'_>, mass: &[f32], velocity: &mut [f32]) {
    let (all, conductance) = (&walls.cells.all, &pressure.conductance[axis]);
    let mut known =
        memory::filled(velocity.len(), |face| if conductance[face] > 0.0 { velocity[face] } else { f32::NAN });
    let mut wider = known.clone();
    for _ in 0..2 {
        all.update(
            &mut wider,
            #[inline(always)]
            |run, out| {
                let [x, y, z] = IVec3::AXES;
                let (own, around) =
                    (run.of(&known, IVec3::ZERO), [-x, x, -y, y, -z, z].map(|step| run.of(&known, step)));
                for (place, out) in out[..run.len].iter_mut().enumerate() {
                    let (mut sum, mut count) = (0.0, 0.0);
                    for side in around {
                        let is_known = !side[place].is_nan();
                        sum += if is_known { side[place] } else { 0.0 };
                        count += f32::from(is_known);
                    }
                    *out = if own[place].is_nan() { sum / count } else { own[place] };
                }
                0.0
            },
        );
        std::mem::swap(&mut known, &mut wider);
    }
    let (tank, end) = (walls.tank, walls.tank.lattice.cells[axis] as i32);
    let [has_low, has_high] = tank.is_open.map(|is_open| !is_open.test(axis));
    all.update(
        velocity,
        #[inline(always)]
        |run, out| {
            for ((out, known), mass) in out.iter_mut().zip(run.of(&known, IVec3::ZERO)).zip(run.of(mass, IVec3::ZERO)) {
                *out = if known.is_nan() && *mass > 0.0 { *out } else { *known };
            }
            // Spray may leave a wall, and the liquid's pressure decides for itself.
            for (wall, is_there, inward) in [(0, has_low, 1.0), (end, has_high, -1.0)] {
                let places = match axis {
                    0 => (wall - run.at.x).max(0) as usize..((wall - run.at.x + 1).max(0) as usize).min(run.len),
                    _ => 0..if run.at[axis] == wall { run.len } else { 0 },
                };
                let inside = run.beside(-IVec3::AXES[axis] * i32::from(wall > 0));
                for place in places.filter(|_| is_there) {
                    out[place] =
                        if pressure.is_liquid(inside + place) { 0.0 } else { (out[place] * inward).max(0.0) * inward };
                }
            }
            0.0
        },
    );
}
