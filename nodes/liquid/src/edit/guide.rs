//! Steers a fine liquid toward a coarse one, and leaves its small motions free.
//!
//! Both are blurred alike onto the coarse cells and compared there, so the fine one is never pulled toward the lack of
//! detail in its guide.

use glam::{Vec3, Vec3A, Vec4};
use senrin_core::random::Random;
use senrin_core::{Bounds, Domain, Geometry, Progress, Result, Time, memory, names};

use crate::cells::Cells;
use crate::filter::blurred;
use crate::grid::Velocities;
use crate::lattice::Space;
use crate::solver::{Faces, PARTICLES_A_CELL, Steering};
use crate::tank::Tank;

/// In the guide's cells: the blur that both are seen through, and the room round the guide.
const BLUR: f32 = 1.0;
const MARGIN: f32 = 4.0;
/// The share of its speed that the liquid is stirred by in a second, and how long one pattern of stirring lasts.
const STIRRING: f32 = 5.0;
const STIR_SECONDS: f64 = 0.15;
/// In cells a second: faster liquid is stirred no more.
const FASTEST_STIRRED: f32 = 30.0;

pub struct Gains {
    /// In 1/s².
    pub shape: f32,
    /// In 1/s.
    pub motion: f32,
    pub detail: f32,
}

pub struct Guide<'a> {
    fine: &'a Tank,
    /// The coarse cells round the guide.
    space: Space,
    /// Its velocities in m/s, weighted by the share of each cell that it fills, at the start and the end of the frame.
    flows: [Vec<Vec4>; 2],
    /// In m/s: the frame's push toward its shape.
    kicks: Vec<Vec3>,
    stirring: Vec<Vec3>,
    motion: f32,
}

/// The cells of a tank round some bounds.
pub fn space_round(tank: &Tank, bounds: Bounds) -> Result<Space> {
    let low = (tank.local(bounds.min) - MARGIN).floor().clamp(Vec3A::ZERO, tank.lattice.last);
    let high = (tank.local(bounds.max) + MARGIN).floor().clamp(low, tank.lattice.last);
    Space::new(tank.world(low).into(), high - low + 1.0, tank.cell)
}

/// The velocities of particles that lie eight to a `cell`, weighted by the share of the space that they fill.
pub fn flow_of(particles: &Geometry, cell: f32, space: Space, progress: Progress<'_>) -> Result<Vec<Vec4>> {
    let velocities = particles.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
    let velocity = |index: usize| velocities.as_ref().map_or(Vec3::ZERO, |all| all[index]);
    let weight = (cell / space.cell).powi(3) / PARTICLES_A_CELL;
    Ok(Velocities::of(particles.positions(), velocity, weight, space, BLUR, progress)?.1)
}

fn mean(sum: Vec4) -> Vec3 {
    sum.truncate() / sum.w.max(1e-6)
}

