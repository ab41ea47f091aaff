//! Steps particles with FLIP on a staggered grid. They and the floating bodies are its whole state, so it can go on from
//! any frame.

mod extension;
mod meeting;
mod motion;
mod multigrid;
mod pressure;
mod sources;
mod step;
pub mod surroundings;
pub mod tension;
mod transfer;
mod viscosity;
pub mod walls;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Progress, Result};
pub use sources::Origin;
use sources::Pouring;
use step::Step;
use surroundings::Surroundings;

use crate::body::{Body, Pose};
use crate::cells::{Cells, Sorted};
use crate::setup::Setup;

/// During a step, with its share of the cells.
pub const BYTES_A_PARTICLE: usize = 170;

pub const PARTICLES_A_CELL: f32 = 8.0;
/// As a share of their spacing, so that the lattice that particles start on does not show.
pub const JITTER: f32 = 0.2;
/// The most cells that all but the fastest particles cross in a step, and the most steps in a frame. Past both, speeds are cut.
const MOST_CELLS_A_STEP: f32 = 4.0;
const MOST_STEPS: f32 = 256.0;
/// The most that a solid crosses.
const MOST_CELLS_FOR_SOLIDS: f32 = 1.25;
/// A greater change of volume gets a warning, if the liquid is calm.
const NOTICEABLE: f32 = 0.1;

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

/// What a step knows of the faces across each axis.
pub struct Faces<'a> {
    pub velocity: &'a mut [Vec<f32>; 3],
    /// The velocity before the pressure acted. It has `gained` this much from gravity already.
    pub before: &'a [Vec<f32>; 3],
    pub gained: Vec3,
    pub mass: &'a [Vec<f32>; 3],
}

/// Changes the velocities after the pressure has acted. It then acts again.
pub trait Steering: Sync {
    /// `shares` of the frame have passed at the start and the end of the step.
    fn steer(&self, cells: &Cells, faces: Faces<'_>, shares: [f32; 2], dt: f32, progress: Progress<'_>) -> Result<()>;
}

/// One frame's time, and what acts during it.
pub struct Span<'a> {
    pub start: f64,
    pub seconds: f32,
    /// For each particle by its `index`, if they differ.
    pub accelerations: &'a [Vec3],
    /// For the particles that have none of their own.
    pub steady: Vec3,
    pub viscosity: Viscosity<'a>,
    pub steering: Option<&'a dyn Steering>,
    /// The tank's wire at the start of the frame.
    pub before: &'a Setup,
    /// Whether nothing was simulated before, so that every inflow is just being turned on.
    pub is_first: bool,
}

/// In m²/s.
pub struct Viscosity<'a> {
    /// For each particle by its `index`, if they differ.
    pub own: &'a [f32],
    /// For the particles that have none of their own.
    pub usual: f32,
    /// The least and the most.
    pub range: [f32; 2],
}

impl Viscosity<'_> {
    fn of(&self, particle: &Particle) -> f32 {
        *self.own.get(particle.index as usize).unwrap_or(&self.usual)
    }
}

/// A frame's result.
pub struct Advanced {
    /// In any order.
    pub particles: Vec<Particle>,
    /// Where each new one came from.
    pub born: Vec<Origin>,
    pub warnings: Vec<String>,
}

impl Span<'_> {
    #[inline(always)]
    fn acceleration(&self, particle: &Particle) -> Vec3 {
        *self.accelerations.get(particle.index as usize).unwrap_or(&self.steady)
    }
}

/// What all but one in 200 stay under. The rest are mostly spray, which needs no short steps.
fn high(particles: &[Particle], measure: impl Fn(&Particle) -> f32) -> f32 {
    let mut sample = Vec::from_iter(particles.iter().step_by((particles.len() / 20_000) | 1).map(measure));
    let rank = sample.len() / 200;
    if sample.is_empty() { 0.0 } else { *sample.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1 }
}

/// What limits the length of a frame's steps.
struct Pace {
    /// The acceleration of the liquid.
    pull: f32,
    /// The steps a second that inflows, obstacles and surface tension need.
    least_rate: f32,
}

