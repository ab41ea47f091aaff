//! One step of the liquid, on the cells round its particles.

use glam::{Vec2, Vec3A};
use senrin_core::{Progress, Result, memory};

use super::motion::Flow;
use super::pressure::Pressure;
use super::surroundings::Surroundings;
use super::transfer::{self, Gathered};
use super::walls::Walls;
use super::{Faces, Particle, Span, extension, tension, viscosity};
use crate::body::{self, Pose};
use crate::cells::Sorted;
use crate::layer::Layer;
use crate::setup::Setup;

/// The time in which the share of PIC that is asked for is blended in, so that more steps do not thicken the liquid.
const BLEND_SECONDS: f32 = 1.0 / 48.0;
/// In cells squared a step: less viscosity is lost in the solver's own.
const LEAST_SPREAD: f32 = 0.005;

pub struct Step<'a> {
    pub setup: &'a Setup,
    pub span: &'a Span<'a>,
    pub surroundings: &'a Surroundings<'a>,
    pub dt: f32,
    /// The share of the frame that is before it.
    pub passed: f32,
    /// The seconds of the frame that are left after it.
    pub left: f32,
    /// In cells cubed a second squared.
    pub tension: f32,
    pub evens_out: bool,
    pub starts_from_rest: bool,
    pub progress: Progress<'a>,
}

impl Step<'_> {
    /// Moves the particles and the bodies. Returns the solids as they are then, and in the frame's first and last
    /// steps the liquid's volume as a share of what it should be.
    pub fn take(
        &self,
        sorted: &mut Sorted<Particle>,
        layers: &[Layer],
        poses: &mut [Pose],
    ) -> Result<(Vec<Layer>, Option<f32>)> {
        let Self { setup, span, dt, progress, .. } = *self;
        let cells = sorted.cells.clone();
        let walls = Walls::new(&setup.tank, &cells, layers);
        let Gathered { velocity: before, mass, fill } = transfer::gather(sorted, &walls);
        let mut velocity = before.clone();
        let pressure = Pressure::new(&cells, &walls, fill);
        if self.tension > 0.0 {
            tension::pull(&walls, &pressure, self.tension * dt, &mut velocity);
        }
        body::fall(poses, setup.gravity / setup.tank.cell, dt);
        let project = |velocity: &mut [Vec<f32>; 3], poses: &mut [Pose]| {
            pressure.project(velocity, &setup.bodies, poses, progress)?;
            (0..3).for_each(|axis| extension::extend(&walls, axis, &pressure, &mass[axis], &mut velocity[axis]));
            Result::<()>::Ok(())
        };
        project(&mut velocity, poses)?;
        // Viscosity comes after the pressure, whose push it must resist, and needs it once more.
        let spread = self.diffuse(sorted, &walls, &mass, poses, &mut velocity)?;
        if let Some(steering) = span.steering {
            let faces = Faces { velocity: &mut velocity, before: &before, gained: span.steady * dt, mass: &mass };
            steering.steer(&cells, faces, [self.passed, 1.0 - self.left / span.seconds], dt, progress)?;
        }
        if spread > 0.0 || span.steering.is_some() {
            project(&mut velocity, poses)?;
        }
        drop(mass);

        let earlier = poses.to_vec();
        body::advance(&setup.bodies, poses, &setup.tank, layers, dt);
        let later = self.surroundings.placed(self.left, &setup.bodies, poses, progress)?;
        // A face that no particle is near has no velocity, and no weight either.
        let both = |now: f32, then: f32| if now.is_nan() { Vec2::ZERO } else { Vec2::new(now, now - then) };
        let faces =
            [0, 1, 2].map(|axis| memory::filled(cells.len(), |face| both(velocity[axis][face], before[axis][face])));
        drop(before);
        if self.evens_out {
            for (paths, shifts) in velocity.iter_mut().zip(pressure.evening_out(progress)?) {
                cells.all.change(paths, |cell, path| *path += shifts[cell.index()].clamp(-0.5, 0.5) / dt);
            }
        }
        // What viscosity takes from the cells' small motions, it takes from the particles' own too.
        let flip = setup.flip.powf(dt / BLEND_SECONDS) / (1.0 + 0.5 * spread.min(1.0));
        let flow = Flow {
            setup,
            span,
            walls: &walls,
            fill: &pressure.fill,
            faces,
            paths: velocity,
            dt,
            flip,
            flip_at_edge: flip / (1.0 + 3.0 * dt * self.tension.sqrt()),
            is_viscous: spread > 0.2,
            starts_from_rest: self.starts_from_rest,
            layers: &later,
            poses: [&earlier, poses],
        };
        flow.carry(&mut sorted.items);
        drop(flow);
        Ok((later, (self.passed == 0.0 || self.left == 0.0).then(|| pressure.volume_share())))
    }

    /// Returns the liquid's least viscosity times the step, or a little, if it had enough to diffuse anything.
    fn diffuse(
        &self,
        sorted: &Sorted<Particle>,
        walls: &Walls<'_>,
        mass: &[Vec<f32>; 3],
        poses: &[Pose],
        velocity: &mut [Vec<f32>; 3],
    ) -> Result<f32> {
        let (viscosity, scale) = (&self.span.viscosity, self.dt * self.setup.time_scale / self.setup.tank.cell.powi(2));
        let [least, most] = viscosity.range.map(|end| end * scale);
        if most < LEAST_SPREAD {
            return Ok(0.0);
        }
        let spread = |particle: &Particle| (particle.position.into(), Vec3A::splat(viscosity.of(particle) * scale));
        let sums = (least < most).then(|| sorted.spread(spread));
        let at = |index: usize| sums.as_ref().map_or(most, |sums| (sums[index].x / sums[index].w).max(least));
        viscosity::diffuse(self.setup, walls, mass, at, poses, velocity, self.progress)?;
        Ok(least.max(LEAST_SPREAD))
    }
}