impl<'a> Guide<'a> {
    /// `frames` are the guide's before and after the step, and `own` is the fine liquid before it.
    pub fn new(
        [fine, coarse]: [&'a Tank; 2],
        frames: [&Geometry; 2],
        own: &Geometry,
        gains: &Gains,
        time: Time,
        progress: Progress<'_>,
    ) -> Result<Option<Self>> {
        let ends = Vec::from_iter(frames.iter().filter_map(|frame| frame.bounds()).flat_map(|own| [own.min, own.max]));
        if ends.is_empty() {
            return Ok(None);
        }
        let space = space_round(coarse, Bounds::of(ends))?;
        let lattice = space.lattice;
        memory::ensure(lattice.len() as u64, 140, "cells to guide")?;
        let flows =
            [flow_of(frames[0], coarse.cell, space, progress)?, flow_of(frames[1], coarse.cell, space, progress)?];

        // Too much liquid acts as a pressure on the surface. Once a frame, a stiffer one would overshoot.
        let own = flow_of(own, fine.cell, space, progress)?;
        let stiffness = gains.shape.min((time.fps * time.fps) as f32);
        let cells_for_a_share = (std::f32::consts::TAU * (BLUR * BLUR + 0.25)).sqrt();
        let excess = |place: Vec3A| {
            let index = lattice.index_at(place);
            (own[index].w - flows[0][index].w) * cells_for_a_share
        };
        let kicks = lattice.map(|index| {
            let centre = lattice.corner(index) + 0.5;
            let fall = Vec3::from(Vec3A::AXES.map(|axis| excess(centre - axis) - excess(centre + axis)));
            stiffness * fall * space.cell / time.fps as f32
        });

        let (moment, first) = (time.seconds() / STIR_SECONDS, coarse.local(space.corner.into()).round());
        let stirring = lattice.map(|index| {
            let cell = (first + lattice.corner(index)).as_i64vec3();
            let random = |moment: f64| {
                let mut random = Random::new("stirring", moment as i32).of(cell.x + (cell.y << 20) + (cell.z << 40));
                Vec3::new(random.signed(), random.signed(), random.signed())
            };
            let pattern = random(moment.floor()).lerp(random(moment.floor() + 1.0), (moment - moment.floor()) as f32);
            // A thin jet would be torn to spray.
            let (flow, bulk) = (flows[1][index], (2.0 * flows[1][index].w).min(1.0));
            pattern * gains.detail * STIRRING * bulk * mean(flow).length().min(FASTEST_STIRRED * space.cell)
        });
        Ok(Some(Self { fine, space, flows, kicks, stirring, motion: gains.motion }))
    }

    fn place_of(&self, fine: Vec3A) -> Vec3A {
        self.space.local(self.fine.world(fine))
    }
}

impl Steering for Guide<'_> {
    fn steer(&self, cells: &Cells, faces: Faces<'_>, shares: [f32; 2], dt: f32, progress: Progress<'_>) -> Result<()> {
        let (lattice, Faces { velocity, before, gained, mass }) = (self.space.lattice, faces);
        // Whatever this step adds to the difference is taken off, and what there was of it fades.
        let kept = (-self.motion * dt).exp();
        let (mut sums, size) = (memory::zeroed::<Vec4>(lattice.len()), lattice.cells.as_vec3a());
        let weight = (self.fine.cell / self.space.cell).powi(3);
        for cell in cells.all.cells().filter(|cell| mass[0][cell.index()] + mass[0][cell.high(0)] > 0.0) {
            let (mut change, mut filled) = (Vec3::ZERO, Vec3::ZERO);
            for (axis, face, _) in cell.faces().into_iter().filter(|(axis, face, _)| mass[*axis][*face] > 0.0) {
                let own = velocity[axis][face] - kept * (before[axis][face] - gained[axis]);
                if own.is_finite() {
                    change[axis] += mass[axis][face] * own;
                    filled[axis] += mass[axis][face];
                }
            }
            let place = self.place_of(cell.at.as_vec3a() + 0.5);
            if filled.min_element() > 0.0 && (place.cmpge(Vec3A::ZERO) & place.cmplt(size)).all() {
                let own = (change / filled * self.fine.cell).extend(1.0);
                sums[lattice.index_at(place)] += own * weight * filled.element_sum() / 6.0;
            }
        }
        let sums = blurred(lattice, sums, BLUR, progress)?;
        let flow_at = |index: usize, share: f32| self.flows[0][index].lerp(self.flows[1][index], share);
        let lacks = lattice.map(|index| {
            let [start, end] = shares.map(|share| flow_at(index, share));
            // Spray that the guide lacks flies free.
            let hold = (3.0 * start.w.min(end.w) / sums[index].w.max(1e-4)).min(1.0);
            (hold * (mean(end) - kept * mean(start) - mean(sums[index]))).extend(hold)
        });
        // The blur has taken a little from broad motions too. What a second one takes is about as much, and is put back.
        let twice = lattice.map(|index| lacks[index].with_w(1.0) * sums[index].w);
        let twice = blurred(lattice, twice, BLUR, progress)?;
        let nudges = lattice.map(|index| {
            let (lack, hold) = (lacks[index].truncate(), lacks[index].w);
            let kick = if shares[0] == 0.0 { self.kicks[index] } else { Vec3::ZERO };
            Vec3A::from(lack + hold * (lack - mean(twice[index]) + kick) + dt * self.stirring[index]) / self.fine.cell
        });
        for (axis, faces) in velocity.iter_mut().enumerate() {
            cells.all.change(faces, |cell, own| {
                if mass[axis][cell.index()] > 0.0 {
                    *own += lattice.at_centres(self.place_of(cell.face_centre(axis))).sample(&nudges)[axis];
                }
            });
        }
        Ok(())
    }
}
