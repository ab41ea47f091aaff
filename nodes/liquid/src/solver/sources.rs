//! Inflows and drains.
//!
//! An inflow is full of a lattice of particles that slides through it at its velocity. A particle is made for each spot of
//! that lattice that has none, so the flow is exactly the speed times the area.

use glam::{Vec3, Vec3A};
use senrin_core::random::Random;
use senrin_core::{Result, memory};

use super::{JITTER, Particle};
use crate::lattice::Lattice;
use crate::setup::{Inflow, Setup};
use crate::simulate::BYTES_A_PARTICLE;

/// The most cells that an inflow's particles cross in a step: less than the thickness of a sheet.
pub const MOST_CELLS_A_STEP: f32 = 1.5;

/// In cells a second, if an inflow carries the particle there. One with no speed lets its liquid fall out.
#[inline]
pub fn carried_at(setup: &Setup, place: Vec3A) -> Option<Vec3A> {
    let inflow = setup.inflows.iter().find(|inflow| inflow.velocity != Vec3::ZERO && inflow.region.contains(place))?;
    Some(Vec3A::from(inflow.velocity) / setup.tank.cell)
}

/// Adds particles at `seconds`, numbered from `next_index` on.
pub fn pour(setup: &Setup, particles: &mut Vec<Particle>, seconds: f64, next_index: &mut u32) -> Result<()> {
    for Inflow { region, velocity } in &setup.inflows {
        let velocity = *velocity / setup.tank.cell;
        let origin = region.low + 0.5 * Vec3A::from((2.0 * velocity.as_dvec3() * seconds).fract_gl().as_vec3()) - 0.5;
        let spots = Lattice::new((2.0 * (region.high - region.low)).as_uvec3() + 1);
        let mut is_taken = vec![false; spots.len()];
        let places = particles.iter().map(|particle| 2.0 * (Vec3A::from(particle.position) - origin));
        places
            .filter(|place| (place.cmpge(Vec3A::ZERO) & place.cmplt(spots.cells.as_vec3a())).all())
            .for_each(|place| is_taken[spots.index_at(place)] = true);
        let centre = |index: usize| origin + 0.5 * (spots.corner(index) + 0.5);
        let free = Vec::from_iter((0..spots.len()).filter(|&index| !is_taken[index] && region.contains(centre(index))));
        memory::ensure((particles.len() + free.len()) as u64, BYTES_A_PARTICLE, "particles")?;
        let random = Random::new("inflow", 0).of(seconds.to_bits() as i64);
        for index in free {
            let mut random = random.of(index as i64);
            let place = centre(index) + 0.5 * JITTER * Vec3A::new(random.signed(), random.signed(), random.signed());
            if setup.tank.clearance(place) > 0.0 && region.contains(place) {
                particles.push(Particle { position: place.into(), velocity, index: *next_index });
                *next_index += 1;
            }
        }
    }
    Ok(())
}

/// Removes the particles that are in a drain, or have just passed through one.
pub fn drain(setup: &Setup, particles: &mut Vec<Particle>, dt: f32) {
    for drain in &setup.drains {
        particles.retain(|particle| {
            ![0.0, 0.5 * dt].iter().any(|back| drain.contains((particle.position - particle.velocity * back).into()))
        });
    }
}
