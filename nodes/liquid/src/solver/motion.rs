//! From the cells back to the particles: their new velocities, and the way that each goes.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::pressure::{LIQUID, SURFACE};
use super::walls::Walls;
use super::{MOST_CELLS_A_STEP, Particle, Span, sources};
use crate::body::Pose;
use crate::cells::{BATCH, Places, Vectors};
use crate::layer::Layer;
use crate::setup::Setup;
use crate::solids::{Contact, SKIN};

/// The speed at which friction has half of its most, as a multiple of the friction.
const GLIDING: f32 = 20.0;
/// In cells: how far along its way a particle reads the flow. The flow's small features travel with the liquid, but the
/// grid has them where they were. Reading them from farther ahead raises ribs on a fast flood.
const MOST_AHEAD: f32 = 0.5;
/// In cells, rounded up.
const CENTRE_TO_CORNER: f32 = 0.9;
const FAR: f32 = 1e9;

pub struct Flow<'a> {
    pub setup: &'a Setup,
    pub span: &'a Span<'a>,
    pub walls: &'a Walls<'a>,
    pub fill: &'a [f32],
    /// The velocity, and how much it has changed.
    pub faces: [Vec<Vec2>; 3],
    /// The velocity that carries particles, with what evens them out. NaN where it is not known.
    pub paths: [Vec<f32>; 3],
    pub dt: f32,
    /// The share of FLIP in this step.
    pub flip: f32,
    /// The same in spray and at the surface, which tension holds together.
    pub flip_at_edge: f32,
    /// Then even the thinnest part holds together, and follows the cells.
    pub is_viscous: bool,
    pub starts_from_rest: bool,
    /// The solids at the end of the step.
    pub layers: &'a [Layer],
    /// At its start and its end.
    pub poses: [&'a [Pose]; 2],
}

/// Some particles, and what they read from the cells.
struct Batch {
    places: Vectors,
    velocities: Vectors,
    accelerations: Vectors,
    /// From the faces across each axis, partly blended.
    samples: [[[f32; 4]; BATCH]; 3],
    flows: Vectors,
    changes: Vectors,
    /// NaN for one that flies by itself.
    paths: Vectors,
    fills: [f32; BATCH],
    /// The cell that each is in.
    cells: [usize; BATCH],
    is_near_solid: [bool; BATCH],
    /// Of the solid beside each, if there is one.
    normals: Vectors,
    distances: [f32; BATCH],
    solid_velocities: Vectors,
    contacts: [Contact; BATCH],
    /// Where each ends.
    ends: Vectors,
}

impl Batch {
    const EMPTY: Self = Self {
        places: Vectors::ZERO,
        velocities: Vectors::ZERO,
        accelerations: Vectors::ZERO,
        samples: [[[0.0; 4]; BATCH]; 3],
        flows: Vectors::ZERO,
        changes: Vectors::ZERO,
        paths: Vectors::ZERO,
        fills: [0.0; BATCH],
        cells: [0; BATCH],
        is_near_solid: [false; BATCH],
        normals: Vectors::ZERO,
        distances: [FAR; BATCH],
        solid_velocities: Vectors::ZERO,
        contacts: [Contact::FREE; BATCH],
        ends: Vectors::ZERO,
    };
}

/// With no branch, and no care for NaN, so that a loop of them becomes vector instructions.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn either(is_first: bool, a: Vec3, b: Vec3) -> Vec3 {
    Vec3::select(glam::BVec3::splat(is_first), a, b)
}