impl Pace {
    fn new(
        setup: &Setup,
        span: &Span<'_>,
        particles: &[Particle],
        surroundings: &Surroundings<'_>,
        capillary_step: f32,
    ) -> Self {
        let rates = [
            sources::top_speed(setup) / sources::MOST_CELLS_A_STEP,
            surroundings.top_speed() / MOST_CELLS_FOR_SOLIDS,
            1.0 / capillary_step,
        ];
        Self {
            pull: high(particles, |particle| span.acceleration(particle).length()).max(span.steady.length()),
            least_rate: rates.into_iter().fold(0.0, f32::max),
        }
    }

    /// So that liquid which has `speed`, and gains by the pull during a step, crosses [`MOST_CELLS_A_STEP`] at most.
    fn steps_a_second(&self, speed: f32, bodies: &[Body], poses: &[Pose]) -> f32 {
        let for_liquid =
            (speed + (speed * speed + 8.0 * self.pull * MOST_CELLS_A_STEP).sqrt()) / (2.0 * MOST_CELLS_A_STEP);
        let gained = (self.pull * MOST_CELLS_FOR_SOLIDS).sqrt();
        let fastest_body =
            bodies.iter().zip(poses).map(|(body, pose)| body.top_speed(pose) + gained).fold(0.0, f32::max);
        for_liquid.max(self.least_rate).max(fastest_body / MOST_CELLS_FOR_SOLIDS)
    }
}

/// The longest step in which ripples the size of a cell stay stable, in cells and seconds. Viscosity lengthens it
/// (Galusinski and Vigneaux, "On stability condition for bifluid flows with surface tension", 2008).
fn capillary_step(tension: f32, viscosity: f32) -> f32 {
    let damped = 0.125 * viscosity / tension.max(1e-9);
    damped + (damped * damped + 2.0 / (std::f32::consts::TAU * tension)).sqrt()
}

/// In cells and seconds: the surface tension, or as much of it as the steps of a frame can take.
fn tension_of(setup: &Setup, viscosity: f32, seconds: f32, warnings: &mut Vec<String>) -> f32 {
    let wanted = setup.tension / 1000.0 / setup.tank.cell.powi(3);
    let share = (MOST_STEPS * capillary_step(wanted, viscosity) / seconds).powi(2);
    if share < 1.0 {
        warnings.push(format!("the surface tension is cut to {:.0}%, since its cells are too small for the frame rate; lower `time_scale` or `resolution`", 100.0 * share));
    }
    // Where it cannot move a cell's worth in a second, it is not worth its cost.
    if wanted < 1.0 { 0.0 } else { wanted * share.min(1.0) }
}

