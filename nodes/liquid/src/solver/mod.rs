//! Steps particles with FLIP on a staggered grid. They are its whole state, so it can go on from any frame.

mod extension;
mod multigrid;
mod pressure;
mod sources;
mod transfer;

use glam::{Vec2, Vec3, Vec3A};
use pressure::Pressure;
use rayon::prelude::*;
use senrin_core::{Progress, Result};
use transfer::Sums;

use crate::setup::Setup;

pub const PARTICLES_A_CELL: f32 = 8.0;
/// As a share of their spacing, so that the lattice that particles start on does not show.
pub const JITTER: f32 = 0.2;
/// The most cells that all but the fastest particles cross in a step, and the most steps in a frame. Past both, speeds are cut.
const MOST_CELLS_A_STEP: f32 = 4.0;
const MOST_STEPS: f32 = 64.0;
/// The speed at which friction has half of its most, as a multiple of the friction.
const GLIDING: f32 = 20.0;
const BATCH: usize = 256;
/// The time in which the share of PIC that is asked for is blended in, so that more steps do not thicken the liquid.
const BLEND_SECONDS: f32 = 1.0 / 48.0;

/// In cells and seconds.
#[derive(Clone, Copy)]
// The compiler may load a vector with the word after it. As a float an index is subnormal, and slow to multiply.
#[repr(C)]
pub struct Particle {
    /// Its place in the frame that it comes from. New particles are numbered on from there.
    pub index: u32,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// Changes the velocities on the faces before each pressure solve.
pub trait Steering: Sync {
    fn longest_step(&self) -> f32;
    /// `share` of the frame has passed. `weights` say how much liquid each face has.
    fn steer(
        &self,
        velocity: &mut [Vec<f32>; 3],
        weights: &[Vec<f32>; 3],
        share: f32,
        dt: f32,
        progress: Progress<'_>,
    ) -> Result<()>;
}

/// One frame's time, and what acts during it.
pub struct Span<'a> {
    pub start: f64,
    pub seconds: f32,
    /// For each particle by its `index`, if they differ.
    pub accelerations: &'a [Vec3],
    /// For the particles that have none of their own.
    pub steady: Vec3,
    pub steering: Option<&'a dyn Steering>,
}

impl Span<'_> {
    #[inline]
    fn acceleration(&self, particle: &Particle) -> Vec3A {
        Vec3A::from(*self.accelerations.get(particle.index as usize).unwrap_or(&self.steady))
    }
}

/// What all but one in 200 stay under. The rest are mostly spray, which needs no short steps.
fn high(particles: &[Particle], measure: impl Fn(&Particle) -> f32) -> f32 {
    let mut sample = Vec::from_iter(particles.iter().step_by((particles.len() / 20_000) | 1).map(measure));
    let rank = sample.len() / 200;
    if sample.is_empty() { 0.0 } else { *sample.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1 }
}

/// Returns the particles in any order, and how many were made.
pub fn advance(
    setup: &Setup,
    mut particles: Vec<Particle>,
    span: &Span<'_>,
    progress: Progress<'_>,
) -> Result<(Vec<Particle>, usize)> {
    let (count, seconds, tank) = (particles.len(), span.seconds, &*setup.tank);
    let pull = high(&particles, |particle| span.acceleration(particle).length()).max(span.steady.length());
    let pouring = setup.inflows.iter().map(|inflow| inflow.velocity.length() / tank.cell).fold(0.0, f32::max);
    let least_rate =
        (pouring / sources::MOST_CELLS_A_STEP).max(span.steering.map_or(0.0, |steering| 1.0 / steering.longest_step()));
    let (mut left, mut next_index, mut spare) = (seconds, count as u32, Vec::new());
    let mut is_at_rest = particles.iter().all(|particle| particle.velocity == Vec3::ZERO);
    while left > 0.0 {
        let share = (seconds - left) / seconds;
        progress.report((share * 100.0) as usize, 100)?;
        sources::pour(setup, &mut particles, span.start + f64::from(seconds - left), &mut next_index)?;
        if particles.is_empty() {
            break;
        }
        let speed = high(&particles, |particle| particle.velocity.length()) + (2.0 * pull * MOST_CELLS_A_STEP).sqrt();
        let steps = (left * (speed / MOST_CELLS_A_STEP).max(least_rate) - 1e-3)
            .min(MOST_STEPS * left / seconds)
            .ceil()
            .max(1.0);
        let dt = left / steps;
        left = if steps > 1.0 { left - dt } else { 0.0 };
        // Velocities run half a step behind positions, as in leapfrog, so liquid at rest starts with half a push.
        let push = if std::mem::take(&mut is_at_rest) { 0.5 * dt } else { dt };
        // Friction levels off with speed, so it calms a pool and hardly slows a flood.
        let drag = setup.friction / tank.cell;
        let (gliding, fastest) = ((GLIDING * drag).max(1e-9), MOST_CELLS_A_STEP * MOST_STEPS / seconds);
        particles.par_iter_mut().with_min_len(4096).for_each(|particle| {
            let touch = (1.5 - tank.clearance(particle.position.into())).clamp(0.0, 1.0);
            let mut slowed = Vec3A::from(particle.velocity);
            if touch > 0.0 {
                slowed /= 1.0 + touch * drag * dt * gliding / (gliding + slowed.length());
            }
            let pushed = || slowed + span.acceleration(particle) * push;
            let velocity = sources::carried_at(setup, particle.position.into()).unwrap_or_else(pushed);
            particle.velocity = velocity.clamp_length_max(fastest).into();
        });
        let starts = tank.lattice.sort(&mut particles, &mut spare, |particle| particle.position.into());
        let step = Step { setup, dt, share, evens_out: left == 0.0, steering: span.steering, progress };
        step.take(&mut particles, &starts)?;
        sources::drain(setup, &mut particles, dt);
    }
    Ok((particles, next_index as usize - count))
}