impl Flow<'_> {
    pub fn carry(&self, particles: &mut [Particle]) {
        particles.par_chunks_mut(64 * BATCH).for_each(|particles| {
            senrin_core::vectorized(
                #[inline(always)]
                || {
                    let (mut batch, mut places) = (Batch::EMPTY, Places::NOWHERE);
                    for particles in particles.chunks_mut(BATCH) {
                        for (index, particle) in particles.iter().enumerate() {
                            batch.places.set(index, particle.position);
                            batch.velocities.set(index, particle.velocity);
                            batch.accelerations.set(index, self.span.acceleration(particle));
                        }
                        self.read(&mut batch, &mut places);
                        self.read_paths(&mut batch, &mut places);
                        self.read_solids_and_inflows(&mut batch, particles.len());
                        self.advance(&mut batch);
                        self.write(&batch, particles);
                    }
                },
            )
        });
    }

    #[inline(always)]
    fn read<'a>(&'a self, batch: &mut Batch, places: &mut Places<'a>) {
        places.find(self.walls.cells, &self.walls.tank.lattice, &batch.places);
        let (faces, fill) = ([&self.faces[0][..], &self.faces[1][..], &self.faces[2][..]], self.fill);
        for index in 0..BATCH {
            let Some((cell, stencils)) = places.stencils(index) else {
                batch.samples.iter_mut().for_each(|samples| samples[index] = [0.0; 4]);
                (batch.fills[index], batch.cells[index], batch.is_near_solid[index]) = (0.0, 0, false);
                continue;
            };
            batch.samples[0][index] = stencils[0].pair(faces[0]);
            batch.samples[1][index] = stencils[1].pair(faces[1]);
            batch.samples[2][index] = stencils[2].pair(faces[2]);
            (batch.fills[index], batch.cells[index]) = (fill[cell.index()], cell.index());
            batch.is_near_solid[index] = self.walls.is_near(cell, batch.places.get(index).into());
        }
        for axis in 0..3 {
            places.blend_pairs(axis, &batch.samples[axis], [&mut batch.flows.0[axis], &mut batch.changes.0[axis]]);
        }
    }

    /// Each takes the velocity at the middle of its way, or as near to that as it may.
    #[inline(always)]
    fn read_paths<'a>(&'a self, batch: &mut Batch, places: &mut Places<'a>) {
        let (dt, is_viscous) = (self.dt, self.is_viscous);
        for index in 0..BATCH {
            let ahead = 0.5 * dt * batch.flows.get(index);
            batch.ends.set(index, batch.places.get(index) + ahead * least(MOST_AHEAD / ahead.length(), 1.0));
        }
        places.find(self.walls.cells, &self.walls.tank.lattice, &batch.ends);
        let paths = [&self.paths[0][..], &self.paths[1][..], &self.paths[2][..]];
        for index in 0..BATCH {
            match places.stencils(index) {
                Some((cell, stencils)) if self.walls.contact(cell.index()).plane.w >= 0.5 => {
                    batch.samples[0][index] = stencils[0].square(paths[0]);
                    batch.samples[1][index] = stencils[1].square(paths[1]);
                    batch.samples[2][index] = stencils[2].square(paths[2]);
                }
                _ => batch.samples[0][index] = [f32::NAN; 4],
            }
        }
        for axis in 0..3 {
            places.blend_squares(axis, &batch.samples[axis], &mut batch.paths.0[axis]);
        }
        for index in 0..BATCH {
            let (flow, path) = (batch.flows.get(index), batch.paths.get(index));
            // Spray flies by itself, since the grid is empty where it is going.
            let follows = ((batch.fills[index] > LIQUID) | is_viscous)
                & ((flow * dt).length_squared() < (1.5 * MOST_CELLS_A_STEP).powi(2));
            batch.paths.set(index, either(follows, either(path.element_sum().is_nan(), flow, path), Vec3::NAN));
        }
    }

    /// The few that are beside a solid, or in an inflow, read again one at a time.
    #[inline(never)]
    fn read_solids_and_inflows(&self, batch: &mut Batch, count: usize) {
        if !self.walls.contacts.is_empty() {
            (batch.normals, batch.distances) = (Vectors::ZERO, [FAR; BATCH]);
            for index in 0..count {
                if batch.is_near_solid[index] {
                    self.read_again_beside_solid(batch, index);
                }
            }
        }
        for index in (0..count).take_while(|_| !self.setup.inflows.is_empty()) {
            if let Some(carried) = sources::carried_at(self.setup, batch.places.get(index).into()) {
                for all in [&mut batch.velocities, &mut batch.flows, &mut batch.paths] {
                    all.set(index, carried.into());
                }
                batch.changes.set(index, Vec3::ZERO);
                batch.accelerations.set(index, Vec3::ZERO);
            }
        }
    }

    fn read_again_beside_solid(&self, batch: &mut Batch, index: usize) {
        let mut place = batch.places.get(index).into();
        let (reading, beside) = self.read_beside_solid(&mut place, batch.velocities.get(index).into());
        batch.places.set(index, place.into());
        batch.flows.set(index, reading.flow.into());
        batch.changes.set(index, reading.change.into());
        batch.paths.set(index, reading.path.map_or(Vec3::NAN, Vec3::from));
        (batch.fills[index], batch.is_near_solid[index]) = (reading.fill, beside.is_some());
        if let Some(beside) = beside {
            batch.normals.set(index, beside.normal.into());
            batch.solid_velocities.set(index, self.walls.velocity(&beside.contact, place, self.poses[1]).into());
            (batch.distances[index], batch.contacts[index]) = (beside.distance, beside.contact);
        }
    }

    /// Gives each its new velocity and its end, within the tank's sides.
    #[inline(always)]
    fn advance(&self, batch: &mut Batch) {
        let Self { dt, flip, flip_at_edge, starts_from_rest, .. } = *self;
        let tank = self.walls.tank;
        let [low, high] = [-FAR, FAR].map(|far| Vec3::from(tank.held(Vec3A::splat(far))));
        let friction = self.setup.friction / tank.cell;
        let gliding = (GLIDING * friction).max(1e-9);
        for index in 0..BATCH {
            let (place, change, fill) = (batch.places.get(index), batch.changes.get(index), batch.fills[index]);
            let flip = if fill > SURFACE { flip } else { flip_at_edge };
            let mut velocity = batch.flows.get(index).lerp(batch.velocities.get(index) + change, flip);
            let path = batch.paths.get(index);
            let mut way = either(path.x.is_nan(), velocity, path) * dt;

            // Moving at the step's last velocity is stable, and leads by half a step. Where that is known, it is taken off.
            let pull = batch.accelerations.get(index) * dt;
            let freedom = least(most(1.5 - 2.0 * (change.length_squared() / pull.length_squared()).sqrt(), 0.0), 1.0);
            let gained = 0.5 * (pull + change);
            way -= dt * gained * if starts_from_rest { 1.0 } else { freedom };
            // From the start on the rest keep their velocities half a step behind, as in leapfrog.
            velocity -= gained * if starts_from_rest { 1.0 - freedom } else { 0.0 };

            let (normal, distance) = (batch.normals.get(index), batch.distances[index]);
            let solid = batch.solid_velocities.get(index);
            way += normal * least(most(SKIN - distance - (way - solid * dt).dot(normal), 0.0), SKIN);

            // Friction levels off with speed, so it calms a pool and hardly slows a flood.
            let to_sides = (place - low).min(high - place);
            let to_side = least(least(to_sides.x, to_sides.y), to_sides.z) + SKIN;
            let ground = either(distance < to_side, solid, Vec3::ZERO);
            // A film has less liquid to share it: by the square of its depth if it creeps, and by its depth if it runs.
            let depth = least(most(fill, 0.2), 1.0);
            let drag = friction * least(1.5 - least(distance, to_side), 1.0) / (depth * depth);
            let gliding = gliding * depth;
            let kept = 1.0 / (1.0 + drag * dt * gliding / (gliding + (velocity - ground).length()));
            velocity = either(drag > 0.0, ground + (velocity - ground) * kept, velocity);

            let end = (place + way).max(low).min(high);
            batch.ends.set(index, end);
            let is_stopped = ((place + way - end) * velocity).cmpgt(Vec3::ZERO);
            batch.velocities.set(index, Vec3::select(is_stopped, Vec3::ZERO, velocity));
        }
    }

    #[inline(always)]
    fn write(&self, batch: &Batch, particles: &mut [Particle]) {
        for (index, particle) in (0..BATCH).zip(&mut *particles) {
            (particle.position, particle.velocity) = (batch.ends.get(index), batch.velocities.get(index));
        }
        if !self.could_meet_solids(&batch.places, &batch.ends) {
            return;
        }
        for (index, particle) in (0..BATCH).zip(particles) {
            let own = self.walls.contact(batch.cells[index]);
            let contact = if batch.is_near_solid[index] { &batch.contacts[index] } else { own };
            // Only its own cell's centre is near enough to vouch for the space round it.
            let clearance = own.plane.w - CENTRE_TO_CORNER;
            self.take_past_solids(particle, batch.places.get(index).into(), contact, clearance);
        }
    }
}