pub fn advance(
    setup: &Setup,
    mut particles: Vec<Particle>,
    poses: &mut [Pose],
    span: &Span<'_>,
    progress: Progress<'_>,
) -> Result<Advanced> {
    let (seconds, tank, mut warnings) = (span.seconds, &*setup.tank, Vec::new());
    let surroundings = Surroundings::new(&span.before.tank, tank, seconds, progress)?;
    if surroundings.jumps {
        warnings.push(
            "the obstacles change their points and have no `velocity`, so they jump and raise no wave".to_owned(),
        );
    }
    let mut pouring = Pouring::new(setup, span, &mut particles, progress)?;
    let viscosity = span.viscosity.range[0] * setup.time_scale / tank.cell.powi(2);
    let tension = tension_of(setup, viscosity, seconds, &mut warnings);
    let pace = Pace::new(setup, span, &particles, &surroundings, capillary_step(tension, viscosity));
    let mut starts_from_rest = particles.par_iter().all(|particle| particle.velocity == Vec3::ZERO);
    let (mut left, mut layers) = (seconds, surroundings.placed(seconds, &setup.bodies, poses, progress)?);
    let (mut uneven_for, mut is_cut, mut volumes) = (0.0, false, Vec::new());
    while left > 0.0 {
        progress.report((100.0 * (seconds - left) / seconds) as usize, 100)?;
        pouring.refill(&mut particles, seconds - left)?;
        let speed = high(&particles, |particle| particle.velocity.length());
        let rate = pace.steps_a_second(speed, &setup.bodies, poses);
        is_cut |= rate * seconds > MOST_STEPS + 1.0;
        let steps = (left * rate - 1e-3).min(MOST_STEPS * left / seconds).ceil().max(1.0);
        let dt = left / steps;
        let passed = 1.0 - left / seconds;
        left = if steps > 1.0 { left - dt } else { 0.0 };

        push(setup, span, &mut particles, dt);
        let margin = if tension > 0.0 { 3 } else { 2 };
        let mut sorted = Sorted::new(tank.lattice, &particles, |particle| particle.position.into(), margin)?;
        drop(particles);
        // Particles bunch by how far they go, so they are evened out by that too.
        uneven_for += speed.max(sources::top_speed(setup)) * dt;
        let evens_out = left == 0.0 || uneven_for > 2.5 * MOST_CELLS_A_STEP;
        uneven_for *= f32::from(!evens_out);
        let starts_from_rest = std::mem::take(&mut starts_from_rest);
        let step = Step {
            setup,
            span,
            surroundings: &surroundings,
            dt,
            passed,
            left,
            tension,
            evens_out,
            starts_from_rest,
            progress,
        };
        let volume;
        (layers, volume) = step.take(&mut sorted, &layers, poses)?;
        volumes.extend(volume.map(|share| Volume { share, stride: speed * dt }));
        particles = sorted.items;
        pouring.pour(&mut particles, seconds - left, &layers);
        sources::drain(setup, &mut particles, dt);
    }
    warnings.extend(volume_warning(&volumes));
    if is_cut {
        warnings.push(format!("something moves too fast for {MOST_STEPS} steps a frame, so speeds are cut; lower `time_scale` or `resolution`"));
    }
    Ok(Advanced { particles, born: pouring.born, warnings })
}

/// Gives each particle the speed that it gains in a step, or that of the inflow that it is in.
fn push(setup: &Setup, span: &Span<'_>, particles: &mut [Particle], dt: f32) {
    let fastest = MOST_CELLS_A_STEP * MOST_STEPS / span.seconds;
    particles.par_chunks_mut(4096).for_each(|particles| {
        for particle in &mut *particles {
            particle.velocity = (particle.velocity + span.acceleration(particle) * dt).clamp_length_max(fastest);
        }
        for particle in particles.iter_mut().take_while(|_| !setup.inflows.is_empty()) {
            if let Some(carried) = sources::carried_at(setup, particle.position.into()) {
                particle.velocity = carried.clamp_length_max(fastest).into();
            }
        }
    });
}

/// The liquid's volume in one step.
struct Volume {
    /// Of what it should be.
    share: f32,
    /// The cells that fast liquid crosses in that step.
    stride: f32,
}

/// A hard splash bunches the liquid only until it is next evened out. So the mildest step of the frame counts, and the
/// longest strides are allowed twice the change.
fn volume_warning(steps: &[Volume]) -> Option<String> {
    let Volume { share, stride } =
        *steps.iter().min_by(|a, b| (a.share - 1.0).abs().total_cmp(&(b.share - 1.0).abs()))?;
    let allowed = NOTICEABLE * (1.0 + (stride / MOST_CELLS_A_STEP).min(1.0));
    let tens = ((share - 1.0).abs() * 10.0).round() * 10.0;
    ((share - 1.0).abs() > allowed).then(|| match share < 1.0 {
        true => format!("the liquid has lost about {tens}% of its volume; it is squeezed by a solid, overfills its tank, or started too dense"),
        false => format!("the liquid has gained about {tens}% in volume; its particles are too far apart for the tank's `resolution`"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_change_of_volume_that_lasts_the_frame_gets_a_warning() {
        let warning = |shares: &[f32], stride: f32| {
            volume_warning(&Vec::from_iter(shares.iter().map(|&share| Volume { share, stride })))
        };
        assert_eq!(warning(&[0.97, 0.88], 0.0), None);
        assert!(warning(&[0.88, 0.7], 0.0).unwrap().contains("lost about 10%"));
        assert_eq!(warning(&[0.88, 0.7], MOST_CELLS_A_STEP), None);
        assert!(warning(&[1.3], MOST_CELLS_A_STEP).unwrap().contains("gained about 30%"));
    }
}