#[derive(Clone, Copy)]
struct Step<'a> {
    setup: &'a Setup,
    dt: f32,
    /// Of the frame, at its start.
    share: f32,
    evens_out: bool,
    steering: Option<&'a dyn Steering>,
    progress: Progress<'a>,
}

impl Step<'_> {
    fn take(&self, particles: &mut [Particle], starts: &[usize]) -> Result<()> {
        let (Self { setup, dt, progress, .. }, tank) = (*self, &*self.setup.tank);
        let lattice = &tank.lattice;
        let sums = Sums::of(*lattice, particles, starts);
        let before = [0, 1, 2].map(|axis| sums.velocity(axis));
        let mut after = before.clone();
        if let Some(steering) = self.steering {
            steering.steer(&mut after, &[0, 1, 2].map(|axis| sums.density(axis)), self.share, dt, self.progress)?;
        }
        let density = sums.density(3);
        drop(sums);

        let pressure = Pressure::new(tank, density);
        pressure.project(&mut after, progress)?;
        let mut paths =
            [0, 1, 2].map(|axis| extension::extended(tank, axis, &pressure, std::mem::take(&mut after[axis])));
        // The velocity, and how much it has changed.
        let faces: [Vec<Vec2>; 3] = [0, 1, 2]
            .map(|axis| lattice.map(|face| Vec2::new(paths[axis][face], paths[axis][face] - before[axis][face])));
        drop(before);
        if self.evens_out {
            for (paths, shifts) in paths.iter_mut().zip(pressure.evening_out(progress)?) {
                paths.iter_mut().zip(shifts).for_each(|(path, shift)| *path += shift.clamp(-0.5, 0.5) / dt);
            }
        }

        let flip = setup.flip.powf(dt / BLEND_SECONDS);
        particles.par_chunks_mut(BATCH).with_min_len(16).for_each(|particles| {
            // In short loops the processor works on several particles at once.
            let mut ways = [Vec3A::ZERO; BATCH];
            for (particle, way) in particles.iter_mut().zip(&mut ways) {
                let (flow, change) = transfer::sample_both(lattice, &faces, particle.position.into());
                (particle.velocity, *way) =
                    (flow.lerp(Vec3A::from(particle.velocity) + change, flip).into(), flow * dt);
            }
            for (particle, way) in particles.iter().zip(&mut ways) {
                // Spray flies by itself, since the grid is empty where it is going.
                let position = Vec3A::from(particle.position);
                let follows = pressure.is_liquid(lattice.index_at(position))
                    && way.length_squared() < (1.5 * MOST_CELLS_A_STEP).powi(2);
                *way = dt
                    * if follows {
                        transfer::sample(lattice, &paths, position + 0.5 * *way)
                    } else {
                        particle.velocity.into()
                    };
            }
            for (particle, way) in particles.iter_mut().zip(ways) {
                let mut position = Vec3A::from(particle.position);
                let carried = sources::carried_at(setup, position).map(|carried| (carried, carried * dt));
                let (mut velocity, way) = carried.unwrap_or((particle.velocity.into(), way));
                tank.carry(&mut position, &mut velocity, way);
                (particle.position, particle.velocity) = (position.into(), velocity.into());
            }
        });
        Ok(())
    }
}
